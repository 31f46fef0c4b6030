import { type Colors, printable } from "../core/model/terminal.ts";
import type { InitResult } from "./model.ts";

export function renderInit({ applied, files, steps }: InitResult, colors: Colors): string {
  const verbs = applied
    ? { create: "Created", extend: "Added to" }
    : { create: "Would create", extend: "Would add to" };
  const done = files.map(({ action, file }) => `${colors.green(verbs[action])} ${printable(file)}`).join("\n");
  const todo = steps.map(({ message, lines }) =>
    [`${colors.yellow("To do:")} ${printable(message)}`, ...lines.map((line) => `    ${printable(line)}`)].join("\n"),
  );
  return [done, ...todo].filter(Boolean).join("\n\n") || "Nothing to add.";
}
