#!/usr/bin/env node
import { loadBundle } from "./host/bundle.ts";
import { repeatLastRun } from "./host/last-run.ts";
import type * as cli from "./main.ts";

// A hook started by an editor often gets an older Node than the terminal has, and would fail in an obscure way.
if (typeof process.getBuiltinModule === "function") {
  const given = process.argv.slice(2);
  const isBare = given.length === 0 || /^(?!(?:-h|--help|-V|--version)$)-/.test(given[0] ?? "");
  const args = isBare ? ["lint", ...given] : given;
  const isLint = args[0] === "lint" && !args.includes("--fix");
  if (!isLint || args.includes("--staged") || !repeatLastRun())
    void loadBundle<typeof cli>(isLint ? "lint" : "main").main(args);
} else {
  console.error(`memlint needs Node 20.19, or 22.12 or later. ${process.execPath} is ${process.version}.`);
  process.exitCode = 2;
}
