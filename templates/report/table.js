// A table that is filtered, sorted and saved, and shows its first rows.
import { addressOf, countRows, element, grouped, part } from "./data.js";
import { MATCH, searcher } from "./search.js";

/** @import { Table } from "./data.js" */

const FIRST_ROWS = 25;
const PRINTED_ROWS = 1000;
/** A longer text may break anywhere. */
const LONG_TEXT = 24;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * Gives each row a card if the table is wider than its `frame`, so that nothing is out of view.
 * @param {Element} frame
 */
export function fitTable(frame) {
  const titles = [...frame.querySelectorAll("th")].map((cell) => cell.textContent);
  for (const cell of frame.querySelectorAll("td")) {
    cell.dataset.title = titles[cell.cellIndex];
    cell.classList.toggle("long", !cell.matches(".figure") && cell.textContent.length > LONG_TEXT);
  }
  frame.classList.remove("stacked");
  frame.classList.toggle("stacked", frame.scrollWidth > frame.clientWidth);
}

/**
 * The comparison of two rows by a column. Empty cells come last in either direction.
 * @param {Table["columns"][number]} column
 * @param {number} sign
 */
function byColumn({ cells, isFigure }, sign) {
  const numbers = isFigure ? Float64Array.from(cells, Number) : [];
  return (/** @type {number} */ one, /** @type {number} */ other) =>
    Number(!cells[one]) - Number(!cells[other]) ||
    sign * (numbers[one] - numbers[other] || collator.compare(cells[one], cells[other]));
}

/**
 * A text as a cell of CSV, which no spreadsheet takes for a formula, even if it splits at a semicolon.
 * @param {string} text
 */
function csvCell(text) {
  const guarded = text.replace(/(^|;)(?=[ "]*[-=+@＝＋－＠])/g, "$1'");
  return /[",;]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/**
 * @param {Table} table
 * @param {number[]} rows
 */
function saveCsv(table, rows) {
  const hasAddresses = rows.some((row) => addressOf(table, row));
  const line = (/** @type {string[]} */ cells, /** @type {string} */ address) =>
    `${[...cells, ...(hasAddresses ? [address] : [])].map(csvCell).join(",")}\r\n`;
  const header = line(table.columns.map(({ title }) => title), "address");
  const lines = rows.map((row) => line(table.columns.map(({ cells }) => cells[row]), addressOf(table, row)));
  const link = element("a", "");
  // Without the mark, Excel takes the file for one in its own code page.
  link.href = URL.createObjectURL(new Blob(["\ufeff", header, lines.join("")], { type: "text/csv" }));
  link.download = `${table.title.toLowerCase().replace(/\W+/g, "-")}.csv`;
  link.click();
}

/**
 * Fills a `panel` with a `table`.
 * @param {Element} panel
 * @param {Table} table
 * @param {((row: number) => void) | undefined} choose what pressing a row does
 */
export function addTable(panel, table, choose) {
  const { columns, views } = table;
  const viewChoice = /** @type {HTMLSelectElement} */ (part(panel, ".views"));
  const orderChoice = /** @type {HTMLSelectElement} */ (part(panel, ".orders"));
  const scopeChoice = /** @type {HTMLSelectElement} */ (part(panel, ".scopes"));
  const search = searcher(table);
  const everyRow = [...columns[0].cells.keys()];
  let query = "";
  /** @type {Uint8Array | undefined} */
  let matches;
  let rows = everyRow;
  let shown = FIRST_ROWS;
  let chosen = -1;

  const headings = columns.map(({ title, isFigure }, column) => {
    const button = element("button", "", title);
    button.addEventListener("click", () => {
      const first = isFigure ? -(column + 1) : column + 1;
      orderChoice.value = String(Number(orderChoice.value) === first ? -first : first);
      update();
    });
    return Object.assign(element("th", isFigure ? "figure" : "", button), { scope: "col" });
  });
  part(panel, "thead").append(element("tr", "", ...headings));

  /** @param {number} row */
  function line(row) {
    const made = columns.map(({ cells, isFigure }) =>
      isFigure ? element("td", "figure", grouped(cells[row])) : element("td", "", cells[row]));
    if (choose) made[0].replaceChildren(element("button", "", ...made[0].childNodes));
    const href = addressOf(table, row);
    if (href) made[0].append(Object.assign(element("a", "", "↗"), { href, ariaLabel: "Open the page" }));
    const tr = element("tr", views[0]?.has[row] === "1" ? "planned" : "", ...made);
    tr.classList.toggle("picked", row === chosen);
    tr.dataset.row = String(row);
    return tr;
  }

  /** Shows so many rows at `most`, and says which they are, so that a print says it too. */
  function render(most = shown) {
    const view = viewChoice.value && views[Number(viewChoice.value)];
    const scope = columns[Number(scopeChoice.value)];
    const matching = `matching “${query.replace(/^["“„]|["”“]$/g, "")}”${scope ? ` under “${scope.title}”` : ""}`;
    const filters = [view && `in “${view.title}”`, query && matching].filter(Boolean);
    const found = matches?.filter(Boolean).length ?? 0;
    const exact = rows.filter((row) => matches && matches[row] >= MATCH.whole).length;
    const sentences = [
      filters.length > 0
        ? `${grouped(rows.length)} of ${countRows(everyRow.length)}, ${filters.join(" and ")}.`
        : `${countRows(rows.length)}.`,
      exact > 0 && exact < rows.length && `Put it in quotes for just the ${countRows(exact)} with that very text.`,
      found > rows.length && `${grouped(found - rows.length)} more match outside this view.`,
      rows.length > most && `The first ${grouped(most)} are shown.`,
    ];
    part(panel, ".status").textContent = sentences.filter(Boolean).join(" ");
    part(panel, "tbody").replaceChildren(...rows.slice(0, most).map(line));
    part(panel, ".rows").hidden = rows.length === 0;
    part(panel, ".more").hidden = rows.length <= most;
    fitTable(part(panel, ".rows"));
  }

  function update() {
    const has = viewChoice.value && views[Number(viewChoice.value)].has;
    const order = Number(orderChoice.value);
    const found = matches;
    rows = everyRow.filter((row) => (!has || has[row] === "1") && (!found || found[row]));
    if (order) rows.sort(byColumn(columns[Math.abs(order) - 1], Math.sign(order)));
    else if (found) rows.sort((one, other) => found[other] - found[one]);
    for (const [column, heading] of headings.entries()) {
      heading.ariaSort = Math.abs(order) !== column + 1 ? null : order > 0 ? "ascending" : "descending";
    }
    shown = FIRST_ROWS;
    render();
  }

  viewChoice.addEventListener("change", update);
  orderChoice.addEventListener("change", update);
  part(panel, ".save").addEventListener("click", () => saveCsv(table, rows));
  part(panel, ".more").addEventListener("click", () => render((shown += Math.min(3 * shown, PRINTED_ROWS))));
  part(panel, "tbody").addEventListener("click", ({ target }) => {
    const pressed = /** @type {Element} */ (target);
    // A drag that selects text also ends in a click.
    if (pressed.closest("a") || (!pressed.closest("button") && String(getSelection()))) return;
    choose?.(Number(pressed.closest("tr")?.dataset.row));
  });
  addEventListener("beforeprint", () => render(Math.max(shown, PRINTED_ROWS)));
  addEventListener("afterprint", () => render());

  return {
    /**
     * Keeps to the rows that match, and returns those.
     * @param {string} typed
     */
    search(typed) {
      query = typed;
      const found = query ? search(query, Number(scopeChoice.value)) : undefined;
      /** @type {HTMLElement} */ (scopeChoice.parentElement).hidden = !query;
      matches = found;
      update();
      return found ? everyRow.filter((row) => found[row]) : [];
    },
    /** @param {number} row one to highlight, or -1 */
    highlight(row) {
      chosen = row;
      for (const tr of panel.querySelectorAll("tr")) tr.classList.toggle("picked", tr.dataset.row === String(row));
    },
  };
}
