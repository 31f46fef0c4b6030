import { defineReadingRule } from "../rule.ts";

export default defineReadingRule("conflict-marker");
