import { expect, test } from "vitest";
import { CONTINUITY, fact, findings } from "../support/layer.ts";

const withEntry = (entry) => ({
  [CONTINUITY]: fact("a-b", "[a](gone.md)"),
  ".memlint-baseline.json": JSON.stringify({ version: 1, accepted: [entry] }),
});

test("spaces around an entry of the baseline do not matter", async () => {
  expect(await findings(withEntry(" broken-link a-b gone.md "), { rules: ["broken-link"] })).toEqual([]);
});

test.each(["broken-link\u00a0a-b gone.md", "**broken-link** a-b gone.md", ""])(
  "the entry %j is named",
  async (entry) => {
    await expect(findings(withEntry(entry))).rejects.toThrow("entry 1 does not start with a rule's name");
  },
);

test("an empty policy does not pass for the default one", async () => {
  expect(await findings({ "memory/decay-policy.md": "\n" })).toEqual(["malformed-policy - decay-policy.md:1"]);
});
