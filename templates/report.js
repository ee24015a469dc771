// @ts-check
// Zoom, folded groups, the curve's readout and search. The report reads without them, so their
// controls stay hidden until this runs.
"use strict";

/**
 * The element under `parent` that the template is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {Element} parent
 * @param {string} selector
 */
const part = (parent, selector) => /** @type {T} */ (parent.querySelector(selector));

/**
 * Of a drawing's two layouts, the one that the style sheet shows.
 * @param {Element} frame
 */
function shownDrawing(frame) {
  const [wide, narrow] = frame.querySelectorAll("svg");
  return narrow.getClientRects().length > 0 ? narrow : wide;
}

/** @param {Element} panel */
function addPanAndZoom(panel) {
  const view = part(panel, ".view");
  let fittedHeight = 0;
  const updateHint = () => (part(panel, ".hint").hidden = view.scrollWidth <= view.clientWidth + 1);

  /**
   * Scales the picture, and keeps still what lies under a point of the screen: by default the
   * middle of the view.
   * @param {number} factor
   * @param {MouseEvent | Touch} [point]
   */
  function zoom(factor, point) {
    const svg = shownDrawing(view);
    const natural = svg.viewBox.baseVal.width;
    const frame = view.getBoundingClientRect();
    const before = svg.getBoundingClientRect();
    const x = point ? point.clientX : frame.left + frame.width / 2;
    const y = point ? point.clientY : frame.top + frame.height / 2;
    const least = Math.min(natural, frame.width) / 3;
    const width = Math.min(Math.max(before.width * factor, least), natural * 8);
    // The frame grows with the picture, until that would push the buttons off the screen.
    view.style.setProperty("--frame", `max(88vh, ${fittedHeight}px)`);
    view.style.setProperty("--zoomed", `${width}px`);
    const after = svg.getBoundingClientRect();
    const grown = after.width / before.width;
    const across = after.left + (x - before.left) * grown - x;
    view.scrollBy(across, after.top + (y - before.top) * grown - y);
    updateHint();
  }

  /** Returns to the size at which the text can be read, with the plan's first name in view. */
  function fit() {
    view.style.removeProperty("--zoomed");
    view.style.removeProperty("--frame");
    fittedHeight = view.offsetHeight;
    view.scrollTo(0, 0);
    updateHint();
    const svg = shownDrawing(view);
    const name = svg.querySelector("text.on:not(.inside), .card.on + text");
    if (!name) return;
    const box = name.getBoundingClientRect();
    const frame = view.getBoundingClientRect();
    view.scrollBy(Math.max(0, Math.min(box.right + 8 - frame.right, box.left - frame.left)), 0);
  }

  for (const button of part(panel, ".controls").querySelectorAll("button")) {
    const factor = Number(button.dataset.zoom);
    button.addEventListener("click", () => (factor ? zoom(factor) : fit()));
  }
  view.addEventListener("wheel", (event) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), event);
    }
  }, { passive: false });
  view.addEventListener("pointermove", (event) => {
    const isDrag = event.pointerType === "mouse" && event.buttons === 1;
    if (isDrag) view.scrollBy(-event.movementX, -event.movementY);
  });
  let span = 0;
  view.addEventListener("touchstart", () => (span = 0), { passive: true });
  view.addEventListener("touchmove", ({ touches: { 0: one, 1: other } }) => {
    const last = span;
    span = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
    if (last && span) zoom(span / last, one);
  }, { passive: true });
  // A phone's height changes whenever its address bar slides away, which must not undo a zoom.
  let screenWidth = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== screenWidth) fit();
    screenWidth = innerWidth;
  });
  view.classList.add("live");
  fit();
}

/**
 * Makes each folded group of the picture a button that shows what it hides.
 * @param {Element} panel
 */
function addFolds(panel) {
  const dialog = panel.querySelector("dialog");
  if (!dialog) return;
  const folds = panel.querySelectorAll(".folds details");
  for (const area of panel.querySelectorAll("rect")) {
    if (!area.dataset.fold) continue;
    const fold = folds[Number(area.dataset.fold)];
    const title = part(fold, "summary").textContent;
    const open = () => {
      part(dialog, "h2").textContent = title;
      part(dialog, ":scope > div").replaceChildren(part(fold, "div").cloneNode(true));
      dialog.showModal();
    };
    // What is inside an image is hidden from screen readers.
    area.ownerSVGElement?.setAttribute("role", "group");
    area.setAttribute("role", "button");
    area.setAttribute("aria-label", `Open ${title}`);
    area.tabIndex = 0;
    // A drag that pans the picture also ends in a click.
    let pressed = { x: 0, y: 0 };
    area.addEventListener("pointerdown", (event) => (pressed = event));
    area.addEventListener("click", ({ x, y, detail }) => {
      if (detail === 0 || Math.hypot(x - pressed.x, y - pressed.y) < 12) open();
    });
    area.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open();
    });
  }
}

/**
 * Reads out the point of the curve that is pointed at, slid to or typed.
 * @param {Element} curve
 */
function addReadout(curve) {
  const { points: packed, measure, start } = /** @type {HTMLElement} */ (curve).dataset;
  if (!packed) return;
  const points = packed.split(";").map((point) => {
    const [at, value, words, change] = point.split("|");
    return { at: Number(at), value, words, change };
  });
  const plot = part(curve, ".plot");
  const slider = /** @type {HTMLInputElement} */ (part(curve, "[type=range]"));
  const field = /** @type {HTMLInputElement} */ (part(curve, "[type=number]"));
  const parameter = part(curve, "label").textContent?.trim();
  const layouts = [...plot.querySelectorAll("svg")].map((svg) => {
    const area = /** @type {SVGRectElement} */ (svg.querySelector("[data-widest]"));
    const marker = document.createElementNS("http://www.w3.org/2000/svg", "circle");
    marker.setAttribute("class", "marker");
    marker.setAttribute("r", "8");
    area.after(marker);
    return { area, marker };
  });
  const widest = Number(layouts[0].area.dataset.widest);
  const highest = Number(layouts[0].area.dataset.highest);

  /**
   * Shows the point nearest to a value of the parameter.
   * @param {number} wanted
   * @param {boolean} [isTyped] whether to leave the field as it is
   */
  function read(wanted, isTyped) {
    let place = 0;
    for (const [other, { at }] of points.entries()) {
      if (Math.abs(at - wanted) < Math.abs(points[place].at - wanted)) place = other;
    }
    const { at, value, words, change } = points[place];
    const comparison = change === "0" ? "the same as this plan" : `${change} against this plan`;
    const answer = value ? `${measure}: ${words}${change ? ` (${comparison})` : ""}` : words;
    const reading = `${parameter}: ${at.toLocaleString("en")} → ${answer}`;
    const isMissed = isTyped && at !== wanted;
    part(curve, "output").textContent = isMissed ? `The nearest point is ${reading}` : reading;
    slider.valueAsNumber = place;
    slider.setAttribute("aria-valuetext", reading);
    if (!isTyped) field.valueAsNumber = at;
    for (const { area, marker } of layouts) {
      const x = area.x.baseVal.value + (area.width.baseVal.value * at) / widest;
      const y = area.y.baseVal.value + area.height.baseVal.value * (1 - Number(value) / highest);
      marker.setAttribute("cx", String(x));
      marker.setAttribute("cy", String(y));
    }
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const box = part(shownDrawing(plot), "[data-widest]").getBoundingClientRect();
    read(((event.clientX - box.left) / box.width) * widest);
  }

  slider.max = String(points.length - 1);
  field.min = String(points[0].at);
  field.max = String(points[points.length - 1].at);
  slider.addEventListener("input", () => read(points[slider.valueAsNumber].at));
  field.addEventListener("input", () => field.value && read(field.valueAsNumber, true));
  plot.addEventListener("pointerdown", follow);
  plot.addEventListener("pointermove", follow);
  read(Number(start));
}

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
    .replace(/\P{ASCII}/gu, (letter) => SPELLINGS[letter] ?? letter)
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .replace(/[_\s]+/g, " ");
}

/**
 * One search of all the lists, which says in which a name is and what was not searched.
 * @param {Element} panel
 */
function addSearch(panel) {
  const input = /** @type {HTMLInputElement} */ (part(panel, "input"));
  const lists = [...panel.querySelectorAll("details")].map((details) => ({
    details,
    wasOpen: details.open,
    title: part(details, "h2").textContent ?? "",
    rows: [.../** @type {HTMLTableSectionElement} */ (part(details, "tbody")).rows],
    omitted: Number(details.dataset.omitted),
  }));
  /**
   * By list, row and cell. It is made at the first search, so that a long report opens quickly.
   * @type {string[][][] | undefined}
   */
  let texts;
  let applied = "";

  function filter() {
    const wanted = plain(input.value).trim();
    if (wanted === applied) return;
    applied = wanted;
    texts ??= lists.map(({ rows }) =>
      rows.map((row) => [...row.cells].map((cell) => plain(cell.textContent ?? ""))));
    // A kept tip is also named beside each that it stands for, so rows of that name come first.
    const isName = texts.some((rows) => rows.some(([name]) => name.includes(wanted)));
    const matches = (/** @type {string[]} */ cells) =>
      isName ? cells[0].includes(wanted) : cells.some((cell) => cell.includes(wanted));

    const findings = [];
    let unsearched = 0;
    for (const [number, { details, wasOpen, title, rows, omitted }] of lists.entries()) {
      let found = 0;
      for (const [at, row] of rows.entries()) {
        row.hidden = !matches(texts[number][at]);
        if (!row.hidden) found += 1;
      }
      details.open = wanted ? found > 0 : wasOpen;
      unsearched += omitted;
      if (found > 0) findings.push(`${countRows(found)} under “${title}”.`);
    }
    if (findings.length === 0) findings.push("No row matches.");
    if (unsearched > 0) findings.push(`Not searched: ${countRows(unsearched)} left out of this report.`);
    part(panel, "output").textContent = wanted ? findings.join(" ") : "";
  }

  input.addEventListener("input", filter);
  // On the way back to a page, the browser fills the box again without an event of its own.
  addEventListener("pageshow", () => setTimeout(filter));
}

/** @param {number} rows */
const countRows = (rows) => `${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"}`;

document.addEventListener("DOMContentLoaded", () => {
  for (const controls of document.querySelectorAll(".controls")) controls.removeAttribute("hidden");
  for (const panel of document.querySelectorAll(".zoomable")) {
    addPanAndZoom(panel);
    addFolds(panel);
  }
  for (const curve of document.querySelectorAll(".curve")) addReadout(curve);
  for (const panel of document.querySelectorAll(".searchable")) addSearch(panel);
});
