import { expect, test } from "vitest";
import { add, close, edit, lint, log } from "../../src/index.ts";
import { recordLog } from "../../src/write/log.ts";
import { CONTINUITY, fact, logFile, logs, references } from "../support/layer.ts";
import { repository } from "../support/project.ts";

function started() {
  const repo = repository({
    [CONTINUITY]: fact("a-b") + fact("c-d", "[x] Done") + fact("e-f", "[ ] Open\n  - verify: `true`") + fact("g-h"),
    ...logs(1),
  });
  repo.git("config", "user.email", "test@example.com");
  const write = async (session) =>
    repo.read((await log({ root: repo.root, summary: "Work.", ...session })).files.at(-1));
  return { repo, root: repo.root, write, entries: async () => (await write()).split("References\n\n")[1] };
}

const sessions = (repo) => Object.keys(repo.snapshot()).filter((file) => file.includes("/sessions/"));
const record = (root, passed) => recordLog({ root, checks: [{ id: "e-f", passed }], code: "0123456789ab" });

test("a log covers the commits of its session, and the next log does not", async () => {
  const { repo, root, entries } = started();
  await add({ root, kind: "decision", text: "New one" });
  await edit({ root, id: "a-b", text: "Other words." });
  repo.commit();
  await record(root, true);
  await close({ root, id: "e-f" });
  repo.commit();
  await edit({ root, id: "c-d", reopen: true });
  expect(await entries()).toBe("- Created: new-one\n- Reopened: c-d\n- Reworded: a-b\n- Closed: e-f\n");
  expect(await entries()).toBe("- (none)\n");
  repo.commit();
  expect(await entries()).toBe("- (none)\n");
});

test("a log leaves out what others did", async () => {
  const { repo, root, entries } = started();
  repo.replace(CONTINUITY, "About g-h", "Their words");
  repo.run("git", ["commit", "-am", "Theirs"], {
    env: { GIT_AUTHOR_EMAIL: "b@example.com", GIT_COMMITTER_EMAIL: "b@example.com" },
  });
  repo.git("switch", "-qc", "side");
  await close({ root, id: "e-f" });
  repo.write({ [logFile(2)]: references("Referenced: e-f (closed)") });
  repo.commit();
  repo.git("switch", "-q", "main");
  await edit({ root, id: "a-b", text: "Other words." });
  repo.commit();
  repo.git("merge", "-q", "--no-edit", "side");
  expect(await entries()).toBe("- Reworded: a-b\n");
});

test("a session with checks and an amendment leaves one log", async () => {
  const { repo, root, write } = started();
  await record(root, true);
  await record(root, false);
  expect(await write({ agent: "Codex" })).toMatch(/\n\*\*Agent:\*\* Codex\n.*\n- Failed: e-f\n$/s);
  await record(root, true);
  await add({ root, kind: "decision", text: "New one" });
  expect(await write({ amend: true, summary: "More.", used: ["a-b", "e-f"] })).toMatch(
    /\nWork\.\n\nMore\.\n\n## Memory References\n\n- Failed: e-f\n- Referenced: a-b\n- Created: new-one\n- Verified: e-f \(cmd \w{8}, code 0123456789ab\)\n$/,
  );
  expect(sessions(repo)).toHaveLength(2);
  expect((await log({ root, amend: true, used: ["a-b"] })).applied).toBe(false);
  repo.git("add", "-A");
  expect((await lint({ root, staged: true })).summary).toMatchObject({ errors: 0, warnings: 0 });
  repo.commit();
  await expect(write({ amend: true })).rejects.toThrow(/is committed/);
});

test("an amendment says that a thread which the log closed is open again, and the reverse", async () => {
  const { root, write } = started();
  await close({ root, id: "e-f", force: true });
  await edit({ root, id: "c-d", reopen: true });
  await write();
  await edit({ root, id: "e-f", reopen: true });
  await close({ root, id: "c-d" });
  expect(await write({ amend: true })).toMatch(/- Closed: e-f\n- Reopened: e-f\n- Closed: c-d\n$/);
  expect((await log({ root, amend: true })).applied).toBe(false);
});

test("a record that someone has added to stays", async () => {
  const { repo, root, write } = started();
  repo.append((await record(root, true)).files[0], "\nIt was slow.\n");
  expect(await write()).toMatch(/\n\*\*Agent:\*\* \S/);
  expect(sessions(repo)).toHaveLength(3);
});
