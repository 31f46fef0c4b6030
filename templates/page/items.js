import { stepsToNamers, walk } from "../../src/trace/walk.ts";
import { byId } from "./dom.js";

/**
 * @import { Item } from "../../src/trace/page/model.ts"
 * @import { TraceStep, Visit } from "../../src/trace/walk.ts"
 * @typedef {{ item: Item, up: Visit<Item>[], down: Visit<Item>[] }} Trace
 */

/** @type {Item[]} */
const items = JSON.parse(byId("items", HTMLScriptElement).text);

/** Of two items with one id, the first has the card. */
export const itemsById = new Map(items.toReversed().map((item) => [item.id, item]));

/**
 * @param {Item} item
 * @returns {Trace}
 */
export function traceOf(item) {
  /** @type {(steps?: TraceStep<number>[]) => TraceStep<Item>[]} */
  const resolved = (steps = []) => steps.map((step) => ({ ...step, to: /** @type {Item} */ (items[step.to]) }));
  /** @param {Item} from */
  const namers = ({ kind, id }) => (kind === "code" ? stepsToNamers(id, items, ({ paths = [] }) => paths) : []);
  return {
    item,
    up: walk(item, (from) => [...resolved(from.up), ...namers(from)]),
    down: walk(item, (from) => resolved(from.down)),
  };
}

/**
 * The items whose broken links name an id.
 * @param {Item} missing
 */
export function linkersTo(missing) {
  return items.filter(({ up }) => up?.some(({ to }) => items[to] === missing));
}
