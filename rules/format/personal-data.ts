import { defineSensitiveRule } from "../../src/engine/sensitive.ts";

export default defineSensitiveRule("personal-data", "warning");
