import type { Fact } from "../model/fact.ts";
import type { LayerFile, Problem } from "../model/layer.ts";
import { tellsThePast } from "../model/name.ts";
import { isNote, type Role } from "../model/roles.ts";
import { readIndex } from "./archive-index.ts";
import { readBullets } from "./bullets.ts";
import { readComments, readSuppressions } from "./comments.ts";
import { readConflicts } from "./conflicts.ts";
import { currentLeaves } from "./current-text.ts";
import { readRecords } from "./decision-records.ts";
import { type Document, isFence, readDocument } from "./document.ts";
import { readFacts } from "./facts.ts";
import { PastLimit } from "./limits.ts";
import { type ReadFrom, readLog } from "./log.ts";
import { readNames } from "./names.ts";
import { readNoteLinks } from "./note-links.ts";
import type { Memo } from "./outline.ts";
import { readPolicy } from "./policy.ts";
import { readRecordFile } from "./record-file.ts";
import { readCitations } from "./record-names.ts";
import { readReferences } from "./references.ts";
import { readManifest, readState } from "./state.ts";
import { asDesignDocument, asVision } from "./vision.ts";

/** Reads one file of the layer. `text` has LF line ends and is already masked. */
export function parseFile(path: string, role: Role, text: string, memo: Memo): LayerFile {
  // Text pasted from a web page or typed with Option held has no-break spaces, which Markdown takes for letters.
  const source = text.includes("\u00a0") ? text.replaceAll("\u00a0", " ") : text;
  try {
    return readInRole(path, role, source, (offset, first) => readDocument(source.slice(offset), memo, first));
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    const message = `memlint cannot read this file: ${error.message}`;
    return { path, role, problems: [{ kind: "unreadable", line: error.line, column: 1, message }] };
  }
}

/** What a file yields in its role. `readFrom` gives its structure. */
export function readInRole(path: string, role: Role, source: string, readFrom: ReadFrom): LayerFile {
  const file: LayerFile = { path, role };
  let whole: Document | undefined;
  const doc = (): Document => {
    whole ??= readFrom(0, 1);
    return whole;
  };
  const isFenced = (line: number): boolean => {
    const block = doc().leafAt(doc().end(line) - 1)?.block;
    return block !== undefined && isFence(doc(), block);
  };
  let problems: Problem[] = role === "design" ? [] : readConflicts(source, isFenced);

  if (role === "log") file.log = readLog(source, path, readFrom);
  if (role === "index") file.index = readIndex(doc(), path);
  if (role === "manifest") problems = problems.concat(readManifest(source));
  if (role === "policy") {
    const read = readPolicy(doc());
    file.policy = read.policy;
    problems = problems.concat(read.problems);
  }
  if (role === "continuity") {
    file.state = readState(doc());
    file.lineCount = doc().lines.length - (source.endsWith("\n") ? 1 : 0);
    if (doc().blocks.length === 0) {
      const message = "This file is empty. Restore it from git, for example with `git restore memory/continuity.md`.";
      problems.push({ kind: "unreadable", line: 1, column: 1, message });
    }
  }

  const isLive = role === "continuity" || role === "thread";
  const holdsFacts = isLive || role === "records" || (FACT_ROLES.includes(role) && /<![-–—]+\s*id/i.test(source));
  if (holdsFacts || source.includes("memlint-disable")) {
    const { comments, problems: hiding } = readComments(doc());
    if (holdsFacts) {
      const place = isLive ? "live" : role === "archive" ? "archive" : "beside";
      const read = role === "records" ? readRecords(doc(), comments, path) : readFacts(doc(), comments, path, place);
      file.facts = asRole(role, doc(), read.facts);
      problems = problems.concat(hiding, read.problems);
    }
    const suppressions = readSuppressions(doc(), comments, file.facts?.filter(({ owner }) => owner !== "file") ?? []);
    if (suppressions.length > 0) file.suppressions = suppressions;
  }
  if (role === "record") file.facts = readRecordFile(doc(), path);
  if (isLive || isNote(role)) {
    const bullets = /(?:forbid|require)[*_ ]*[:：]/i.test(source) ? readBullets(doc(), path, file.facts ?? []) : [];
    if (bullets.length > 0) file.bullets = bullets;
    const citations = tellsThePast(path) ? [] : readCitations(doc(), path);
    if (citations.length > 0) file.citations = citations;
  }
  if (isLive || role === "vision") file.references = readReferences(doc());
  const isCurrentNote = isNote(role) && !tellsThePast(path);
  if (isCurrentNote) file.references = readNoteLinks(doc());
  const names = isLive || isCurrentNote || role === "vision" ? readNames(doc(), currentLeaves(doc(), file.facts)) : [];
  if (names.length > 0) file.names = names;
  if (problems.length > 0) file.problems = problems;
  return file;
}

const FACT_ROLES: Role[] = ["archive", "vision", "note", "policy", "design"];

function asRole(role: Role, doc: Document, facts: Fact[]): Fact[] {
  if (role === "vision") return asVision(doc, facts);
  if (role === "design") return asDesignDocument(doc, facts);
  return facts;
}
