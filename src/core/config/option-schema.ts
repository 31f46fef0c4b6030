import * as z from "zod/mini";
import type { Option, OptionTable } from "../model/options.ts";

const text = (): z.ZodMiniString => z.string().check(z.minLength(1));

function typeOf({ type, least = 1 }: Option): z.ZodMiniType {
  if (typeof type !== "string") return z.enum(type);
  if (type === "flag") return z.boolean();
  if (type === "texts" || type === "ids") return z.array(text());
  if (type === "count" || type === "number") return z.int().check(z.minimum(least));
  return type === "words" ? z.string() : text();
}

/** Checks JSON against a table of options. */
export function optionSchema(table: OptionTable): z.ZodMiniObject {
  const entries = Object.entries(table).map(([name, option]) => {
    const type = typeOf(option).register(z.globalRegistry, { description: option.help });
    return [name, option.required ? type : z.optional(type)];
  });
  return z.strictObject(Object.fromEntries(entries));
}
