import { linkedPath } from "../../src/core/model/link-target.ts";
import { within } from "../../src/core/model/position.ts";
import { didYouMean } from "../../src/core/model/suggest.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  name: "broken-link",
  severity: "warning",
  needs: ["facts", "logs"],
  looksOutside: true,
  *check({ graph, outside }) {
    const { files } = graph.layer;
    let pages: Set<string> | undefined;
    const isPage = (name: string): boolean => {
      pages ??= new Set(files.map(({ path }) => path.slice(path.lastIndexOf("/") + 1, -3)));
      const page = name.replace(/\.md$/, "");
      // An archived thread has no file any more, but the name that its file had still holds its id.
      return pages.has(page) || graph.get(page.replace(/^thread-/, ""))?.box !== undefined;
    };

    for (const { path, references, facts = [] } of files) {
      if (!references?.length) continue;
      // What follows `serves` is for broken-trace to judge.
      const targets = new Set(
        facts
          .flatMap(({ serves = [], inherits = [] }) => [...serves, ...inherits])
          .map(({ line, column }) => `${line}:${column}`),
      );
      for (const reference of references) {
        const { kind, target, line, column } = reference;
        const at = within({ file: path }, reference);
        const isBroken =
          kind === "path"
            ? outside.missing.has(linkedPath(path, target) ?? "")
            : target.includes("-") && !graph.get(target) && !isPage(target) && !targets.has(`${line}:${column}`);
        if (!isBroken) continue;
        const message =
          kind === "path"
            ? `The link to ${target} leads nowhere: there is no ${linkedPath(path, target)}. Correct or remove it.`
            : `[[${target}]] names no fact or log.${didYouMean(graph.suggest(target)) || " Correct or remove it."}`;
        yield { at, about: facts.findLast((fact) => fact.line <= line && line <= fact.endLine), key: target, message };
      }
    }
  },
});
