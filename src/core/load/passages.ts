import type { Fact } from "../model/fact.ts";
import { hasProblem, type LayerFile } from "../model/layer.ts";
import { tellsThePast } from "../model/name.ts";
import { isNote } from "../model/roles.ts";
import { knownPieces, maskedLines } from "./files.ts";
import type { OpenLayer } from "./open-layer.ts";

/** A passage is known by its identity, as a fact is, so each note is cut once. */
const loaded = new WeakMap<LayerFile, Fact[]>();

/** The passages of the notes, less those that are facts. A lint needs none, so they have a cache of their own. */
export async function loadPassages(
  layer: OpenLayer,
  isWanted: (note: LayerFile) => boolean = () => true,
): Promise<Fact[]> {
  const { source, graph, caches } = layer;
  const cache = caches.files.beside("passages");
  const notes = graph.layer.files.filter(
    (file) => isNote(file.role) && !tellsThePast(file.path) && !hasProblem(file, "unreadable") && isWanted(file),
  );
  const passages: Fact[][] = [];
  for (const note of notes) {
    const version = source.files.get(note.path);
    const [known] = (version && cache.get<Fact[]>(note.path, version)) || [];
    const own = loaded.get(note) ?? known ?? (await passagesOf(layer, note));
    loaded.set(note, own);
    if (version && !known) cache.set(note.path, version, [own, ""]);
    passages.push(own);
  }
  cache.save();
  return passages.flat();
}

async function passagesOf({ source, caches }: OpenLayer, note: LayerFile): Promise<Fact[]> {
  const [{ readDocument }, { readPassages }] = await Promise.all([
    import("../parse/document.ts"),
    import("../parse/passages.ts"),
  ]);
  const text = (await maskedLines(source, note.path, note)).join("\n").replaceAll("\u00a0", " ");
  const doc = readDocument(text, knownPieces(caches));
  const isFact = ({ line, endLine }: Fact): boolean =>
    note.facts?.some((fact) => fact.line <= endLine && line <= fact.endLine) ?? false;
  return readPassages(doc, note.path).filter((passage) => !isFact(passage));
}
