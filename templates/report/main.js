// Brings each section of a report to life: one search for its tables and its picture.
import { addReadout } from "./curve.js";
import { countRows, element, grouped, nameOf, part, unpack } from "./data.js";
import { addPicture } from "./picture.js";
import { addTable, fitTable } from "./table.js";

/** @import { Table } from "./data.js" */

const HINT = "Press a row to read it. To zoom, use + and −, pinch, double-click, or hold Ctrl and scroll.";

/**
 * A row's name, and its other cells.
 * @param {Table} table
 * @param {number} row
 */
function describe(table, row) {
  const [first, ...others] = table.columns;
  const filled = others.slice(Number(table.isLabelled)).filter(({ cells }) => cells[row]);
  const words = filled.map(({ title, cells, isFigure }) => ` · ${title}: ${isFigure ? grouped(cells[row]) : cells[row]}`);
  const name = first.isFigure ? `${first.title} ${first.cells[row]}` : nameOf(table, row);
  return [element("strong", "", name), ...words];
}

/** @param {Element} section */
async function enliven(section) {
  const { tables, picture, readings } = await unpack(section);
  section.classList.add("live");
  const input = /** @type {HTMLInputElement} */ (part(section, ".search input"));
  const panels = section.querySelectorAll(".sheet");
  const drawing = picture && addPicture(part(section, ".drawing"), picture, tables[0], (row) => choose(0, row, false));
  const sheets = tables.map((table, number) =>
    addTable(panels[number], table, drawing ? (row) => choose(number, row, true) : undefined));
  const curve = section.querySelector(".curve");
  const readCurve = curve instanceof HTMLElement ? addReadout(curve, readings) : undefined;

  /**
   * @param {number} number of the table
   * @param {number} row
   * @param {boolean} isSought whether the picture is to move to it
   */
  function choose(number, row, isSought) {
    for (const [other, sheet] of sheets.entries()) sheet.highlight(other === number ? row : -1);
    part(section, ".chosen").replaceChildren(...describe(tables[number], row));
    drawing?.pick(tables[number].members[row] ?? [row], isSought);
  }

  function search() {
    const query = input.value.trim();
    const found = sheets.map((sheet) => sheet.search(query));
    for (const sheet of sheets) sheet.highlight(-1);
    drawing?.mark(found[0]);
    section.querySelector(".chosen")?.replaceChildren(HINT);
    const findings = found.flatMap(({ length }, number) => {
      const link = Object.assign(element("a", "", `${countRows(length)} in “${tables[number].title}”`), { href: "#" });
      link.addEventListener("click", (event) => {
        event.preventDefault();
        part(panels[number], "tbody button, .save").focus();
        panels[number].scrollIntoView();
      });
      return length > 0 ? [link, " "] : [];
    });
    if (query && findings.length === 0) findings.push("No row matches. ");
    if (query && section.querySelector(".sheet .warning")) findings.push("This report lacks some rows.");
    part(section, ".search output").replaceChildren(...findings);
  }

  function fitTables() {
    for (const frame of section.querySelectorAll(".rows")) fitTable(frame);
  }

  function refresh() {
    search();
    readCurve?.();
    fitTables();
  }

  input.addEventListener("input", search);
  for (const scope of section.querySelectorAll(".scopes")) scope.addEventListener("change", search);
  // On the way back to a page, the browser fills the fields again without an event of their own.
  addEventListener("pageshow", () => setTimeout(refresh));
  // A phone's height changes whenever its address bar slides away, which must not undo a zoom.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth === width) return;
    width = innerWidth;
    drawing?.resize();
    fitTables();
  });
  refresh();
}

for (const section of document.querySelectorAll("section")) void enliven(section);
