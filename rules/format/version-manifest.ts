import { defineReadingRule } from "../rule.ts";

export default defineReadingRule("version-manifest");
