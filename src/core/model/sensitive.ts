import type { Point } from "./position.ts";

/** Where a credential or a piece of personal data stands. It never holds the value. */
export interface Sensitive extends Point {
  category: "credential" | "personal";
  /** What it is, to follow "holds": "a GitHub token", "a private e-mail address". */
  kind: string;
  length: number;
}
