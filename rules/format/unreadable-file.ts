import { defineReadingRule } from "../../src/engine/rule.ts";

export default defineReadingRule("unreadable-file");
