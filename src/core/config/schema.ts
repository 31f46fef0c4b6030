import * as z from "zod/mini";
import { MemlintError, messageOf } from "../model/errors.ts";
import { BASELINE, CONFIG } from "../model/layout.ts";
import { closest, didYouMean } from "../model/suggest.ts";
import type { Config, Sections } from "./config.ts";
import { optionSchema } from "./option-schema.ts";

const globs = z.optional(z.array(z.string().check(z.minLength(1))));

/** A section that the caller does not know may hold any key. */
function schemaFor({ rules, verify }: Sections): z.ZodMiniObject {
  const level = z.optional(z.enum(["off", "info", "warning", "error"]));
  return z.strictObject({
    $schema: z.optional(z.string()),
    preset: z.optional(z.enum(["default", "strict"])),
    rules: z.optional(
      rules ? z.strictObject(Object.fromEntries(rules.map((name) => [name, level]))) : z.record(z.string(), level),
    ),
    code: globs,
    notes: globs,
    records: globs,
    verify: z.optional(verify ? optionSchema(verify) : z.looseObject({})),
  });
}

export function jsonSchema(sections: Sections): object {
  return { ...z.toJSONSchema(schemaFor(sections), { target: "draft-7" }), title: CONFIG };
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

export function parseConfig(source: string, sections: Sections): Config {
  const schema = schemaFor(sections);
  const { data, error } = schema.safeParse(parseJson(CONFIG, source));
  const [issue] = error?.issues ?? [];
  if (!issue) return data as Config;

  const keys = issue.path.map(String);
  const name = issue.code === "unrecognized_keys" ? issue.keys[0] : keys.findLast((key) => !/^\d+$/.test(key));
  const offset = source.indexOf(`"${name}"`);
  const place = `${CONFIG}:${source.slice(0, Math.max(0, offset)).split("\n").length}`;
  if (issue.code === "unrecognized_keys") {
    const ofSection = { rules: sections.rules, verify: Object.keys(sections.verify ?? {}) }[keys[0] ?? ""];
    const known = ofSection ?? Object.keys(schema.shape).filter((key) => key !== "$schema");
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
export function parseBaseline(source: string, rules: string[]): string[] {
  const advice = "Restore it from git, or write it anew with `memlint lint --write-baseline`.";
  const { data } = baseline.safeParse(parseJson(BASELINE, source));
  if (!data) throw new MemlintError(`${BASELINE} is not a version 1 baseline. ${advice}`);
  const entries = data.accepted.map((entry) => entry.trim());
  const damaged = entries.findIndex((entry) => !rules.includes(entry.split(" ", 1)[0] ?? ""));
  if (damaged < 0) return entries;
  throw new MemlintError(`${BASELINE}: entry ${damaged + 1} does not start with a rule's name and a space. ${advice}`);
}
