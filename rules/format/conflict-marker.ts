import { defineReadingRule } from "../../src/engine/rule.ts";

export default defineReadingRule("conflict-marker");
