import { writeFileSync } from "node:fs";
import { ruleIndex } from "./rule-index.ts";

writeFileSync("docs/rules.md", ruleIndex());
