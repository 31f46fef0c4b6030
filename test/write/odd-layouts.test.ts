import fc from "fast-check";
import { expect, test } from "vitest";
import { add, applyReview, archive, close, fix, log, MemlintError, supersede } from "../../src/index.ts";
import { CONTINUITY, footer, logs, references } from "../support/layer.ts";
import { linksOf, mailbox, now } from "../support/moves.ts";
import { project } from "../support/project.ts";

// In a layout, N is the fact's number and FOOTER its footer. Lines that start with ! are the fact's own, and may move
// with it. Every other line must stay in its file, byte for byte and in order.
const LAYOUTS = [
  "!- Plain ownN\n!  FOOTER",
  "- Bullet stayN\n!- [x] Done ownN\n!  FOOTER\n- [ ] Open stayN",
  "!- [ ] Work ownN FOOTER",
  `!- Ask ${mailbox("rota.N")} ownN\n!  FOOTER`,
  "!Paragraph ownN\n!FOOTER",
  "!- Noted ownN[^N] [linkN][refN]\n!  FOOTER\n\n[^N]: Note stayN.\n\n    More stayN.\n\n[refN]: fileN.md",
  "!- Shares ownN[^all]\n!  FOOTER\n\nProse stayN[^all]",
  '!- Drawn ownN <img src="imageN.png">\n!\n!  | a | b |\n!  |---|---|\n!  | cell ownN | x |\n!\n!  FOOTER',
  "<details>\n<summary>Title stayN</summary>\n\n!- [x] Folded ownN\n!  FOOTER\n\n</details>",
  "<details>\n<summary>Title stayN</summary>\n- [x] Old stayN\n  FOOTER\n- [ ] Open stayN\n\n</details>",
  "<div>\nText stayN FOOTER\n</div>",
  "| a | b |\n|---|---|\n| Row stayN | FOOTER |\n| Other stayN | x |",
  "| a | b |\n|---|---|\n| Row stayN | x |\n!- After ownN\n!  FOOTER\nProse stayN",
  "- One stayN\n- Two stayN\nFOOTER",
  "> - One stayN\n>   FOOTER\n> - Two stayN",
  `### For ${mailbox("team.N")}\n\n!* Starred ownN\n!  FOOTER`,
  "Intro stayN\n!- Between ownN\n!  FOOTER\n---",
  "```md\n- Example stayN\n  <!-- id: not-a-fact -->\n```\n!- Below ownN\n!  FOOTER",
];

const part = fc.record({ layout: fc.constantFrom(...LAYOUTS), isUsed: fc.boolean() });
const step = fc.record({
  writer: fc.constantFrom(
    "add",
    "close",
    "supersede",
    "archive",
    "archive",
    "restore",
    "restore",
    "log",
    "review",
    "fix",
  ),
  a: fc.nat(5),
  b: fc.nat(5),
});

function run(root, { writer, a, b }) {
  const [id, by] = [`fact-${a}`, `fact-${b}`];
  return {
    add: () => add({ root, now, kind: a % 2 ? "decision" : "thread", text: "Added text" }),
    close: () => close({ root, now, id, note: "Noted" }),
    supersede: () => supersede({ root, now, id, by }),
    archive: () => archive({ root, now, ids: [id] }),
    restore: () => archive({ root, now, ids: [id], restore: true }),
    log: () => log({ root, now, summary: "Work.", used: [id] }),
    review: () => applyReview({ root, now }),
    fix: () => fix({ root, now }),
  }[writer]();
}

/** Leaves out what a writer may change in a fact: the footer's derived and supersession fields, and the tick. */
const steady = (text) =>
  text
    .replace(/ \| (?:last_used|uses|tier|supersedes|superseded-by): [^|>]*?(?= \|| -->)/g, "")
    .replace(/\[x\](?= Work)/, "[ ]");

const linesOf = (text) =>
  steady(text)
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "");

test("no writer loses or moves a character that is not its fact's", async () => {
  let moves = 0;
  const property = fc.asyncProperty(
    fc.array(part, { minLength: 6, maxLength: 6 }),
    fc.array(step, { minLength: 3, maxLength: 6 }),
    fc.constantFrom("\n", "\r\n"),
    async (parts, steps, eol) => {
      const marked = parts.map(({ layout }, at) =>
        layout
          .replace(/N\b|(?<=\^)N/g, String(at))
          .replace("FOOTER", footer(`fact-${at}`, { owner: mailbox(`lead.${at}`) })),
      );
      const whole = `# C\n\n## Key Decisions\n\n${marked.join("\n\nGap.\n\n")}\n\n[^all]: Shared note.\n`;
      const folder = project({
        [CONTINUITY]: whole.replace(/^!/gm, "").replaceAll("\n", eol),
        "memory/decay-policy.md": "- working_window: 1\n- active_window: 1\n- archive_window: 2\n",
        ...logs(4, { 4: references(...parts.flatMap(({ isUsed }, at) => (isUsed ? `fact-${at}` : []))) }),
      });
      const staying = linesOf(whole).filter((line) => !line.startsWith("!"));
      const links = new Set(linksOf(folder, CONTINUITY));

      for (const one of steps) {
        const before = folder.snapshot();
        const result = await run(folder.root, one).catch((error) => error);
        const after = folder.snapshot();
        if (result instanceof Error) {
          expect(result).toBeInstanceOf(MemlintError);
          expect([result.message, after]).toEqual([expect.not.stringContaining("This edit would"), before]);
          continue;
        }
        const files = Object.keys(after).filter((path) => /continuity|-Q\d/.test(path));
        moves += Number(result.applied && files.some((path) => path !== CONTINUITY && after[path] !== before[path]));
        expect(Object.values(after).join("")).not.toContain("••");

        const rest = linesOf(after[CONTINUITY]);
        const isGone = (line) => rest.splice(0, rest.indexOf(line) + 1).length === 0;
        expect(staying.filter(isGone)).toEqual([]);
        for (const path of files.filter((other) => other !== CONTINUITY))
          expect(linesOf(after[path]).filter((line) => /stay\d/.test(line) && !/Note|More/.test(line))).toEqual([]);

        const memory = files
          .map((path) =>
            linesOf(after[path].replaceAll('"../', '"').replace(/ *- Closed .*|\*\*Superseded.*?:\*\* /g, "")).join(
              "\n",
            ),
          )
          .join("\n");
        for (const text of marked) {
          const own = linesOf(text.replace(/^(?!!).*|^!/gm, "")).join("\n");
          if (own !== "") expect([own, memory.split(own).length - 1]).toEqual([own, 1]);
        }
        expect(new Set(files.flatMap((path) => linksOf(folder, path)))).toEqual(links);
      }
    },
  );
  await fc.assert(property, { seed: 12, numRuns: Number(process.env.MEMLINT_RUNS ?? 30) });
  expect(moves).toBeGreaterThan(15);
});
