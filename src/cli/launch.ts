#!/usr/bin/env node
import { loadBundle } from "./host/bundle.ts";
import type * as cli from "./main.ts";

// A hook started by an editor often gets an older Node than the terminal has, and would fail in an obscure way.
if (typeof process.getBuiltinModule === "function") {
  void loadBundle<typeof cli>("main").main(process.argv.slice(2));
} else {
  console.error(`memlint needs Node 20.19, or 22.12 or later. ${process.execPath} is ${process.version}.`);
  process.exitCode = 2;
}
