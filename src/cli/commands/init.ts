import { type Command, Option } from "commander";
import type { InitOptions } from "../../init/init.ts";
import { addCommand, type CommonOptions, print } from "../command.ts";

export function initCommand(program: Command): void {
  addCommand(program, "init", "create a memory layer, a pre-commit hook and a CI job")
    .option("--hook", "lint each commit")
    .addOption(new Option("--ci <forge>", "lint each pull request").choices(["github", "gitlab"]))
    .option("--from <git-url>", "where the CI job gets memlint, if no package.json depends on it")
    .option("--dry-run", "list what would be written")
    .action(async (options: CommonOptions & InitOptions) => {
      const [{ init }, { renderInit }] = await Promise.all([
        import("../../init/init.ts"),
        import("../../init/text.ts"),
      ]);
      const result = await init(options);
      await print(options, result, (colors) => renderInit(result, colors));
    });
}
