import { type Colors, inert } from "../core/model/terminal.ts";
import type { InitResult } from "./model.ts";

export function renderInit({ applied, files, steps }: InitResult, colors: Colors): string {
  const verbs = applied
    ? { create: "Created", extend: "Added to" }
    : { create: "Would create", extend: "Would add to" };
  const done = files.map(({ action, file }) => `${colors.green(verbs[action])} ${inert(file)}`).join("\n");
  const todo = steps.map(({ message, lines }) =>
    [`${colors.yellow("To do:")} ${inert(message)}`, ...lines.map((line) => `    ${inert(line)}`)].join("\n"),
  );
  return [done, ...todo].filter(Boolean).join("\n\n") || "Nothing to add.";
}
