import { defineSensitiveRule } from "../sensitive.ts";

export default defineSensitiveRule("personal-data", "warning");
