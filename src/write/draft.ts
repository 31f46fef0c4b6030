import { buildGraph, type Graph } from "../core/graph/graph.ts";
import type { FileWrite } from "../core/host/writes.ts";
import { type Caches, knownPieces, parseFiles } from "../core/load/files.ts";
import type { OpenLayer } from "../core/load/open-layer.ts";
import { refusal } from "../core/model/errors.ts";
import type { Fact } from "../core/model/fact.ts";
import { assemble } from "../core/model/layer.ts";
import { CONTINUITY } from "../core/model/layout.ts";
import { groupBy } from "../core/model/lists.ts";
import type { DroppedGuard } from "../core/model/outside.ts";
import { decode, type FileSource, normalized, overlay, readOne } from "../core/model/source.ts";
import { didYouMean } from "../core/model/suggest.ts";
import type { Memo } from "../core/parse/outline.ts";
import { type Edit, lineEndOf, type Splice, spliced } from "./splice.ts";

/** A copy of the layer in memory, for a writer to edit. After each `apply`, `graph` shows the edited files. */
export class Draft {
  /** What to write to the disk, in order. Wherever the writing stops, every fact is in at least one file. */
  readonly writes: FileWrite[] = [];
  /** The facts whose text the edit means to change: by id, or by their text where they have none. */
  readonly reworded = new Set<string>();
  /** The guards that the edit may have weakened in a way that no comparison can tell. */
  readonly doubted: Omit<DroppedGuard, "at">[] = [];
  /** The layer whose facts the edit must keep. */
  original: Graph;
  graph: Graph;
  readonly source: FileSource;
  readonly #texts = new Map<string, string | null>();
  readonly #lines = new Map<string, string[]>();
  /** For writers that need the structure of a file. */
  readonly memo: Memo;
  readonly #caches: Caches;

  constructor({ source, graph, caches }: OpenLayer) {
    this.source = source;
    this.original = graph;
    this.graph = graph;
    this.#caches = caches;
    this.memo = knownPieces(caches);
  }

  /** Refuses an id that names nothing. */
  fact(id: string): Fact {
    const fact = this.graph.named(id);
    if (fact) return fact;
    throw refusal(
      `There is no fact ${id}.${didYouMean(this.graph.suggest(id)) || " `memlint recall WORDS` finds ids."}`,
    );
  }

  /** A file's text with its own line ends, unmasked. Null if there is no such file. */
  stored(path: string): string | null {
    if (!this.#texts.has(path)) {
      const exists = this.source.roleOf(path) ? this.source.files.has(path) : this.source.missing([path]).length === 0;
      const content = exists ? readOne(this.source, path) : undefined;
      const text = content && ("fault" in content ? undefined : decode(content));
      if (content && text === undefined) throw refusal(`${path} cannot be read. Nothing was written.`);
      this.#texts.set(path, text ?? null);
    }
    return this.#texts.get(path) ?? null;
  }

  lines(path: string): string[] {
    const lines = this.#lines.get(path) ?? normalized(this.stored(path) ?? "").split("\n");
    this.#lines.set(path, lines);
    return lines;
  }

  /** Makes edits whose positions all refer to the current text. Files will be written in the order that they are named. */
  async apply(edits: Edit[]): Promise<void> {
    const changed = new Map<string, string | null>();
    for (const [path, own] of groupBy(edits, ({ file }) => file)) {
      const before = this.stored(path);
      const whole = own.find((edit) => "whole" in edit)?.whole;
      const after =
        whole === undefined
          ? spliced(before ?? "", own as Splice[])
          : (whole?.replaceAll("\n", lineEndOf(this.stored(CONTINUITY) ?? "")) ?? null);
      if (after === before) continue;
      const last = this.writes.at(-1);
      if (last?.path === path) last.after = after;
      else this.writes.push({ path, before, after });
      this.#texts.set(path, after);
      this.#lines.delete(path);
      changed.set(path, after);
    }
    if (changed.size === 0) return;
    const source = overlay({ ...this.source, files: new Map() }, changed);
    const files = [
      ...this.graph.layer.files.filter(({ path }) => !changed.has(path)),
      ...(await parseFiles(
        source,
        [...source.files.keys()].filter((path) => source.roleOf(path)),
        this.#caches,
      )),
    ];
    this.graph = buildGraph(assemble(files));
  }
}
