import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openLayer } from "../../../src/core/load/open-layer.ts";
import { withoutSupersededMark } from "../../../src/core/model/copies.ts";
import { isClosed, isSuperseded } from "../../../src/core/model/fact.ts";
import { add, applyReview, archive, close, fix, lint, log, MemlintError, supersede } from "../../../src/index.ts";
import { link } from "../../support/guarded.ts";
import { CONTINUITY, corpus, fact, logs, references } from "../../support/layer.ts";
import { bin, project } from "../../support/project.ts";

const ACTIONS = ["add", "add", "close", "supersede", "archive", "restore", "log", "log", "review", "review"];
const HAND_EDITS = ["reword", "note", "insert", "prose", "write a log"];
const JOINS = ["merge", "merge", "rebase", "cherry-pick"];

const step = (actions) =>
  fc.record({ action: fc.constantFrom(...actions), branch: fc.nat(11), a: fc.nat(999), b: fc.nat(999) });
const round = fc.tuple(
  fc.array(step([...ACTIONS, ...HAND_EDITS]), { minLength: 4, maxLength: 8 }),
  fc.array(step(JOINS), { minLength: 1, maxLength: 3 }),
);
const history = fc.record({
  branches: fc.integer({ min: 2, max: 4 }),
  hasDriver: fc.constantFrom(true, true, false),
  hasNewLayout: fc.boolean(),
  eol: fc.constantFrom("\n", "\n", "\r\n"),
  steps: fc.array(round, { minLength: 1, maxLength: 3 }).map((rounds) => rounds.flat(2)),
});

/** Facts fade after two logs here, so that reviews have work to do. */
function smallLayer({ hasNewLayout, eol }) {
  const decisions = [0, 1, 2, 3].map((n) => fact(`fact-${n}`, `Decision ${n},\n  which is wrapped.`));
  const threads = [4, 5, 6].map((n) => [`fact-${n}`, fact(`fact-${n}`, `[${n === 4 ? "x" : " "}] Thread ${n}.`)]);
  const files = {
    [CONTINUITY]: `# Continuity\n\n## Project State\n\n- **last_review:** (none yet)\n\n## Key Decisions\n\n${decisions.join("")}\n## Open Threads\n\n`,
    "memory/decay-policy.md":
      "- working_window: 1\n- active_window: 1\n- archive_window: 2\n- thread_stale_window: 3\n- verify_invariants_every: 5\n",
    ...logs(3, {
      1: references("fact-0", "fact-4"),
      2: references("fact-1", "fact-5"),
      3: references("fact-2", "fact-3"),
    }),
  };
  for (const [id, text] of threads) {
    if (hasNewLayout) files[`memory/open-threads/thread-${id}.md`] = text;
    else files[CONTINUITY] += text;
  }
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("\n", eol)]));
}

/** Every copy of each fact, by id. */
async function factsOf({ root }) {
  const copies = new Map();
  for (const one of (await openLayer({ root })).graph.layer.facts)
    if (one.footer && one.place !== "beside") copies.set(one.id, [...(copies.get(one.id) ?? []), one]);
  return copies;
}

const wording = ({ text }) => withoutSupersededMark(text).replace(/\]\([^)]*\)/g, "]");

/** What one commit did to a fact, beyond bookkeeping. */
function changesOf(old, now) {
  if (!old) return ["added"];
  const [before, after] = [old, now].map((one) => wording(one).split("\n")[0]);
  return [
    before !== after && "reworded",
    (wording(old) !== wording(now) || isClosed(old) !== isClosed(now)) && "changed",
    (isSuperseded(old) !== isSuperseded(now) || `${old.supersededBy}` !== `${now.supersededBy}`) && "superseded",
    `${old.supersedes}` !== `${now.supersedes}` && "made an heir",
    old.place !== now.place && "moved",
  ].filter(Boolean);
}

/** The only things that two sides can do to one fact which a person has to settle. */
const CLASHES = [
  ["reworded", "reworded"],
  ["superseded", "superseded"],
  ["changed", "superseded"],
  ["changed", "moved"],
  ["superseded", "moved"],
  ["made an heir", "moved"],
];

/** Does one step on the branch that is checked out. `mark` is a word that is found nowhere else. */
function act(repo, facts, { action, a, b }, mark, now, eol) {
  const { root } = repo;
  const all = [...facts.values()].map(([first]) => first).sort((x, y) => (x.id < y.id ? -1 : 1));
  // Few candidates, so that branches often meet on one fact.
  const pick = (test, n = a) => {
    const fitting = all.filter(test).slice(0, 8);
    return fitting[n % fitting.length] ?? all[0];
  };
  const isLive = ({ place }) => place === "live";
  const target = pick((one) => isLive(one) && one.owner === "item" && !one.gate && !isSuperseded(one));
  const editLine = (at, change) => {
    const lines = repo.read(target.file).split(eol);
    repo.write({ [target.file]: lines.with(at - 1, change(lines[at - 1]).replaceAll("\n", eol)).join(eol) });
  };
  const name = now.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  // Always from a lower id to a higher one, so that no two branches form a cycle.
  const heir = all.filter((one) => isLive(one) && one.id > target.id)[b % 3];
  const canEdit = isLive(target) && target.footer.start.line > target.line;
  const canInsert = canEdit && target.file === CONTINUITY && !target.nestedIn;
  return {
    add: () =>
      add({ root, now, kind: ["decision", "thread", "convention", "invariant"][a % 4], text: `Added ${mark}` }),
    close: () =>
      close({ root, now, id: pick((one) => isLive(one) && one.box).id, force: true, note: b % 2 ? mark : undefined }),
    supersede: () => supersede({ root, now, id: target.id, by: heir?.id }),
    archive: () => archive({ root, now, ids: [pick(isLive).id] }),
    restore: () => archive({ root, now, ids: [pick((one) => !isLive(one)).id], restore: true }),
    log: () => log({ root, now, summary: `Work ${mark}.`, used: [pick(isLive).id, pick(() => true, b).id] }),
    review: () => applyReview({ root, now }),
    reword: () => canEdit && editLine(target.line, (line) => `${line} ${mark}`),
    note: () => canEdit && editLine(target.footer.start.line, (line) => `  - Note ${mark}.\n${line}`),
    insert: () => canInsert && editLine(target.line, (line) => fact(`hand-${mark}`, `Typed ${mark}.`) + line),
    prose: () => canInsert && editLine(target.line, (line) => `- Without an id, ${mark}.\n${line}`),
    "write a log": () =>
      isLive(target) && repo.write({ [`memory/sessions/${name}-${mark}.md`]: `${mark}\n\n${references(target.id)}` }),
  }[action]();
}

async function play(start, { branches: count, hasDriver, hasNewLayout, eol, steps }, tally) {
  const repo = project(start);
  const { root } = repo;
  repo.git("init", "-q", "-b", "b0");
  repo.write({ ".gitignore": "node_modules\n" });
  if (hasNewLayout)
    repo.write({ "memory/open-threads/.gitkeep": "", ".gitattributes": "memory/archive/*.md merge=union\n" });
  link(repo, "node_modules/.bin/memlint", bin);
  if (hasDriver) repo.memlint("init", "--hook");
  repo.commit();
  const git = (...args) => repo.run("git", args, { env: { GIT_EDITOR: "true" } });
  const memoryText = () => repo.run("sh", ["-c", "cat memory/*.md memory/*/*.md"]).stdout;
  const first = await factsOf(repo);
  // Each branch's `done` lists the commits that it has: what they did to each fact, and the word that they wrote.
  const branches = Array.from({ length: count }, (_, at) => ({ name: `b${at}`, done: [], facts: first }));
  for (const { name } of branches.slice(1)) repo.git("branch", name);

  async function work(branch, one, at) {
    const mark = `word${at}x`;
    // The clocks of the branches differ, so a log is often older than another branch's review.
    const now = new Date(Date.UTC(2026, 8, 1, one.branch % count, at));
    try {
      await act(repo, branch.facts, one, mark, now, eol);
    } catch (error) {
      if (!(error instanceof MemlintError)) throw error;
    }
    if (repo.git("status", "--porcelain") === "") return;
    repo.commit(`${one.action} ${mark}`);
    const facts = await factsOf(repo);
    const changes = new Map([...facts].map(([id, [now]]) => [id, changesOf(branch.facts.get(id)?.[0], now)]));
    Object.assign(branch, { facts, done: [...branch.done, { changes, mark: memoryText().includes(mark) && mark }] });
  }

  async function join(ours, theirs, wanted) {
    const only = (side, other, id) =>
      side.done.flatMap((one) => (other.done.includes(one) ? [] : (one.changes.get(id) ?? [])));
    const clashes = (id) => {
      const [mine, yours] = [only(ours, theirs, id), only(theirs, ours, id)];
      return CLASHES.some(
        ([x, y]) => (mine.includes(x) && yours.includes(y)) || (mine.includes(y) && yours.includes(x)),
      );
    };
    // Commits are replayed only if no other branch has them, as people do it.
    const [replayed, onto] = wanted === "rebase" ? [ours, theirs] : [theirs, ours];
    const range = `${onto.name}..${replayed.name}`;
    const commits = repo.git("rev-list", "--parents", range).trim().split("\n").filter(Boolean);
    const isShared = replayed.done.some(
      (one) => !onto.done.includes(one) && branches.some((b) => b !== replayed && b.done.includes(one)),
    );
    const how =
      commits.length === 0 || isShared || commits.some((line) => line.split(" ").length > 2) ? "merge" : wanted;
    const before = repo.git("rev-parse", "HEAD").trim();
    let result = git(how, ...(how === "cherry-pick" ? ["--keep-redundant-commits", range] : [theirs.name]));

    while (result.status !== 0) {
      const report = result.stdout + result.stderr;
      const stoppedAt = repo.git("diff", "--name-only", "--diff-filter=U").trim().split("\n");
      expect(stoppedAt, report).not.toEqual([""]);
      const marked = () =>
        stoppedAt
          .filter((file) => existsSync(repo.path(file)))
          .flatMap((file) => repo.read(file).match(/^<{7} .*?^>{7} /gms) ?? []);
      const byDriver = hasDriver ? marked() : [];
      await fix({ root }).catch((error) => expect(error).toBeInstanceOf(MemlintError));
      const settled = await factsOf(repo);
      const isTwice = (file) => settled.get(/thread-(.*)\.md$/.exec(file)?.[1])?.length > 1;
      const left = stoppedAt.filter(
        (file) => isTwice(file) && existsSync(repo.path(file)) && report.includes(`modify/delete): ${file}`),
      );
      const conflicts = [...byDriver, ...marked(), ...left.map(repo.read)];
      for (const conflict of conflicts) {
        const ids = [...new Set(conflict.match(/(?<=<!-- id: )\S+/g) ?? conflict.match(/(?<=^[-|] )\S+/gm))];
        expect(ids.length === 1 && clashes(ids[0]), `${conflict}\n${report}`).toBe(true);
      }
      if (conflicts.length > 0) {
        tally.conflicts++;
        return void repo.git(how, "--abort");
      }
      // git asks no driver about a file that one side removed.
      if (hasDriver) expect(report).toMatch(/CONFLICT \((?:modify|rename)\/delete\)/);
      tally.settled++;
      repo.git("add", "-A");
      if (how === "cherry-pick") git("commit", "--allow-empty", "--no-edit");
      result =
        how === "cherry-pick" && !existsSync(repo.path(".git/sequencer")) ? git("status") : git(how, "--continue");
    }
    // Without the driver, a union can keep a fact in the archive that one side brought back.
    if (!hasDriver && hasNewLayout && (await fix({ root })).applied) repo.commit("Fix");

    const facts = await factsOf(repo);
    // Nor does a union stop at two wordings of one fact. It keeps both, and lint asks a person to merge them.
    const doubled = [...facts.keys()].find((id) => facts.get(id).length > 1 && clashes(id));
    if (!hasDriver && hasNewLayout && doubled) {
      expect((await lint({ root })).findings.map(({ id }) => id)).toContain(doubled);
      tally.conflicts++;
      return void repo.git("reset", "--hard", before);
    }

    tally[how]++;
    const done = [...new Set([...ours.done, ...theirs.done])];
    const text = memoryText();
    expect(done.filter(({ mark }) => mark && !text.includes(mark))).toEqual([]);
    for (const [side, other] of [
      [ours, theirs],
      [theirs, ours],
    ]) {
      for (const [id, [own]] of side.facts) {
        expect(facts.get(id)?.length, `${id} in\n${text}`).toBe(first.get(id)?.length ?? 1);
        const [merged] = facts.get(id);
        const [mine, yours] = [only(side, other, id), only(other, side, id)];
        if (!yours.some((change) => ["changed", "added"].includes(change)))
          expect([id, wording(merged), isClosed(merged)]).toEqual([id, wording(own), isClosed(own)]);
        const hasHeir = [...facts.values()].some(([other]) => other.supersedes?.includes(id));
        if (isSuperseded(own)) expect([id, isSuperseded(merged) || hasHeir]).toEqual([id, true]);
        if (own.place === "live" && merged.place === "live" && ![...mine, ...yours].includes("moved"))
          expect([id, merged.headings]).toEqual([id, own.headings]);
      }
    }
    expect((await lint({ root })).findings.filter(({ severity }) => severity === "error")).toEqual([]);
    Object.assign(ours, { done, facts });
    if (how === "cherry-pick") {
      repo.git("branch", "-f", theirs.name);
      Object.assign(theirs, { done, facts });
    }
  }

  const closing = branches.slice(1).map((_, a) => ({ action: "merge", branch: 0, a }));
  for (const [at, one] of [...steps, ...closing].entries()) {
    const branch = branches[one.branch % count];
    repo.git("checkout", "-q", branch.name);
    if (JOINS.includes(one.action))
      await join(branch, branches.filter((b) => b !== branch)[one.a % (count - 1)], one.action);
    else await work(branch, one, at);
  }
}

async function check(runs, playOne) {
  const tally = { merge: 0, rebase: 0, "cherry-pick": 0, settled: 0, conflicts: 0 };
  const [seed, numRuns] = [Number(process.env.MEMLINT_SEED ?? 16), Number(process.env.MEMLINT_RUNS ?? runs)];
  await fc.assert(
    fc.asyncProperty(history, (shape) => playOne(shape, tally)),
    { seed, numRuns, path: process.env.MEMLINT_PATH, endOnFailure: true, unbiased: true },
  );
  if (process.env.MEMLINT_RUNS) console.log(tally);
  return tally;
}

const TIMEOUT = 60_000 + Number(process.env.MEMLINT_RUNS ?? 0) * 60_000;

test(
  "branches merge, rebase and cherry-pick without losing a word, and conflict only over the same text",
  async () => {
    const tally = await check(3, (shape, tally) => play(smallLayer(shape), shape, tally));
    expect([tally.merge, tally.rebase, tally["cherry-pick"]]).not.toContain(0);
  },
  TIMEOUT,
);

test.skipIf(!corpus).each(["agent-memory", "simple-proxy"])(
  "and so they do on %s",
  async (name) => {
    const tally = await check(1, (shape, tally) => play(join(corpus, name), { ...shape, eol: "\n" }, tally));
    expect(tally.merge).toBeGreaterThan(0);
  },
  TIMEOUT,
);
