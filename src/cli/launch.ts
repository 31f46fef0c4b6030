#!/usr/bin/env node
import { loadBundle } from "./host/bundle.ts";
import type * as cli from "./main.ts";

void loadBundle<typeof cli>("main").main(process.argv.slice(2));
