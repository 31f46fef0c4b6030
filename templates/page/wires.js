/** Draws links as right-angled lines in the gutters of the grid, so that none crosses a card. */

/**
 * @import { Link } from "./links.js"
 * @typedef {{ left: number, right: number, top: number, bottom: number }} Bounds
 * @typedef {[x: number, y: number]} Point
 */

/** Distances from a card at which lines run. In a gutter, the lines to one target share a lane and so merge. */
const lanes = [6, 10, 14, 18];
const cornerRadius = 5;
/** Less than the height of any card, and more than the space between two rows. */
const rowSpacing = 90;

/**
 * @param {SVGSVGElement} canvas
 * @param {Link[]} links
 * @param {Set<Link>} lit
 */
export function drawWires(canvas, links, lit) {
  const origin = canvas.getBoundingClientRect();
  /** @param {HTMLElement} card */
  const boundsOf = (card) => {
    const { left, top, width, height } = card.getBoundingClientRect();
    const [x, y] = [Math.round(left - origin.left), Math.round(top - origin.top)];
    return { left: x, top: y, right: x + Math.round(width), bottom: y + Math.round(height) };
  };
  /** @type {Map<string, HTMLElement[]>} */
  const targetsIn = new Map();
  const drawn = document.createDocumentFragment();
  for (const link of links) {
    const points = route(boundsOf(link.from), boundsOf(link.to), (gutter) => {
      const targets = targetsIn.get(gutter) ?? [];
      if (!targets.includes(link.to)) targetsIn.set(gutter, [...targets, link.to]);
      return Number(lanes[Number(targetsIn.get(gutter)?.indexOf(link.to)) % lanes.length]);
    });
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", outline(points));
    path.classList.add(link.type);
    path.classList.toggle("broken", link.broken);
    path.classList.toggle("lit", lit.has(link));
    drawn.append(path);
  }
  // Last, so that they lie on top.
  drawn.append(...drawn.querySelectorAll(".lit"));
  canvas.replaceChildren(drawn);
}

/**
 * Joins the top of the lower card to the bottom of the upper one.
 * @param {Bounds} from
 * @param {Bounds} to
 * @param {(gutter: string) => number} laneIn
 * @returns {Point[]}
 */
function route(from, to, laneIn) {
  if (to.top > from.bottom) return route(to, from, laneIn).reverse();
  const [start, middle] = [Math.round((from.left + from.right) / 2), Math.round((from.top + from.bottom) / 2)];
  /** @type {(...coordinates: number[]) => Point[]} */
  const through = (...xy) => xy.flatMap((x, at) => (at % 2 ? [] : [[x, Number(xy[at + 1])]]));
  if (from.top === to.top && Math.abs(to.left - from.right) < 40) return through(from.right, middle, to.left, middle);
  if (from.top === to.top && Math.abs(from.left - to.right) < 40) return through(from.left, middle, to.right, middle);

  const inNextRow = from.top > to.bottom && from.top - to.bottom < rowSpacing;
  if (inNextRow && to.left < start && start < to.right) return through(start, from.top, start, to.bottom);

  const [above, end] = [from.top - laneIn(`above ${from.top}`), to.right - 20];
  if (inNextRow) return through(start, from.top, start, above, end, above, end, to.bottom);

  const [trunk, below] = [to.right + laneIn(`right of ${to.right}`), to.bottom + 9];
  return through(start, from.top, start, above, trunk, above, trunk, below, end, below, end, to.bottom);
}

/**
 * Path data for a line with rounded corners and an arrowhead.
 * @param {Point[]} points
 */
function outline(points) {
  return points
    .map(([x, y], at) => {
      const [before, after] = [points[at - 1], points[at + 1]];
      if (!before) return `M${x} ${y}`;
      const [inX, inY] = [Math.sign(x - before[0]), Math.sign(y - before[1])];
      if (!after)
        return `L${x} ${y}m${-4 * (inX + inY)} ${-4 * (inY + inX)}L${x} ${y}l${4 * (inY - inX)} ${4 * (inX - inY)}`;
      const [outX, outY] = [Math.sign(after[0] - x), Math.sign(after[1] - y)];
      const radius = Math.min(cornerRadius, ...[before, after].map(([a, b]) => Math.hypot(a - x, b - y) / 2));
      return `L${x - inX * radius} ${y - inY * radius}Q${x} ${y} ${x + outX * radius} ${y + outY * radius}`;
    })
    .join("");
}
