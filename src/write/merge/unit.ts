import { SUPERSEDED_MARK } from "../../core/model/copies.ts";
import { isTicked } from "../../core/model/fact.ts";
import { readStamp } from "../../core/model/log.ts";
import { oneLine } from "../../core/model/words.ts";
import { readOpening } from "../../core/parse/opening.ts";
import { meaningOf, mergeFooter, saysSuperseded } from "./footer.ts";
import { CONFLICT, type Conflict, changedSide, mapSides, type Sides } from "./sides.ts";
import type { Unit } from "./units.ts";
import { mergeParts, partsOf, SLOT, sameWords } from "./wording.ts";

/** A unit taken apart. `words` has a slot for each footer, and an empty pair of brackets for its checkbox. */
interface Opened {
  words: string;
  box: string | undefined;
  footers: Map<string, string>;
}

const BOX = /^([ \t]*(?:[-*+]|\d+[.)])[ \t]+)\\?\[([^[\]\d\n])\\?\](?=\s)/m;
const BOX_SLOT = `[${SLOT}]`;
const STAMPS = ["last_review", "last_invariant_check", "last_session"];

/** The merged text of one unit. Nothing if it is deleted. `withHeirs` are the ids that some fact of the file supersedes. */
export function mergeUnit(units: Sides<Unit | undefined>, withHeirs: Set<string>): string | undefined | Conflict {
  const whole = changedSide(mapSides(units, (unit) => unit?.text));
  if (whole !== CONFLICT) return whole;
  const { base, ours, theirs } = units;
  const { state = "", name } = (ours ?? theirs) as Unit;
  if (STAMPS.includes(state))
    return ours && theirs && mergeStamp({ base: base?.text ?? "", ours: ours.text, theirs: theirs.text });
  if (!ours || !theirs) return saysTheSame(opened(base), opened(ours ?? theirs), withHeirs) ? undefined : CONFLICT;
  // Both archived it, and the two lines may give different reasons or files.
  if (!base && name?.startsWith("index ")) return `${ours.text}\n${theirs.text}`;

  const sides = mapSides(units, opened);
  const merged = base ? mergeChanged(sides) : mergeAdded(sides.ours, sides.theirs);
  if (merged === CONFLICT) return CONFLICT;
  let text = merged.words.replace(BOX_SLOT, () => `[${merged.box ?? " "}]`);
  for (const id of new Set([...sides.ours.footers.keys(), ...sides.theirs.footers.keys()])) {
    const footer = mergeFooter(mapSides(sides, ({ footers }) => footers.get(id)));
    if (footer === CONFLICT) return CONFLICT;
    text = text.replace(SLOT + id + SLOT, () => footer ?? SLOT);
  }
  return text.includes(SLOT) ? CONFLICT : text;
}

function opened(unit: Unit | undefined): Opened {
  const { text = "", footers = [] } = unit ?? {};
  // Of two footers with one id, the second is merged as words.
  const firsts = footers.filter(({ id }, at) => footers.findIndex((other) => other.id === id) === at);
  const words = firsts
    .sort((a, b) => b.start - a.start)
    .reduce((rest, { id, start, end }) => rest.slice(0, start) + SLOT + id + SLOT + rest.slice(end), text);
  // A box further down may be another one on each side.
  const box = BOX.exec(words);
  const isOwn = box !== null && !/^[ \t]*[-*+\d]/m.test(words.slice(0, box.index));
  return {
    words: isOwn ? words.replace(BOX, `$1${BOX_SLOT}`) : words,
    box: isOwn ? box[2] : undefined,
    footers: new Map(firsts.map(({ id, start, end }) => [id, text.slice(start, end)])),
  };
}

/**
 * Whether dropping `b` loses nothing that `a` lacks. A side that only used a fact has not changed it, and one that
 * superseded it has also said so in the successor's footer.
 */
function saysTheSame(a: Opened, b: Opened, withHeirs: Set<string>): boolean {
  return (
    sameWords(a.words, b.words) &&
    a.box === b.box &&
    [...a.footers].every(
      ([id, footer]) => meaningOf(footer, withHeirs.has(id)) === meaningOf(b.footers.get(id) ?? "", withHeirs.has(id)),
    )
  );
}

type Merged = Pick<Opened, "words" | "box"> | Conflict;

function mergeChanged(sides: Sides<Opened>): Merged {
  const { base, ours, theirs } = sides;
  const retires = (side: Opened, other: Opened): boolean =>
    [...side.footers].some(
      ([id, footer]) => saysSuperseded(footer) && ![base, other].some(({ footers }) => saysSuperseded(footers.get(id))),
    );
  const rewords = (side: Opened, other: Opened): boolean =>
    ![base, other].some(({ words }) => sameWords(words, side.words));
  if ((retires(ours, theirs) && rewords(theirs, ours)) || (retires(theirs, ours) && rewords(ours, theirs)))
    return CONFLICT;

  const isClosedTwice = isTicked(ours.box ?? "") && isTicked(theirs.box ?? "");
  // Whoever closed a gate has not seen what the other side added to it.
  const addsTo = (side: Opened, closer: Opened): boolean =>
    side.box === " " && base.box === " " && isGate(side) && !isCovered(side, base, closer);
  const isExtended = addsTo(ours, theirs) || addsTo(theirs, ours);
  const box = isExtended ? " " : isClosedTwice ? ours.box : changedSide(mapSides(sides, (side) => side.box));
  const parts = mergeParts(mapSides(sides, ({ words }) => partsOf(words)));
  return box === CONFLICT || parts === CONFLICT ? CONFLICT : { box, words: parts.join("\n") };
}

/** Whether each part of `side` is in one of the others. */
function isCovered(side: Opened, ...others: Opened[]): boolean {
  const known = others.flatMap(({ words }) => partsOf(words));
  return partsOf(side.words).every((part) => known.some((other) => sameWords(other, part)));
}

function isGate({ words }: Opened): boolean {
  const [, opening = ""] = (partsOf(words)[0] ?? "").split(BOX_SLOT);
  return Boolean(readOpening(opening.trim(), oneLine).gate);
}

/** Both sides added this id: by a cherry-pick, by bringing it back from the archive, or as a gate of two reviews. */
function mergeAdded(ours: Opened, theirs: Opened): Merged {
  const isFurther = (side: Opened, other: Opened): boolean =>
    isCovered(other, side) && (side.box === other.box || isTicked(side.box ?? ""));
  const [first, second] = SUPERSEDED_MARK.test(theirs.words) ? [theirs, ours] : [ours, theirs];
  if (isFurther(first, second)) return first;
  if (isFurther(second, first)) return second;
  return mergeGates(ours, theirs);
}

/** A gate that memlint raises is one sentence. What it is about follows as a list, or as bullets. */
const GATE = /^(.*?\] )(.*?: )([`"].*)\.$/;

function mergeGates(ours: Opened, theirs: Opened): Merged {
  const [[ourLine = "", ...ourRest], [theirLine = "", ...theirRest]] = [partsOf(ours.words), partsOf(theirs.words)];
  const [, opening, sentence = "", ourList = ""] = GATE.exec(ourLine) ?? [];
  const [, , theirSentence, theirList = ""] = GATE.exec(theirLine) ?? [];
  const rest = mergeParts({ base: [], ours: ourRest, theirs: theirRest });
  if (!isGate(ours) || rest === CONFLICT) return CONFLICT;
  if (ourLine === theirLine)
    return { box: ours.box === theirs.box ? ours.box : " ", words: [ourLine, ...rest].join("\n") };
  if (sentence !== theirSentence) return CONFLICT;
  const subjectsIn = (list: string): string[] => list.split(/(?<=[`"]), (?=[`"])/);
  const subjects = [...new Set([ourList, theirList].flatMap(subjectsIn))];
  // It is closed only if a person has dealt with every subject.
  const done = [isTicked(ours.box ?? "") ? ourList : "", isTicked(theirs.box ?? "") ? theirList : ""].flatMap(
    subjectsIn,
  );
  const box = subjects.every((subject) => done.includes(subject)) ? "x" : " ";
  return { box, words: [`${opening}${sentence}${subjects.join(", ")}.`, ...rest].join("\n") };
}

/** The newer stamp, with the notes that either side put below it. */
function mergeStamp(texts: Sides<string>): string {
  const placeOf = (text: string): string => {
    const { through, date = "" } = readStamp(text);
    return `${through ?? date} ${text}`;
  };
  const newer = placeOf(texts.ours) > placeOf(texts.theirs) ? texts.ours : texts.theirs;
  const notes = mergeParts(mapSides(texts, (text) => partsOf(text).slice(1)));
  return notes === CONFLICT ? newer : [partsOf(newer)[0], ...notes].join("\n");
}
