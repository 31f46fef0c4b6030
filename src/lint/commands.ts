import type { LayerOptions } from "../core/load/options.ts";
import { defineCommand } from "../core/model/command.ts";
import type { OptionTable, ValuesOf } from "../core/model/options.ts";

const options = {
  rules: { type: "texts", usage: "--rule <name>", help: "only these rules or families" },
  staged: { type: "flag", help: "lint what would be committed; only new findings fail", conflicts: ["range"] },
  range: {
    type: "texts",
    usage: "--range <base...>",
    help: "the same for a branch: BASE, BASE HEAD or BASE..HEAD",
    local: true,
  },
  cache: { type: "flag", usage: "--no-cache", help: "neither read nor write the cache", local: true },
} as const satisfies OptionTable;

export interface LintOptions extends ValuesOf<typeof options>, LayerOptions {
  /** Texts to use in place of what is on disk, by path relative to the root. */
  unsaved?: Record<string, string>;
}

export const lint = defineCommand({
  name: "lint",
  summary: "check the memory (the default command)",
  tool: {
    access: "reads",
    description: "Check memory for broken links, decay, supersession and contradictions.",
    rank: ({ severity, preexisting }) => ["error", "warning", "info"].indexOf(String(severity)) + (preexisting ? 3 : 0),
  },
  options,
  formats: ["text", "json", "sarif", "github", "gitlab"],
  run: async (given: LintOptions) => (await import("./lint.ts")).lint(given),
});

export const explain = defineCommand({
  name: "explain",
  summary: "show a rule's page, or list the rules",
  tool: { access: "reads", description: "What a rule of lint checks, and how to mend its findings." },
  options: { rule: { type: "text", usage: "[rule]", help: "a rule or a family" } },
  run: async ({ rule }: { rule?: string }) => ({ version: 1, rules: (await import("./explain.ts")).explain(rule) }),
  render: async ({ rules }, { colors }) => (await import("./report/rule-list.ts")).renderRules(rules, colors),
});
