import { expect, test } from "vitest";
import { findRepository } from "../../../src/core/host/repository.ts";
import { openCache } from "../../../src/core/load/host/cache.ts";
import { repository } from "../../support/project.ts";

test("a rewrite drops what a run has no use for, and keeps what it uses only afterward", () => {
  const home = findRepository(repository({ "a.md": "" }).root);
  const first = openCache(home, "test");
  for (const key of ["late", "unused"]) first.set(key, "1", [key, ""]);
  first.save();

  const second = openCache(home, "test");
  for (let key = 0; key < 50; key++) second.set(String(key), "1", [key, ""]);
  second.save();
  second.get("late", "1");
  second.save();

  const third = openCache(home, "test");
  expect([third.get("late", "1"), third.get("unused", "1")]).toEqual([["late", ""], undefined]);
});
