import fc from "fast-check";
import { expect, test } from "vitest";
import { openLayer } from "../../src/core/load/open-layer.ts";
import { add, applyReview, archive, close, fix, lint, log, MemlintError, supersede } from "../../src/index.ts";
import { CONTINUITY, footer, logs, references } from "../support/layer.ts";
import { project } from "../support/project.ts";

const item = fc.record({
  bullet: fc.constantFrom("- ", "* ", "+ ", "-   "),
  box: fc.constantFrom("", "", "[ ] ", "[x] ", "[X] (blueprint) "),
  more: fc.constantFrom(
    "",
    "\n@wrapped 🎉 line",
    "\n@+ looks like a list",
    "\n\n@second paragraph",
    "\n@```\n@- fenced\n@```",
  ),
  footerAt: fc.constantFrom("\n@", "\n@", " ", "\n", "\n\n@"),
  gap: fc.constantFrom("", "\n", "\n## Key Decisions\n", "\n## Open Threads\n\nProse stays.\n\n"),
  ownFile: fc.boolean(),
  isUsed: fc.boolean(),
});
const layer = fc.record({
  items: fc.array(item, { minLength: 3, maxLength: 8 }),
  eol: fc.constantFrom("\n", "\r\n"),
  mark: fc.constantFrom("", "\uFEFF"),
  endsBare: fc.boolean(),
  threadFiles: fc.boolean(),
});
const step = fc.record({
  writer: fc.constantFrom("add", "close", "supersede", "archive", "archive", "restore", "log", "review", "fix"),
  a: fc.nat(7),
  b: fc.nat(7),
});

function filesOf({ items, eol, mark, endsBare, threadFiles }) {
  const files = { [CONTINUITY]: "# Continuity 🚀\n\nProse.\n\n" };
  items.forEach(({ bullet, box, more, footerAt, gap, ownFile }, at) => {
    const afterFence = more.endsWith("```") && footerAt === " " ? "\n@" : footerAt;
    const text =
      `${bullet}${box}Words of fact ${at} größe${more}${afterFence}${footer(`fact-${at}`, { note: "kept" })}\n`.replaceAll(
        "@",
        " ".repeat(bullet.length),
      );
    if (threadFiles && ownFile && box) files[`memory/open-threads/thread-fact-${at}.md`] = text;
    else files[CONTINUITY] += text + gap;
  });
  const used = items.flatMap(({ isUsed }, at) => (isUsed ? `fact-${at}` : []));
  const all = {
    ...files,
    "memory/decay-policy.md": "- working_window: 1\n- active_window: 1\n- archive_window: 2\n",
    ...logs(4, { 4: references(...used) }),
  };
  return Object.fromEntries(
    Object.entries(all).map(([path, text]) => [path, mark + (endsBare ? text.trimEnd() : text).replaceAll("\n", eol)]),
  );
}

function run(root, { writer, a, b }) {
  const [id, by] = [`fact-${a}`, `fact-${b}`];
  return {
    add: () => add({ root, kind: ["decision", "thread", "gap", "invariant"][a % 4], text: "Added 🧪 text" }),
    close: () => close({ root, id, force: true }),
    supersede: () => supersede({ root, id, by }),
    archive: () => archive({ root, ids: [id] }),
    restore: () => archive({ root, ids: [id], restore: true }),
    log: () => log({ root, summary: "Work.", used: [id] }),
    review: () => applyReview({ root }),
    fix: () => fix({ root }),
  }[writer]();
}

/** The lines of live files that belong to no fact which the step was about, with their line ends. */
function untouchedLines(snapshot, graph, touched) {
  const owned = graph.layer.facts.filter(({ id }) => touched.has(id));
  return Object.entries(snapshot)
    .filter(([path]) => path === CONTINUITY || path.includes("open-threads"))
    .flatMap(([path, text]) =>
      text
        .split(/(?<=\n)/)
        .filter((_, at) => !owned.some(({ file, line, endLine }) => file === path && line <= at + 1 && at < endLine)),
    )
    .filter((line) => line.trim() !== "" && !line.includes("last_review"));
}

test("no sequence of writers loses a fact, or changes a byte outside its edit", async () => {
  let applied = 0;
  await fc.assert(
    fc.asyncProperty(layer, fc.array(step, { minLength: 3, maxLength: 7 }), async (shape, steps) => {
      const folder = project(filesOf(shape));
      const { root } = folder;
      for (const one of steps) {
        const [snapshot, { graph: before }] = [folder.snapshot(), await openLayer({ root })];
        const result = await run(root, one).catch((error) => error);
        if (result instanceof Error) {
          expect(result).toBeInstanceOf(MemlintError);
          expect(result.message).not.toContain("This edit would");
          expect(folder.snapshot()).toEqual(snapshot);
          continue;
        }
        applied += Number(result.applied);
        const [now, { graph: after }] = [folder.snapshot(), await openLayer({ root })];
        const touched = new Set(after.layer.facts.filter(({ id }) => !before.get(id)).map(({ id }) => id));
        const stored = (state, { file, line, endLine }) =>
          `${file} ${state[file].split(/\r?\n/).slice(line - 1, endLine)}`;
        for (const old of before.layer.facts) {
          const copies = after.layer.facts.filter(({ id }) => id === old.id);
          expect(copies.map(({ text }) => text.replace(/\n- Also: .*/g, ""))).toEqual([
            old.text.replace(/\n- Also: .*/g, ""),
          ]);
          if (stored(snapshot, old) !== stored(now, copies[0])) touched.add(old.id);
          if (old.id.startsWith("fact-")) expect(stored(now, copies[0])).toMatch(/created: 2026-01-01 .*note: kept/);
        }
        if (!["review", "fix", "log"].includes(one.writer)) {
          expect(
            [...touched].filter((id) => before.get(id) && id !== `fact-${one.a}` && id !== `fact-${one.b}`),
          ).toEqual([]);
        }
        const kept = untouchedLines(now, after, touched);
        let from = 0;
        for (const line of untouchedLines(snapshot, before, touched)) {
          from = kept.findIndex((other, at) => at >= from && (other === line || other === line + shape.eol)) + 1;
          expect([line, from > 0]).toEqual([line, true]);
        }
        for (const [path, text] of Object.entries(now)) {
          if (snapshot[path] && /sessions|policy/.test(path)) expect(text).toBe(snapshot[path]);
          expect(text.startsWith("\uFEFF")).toBe(snapshot[path]?.startsWith("\uFEFF") ?? false);
          expect(text.match(/\r?\n/g)?.filter((end) => end !== shape.eol) ?? []).toEqual([]);
        }
        expect((await lint({ root })).findings.filter(({ severity }) => severity === "error")).toEqual([]);
      }
    }),
    { seed: 21, numRuns: Number(process.env.MEMLINT_RUNS ?? 40) },
  );
  expect(applied).toBeGreaterThan(60);
});
