import { describe, expect, test } from "vitest";
import { parseFile } from "../../../src/core/parse/file.ts";

const read = (text, name = "0005-use-a-queue.md") =>
  parseFile(`docs/adr/${name}`, "record", text, (_key, parse) => parse()).facts[0];
const withStatus = (status) =>
  `# 5. Use a queue\n\n## Status\n\n${status}\n\n## Context\n\nStatus: rejected jobs pile up.\n`;

test.each([
  [withStatus("Accepted (2026-01-02), after a trial."), "accepted"],
  [withStatus("✅ **Approved**"), "accepted"],
  [withStatus("~~Accepted~~ Superseded"), "superseded"],
  [withStatus("Accepted\n\nSuperceded by [6. Use a table](0006-table.md)"), "superseded"],
  [withStatus("Accepted\nSuperseded by ADR-6"), "superseded"],
  [withStatus("Partially superseded by ADR-6"), "accepted"],
  [withStatus("Active.\n\nThe point on retries — see below — is superseded by ADR 0006."), "accepted"],
  [withStatus("<!-- Rejected, or\nDeprecated -->\nProposed"), "proposed"],
  ["# Queue\n\n## Context\n\nText.\n\n#### Status:\nDeprecated\n", "deprecated"],
  ["# Queue\n\n## Status: Rejected\n", "rejected"],
  ["Queue\n=====\n\nStatus\n------\n\nRejected\n", "rejected"],
  ['---\nstatus: "superseded by ADR-0006"\n---\n# Queue\n', "superseded"],
  ["---\ndate: 2026-01-02\nstatus: active\n---\n# Queue\n", "accepted"],
  ["# Queue\n\n* Date: 2026-01-02\n* Status: proposed\n", "proposed"],
  ["# Queue\n\n**Date:** 2026-01-02\n**Status**: Withdrawn\n", "withdrawn"],
  ["# Queue\n\n> **Date:** 2026-01-02 · **Status:** Draft\n", "proposed"],
  ["| Status | Date |\n|:--|:--|\n| Rejected | 2026-01-02 |\n\n## Context\n", "rejected"],
  ["# Queue\n\n| Field | Value |\n|--|--|\n| Date | today |\n| **Status** | Obsolete |\n", "deprecated"],
  ["# Queue\n\n```md\n## Status\nRejected\n```\n", undefined],
  ["# Queue\n\n```\n```js\n## Status\nRejected\n```\n\n## Status\n\nAccepted\n", "accepted"],
  ["# Queue\n\n- ```sh\n  # Status: rejected\n  ```\n\n## Status\n\nDeprecated\n", "deprecated"],
  ["# Queue\n\n    ```\n\n## Status\n\nDeprecated\n", "deprecated"],
  ["Очередь\n===\n\n**Status**\n--\n\nRejected\n", "rejected"],
  ["# Queue\n\n## Status\n\nRejected\n---\n\n## Context\n", "rejected"],
  ["# Queue\n\nDate: today\nStatus: Rejected\n---\n", "rejected"],
  ["# Queue\n\n## *Status* {#status}\n\nRejected\n", "rejected"],
  ["# Queue\n\n## Status：Rejected\n", "rejected"],
  ["# Queue\n\n**Status**\n\nRejected\n", "rejected"],
  ["# Queue\n\n- Status:\n  - Rejected\n", "rejected"],
  ["# Queue\n\n## Metadata\n\nDate: today<br>Status: Rejected\n", "rejected"],
  ["# Queue\n\nStatus | Date\n--|--\nRejected | today\n", "rejected"],
  ['+++\nstatus = "rejected"\n+++\n', "rejected"],
  ["---\n# Optional\n# superseded_by: 0007\nstatus: accepted\n---\n# Queue\n", "accepted"],
  [`${withStatus("Accepted")}\n### Kafka\n\n#### Status\n\nRejected\n`, "accepted"],
  [withStatus("- [ ] Proposed\n- [x] Accepted\n- [ ] Deprecated"), "accepted"],
  [withStatus(":warning: <del>Accepted</del> <b>Deprecated</b>"), "deprecated"],
  [withStatus("> [!WARNING]\n> Deprecated"), "deprecated"],
  [withStatus("Accepted → Deprecated"), "deprecated"],
  [withStatus("2020-01-02: Accepted\n2022-01-02: Deprecated"), "deprecated"],
  [withStatus("Accepted\n\nRejected in 2020 were the queues of two vendors."), "accepted"],
])("the status of %j is %s", (text, status) => expect(read(text).status).toBe(status));

describe("what a record says of others", () => {
  const said = (text) => (read(text).relations ?? []).map(({ kind, number }) => `${kind} ${number}`).join(", ");

  test.each([
    ["Accepted. **Supersedes [ADR 0002](0002-a.md)** (the spool).", "supersedes adr-0002"],
    [
      "Accepted\n\nSupersedes [2. Spool](0002-a.md) and\n[3. Cron](0003-b.md)",
      "supersedes adr-0002, supersedes adr-0003",
    ],
    ["Accepted; this ADR supersedes ADR-002.", "supersedes adr-0002"],
    ["Superseded by [the table][t]\n\n[t]: 0007-table.md", "superseded-by adr-0007"],
    ["Superseded by [ADR-007]", "superseded-by adr-0007"],
    ["Accepted. Supersedes\nnothing. Extends ADR 0002.", ""],
    ["Accepted. Does not supersede ADR 0002.", ""],
    ["Accepted. ADR 0003 supersedes ADR 0002.", ""],
    ["Accepted. Replaces 3 cron jobs.", ""],
    ["Accepted. Supersedes [ADR 2](https://example.com/adr/0002-a.md).", ""],
    ["Accepted. Partially supersedes ADR\n[0002](0002-a.md).", "amends adr-0002"],
    ["Accepted. Supersedes ADR 0002's second point.", "amends adr-0002"],
    ["Accepted. Supersedes the *retry* part of [0002-a](0002-a.md).", "amends adr-0002"],
    ["Accepted\n\nAmended by [7. Retry](0007-c.md)", "amended-by adr-0007"],
  ])("%j", (status, expected) => expect(said(withStatus(status))).toBe(expected));

  test.each([
    ["---\nsupersedes: 0002\nsuperseded_by: none\n---\n", "supersedes adr-0002"],
    ["---\nsupersedes: [2, 3]\n---\n", "supersedes adr-0002, supersedes adr-0003"],
    [
      '---\nsupersedes:\n  - "0002-a.md"\n  - ADR-3\namended-by: 7\n---\n',
      "supersedes adr-0002, supersedes adr-0003, amended-by adr-0007",
    ],
    ["# Queue\n\n- Supersedes: none\n- Superseded by: —\n- Date: 2026-01-02\n", ""],
    ["# ADR 5: Queue (supersedes 0002/0003)\n", "supersedes adr-0002, supersedes adr-0003"],
    ["# Queue\n\n## Links\n\n* Supersedes [ADR-0002](0002-a.md)\n", "supersedes adr-0002"],
    ["# Queue\n\n## Decision\n\nUse one. This decision supersedes ADR-0002.\n", "supersedes adr-0002"],
  ])("%j", (text, expected) => expect(said(text)).toBe(expected));
});

test.each([
  ["011-use-a-queue.md", "## Context\n", "adr-0011", "Use a queue"],
  ["ADR-7_queue.md", "# ADR-7: Use `one` queue\n", "adr-0007", "Use one queue"],
  ["3-queue.md", "---\ntitle: Q &amp; A\n---\n## Summary\n", "adr-0003", "Q & A"],
  ["2026-01-02-queue.md", "# 3 queues\n", "adr-2026-01-02-queue", "3 queues"],
  ["20260102-queue.md", '---\ntitle: "Queue"\n---\n', "adr-20260102-queue", "Queue"],
])("%s has an id and a title", (name, text, id, title) => expect(read(text, name)).toMatchObject({ id, title }));

test("number 0 is a template", () => expect(read(withStatus("Accepted"), "000-start-here.md")).toBeUndefined());
