// The still picture, and the one that zooms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { JOBS, PHONE, labels, open, search, settled, star } from "./harness.js";

const BIG = ["prune --tips 5", star(5000)];

/** The texts that overlap another or leave their frame. It runs in the page. */
function crowded() {
  return [...document.querySelectorAll("svg, .labels, .axis")].flatMap((frame) => {
    const edge = frame.getBoundingClientRect();
    const texts = [...frame.querySelectorAll("text, div > span")];
    const boxes = texts.map((text) => [text.textContent, text.getBoundingClientRect()]);
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const leaves = (box) =>
      box.left < edge.left - 1 || box.right > edge.right + 1 || (frame.matches("svg") && box.bottom > edge.bottom + 1);
    const isBad = ([, box], at) => leaves(box) || boxes.slice(at + 1).some(([, other]) => meet(box, other));
    return boxes.filter(isBad).map(([text]) => text);
  });
}

/** The names that lie on the mark of a search, or of a choice. It runs in the page. */
function marked(kind) {
  const path = document.querySelector(`.pane .${kind}`);
  const isOn = ({ offsetTop }) => path.isPointInFill(new DOMPoint(5, offsetTop)) || path.isPointInStroke(new DOMPoint(5, offsetTop));
  return [...document.querySelectorAll(".labels div")].filter(isOn).map((label) => label.firstChild.textContent);
}

test("no texts overlap or are cut off", async () => {
  for (const [name, job] of Object.entries(JOBS)) {
    const still = await open(job, { ending: "svg" });
    assert.ok((await still.locator("text").count()) > 5);
    assert.deepEqual([await still.evaluate(crowded), still.faults], [[], []], `${name} as SVG`);
    const page = await open(job);
    assert.deepEqual(await page.evaluate(crowded), [], name);
    await page.setViewportSize(PHONE.viewport);
    await settled(page);
    assert.deepEqual([await page.evaluate(crowded), page.faults], [[], []], `${name} on a phone`);
    await Promise.all([still.close(), page.close()]);
  }
});

test("a large tree opens whole with its kept tips, and other names appear as one zooms", async () => {
  const page = await open(JOBS.largeTree, { others: ["json"] });
  const { plan } = JSON.parse(page.written("json"));
  const first = await labels(page);
  assert.ok(first.length > 5 && first.every((name) => plan.includes(name)), String(first));
  assert.ok((await page.locator(".pane .mark").count()) >= plan.length - 1);
  assert.ok(await page.locator(".view").evaluate((view) => view.scrollHeight <= view.clientHeight + 1));
  await page.getByLabel("Zoom in").click({ clickCount: 7 });
  await settled(page);
  assert.ok((await labels(page)).filter((name) => !plan.includes(name)).length > 20);
  await page.getByRole("button", { name: "Fit" }).click();
  await settled(page);
  assert.deepEqual(await labels(page), first);
});

test("it pans by dragging and by the keyboard, and zooms about the pointer", async () => {
  const page = await open(BIG);
  const { x, y, height } = await page.locator(".view").boundingBox();
  const top = async () => settled(page).then(() => labels(page)).then(([name]) => Number(name.slice(1)));
  await page.mouse.move(x + 100, y + height * 0.25);
  await page.keyboard.down("Control");
  for (let turn = 0; turn < 14; turn++) await page.mouse.wheel(0, -40);
  await page.keyboard.up("Control");
  const zoomed = await top();
  assert.ok(Math.abs(zoomed - 1220) < 80, String(zoomed));
  await page.mouse.down();
  await page.mouse.move(x + 100, y + height * 0.25 + 200, { steps: 4 });
  await page.mouse.up();
  assert.equal(await top(), zoomed - 10);
  await page.locator(".view").press("End");
  await page.locator(".labels").getByText("t5000").waitFor();
});

test("a pinch zooms", async () => {
  const page = await open(BIG, PHONE);
  await page.locator(".view").scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(".view").boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const [type, span] of [["touchStart", 20], ["touchMove", 40], ["touchMove", 80], ["touchMove", 160]]) {
    const touchPoints = [-1, 1].map((side) => ({ x: x + 100, y: y + 200 + side * span }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await settled(page);
  assert.ok(await page.locator(".view").evaluate((view) => view.scrollHeight > 1.9 * view.clientHeight));
});

test("the strip shows a badly served tip among thousands", async () => {
  const tree = star(5000).replace("t2500:2500", "t2500:90000");
  const page = await open(["prune --tips 1 --keep t1", tree]);
  const bars = await page.locator(".pane .bars").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")).join(""));
  const long = [...bars.matchAll(/ (\d+)h8m3 0h(\d+)/g)].filter(([, , length]) => length > 30);
  const { height } = await page.locator(".view").boundingBox();
  assert.equal(long.length, 1);
  assert.ok(Math.abs(long[0][1] - height / 2) < 3);
});

test("a search and a chosen row mark their places, and a press reads a row", async () => {
  const page = await open(BIG);
  await search(page, "t2345");
  assert.deepEqual(await page.evaluate(marked, "found"), ["t2345"]);
  await search(page, "t77");
  await page.getByRole("button", { name: "t770", exact: true }).press("Enter");
  await settled(page);
  assert.deepEqual(await page.evaluate(marked, "picked"), ["t770"]);
  await page.locator(".labels").getByText("t765").click();
  assert.match(await page.locator(".chosen").textContent(), /^t765 · with this plan: dropped · .* distance: 5,761/);
});

test("what is sought is drawn even where only the plan is", async () => {
  const page = await open(["quorum --threshold any", `id,parent\ntop,\n${[...Array(99).keys()].map((at) => `n${at}x,top`).join("\n")}`]);
  assert.deepEqual(await labels(page), ["top", "n0x"]);
  await search(page, "n50x");
  assert.deepEqual(await labels(page), ["top", "n0x", "n50x"]);
  await page.getByLabel("Only the plan").uncheck();
  await settled(page);
  assert.match(await page.locator(".extent").textContent(), /^rows 1–\d+ of 100$/);
});

test("a chosen cut set is marked in each place of its events", async () => {
  const page = await open(JOBS.faults);
  const row = page.locator(".sheet").nth(1).locator("tbody tr").nth(1);
  await row.getByRole("button").click();
  await settled(page);
  const events = (await row.locator("td").nth(1).textContent()).split(", ");
  assert.deepEqual((await page.evaluate(marked, "picked")).toSorted(), events.toSorted());
});

test("a site's mended and unmended pages differ in shape and colour", async () => {
  const page = await open(JOBS.budget);
  const looks = await page.locator(".pane .mark").evaluateAll((marks) =>
    marks.map((mark) => `${mark.classList[1]} ${getComputedStyle(mark).fill} ${mark.getAttribute("d")}`));
  const count = (tone) => looks.filter((look) => look.startsWith(tone)).length;
  assert.deepEqual(["new", "on", "bad"].map(count), [2, 1, 9]);
  assert.equal(new Set(looks.map((look) => look.replace(/^\w+|M.*/g, ""))).size, 4);
  assert.equal(new Set(looks.map((look) => look.replace(/^[^M]*/, ""))).size, 3);
  assert.ok((await labels(page)).includes("blog/autumn.html"));
});

test("groups have the colours of the legend, in light and dark", async () => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(JOBS.groups, { colorScheme });
    const colours = (selector, property) => page.locator(selector).evaluateAll((shapes, key) =>
      [...new Set(shapes.filter((shape) => shape.getBBox().width).map((shape) => getComputedStyle(shape)[key]))].toSorted(), property);
    const legend = await colours(".drawing .legend .card", "fill");
    assert.ok(legend.length > 3);
    assert.deepEqual(await colours(".pane .bars", "stroke"), legend);
  }
});
