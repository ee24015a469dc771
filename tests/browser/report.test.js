// Pictures and reports in Chromium. ROOTWARD and CHROMIUM name the two programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const rootward = process.env.ROOTWARD ?? join(root, "target/release/rootward");
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const folder = mkdtempSync(join(tmpdir(), "rootward-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1)).join("\n");
const table = (nodes, name) =>
  `id,parent,length\n${name(0)},,\n${lines(nodes, (node) => `${name(node)},${name(below(node))},${below(99) / 7}`)}`;
const wide = (node) => `WWW MMM ${"long name ".repeat(node % 5)}${node}`;
const site = (pages) => `/,/${wide(1)}\n${lines(pages * 1.2, () => `/${wide(below(pages))},/${wide(below(pages))}`)}`;

const JOBS = [
  ["quorum examples/staff.csv --threshold 60%"],
  ["quorum examples/shareholders.csv --block"],
  ["prune examples/mammals.nwk --tips 8 --keep Human"],
  ["prune examples/leaves.in"],
  ["reach examples/site --clicks 2"],
  ["reach examples/link.in --entry-points"],
  ...[60, 20000].flatMap((size) => [
    ["quorum", table(size, wide)],
    ["prune --tips 12", table(size, wide)],
    ["reach", site(size)],
  ]),
];

/** Opens what a job writes. The page gathers errors, dialogs and requests for anything else in `faults`. */
async function open([words, input], ending = "html", options = {}) {
  const file = join(folder, `out.${ending}`);
  execFileSync(rootward, [...words.split(" "), "-o", file], { cwd: root, input, stdio: "pipe" });
  const page = Object.assign(await browser.newPage(options), { faults: [] });
  page.on("pageerror", (error) => page.faults.push(error));
  page.on("console", (message) => page.faults.push(message.text()));
  page.on("dialog", (dialog) => page.faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.isNavigationRequest() || page.faults.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** The labels that overlap another or leave their picture. It runs in the page. */
function crowded() {
  return [...document.querySelectorAll("svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const boxes = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const leaves = (box) => box.left < frame.left - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 1;
    const isBad = ([, box], at) => leaves(box) || boxes.slice(at + 1).some(([, other]) => meet(box, other));
    return boxes.filter(isBad).map(([text]) => text);
  });
}

test("no labels overlap or are cut off", async () => {
  for (const [job, ending] of JOBS.flatMap((job) => [[job, "svg"], [job, "html"]])) {
    const page = await open(job, ending);
    assert.ok((await page.locator("svg text").count()) > 5);
    assert.deepEqual([await page.evaluate(crowded), page.faults], [[], []], `${job[0]} as ${ending}`);
    await page.close();
  }
});

test("the picture zooms, pans and fits again", async () => {
  const page = await open(JOBS[2]);
  const box = () => page.locator(".view svg").boundingBox();
  const first = await box();
  await page.getByLabel("Zoom in").click({ clickCount: 3 });
  const zoomed = await box();
  assert.ok(zoomed.width > 2 * first.width);
  await page.locator(".view").hover();
  const view = await page.locator(".view").boundingBox();
  await page.mouse.down();
  await page.mouse.move(view.x + view.width / 2 - 100, Math.max(view.y, 0) + 100, { steps: 4 });
  await page.mouse.up();
  assert.ok((await box()).x < zoomed.x - 50);
  await page.getByText("Fit", { exact: true }).click();
  assert.ok((await box()).width <= view.width);
});

test("the plan can be searched", async () => {
  const page = await open(JOBS[0]);
  await page.getByPlaceholder("Search").fill("tomas");
  assert.deepEqual(await page.locator(".searchable tbody tr:visible").allTextContents(), ["E08 (Tomás)"]);
  assert.equal(await page.locator("output").textContent(), "1 of 5 rows");
});

test("names stay text", async () => {
  const names = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(2)>", "</svg>&lt;"];
  const page = await open(["quorum --threshold all", `id,parent\ntop,\n${lines(3, (at) => `${names[at - 1]},top`)}`]);
  assert.deepEqual([await page.locator(".searchable td").allTextContents(), page.faults], [names, []]);
});

test("a phone needs no sideways scrolling", async () => {
  for (const job of JOBS) {
    const page = await open(job, "html", { viewport: { width: 360, height: 740 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, job[0]);
    await page.close();
  }
});

test("text is light in dark mode, and dark otherwise", async () => {
  for (const colorScheme of ["dark", "light"]) {
    const page = await open(JOBS[2], "html", { colorScheme });
    const isLight = async (selector, property) => {
      const colour = await page.locator(selector).first().evaluate((node, key) => getComputedStyle(node)[key], property);
      return Number(colour.match(/\d+/g)[1]) > 128;
    };
    const isDark = colorScheme === "dark";
    assert.deepEqual(
      [await isLight("h1", "color"), await isLight(".view text", "fill"), await isLight("body", "backgroundColor")],
      [isDark, isDark, !isDark],
    );
  }
});

test("it reads without JavaScript", async () => {
  const page = await open(JOBS[4], "html", { javaScriptEnabled: false });
  for (const part of ["h1", ".view svg", ".plot svg", ".searchable td"]) {
    assert.ok(await page.locator(part).first().isVisible(), part);
  }
  assert.equal(await page.locator(".controls:visible").count(), 0);
});
