import type { Arrow, Band, Box } from "../diagram.ts";

const stateOrder: Box["state"][] = ["open", "live", "closed", "dropped", "superseded", "archived", "missing"];
const kindOrder = ["code", "commit", "log"];

/**
 * Orders each band for a grid that wraps. What serves the same item sits together, in the order of the band above, with
 * open work first and unlinked items last. A missing id sits beside the first item that names it, and a fact beside its
 * decision record.
 */
export function arranged(bands: Band[], linksOf: (box: Box) => Arrow[]): Band[] {
  const places = new Map<Box, number>();
  const place = (box: Box): Box[] => {
    if (places.has(box)) return [];
    places.set(box, places.size);
    return [box];
  };
  const companionsOf = (box: Box): Box[] =>
    linksOf(box)
      .filter(({ to, type }) => !to.node || (type === "formalizes" && to.node.altitude === box.node?.altitude))
      .map(({ to }) => to);
  const ranksOf = (box: Box): number[] => {
    const targets = linksOf(box).map(({ to }) => to);
    const nearest = targets.reduce((lowest, target) => Math.max(lowest, places.get(target) ?? -1), -1);
    return [
      kindOrder.indexOf(box.node?.kind ?? ""),
      Number(box.node?.kind === "non-goal"),
      Number(["archived", "superseded", "dropped"].includes(box.state)),
      Number(targets.length === 0),
      nearest,
      stateOrder.indexOf(box.state),
    ];
  };
  return bands
    .map((band) => {
      const ranked = band.boxes.map((box) => ({ box, ranks: ranksOf(box) }));
      ranked.sort((a, b) => a.ranks.reduce((order, rank, at) => order || rank - Number(b.ranks[at]), 0));
      return { ...band, boxes: ranked.flatMap(({ box }) => [box, ...companionsOf(box)]).flatMap(place) };
    })
    .filter(({ boxes }) => boxes.length > 0);
}
