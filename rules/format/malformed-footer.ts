import { defineReadingRule } from "../rule.ts";

export default defineReadingRule("malformed-footer");
