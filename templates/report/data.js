// What a section of a report holds, as `src/write/packed.rs` writes it, and how to get at it.

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {{ title: string, isFigure: boolean, isOfRows: boolean, cells: string[] }[]} columns
 * @property {{ title: string, has: string }[]} views the first is the plan
 * @property {boolean} isLabelled
 * @property {{ start: string, others: string[] } | null} addresses
 * @property {number[][]} members
 */

/**
 * @typedef {object} Picture
 * @property {"tips" | "outline"} layout
 * @property {boolean} startsBrief
 * @property {number} widestStep
 * @property {{ place: number, text: string }[]} guides
 * @property {string | null} strip
 * @property {{ branch: string | null, shape: string, tone: string }[]} styles
 * @property {number[]} key
 * @property {number[]} ups
 * @property {number[]} places
 * @property {number[]} looks
 * @property {(number | null)[]} rowSteps
 * @property {number[]} rows of the first table, from 1; 0 for a node without one
 * @property {Record<number, string>} names
 * @property {string[]} notes
 * @property {number[]} bars
 */

/** @typedef {[at: number, value: number | null, words: string, change: string]} Reading */

/** @param {Element} section */
export async function unpack(section) {
  const packed = atob(part(section, ".data").textContent);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  /** @type {{ tables: Table[], picture: Picture | null, readings: Reading[] }} */
  const data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  for (const table of data.tables) {
    for (const column of table.columns.filter(({ isOfRows }) => isOfRows)) {
      column.cells = column.cells.map((row) => row && nameOf(table, Number(row)));
    }
  }
  let row = 1;
  if (data.picture) data.picture.rows = data.picture.rowSteps.map((step) => (step === null ? 0 : (row += step)));
  return data;
}

/**
 * The element under `parent` that the template is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {Element} parent
 * @param {string} selector
 */
export const part = (parent, selector) => /** @type {T} */ (parent.querySelector(selector));

/**
 * A new element. Its `content` is never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} content
 */
export function element(tag, className, ...content) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}

/**
 * A number with commas between its thousands, and all its digits.
 * @param {number | string} number
 */
export const grouped = (number) =>
  String(number).replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

/** @param {number} rows */
export const countRows = (rows) => `${grouped(rows)} ${rows === 1 ? "row" : "rows"}`;

/**
 * @param {Table} table
 * @param {number} row
 */
export function nameOf({ columns, isLabelled }, row) {
  const name = columns[0].cells[row];
  const label = isLabelled ? columns[1].cells[row] : "";
  return label && label !== name ? `${name} (${label})` : name;
}

/**
 * Where a row's page is on the web, or nothing.
 * @param {Table} table
 * @param {number} row
 */
export function addressOf({ columns, addresses }, row) {
  if (!addresses || addresses.others[row] === "-") return "";
  return addresses.others[row] || addresses.start + columns[0].cells[row];
}
