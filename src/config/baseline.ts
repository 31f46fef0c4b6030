import * as z from "zod/mini";
import { MemlintError } from "../model/errors.ts";
import { BASELINE } from "../model/layout.ts";
import { compare } from "../model/words.ts";
import { parseJson } from "./schema.ts";

const schema = z.object({ version: z.literal(1), accepted: z.array(z.string()) });

/** The identities of the accepted findings. One that stands twice accepts two. */
export function parseBaseline(source: string): string[] {
  const { data } = schema.safeParse(parseJson(BASELINE, source));
  if (data) return data.accepted;
  throw new MemlintError(
    `${BASELINE} is not a version 1 baseline. Write it anew with \`memlint lint --write-baseline\`.`,
  );
}

/** Sorted and one to a line, so that it merges well. */
export function baselineText(identities: string[]): string {
  return `${JSON.stringify({ version: 1, accepted: identities.toSorted(compare) }, null, 2)}\n`;
}
