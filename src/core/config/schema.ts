import * as z from "zod/mini";
import { tiers, type VerifySettings } from "../../verify/options.ts";
import { MemlintError, messageOf } from "../model/errors.ts";
import { BASELINE, CONFIG } from "../model/layout.ts";
import { closest, didYouMean } from "../model/suggest.ts";
import type { Config } from "./config.ts";

const text = z.string().check(z.minLength(1));
const globs = z.array(text);
const count = z.optional(z.int().check(z.minimum(1)));

const verify = z.strictObject({
  tests: z.optional(text),
  regression: z.optional(text),
  reproduction: z.optional(text),
  lintHook: z.optional(z.array(text)),
  fixHook: z.optional(text),
  judgeHook: z.optional(text),
  setup: z.optional(text),
  maxAttempts: count,
  k: count,
  requireRed: z.optional(z.boolean()),
  fanout: count,
  jobs: count,
  protect: z.optional(globs),
  allow: z.optional(globs),
  allowTestEdits: z.optional(z.boolean()),
  via: z.optional(text),
  timeout: count,
  tier: z.optional(z.enum(tiers)),
  envelope: z.optional(z.boolean()),
} satisfies Record<keyof VerifySettings, unknown>);

function schemaFor(ruleNames: string[]): z.ZodMiniType<Config> {
  const level = z.optional(z.enum(["off", "info", "warning", "error"]));
  return z.strictObject({
    $schema: z.optional(z.string()),
    preset: z.optional(z.enum(["default", "strict"])),
    rules: z.optional(z.strictObject(Object.fromEntries(ruleNames.map((name) => [name, level])))),
    code: z.optional(globs),
    notes: z.optional(globs),
    records: z.optional(globs),
    verify: z.optional(verify),
  }) as z.ZodMiniType<Config>;
}

export function jsonSchema(ruleNames: string[]): object {
  return { ...z.toJSONSchema(schemaFor(ruleNames), { target: "draft-7" }), title: CONFIG };
}

function parseJson(file: string, source: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    const offset = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = offset === undefined ? "" : `:${source.slice(0, Number(offset)).split("\n").length}`;
    const cause =
      source.trim() === ""
        ? "It is empty."
        : "JSON needs straight double quotes, and allows no comments, trailing commas or merge markers.";
    throw new MemlintError(`${file}${line} is not valid JSON. ${cause}`);
  }
}

export function parseConfig(source: string, ruleNames: string[]): Config {
  const { data, error } = schemaFor(ruleNames).safeParse(parseJson(CONFIG, source));
  const [issue] = error?.issues ?? [];
  if (!issue) return data as Config;

  const keys = issue.path.map(String);
  const name = issue.code === "unrecognized_keys" ? issue.keys[0] : keys.findLast((key) => !/^\d+$/.test(key));
  const offset = source.indexOf(`"${name}"`);
  const place = `${CONFIG}:${source.slice(0, Math.max(0, offset)).split("\n").length}`;
  if (issue.code === "unrecognized_keys") {
    const known = { rules: ruleNames, verify: Object.keys(verify.shape) }[keys[0] ?? ""] ?? [
      "preset",
      "rules",
      "code",
      "notes",
      "records",
      "verify",
    ];
    const others = keys[0] === "rules" ? " `memlint explain` lists the rules." : ` The keys are ${known.join(", ")}.`;
    const hint = didYouMean(closest(name ?? "", known)) || others;
    throw new MemlintError(`${place}: "${name}" is not a ${keys[0] === "rules" ? "rule" : "setting"}.${hint}`);
  }
  throw new MemlintError(`${place}: ${keys.join(".") || "the file"} must be ${wanted(issue)}.`);
}

function wanted(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_value") return `one of ${issue.values.map((value) => JSON.stringify(value)).join(", ")}`;
  if (issue.code === "too_small")
    return issue.origin === "string" ? "a string that is not empty" : `at least ${issue.minimum}`;
  if (issue.code !== "invalid_type") return "valid";
  return issue.expected === "int"
    ? "a whole number"
    : `${/^[aeiou]/.test(issue.expected) ? "an" : "a"} ${issue.expected}`;
}

const baseline = z.object({ version: z.literal(1), accepted: z.array(z.string()) });

/** The identities of the accepted findings. One that stands twice accepts two. */
export function parseBaseline(source: string): string[] {
  const { data } = baseline.safeParse(parseJson(BASELINE, source));
  if (data) return data.accepted;
  throw new MemlintError(
    `${BASELINE} is not a version 1 baseline. Write it anew with \`memlint lint --write-baseline\`.`,
  );
}
