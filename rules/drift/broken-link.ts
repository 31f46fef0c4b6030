import { factAt, type Graph } from "../../src/core/graph/graph.ts";
import type { Fix } from "../../src/core/model/finding.ts";
import { roleOf } from "../../src/core/model/layout.ts";
import { waysOfLink } from "../../src/core/model/link-ways.ts";
import { groupBy } from "../../src/core/model/lists.ts";
import { where, within } from "../../src/core/model/position.ts";
import { didYouMean } from "../../src/core/model/suggest.ts";
import { defineRule } from "../rule.ts";
import { fateOf, renameFix } from "../stale-names.ts";

export default defineRule({
  name: "broken-link",
  severity: "warning",
  needs: ["facts", "logs"],
  looksOutside: true,
  fixes: true,
  foldsRepeats: true,
  *check({ graph, outside }) {
    const { files } = graph.layer;
    let pages: Set<string> | undefined;
    const isPage = (name: string): boolean => {
      pages ??= new Set(files.map(({ path }) => path.slice(path.lastIndexOf("/") + 1, -3)));
      const page = name.replace(/\.md$/, "");
      // An archived thread has no file any more, but the name that its file had still holds its id.
      return pages.has(page) || graph.get(page.replace(/^thread-/, ""))?.box !== undefined;
    };

    const staleByLine = groupBy(outside.stale, where);
    for (const file of files) {
      const { path, references, facts = [] } = file;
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
        if (kind === "wiki") {
          if (!target.includes("-") || graph.get(target) || isPage(target) || targets.has(`${line}:${column}`))
            continue;
          const cure = didYouMean(graph.suggest(target)) || " Correct or remove it.";
          yield { at, about: factAt(graph, at), key: target, message: `[[${target}]] names no fact or log.${cure}` };
          continue;
        }
        const ways = waysOfLink(file, target);
        if (ways.length === 0 || !ways.every((way) => outside.missing.has(way))) continue;
        const inLine = staleByLine.get(where(at)) ?? [];
        const stale = inLine.find(
          (name) => name.form === "link" && name.column >= column && name.column <= column + "mdc:".length,
        );
        if (reference.isExample && !stale) continue;
        const labels = inLine.filter(({ form, was }) => form === "label" && was === stale?.was);
        const moved = movedThread(graph, ways);
        const fix = moved ?? (stale?.replacement ? renameFix([stale, ...labels]) : undefined);
        const cause = moved ? `${moved.id} is archived` : stale ? fateOf(stale) : `there is no ${ways[0]}`;
        const cure = fix
          ? `\`memlint lint --fix\` follows the ${moved ? "thread" : "rename"}.`
          : "Correct or remove it.";
        yield {
          at,
          about: factAt(graph, at),
          key: target,
          message: `The link to ${target} leads nowhere: ${cause}. ${cure}`,
          fix,
        };
      }
    }
  },
});

/** One branch may link to a thread's file while another archives the thread. */
function movedThread(graph: Graph, ways: string[]): Fix | undefined {
  const from = ways.find((way) => roleOf(way) === "thread");
  const thread = graph.get(/\/thread-([^/]+)\.md$/.exec(from ?? "")?.[1] ?? "");
  return from && thread?.place === "archive" ? { kind: "relink", id: thread.id, from } : undefined;
}
