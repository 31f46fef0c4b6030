import { defineReadingRule } from "../rule.ts";

export default defineReadingRule("unreadable-file");
