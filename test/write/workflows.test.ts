import { expect, test } from "vitest";
import { CONTINUITY } from "../support/layer.ts";
import { repository } from "../support/project.ts";

/** Runs memlint's own steps on the demo, and gives what the hook would then say is new. */
function after(repo, ...commands) {
  for (const command of commands) expect(repo.memlint(...command.split(" "))).toMatchObject({ status: 0 });
  repo.git("add", "-A");
  return repo
    .json("--staged")
    .findings.filter(({ preexisting }) => !preexisting)
    .map(({ rule }) => rule);
}

const newestLog = (repo) =>
  Object.entries(repo.snapshot())
    .filter(([path]) => path.includes("sessions/"))
    .sort()
    .at(-1)[1];

test("reversing a decision gives a clean commit, and a log that says so", () => {
  const repo = repository("fixtures/demo");
  repo.memlint("add", "decision", "Queue", "--id", "new-outbox");
  expect(repo.memlint("supersede", "payment-outbox", "--by", "new-outbox", "--retarget").stdout).toContain(
    "payment-outbox served bp-survive-outages, and its successor does not.",
  );
  expect(after(repo, "archive payment-outbox", "log --summary Reversed")).toEqual(["untraced-design"]);
  expect(newestLog(repo)).toContain("- Superseded: payment-outbox → new-outbox\n");
});

test("a gap closes only after the work under its decisions, and then gives a clean commit", () => {
  const repo = repository("fixtures/demo");
  expect(repo.memlint("close", "bp-survive-outages")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("drain-outbox"),
  });
  expect(
    after(
      repo,
      "add thread New --id new-work",
      "log --summary Began",
      "close new-work",
      "close drain-outbox",
      "close bp-survive-outages",
      "log --summary Done",
    ),
  ).toEqual([]);
  expect(repo.read(CONTINUITY)).toMatch(/id: new-work .* uses: 2 \| tier: active/);
});

test("a new Vision replaces the old one, which is kept", () => {
  const repo = repository("fixtures/demo");
  repo.replace(CONTINUITY, "## Open Threads", "## Open Threads (each serves: vision-shop)");
  repo.commit();
  repo.replace("memory/vision.md", /vision-shop(.*) -->/, "vision-market$1 | supersedes: vision-shop -->");
  repo.replace("memory/vision.md", "A small web shop", "A market");
  expect(repo.memlint().stdout).toContain(
    "`memlint supersede vision-shop --by vision-market` archives it from the last commit",
  );
  expect(after(repo, "supersede vision-shop --by vision-market --retarget", "log --summary Rehorizon")).toEqual([]);
  expect(repo.read(CONTINUITY)).toContain("(each serves: vision-market)");
  expect(repo.json("trace", "vision-shop")).toMatchObject({
    node: { altitude: "vision", state: "superseded" },
    text: expect.stringContaining("A small web shop"),
  });
});

test("recall and trace show code as it was written", () => {
  const repo = repository("fixtures/demo");
  repo.memlint("add", "convention", "Lint it all. Check `src/**/*.py`, cap at `2**10`.", "--id", "py-lint");
  for (const command of [
    ["recall", "lint"],
    ["trace", "py-lint"],
  ])
    expect(repo.memlint(...command).stdout).toContain("Check src/**/*.py, cap at 2**10.");
});
