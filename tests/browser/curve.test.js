// The trade-off: its ranges, its plot and its readout.
import assert from "node:assert/strict";
import { test } from "node:test";
import { JOBS, PHONE, cells, numbered, open, settled, star } from "./harness.js";

const ranges = (page) => cells(page, "[aria-label^='Where the answer changes'] tbody tr");
const reading = (page) => page.locator(".curve output").textContent();

test("the answers are given by ranges, near and far", async () => {
  assert.deepEqual(await ranges(await open(JOBS.staff)), [
    ["1–33%", "1", "−4"], ["34–50%", "4", "−1"], ["51–66%", "5", "this plan"], ["67–80%", "15", "+10"], ["81–100%", "16", "+11"],
  ]);
  const tips = await ranges(await open(["prune --tips 300", star(1000)]));
  assert.deepEqual(tips.find(([at]) => at === "400"), ["400", "320,200", "+65,050"]);
});

test("a threshold between two whole percentages has its own place", async () => {
  assert.deepEqual((await ranges(await open(["quorum", numbered(4)]))).slice(1, 3), [
    ["26–50%", "2", "−1"], ["over 50 to 75%", "3", "this plan"],
  ]);
  assert.deepEqual((await ranges(await open(["quorum --threshold 2/3", numbered(3)]))).slice(1), [
    ["34–66.7%", "2", "this plan"], ["67–100%", "3", "+1"],
  ]);
});

test("a point is read by keyboard and touch", async () => {
  const page = await open(["prune --tips 300", star(1000)], PHONE);
  assert.match(await reading(page), /^tips kept: 300 .*the same as this plan/);
  await page.getByRole("spinbutton", { name: "tips kept" }).fill("400");
  assert.equal(await reading(page), "tips kept: 400 → length spanned: 320,200 (+65,050 against this plan)");
  await page.getByRole("slider").press("ArrowRight");
  assert.match(await reading(page), /^tips kept: 401 → length spanned: 320,800/);
  await page.locator(".narrow [data-widest]").tap({ force: true });
  assert.match(await reading(page), /^tips kept: (49|50)\d /);
});

test("a typed value and its readout stay, under the pointer and after going back", async () => {
  const page = await open(JOBS.staff);
  const state = async () => [await page.getByRole("spinbutton").inputValue(), await reading(page)];
  const typed = ["40", "threshold (%): 40 → people: 4 (−1 against this plan)"];
  await page.getByRole("spinbutton").fill("40");
  await page.locator(".wide [data-widest]").hover({ force: true, position: { x: 20, y: 20 } });
  assert.match(await page.locator(".pointed").innerText(), /people: 1 /);
  assert.deepEqual(await state(), typed);
  await page.goto("about:blank");
  await page.goBack();
  await page.getByText(typed[1]).waitFor();
  await settled(page);
  assert.deepEqual(await state(), typed);
});

test("a curve that is too long to hold says so, and has every point near the plan", async () => {
  const page = await open(["prune --remove 15000", numbered(30000)]);
  assert.match(await page.locator(".aside").textContent(), /has 30,001 points/);
  await page.getByRole("spinbutton").fill("15007");
  assert.match(await reading(page), /^nodes removed: 15,007 → leaves left: 14,993/);
});

test("no line crosses what was not solved", async () => {
  const page = await open(["quorum --threshold 60%", numbered(60000)]);
  const widths = await page.locator(".plot .wide .line.on").evaluateAll((paths) => paths.map((path) => path.getBBox().width));
  const whole = await page.locator(".wide [data-widest]").evaluate((area) => area.width.baseVal.value);
  // Only 59, 60 and 61 are neighbours.
  assert.ok(Math.abs(widths.reduce((total, width) => total + width) / whole - 0.02) < 0.002, String(widths));
  assert.match(await page.locator(".aside").textContent(), /Only the dots were solved/);
  await page.getByRole("spinbutton").fill("72");
  assert.match(await reading(page), /^The nearest point here is threshold \(%\): 70 /);
});

test("with some people given, the counts agree, and the curve says where plans end", async () => {
  const page = await open(JOBS.given);
  assert.match(await page.locator("h1").textContent(), /^5 of 16 people .* 1 given, and 4 more/);
  assert.equal(await page.locator(".wide text.alert").textContent(), "this plan: 4");
  assert.ok(await page.getByRole("columnheader", { name: "people besides those given" }).isVisible());
  assert.deepEqual((await ranges(page)).at(-1), ["67–100%", "no plan", ""]);
  assert.ok(await page.locator(".plot .wide .void").isVisible());
});
