// Reads out the point of a curve that is typed, slid to or pressed. Pointing only previews one.
import { grouped, part } from "./data.js";

/** @import { Reading } from "./data.js" */

/**
 * Returns the function that reads out what the field holds.
 * @param {HTMLElement} curve
 * @param {Reading[]} readings
 */
export function addReadout(curve, readings) {
  const plot = part(curve, ".plot");
  const slider = /** @type {HTMLInputElement} */ (part(curve, "[type=range]"));
  const field = /** @type {HTMLInputElement} */ (part(curve, "[type=number]"));
  const parameter = part(curve, "label").textContent.trim();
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

  /** @param {number} wanted */
  function nearest(wanted) {
    let place = 0;
    for (const [other, [at]] of readings.entries()) {
      if (Math.abs(at - wanted) < Math.abs(readings[place][0] - wanted)) place = other;
    }
    return place;
  }

  /** @param {Reading} reading */
  function inWords([at, value, words, change]) {
    const comparison = change === "0" ? "the same as this plan" : `${change} against this plan`;
    const answer = value === null ? words : `${curve.dataset.measure}: ${words}${change ? ` (${comparison})` : ""}`;
    return `${parameter}: ${grouped(at)} → ${answer}`;
  }

  function read() {
    const output = part(curve, "output");
    if (!field.value) return output.replaceChildren();
    const place = nearest(field.valueAsNumber);
    const [at, value] = readings[place];
    const words = inWords(readings[place]);
    output.textContent = at === field.valueAsNumber ? words : `The nearest point here is ${words}`;
    slider.valueAsNumber = place;
    slider.ariaValueText = words;
    for (const { area, marker } of layouts) {
      const x = area.x.baseVal.value + (area.width.baseVal.value * at) / widest;
      const y = area.y.baseVal.value + area.height.baseVal.value * (1 - (value ?? 0) / highest);
      marker.setAttribute("cx", String(x));
      marker.setAttribute("cy", String(y));
    }
  }

  /** @param {Reading} reading */
  function enter([at]) {
    field.valueAsNumber = at;
    read();
  }

  /** @param {MouseEvent} event */
  function pointedAt({ clientX }) {
    // The layout that the style sheet hides has no width.
    const [wide, narrow] = layouts.map(({ area }) => area.getBoundingClientRect());
    const box = wide.width > 0 ? wide : narrow;
    return readings[nearest(((clientX - box.left) / box.width) * widest)];
  }

  const preview = part(curve, ".pointed");
  plot.addEventListener("pointermove", (event) => {
    preview.hidden = event.pointerType !== "mouse";
    preview.textContent = inWords(pointedAt(event));
  });
  plot.addEventListener("pointerleave", () => (preview.hidden = true));
  plot.addEventListener("click", (event) => enter(pointedAt(event)));
  slider.max = String(readings.length - 1);
  slider.addEventListener("input", () => enter(readings[slider.valueAsNumber]));
  field.addEventListener("input", read);
  return read;
}
