// The part of a picture that is in view, as the insides of an SVG. No user's text is in it.

/**
 * @import { Picture } from "./data.js"
 * @import { Layout } from "./layout.js"
 */

/**
 * @typedef {object} Camera in pixels
 * @property {number} width
 * @property {number} height
 * @property {number} rowHeight
 * @property {number} top how far down the view starts
 * @property {(place: number) => number} x
 * @property {number} stripLeft
 * @property {number} stripWidth
 * @property {boolean} isCrowded whether rows are too low for a name each
 */

/** A bar at its longest, in the picture's data. */
const FULL_BAR = 200;

/**
 * Lines in one direction, on whole pixels. Those that overlap become one, so a frame has a few
 * thousand however large the tree is.
 * @param {(lane: number, start: number, end: number) => string} step spells a line
 */
function strokes(step) {
  /** @type {Map<number, [number, number]>} */
  const open = new Map();
  let path = "";
  return {
    add(/** @type {number} */ lane, /** @type {number} */ start, /** @type {number} */ end) {
      if (start >= end) return;
      const line = open.get(lane);
      if (line && start <= line[1] && line[0] <= end) {
        line[0] = Math.min(line[0], start);
        line[1] = Math.max(line[1], end);
        return;
      }
      if (line) path += step(lane, ...line);
      open.set(lane, [start, end]);
    },
    finish: () => path + [...open].map(([lane, line]) => step(lane, ...line)).join(""),
  };
}

/**
 * @param {Picture} picture
 * @param {Layout} layout
 * @param {Camera} camera
 */
function paintBranches({ ups, places, looks, styles }, { nodes, middles, ends }, camera) {
  const { rowHeight, top, height, x } = camera;
  const pens = styles.map(() => ({
    level: strokes((y, start, end) => `M${start} ${y}H${end}`),
    upright: strokes((lane, start, end) => `M${lane} ${start}V${end}`),
  }));
  for (const node of nodes) {
    const parent = node - ups[node];
    if (!styles[looks[node]].branch || ends[parent] * rowHeight < top) continue;
    const from = Math.round(middles[parent] * rowHeight - top);
    const to = Math.round(middles[node] * rowHeight - top);
    const left = x(parent === node ? 0 : places[parent]);
    const { level, upright } = pens[looks[node]];
    upright.add(left, Math.max(Math.min(from, to), -2), Math.min(Math.max(from, to), height + 2));
    if (to >= 0 && to <= height) level.add(to, left, x(places[node]));
  }
  const path = (/** @type {typeof pens[number]} */ { level, upright }, /** @type {number} */ look) =>
    `<path class="crisp line ${styles[look].branch}" d="${level.finish()}${upright.finish()}"/>`;
  return pens.map(path).join("");
}

/**
 * Where tips share a row of pixels, the longest bar is drawn, so that none hides.
 * @param {Picture} picture
 * @param {[node: number, y: number][]} rows
 * @param {Camera} camera
 */
function paintStrip({ bars, looks, styles }, rows, { rowHeight, stripLeft, stripWidth }) {
  /** @type {Map<number, number>} */
  const longest = new Map();
  for (const [node, y] of rows) if (!(bars[longest.get(y) ?? -1] >= bars[node])) longest.set(y, node);
  const paths = styles.map(() => "");
  for (const [y, node] of longest) {
    paths[looks[node]] += `M${stripLeft} ${y}h8m3 0h${Math.round((bars[node] / FULL_BAR) * stripWidth)}`;
  }
  const thickness = Math.min(Math.ceil(rowHeight), 13);
  const path = (/** @type {string} */ data, /** @type {number} */ look) =>
    `<path class="crisp bars ${styles[look].tone}" stroke-width="${thickness}" d="${data}"/>`;
  return paths.map(path).join("");
}

/**
 * In a crowd only the key nodes have marks, and each row of pixels has one at most.
 * @param {Picture} picture
 * @param {[node: number, y: number][]} rows
 * @param {Camera} camera
 * @param {Set<number>} key
 */
function paintMarks({ places, looks, styles }, rows, { isCrowded, height, x }, key) {
  const marked = new Map(rows.filter(([node]) => !isCrowded || key.has(node)).map(([node, y]) => [y, node]));
  const size = !isCrowded ? 1 : marked.size > height / 4 ? 0.4 : 0.8;
  let marks = "";
  for (const [y, node] of marked) {
    const { shape, tone } = styles[looks[node]];
    const transform = `translate(${x(places[node])} ${y})scale(${size})`;
    if (shape) marks += `<path class="mark ${tone}" transform="${transform}" d="${shape}"/>`;
  }
  return marks;
}

/**
 * @param {Picture} picture
 * @param {Layout} layout
 * @param {Camera} camera
 * @param {{ key: Set<number>, found: Set<number>, picked: Set<number> }} nodes
 */
export function paint(picture, layout, camera, { key, found, picked }) {
  const { width, height, rowHeight, top, x } = camera;
  const first = Math.max(0, Math.floor(top / rowHeight) - 1);
  /** @type {[node: number, y: number][]} */
  const rows = layout.rows
    .slice(first, Math.ceil((top + height) / rowHeight) + 1)
    .map((node) => [node, Math.round(layout.middles[node] * rowHeight - top)]);
  const heights = (/** @type {Set<number>} */ marked) =>
    marked.size === 0 ? [] : [...new Set(rows.filter(([node]) => marked.has(node)).map(([, y]) => y))];
  const band = Math.max(Math.ceil(rowHeight), 4);
  const bands = heights(found).map((y) => `M0 ${y}H${width}`);
  const boxes = heights(picked).map((y) => `M1 ${y - band / 2}H${width - 1}v${band}H1z`);
  const guides = picture.guides.map(({ place, text }) =>
    text
      ? `<path class="crisp line grid" d="M${x(place)} 0V${height}"/>`
      : `<path class="void" d="M${x(place)} 0H${x(layout.widest) + 24}V${height}H${x(place)}z"/>`);
  const hasLeaders = picture.layout === "tips" && !camera.isCrowded;
  const leaders = (hasLeaders ? rows : []).map(([node, y]) => `M${x(picture.places[node])} ${y}H${camera.stripLeft}`);
  return [
    ...guides,
    `<path class="found" stroke-width="${band}" d="${bands.join("")}"/>`,
    `<path class="picked" d="${boxes.join("")}"/>`,
    `<path class="crisp line leader" d="${leaders.join("")}"/>`,
    paintBranches(picture, layout, camera),
    picture.strip ? paintStrip(picture, rows, camera) : "",
    paintMarks(picture, rows, camera, key),
  ].join("");
}
