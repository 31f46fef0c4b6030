import { defineSensitiveRule } from "../../src/engine/sensitive.ts";

export default defineSensitiveRule("secret-material", "error");
