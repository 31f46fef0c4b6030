import type { Arrow, Band, Box } from "../diagram.ts";

const stateOrder: Box["state"][] = ["open", "live", "closed", "superseded", "archived", "missing"];
const kindOrder = ["code", "commit", "log"];

/**
 * Orders each band for a grid that wraps. What serves the same item sits together, in the order of the band above, with
 * open work first and unlinked items last. A missing id follows the first item that names it, to be seen beside it.
 */
export function arranged(bands: Band[], linksOf: (box: Box) => Arrow[]): Band[] {
  const places = new Map<Box, number>();
  const place = (box: Box): Box[] => {
    if (places.has(box)) return [];
    places.set(box, places.size);
    return [box, ...linksOf(box).flatMap(({ to }) => (to.node ? [] : place(to)))];
  };
  const ranksOf = (box: Box): number[] => {
    const targets = linksOf(box).map(({ to }) => to);
    const nearest = targets.reduce((lowest, target) => Math.max(lowest, places.get(target) ?? -1), -1);
    return [
      kindOrder.indexOf(box.node?.kind ?? ""),
      Number(box.node?.kind === "non-goal"),
      Number(box.state === "archived" || box.state === "superseded"),
      Number(targets.length === 0),
      nearest,
      stateOrder.indexOf(box.state),
    ];
  };
  return bands
    .map((band) => {
      const ranked = band.boxes.map((box) => ({ box, ranks: ranksOf(box) }));
      ranked.sort((a, b) => a.ranks.reduce((order, rank, at) => order || rank - Number(b.ranks[at]), 0));
      return { ...band, boxes: ranked.flatMap(({ box }) => place(box)) };
    })
    .filter(({ boxes }) => boxes.length > 0);
}
