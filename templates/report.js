// @ts-check
// Pan, zoom and search. The report reads without them, so their controls stay hidden until this runs.
"use strict";

/** @param {Element} panel */
function addPanAndZoom(panel) {
  const view = /** @type {HTMLElement} */ (panel.querySelector(".view"));
  const svg = /** @type {SVGSVGElement} */ (view.querySelector("svg"));
  const { width, height } = svg.viewBox.baseVal;
  const fitting = () => Math.min(view.clientWidth, (view.clientHeight * width) / height);

  /**
   * Scales the picture, and keeps still what lies under a point of the screen: by default the middle of the view.
   * @param {number} factor
   * @param {MouseEvent | Touch} [point]
   */
  function zoom(factor, point) {
    const [frame, before] = [view.getBoundingClientRect(), svg.getBoundingClientRect()];
    const x = point ? point.clientX : frame.left + frame.width / 2;
    const y = point ? point.clientY : frame.top + frame.height / 2;
    view.style.height = `${frame.height}px`;
    svg.style.maxWidth = "none";
    svg.style.width = `${Math.min(Math.max(before.width * factor, fitting() / 2), width * 8)}px`;
    const after = svg.getBoundingClientRect();
    const grown = after.width / before.width;
    view.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  }

  for (const button of panel.querySelectorAll("button")) {
    const factor = () => Number(button.dataset.zoom) || fitting() / svg.getBoundingClientRect().width;
    button.addEventListener("click", () => zoom(factor()));
  }
  view.addEventListener("wheel", (event) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), event);
    }
  }, { passive: false });
  view.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) view.scrollBy(-event.movementX, -event.movementY);
  });
  let span = 0;
  view.addEventListener("touchstart", () => (span = 0), { passive: true });
  view.addEventListener("touchmove", ({ touches: { 0: one, 1: other } }) => {
    const last = span;
    span = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
    if (last && span) zoom(span / last, one);
  }, { passive: true });
  view.classList.add("live");
}

/** @param {Element} panel */
function addSearch(panel) {
  const input = /** @type {HTMLInputElement} */ (panel.querySelector("input"));
  const status = /** @type {HTMLElement} */ (panel.querySelector("output"));
  const rows = [.../** @type {HTMLTableSectionElement} */ (panel.querySelector("tbody")).rows];
  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/_/g, " ").toLowerCase();
  const names = rows.map((row) => plain(row.cells[0].textContent ?? ""));
  input.addEventListener("input", () => {
    const wanted = plain(input.value.trim());
    rows.forEach((row, at) => (row.hidden = !names[at].includes(wanted)));
    status.textContent = wanted ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows` : "";
  });
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".zoomable").forEach(addPanAndZoom);
  document.querySelectorAll(".searchable").forEach(addSearch);
  document.querySelectorAll(".controls").forEach((controls) => controls.removeAttribute("hidden"));
});
