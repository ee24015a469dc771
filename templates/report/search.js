// Which rows of a table match what was typed. No match hides another.
import { addressOf, nameOf } from "./data.js";

/** @import { Table } from "./data.js" */

/** How well a row matches: not at all, in a part of a cell or of its name, in a whole cell, or by its name. */
export const MATCH = { none: 0, part: 1, partOfName: 2, whole: 3, name: 4 };

/**
 * Letters that Unicode does not take apart, as a plain keyboard spells them.
 * @type {Record<string, string>}
 */
const SPELLINGS = {
  ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", þ: "th", æ: "ae", œ: "oe", ß: "ss", ς: "σ",
};

/**
 * Text without what people leave out or vary when they type: case, accents, quotes, the kind of
 * dash or space, and the commas between thousands.
 * @param {string} text
 */
function plain(text) {
  return text
    .replace(/['‘’ʼʻ`´"“”]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => SPELLINGS[letter] ?? letter.replace(/[\p{Pd}−]/u, "-"))
    .replace(/,(?<=\d,)(?=\d{3})/g, "")
    .replaceAll("_", " ")
    .replace(/ {2,}/g, " ");
}

/**
 * An address or a file's name without what differs between two ways to write one page.
 * @param {string} address
 */
function pathOf(address) {
  const path = address
    .replace(/^https?:\/\/[^/?#]*|#.*/gi, "")
    .replace(/(^|\/)(index\.html?)?$|\.html?$/i, "")
    .replace(/^\//, "");
  try {
    return plain(decodeURIComponent(path));
  } catch {
    // A percent sign of its own is no escape.
    return plain(path);
  }
}

/**
 * Returns the function that says how well each row of a `table` matches a query.
 * @param {Table} table
 */
export function searcher(table) {
  const { columns } = table;
  const rows = columns[0].cells.length;
  /**
   * By column and row. They are made at the first search, so that a long report opens quickly.
   * @type {string[][] | undefined}
   */
  let texts;
  /** @type {Map<string, Map<number, number>> | undefined} */
  let paths;

  /** For each path that a cell has: its rows, and how well each matches. */
  function indexPaths() {
    /** @type {Map<string, Map<number, number>>} */
    const index = new Map();
    const note = (/** @type {string} */ address, /** @type {number} */ row, match = MATCH.whole) => {
      const path = pathOf(address);
      index.set(path, (index.get(path) ?? new Map()).set(row, match));
    };
    for (let row = 0; row < rows; row++) {
      for (const { cells, isFigure } of columns.slice(1)) {
        if (isFigure) continue;
        // A page's broken links stand between spaces.
        for (const word of cells[row].split(" ")) if (/[/.]/.test(word)) note(word, row);
      }
      note(addressOf(table, row) || columns[0].cells[row], row, MATCH.name);
      note(columns[0].cells[row], row, MATCH.name);
    }
    return index;
  }

  /**
   * The rows that have a whole address. The site may be served from a folder that the report does
   * not know of, so its first folders are dropped until there are some.
   * @param {string} address
   */
  function rowsAt(address) {
    paths ??= indexPaths();
    for (const written of [address, address.replace(/\?.*/, "")]) {
      const folders = pathOf(written).split("/");
      for (const start of folders.keys()) {
        const found = paths.get(folders.slice(start).join("/"));
        if (found) return found;
      }
    }
    return [];
  }

  /**
   * @param {string} wanted a plain text
   * @param {number} scope the one column to look in, or -1
   */
  function matchText(wanted, scope) {
    // One long text is folded far sooner than its many cells.
    texts ??= columns.map(({ cells }) => plain(cells.join("\n")).split("\n"));
    const matches = new Uint8Array(rows);
    for (const [column, cells] of texts.entries()) {
      if (scope >= 0 && column !== scope) continue;
      const { isFigure } = columns[column];
      const isName = column === 0 || (column === 1 && table.isLabelled);
      const [inPart, inWhole] = isName ? [MATCH.partOfName, MATCH.name] : [MATCH.part, MATCH.whole];
      for (let row = 0; row < rows; row++) {
        const cell = cells[row];
        // Any few digits stand somewhere in a long figure.
        if (!(isFigure ? cell.startsWith(wanted) : cell.includes(wanted))) continue;
        matches[row] = Math.max(matches[row], cell === wanted ? inWhole : inPart);
      }
    }
    return matches;
  }

  // In quotes, a query must be a whole cell. Words that stand together nowhere may stand apart.
  return (/** @type {string} */ query, /** @type {number} */ scope) => {
    const wanted = plain(query);
    const matches = matchText(wanted, scope);
    if (scope <= 0 && table.isLabelled && wanted.endsWith(")")) {
      for (const row of matches.keys()) if (plain(nameOf(table, row)) === wanted) matches[row] = MATCH.name;
    }
    const address = query.replace(/^(?=[\w-]+(\.[\w-]+)*\.[a-z]{2,}\/)/i, "https://");
    if (scope < 0 && /^(https?:\/)?\//i.test(address)) {
      for (const [row, match] of rowsAt(address)) matches[row] = Math.max(matches[row], match);
    }
    if (/^["“„].*["”“]$/.test(query)) return matches.map((match) => (match < MATCH.whole ? MATCH.none : match));
    if (matches.some(Boolean) || !wanted.includes(" ")) return matches;
    const byWord = wanted.split(" ").map((word) => matchText(word, scope));
    return matches.map((_, row) => Math.min(MATCH.partOfName, ...byWord.map((each) => each[row])));
  };
}
