// A picture that zooms and pans. The browser scrolls a track as high as the whole tree, and a pane
// that stays in place shows the part that is in view.
import { element, grouped, nameOf, part } from "./data.js";
import { chooseNames, layOut } from "./layout.js";
import { paint } from "./paint.js";

/**
 * @import { Picture, Table } from "./data.js"
 * @import { Camera } from "./paint.js"
 */

/** The height of a line of text. */
const LINE = 15;
/** A view narrower than this has each note under its name. */
const NARROW = 480;
/** An outline of up to so many rows opens with all its names, and is scrolled. */
const SCROLLED_ROWS = 1000;
/** The room above the first row and below the last. */
const PADDING = 8;
/** The letters at the end of a long name that stay in view. */
const NAME_END = 14;

/**
 * A name in two parts, of which the first gives way. Long names often differ only in their ends.
 * @param {string} name
 */
function halves(name) {
  const letters = [...name];
  const cut = letters.length > 2 * NAME_END ? letters.length - NAME_END : 0;
  return [letters.slice(0, cut), letters.slice(cut)].map((half) => element("span", "", half.join("")));
}

/**
 * @param {Element} panel
 * @param {Picture} picture
 * @param {Table} table whose rows name the nodes
 * @param {(row: number) => void} choose what pressing a node's row does
 */
export function addPicture(panel, picture, table, choose) {
  const view = part(panel, ".view");
  const briefChoice = /** @type {HTMLInputElement} */ (part(panel, "[type=checkbox]"));
  const isOutline = picture.layout === "outline";
  const marks = { key: new Set(picture.key), found: new Set(), picked: new Set() };
  let layout = layOut(picture, []);
  let rowHeight = 1;
  /** @type {number[]} */
  let named = [];
  let isFrameDue = false;

  const isNarrow = () => view.clientWidth < NARROW;
  const hasTwoLines = () => isNarrow() && (isOutline || rowHeight > 2 * LINE);
  const fullRow = () => (isNarrow() ? 40 : isOutline ? 24 : 20);
  const fullHeight = () => layout.rows.length * fullRow();
  // A picture that nearly fits is shown whole, rather than scrolled for its last few rows.
  const frameHeight = () => (fullHeight() < Math.max(0.85 * innerHeight, 320) ? fullHeight() : Math.max(0.68 * innerHeight, 320));
  const nameHeight = () => (isNarrow() && isOutline ? fullRow() : LINE);
  const fittedRow = () => frameHeight() / layout.rows.length;

  /** @returns {Camera & { namesLeft: number }} */
  function camera() {
    const width = view.clientWidth;
    const stripWidth = Math.round(0.1 * width);
    const namesLeft = Math.round(width * (isOutline ? (isNarrow() ? 0.36 : 0.5) : isNarrow() ? 0.56 : 0.68));
    const stripLeft = namesLeft - (picture.strip ? stripWidth + 18 : 0);
    const step = Math.min(picture.widestStep, (stripLeft - 26) / (layout.widest || 1));
    const x = (/** @type {number} */ place) => Math.round(15 + step * place);
    const top = Math.round(view.scrollTop) - PADDING;
    const isCrowded = rowHeight < nameHeight();
    return { width, height: view.clientHeight, rowHeight, top, x, stripLeft, stripWidth, namesLeft, isCrowded };
  }

  function draw() {
    isFrameDue = false;
    const seen = camera();
    part(panel, ".pane svg").innerHTML = paint(picture, layout, seen, marks);
    const labels = [];
    for (const node of seen.isCrowded ? named : layout.rows) {
      const y = layout.middles[node] * rowHeight - seen.top;
      if (y < -rowHeight || y > seen.height + rowHeight) continue;
      const name = picture.rows[node] ? nameOf(table, picture.rows[node] - 1) : picture.names[node];
      const parts = isNarrow() ? [element("span", "", name)] : halves(name);
      const label = element("div", "", element("span", marks.key.has(node) ? "name strong" : "name", ...parts));
      if (picture.notes[node]) label.append(element("span", "note", picture.notes[node]));
      const beside = seen.x(seen.isCrowded ? layout.widest : picture.places[node]) + 13;
      label.style.cssText = `top: ${Math.round(y)}px; left: ${isOutline ? beside : seen.namesLeft}px`;
      labels.push(label);
    }
    part(panel, ".labels").replaceChildren(...labels);
    const [first, last] = [0, seen.height].map((y) => Math.min(Math.max(Math.round(rowAt(y)), 0), layout.rows.length));
    const extent = `rows ${grouped(first + 1)}–${grouped(last)} of ${grouped(layout.rows.length)}`;
    part(panel, ".extent").textContent = last - first < layout.rows.length ? extent : "";
  }

  function drawSoon() {
    if (!isFrameDue) requestAnimationFrame(draw);
    isFrameDue = true;
  }

  /** Heads the guides that have room for it, and the strip. */
  function drawAxis() {
    const { x, stripLeft } = camera();
    const headings = picture.guides.map(({ place, text }) => ({ text, left: Math.max(0, x(place) - 3.7 * text.length) }));
    const axis = [];
    let free = Infinity;
    for (const { text, left } of [...headings, { text: picture.strip ?? "", left: stripLeft }].toReversed()) {
      if (!text || left + 7.4 * text.length + 4 > free) continue;
      free = left;
      axis.push(Object.assign(element("span", "", text), { style: `left: ${left}px` }));
    }
    part(panel, ".axis").replaceChildren(...axis);
  }

  /**
   * Sets the height of a row, and puts a point of the tree at a height in the view.
   * @param {number} wanted
   * @param {number} row
   * @param {number} y
   */
  function show(wanted, row, y) {
    rowHeight = Math.min(Math.max(wanted, fittedRow()), fullRow());
    view.style.setProperty("--height", `${Math.ceil(frameHeight()) + 2 * PADDING}px`);
    part(panel, ".track").style.height = `${Math.floor(layout.rows.length * rowHeight) + 2 * PADDING}px`;
    part(panel, ".labels").classList.toggle("two-lines", hasTwoLines());
    view.scrollTop = row * rowHeight + PADDING - y;
    const foundKey = picture.key.filter((node) => marks.found.has(node));
    const wantedNames = [...marks.picked, ...foundKey, ...marks.found, ...picture.key];
    // Once a few rows share a name's height, the other names fill the gaps.
    const others = rowHeight > 4 ? layout.rows : [];
    named = chooseNames(layout, wantedNames.concat(others), nameHeight() / rowHeight);
    drawAxis();
    drawSoon();
  }

  const rowAt = (/** @type {number} */ y) => (view.scrollTop + y - PADDING) / rowHeight;
  const heightOf = (/** @type {{ clientY: number }} */ { clientY }) => clientY - view.getBoundingClientRect().top;
  const zoom = (/** @type {number} */ factor, y = view.clientHeight / 2) => show(rowHeight * factor, rowAt(y), y);

  /** Lays the rows out anew, and shows their start. What is marked is drawn even if not of the plan. */
  function arrange() {
    const wanted = [...picture.key, ...marks.found, ...marks.picked];
    layout = layOut(picture, briefChoice.checked && wanted.length > 0 ? wanted : undefined);
    show(isOutline && layout.rows.length <= SCROLLED_ROWS ? Infinity : 0, 0, PADDING);
  }

  /** @param {number[]} rows of the table */
  function nodesOf(rows) {
    const wanted = new Set(rows);
    return new Set([...picture.rows.keys()].filter((node) => wanted.has(picture.rows[node] - 1)));
  }

  for (const button of panel.querySelectorAll("button")) {
    button.addEventListener("click", () => zoom(Number(button.dataset.zoom)));
  }
  briefChoice.defaultChecked = picture.startsBrief;
  briefChoice.disabled = picture.key.length === 0;
  briefChoice.addEventListener("change", arrange);
  view.addEventListener("scroll", drawSoon);
  view.addEventListener("dblclick", (event) => zoom(4, heightOf(event)));
  view.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 80), heightOf(event));
  }, { passive: false });
  let pressedY = 0;
  view.addEventListener("pointerdown", ({ clientY }) => (pressedY = clientY));
  view.addEventListener("pointermove", ({ pointerType, buttons, movementY, target }) => {
    // A drag of the scroll bar has the view itself for its target.
    if (pointerType === "mouse" && buttons === 1 && target !== view) view.scrollTop -= movementY;
  });
  view.addEventListener("click", (event) => {
    if (Math.abs(event.clientY - pressedY) > 6) return;
    const row = rowAt(heightOf(event));
    // In a crowd, a press on a name means that name's row.
    const isOnName = (/** @type {number} */ node) => Math.abs(layout.middles[node] - row) * rowHeight < LINE / 2;
    const name = event.clientX - view.getBoundingClientRect().left > camera().namesLeft && named.find(isOnName);
    const node = name || layout.rows[Math.floor(row)];
    if (picture.rows[node]) choose(picture.rows[node] - 1);
  });
  let span = 0;
  view.addEventListener("touchstart", () => (span = 0), { passive: true });
  view.addEventListener("touchmove", (event) => {
    const { 0: one, 1: other } = event.touches;
    const last = span;
    span = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
    if (span && event.cancelable) event.preventDefault();
    if (last && span) zoom(span / last, (heightOf(one) + heightOf(other)) / 2);
  }, { passive: false });
  arrange();

  return {
    /** Follows a change of the screen's width. */
    resize: arrange,
    /** @param {number[]} rows that match a search */
    mark(rows) {
      marks.found = nodesOf(rows);
      marks.picked.clear();
      arrange();
      const [first] = marks.found;
      if (first !== undefined) show(rowHeight, layout.middles[first], view.clientHeight / 3);
    },
    /**
     * @param {number[]} rows that were chosen
     * @param {boolean} isSought whether to bring the first into view, with its name
     */
    pick(rows, isSought) {
      marks.picked = nodesOf(rows);
      const [first] = marks.picked;
      if (!isSought || first === undefined) return zoom(1);
      arrange();
      show(Math.max(rowHeight, nameHeight()), layout.middles[first], view.clientHeight / 2);
      panel.scrollIntoView({ block: "nearest" });
    },
  };
}
