// Which row each node of a picture stands in, and which are named. Nodes are in preorder.

/** @import { Picture } from "./data.js" */

/**
 * @typedef {object} Layout
 * @property {number[]} nodes those that are drawn
 * @property {number[]} rows the node of each row
 * @property {Float64Array} middles by node, in rows from the top; not a number if it is not drawn
 * @property {Int32Array} ends by node: the row after the last at or below it
 * @property {number} widest the place that is farthest to the right
 */

/**
 * @param {Picture} picture
 * @param {number[] | undefined} wanted if given, only these nodes and the ways to them are drawn
 * @returns {Layout}
 */
export function layOut({ layout, ups, places, guides }, wanted) {
  const isDrawn = new Uint8Array(ups.length).fill(wanted ? 0 : 1);
  for (const start of wanted ?? []) {
    // A top is its own parent.
    for (let node = start; !isDrawn[node]; node -= ups[node]) isDrawn[node] = 1;
  }
  const nodes = [...ups.keys()].filter((node) => isDrawn[node]);
  const rows = layout === "outline" ? nodes : nodes.filter((node) => ups[node + 1] !== 1);
  const middles = new Float64Array(ups.length).fill(NaN);
  const ends = new Int32Array(ups.length);
  for (const [row, node] of rows.entries()) {
    middles[node] = row + 0.5;
    ends[node] = row + 1;
  }

  // A node without a row stands midway between its last child, which is met first, and its first.
  let widest = Math.max(0, ...guides.map(({ place }) => place));
  for (let at = nodes.length - 1; at >= 0; at--) {
    const node = nodes[at];
    const parent = node - ups[node];
    if (layout === "tips" && ups[node + 1] === 1) middles[node] = (middles[node] + middles[nodes[at + 1]]) / 2;
    if (Number.isNaN(middles[parent])) middles[parent] = middles[node];
    ends[parent] = Math.max(ends[parent], ends[node]);
    widest = Math.max(widest, places[node]);
  }
  return { nodes, rows, middles, ends, widest };
}

/**
 * The nodes that are named where there is no room for all: each of the `wanted` in turn, unless
 * one before it is too near. This depends on the zoom alone, so names stay put while one pans.
 * @param {Layout} layout
 * @param {number[]} wanted
 * @param {number} rowsAName how many rows a name is high
 */
export function chooseNames({ middles }, wanted, rowsAName) {
  /**
   * Two names that are too near are in one stretch of that height, or in neighbours.
   * @type {Map<number, number>}
   */
  const taken = new Map();
  for (const node of wanted) {
    const stretch = Math.floor(middles[node] / rowsAName);
    if (Number.isNaN(stretch) || taken.has(stretch)) continue;
    const isNear = (other = -1) => Math.abs(middles[other] - middles[node]) < rowsAName;
    if (!isNear(taken.get(stretch - 1)) && !isNear(taken.get(stretch + 1))) taken.set(stretch, node);
  }
  return [...taken.values()];
}
