import type { Command } from "commander";
import { addCommand, type CommonOptions, print } from "../command.ts";

export function explainCommand(program: Command): void {
  addCommand(program, "explain [rule]", "show a rule's page, or list the rules").action(
    async (name: string | undefined, flags: CommonOptions) => {
      const [{ explain }, { renderRules }] = await Promise.all([
        import("../../lint/explain.ts"),
        import("../../lint/report/rule-list.ts"),
      ]);
      const result = { version: 1 as const, rules: explain(name) };
      await print(flags, result, (colors) => renderRules(result.rules, colors));
    },
  );
}
