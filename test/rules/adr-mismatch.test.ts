import { expect, test } from "vitest";
import { lint, recall, trace } from "../../src/index.ts";
import { CONTINUITY, fact, findings, logs, NO_RITUALS, references, vision } from "../support/layer.ts";
import { repository } from "../support/project.ts";

const record = (title, status) => `# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\nWe use ${title}.\n`;
const records = {
  "docs/adr/0001-spool.md": record("a spool", "Superseded by [the table](0002-table.md)"),
  "docs/adr/0002-table.md": record("a table", "Accepted"),
  "docs/adr/0003-cron.md": record("cron", "Accepted"),
  "docs/adr/0004-timers.md": record("timers", "Accepted. Partially supersedes ADR 0003."),
  "docs/adr/0005-bus.md": record("a bus", "Proposed. Supersedes ADR 0002."),
};

test("a note may not rest on a retired or amended record, unless it knows", async () => {
  const lines = [
    "Jobs wait in a folder (ADR 1).",
    "See [why](docs/adr/0001-spool.md).",
    "Cron runs them, see `docs/adr/0003-cron.md`.",
    "ADR-0001 gave way to ADR-002.",
    "The spool of ADR-0001 is deprecated.",
    "~~ADR-0001~~ <!-- ADR-0001 --> [ADR-0001](https://example.com/other)",
    "Jobs are rows (ADR-0002), and ADR-0099 is kept elsewhere.",
  ];
  const repo = repository({ ...records, "AGENTS.md": lines.map((line) => `- ${line}\n`).join("") });
  expect(await findings(repo)).toEqual([1, 2, 3].map((line) => `adr-mismatch - AGENTS.md:${line}`));
});

test("either side's word retires a record, and the silent side is told", async () => {
  const repo = repository({
    ...records,
    "docs/adr/0005-bus.md": record("a bus", "Accepted. Supersedes ADR 0002."),
    [CONTINUITY]: fact("in-a-folder", "Jobs wait in a folder. (ADR-001)") + fact("spool-it", "[x] Spool it (ADR-0001)"),
  });
  expect((await lint({ root: repo.root })).findings.map(({ message }) => message)).toEqual([
    'adr-0005 supersedes adr-0002, which does not say so. Set its status to "Superseded by ADR-0005".',
    "in-a-folder rests on ADR-0001, which is superseded by ADR-0005. Check that it still holds, and cite the later record.",
  ]);
});

test("a number is shared only within one folder, and a note means the nearest folder", async () => {
  const repo = repository({
    ...records,
    "docs/adr/002-views.md": record("views", "Accepted"),
    "docs/adr/0002-table.fr.md": record("une table", "Accepted"),
    "web/decisions/0001-react.md": record("React", "Accepted"),
    "web/decisions/2026-01-02-a.md": record("a", "Accepted"),
    "web/decisions/2026-01-02-b.md": record("b", "Accepted"),
    "web/AGENTS.md": "Use React (ADR-0001).\n",
  });
  expect(await findings(repo)).toEqual(["adr-mismatch - docs/adr/002-views.md:1"]);
  expect((await recall({ root: repo.root, words: "react" })).entries[0].id).toBe("adr-0001-react");
});

test("a folder of records brings no error and no untraced design, whatever is in it", async () => {
  const repo = repository({
    [CONTINUITY]: "# Continuity\n",
    ...vision(),
    "adr/0001-a.md": record("a", "Superseded by ADR-0002. Supersedes ADR-0002 and ADR-0077. Serves: no-such-id"),
    "adr/0002-b.md": record("b", "Accepted"),
    "adr/0003-c.md": Buffer.from("# Caf\xe9\n", "latin1"),
  });
  const found = (await lint({ root: repo.root })).findings;
  expect(found.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual(["unreadable-file warning"]);
  repo.git("rm", "adr/0001-a.md");
  expect((await lint({ root: repo.root, staged: true })).summary).toMatchObject({ errors: 0, warnings: 0 });
});

test("recall and trace know records without a layer, and offer the one that holds", async () => {
  const { root } = repository(records);
  expect((await recall({ root, words: "spool" })).entries).toMatchObject([
    { id: "adr-0002", why: "replaces adr-0001" },
  ]);
  expect((await trace("ADR-1", { root })).up.map(({ id }) => id)).toEqual(["adr-0002"]);
});

test("an amended record holds no fact", async () => {
  const overdue = async (more) => {
    const repo = repository({
      [CONTINUITY]: fact("in-cents"),
      ...NO_RITUALS,
      ...logs(25, { 1: references("Created: in-cents") }),
      "docs/arch-decisions/ADR.md": `## ADR-0001 — Money\n\n**Status:** Accepted · **Formalizes:** in-cents${more}\n`,
    });
    return findings(repo, { rules: ["overdue"] });
  };
  expect(await overdue("")).toEqual([]);
  expect(await overdue(" · **Amended by:** ADR-0002")).toHaveLength(1);
});
