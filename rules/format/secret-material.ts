import { defineSensitiveRule } from "../sensitive.ts";

export default defineSensitiveRule("secret-material", "error");
