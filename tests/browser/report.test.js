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

const team = (names) => `id,parent\ntop,\n${names.map((name) => `"${name}",top`).join("\n")}`;
const numbered = (count) => team(Array.from({ length: count }, (_, at) => `n${at}x`));
/** The tip tN has a branch of length N, so it is plain what each adds. */
const star = (tips) => `[&R](${lines(tips, (tip) => `t${tip}:${tip}`).replaceAll("\n", ",")});`;

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
const JOBS = [
  ["quorum examples/staff.csv --threshold 60%"],
  ["quorum examples/shareholders.csv --block"],
  ["prune examples/mammals.nwk --tips 8 --keep Human"],
  ["prune examples/leaves.in"],
  ["reach examples/site --clicks 2"],
  ["reach examples/link.in --entry-points"],
  ["quorum examples/staff.csv --threshold 60% --given E13 --exclude E07"],
  ["quorum examples/committees.csv --shared"],
  ["quorum examples/cooling.xml --likeliest"],
  ["prune examples/mammals.nwk --radius 150"],
  ["prune examples/mammals.nwk --tips 5 --objective typical"],
  ["prune examples/mammals.nwk --tips 8 --metadata examples/mammals.tsv --group-by region --group-min 1"],
  ["reach examples/site --clicks 2 --links 2 --metadata examples/visits.csv --weight-column Clicks"],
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

/** The text of each cell of each row that a `selector` finds. */
const cells = (page, selector) =>
  page.locator(selector).evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
const changes = (page) => cells(page, "[aria-label^='Where the answer changes'] tbody tr");
const found = (page) => cells(page, ".searchable details[open] tbody tr:not([hidden])");

/** Types into the search, and returns what it says. */
async function search(page, text) {
  await page.getByPlaceholder("Search").fill(text);
  return page.locator(".searchable output").textContent();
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
    await page.setViewportSize(PHONE.viewport);
    assert.deepEqual([await page.evaluate(crowded), page.faults], [[], []], `${job[0]} on a phone`);
    await page.close();
  }
});

test("the picture zooms, pans and fits again", async () => {
  const page = await open(JOBS[2]);
  const box = () => page.locator(".view svg:visible").boundingBox();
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

test("the frame follows a zoom, a turn of the screen and a print", async () => {
  const page = await open(["quorum", numbered(4)]);
  const isWhole = () => page.locator(".view").evaluate((view) =>
    view.scrollHeight <= view.clientHeight + 1 && view.scrollWidth <= view.clientWidth + 1);
  await page.getByLabel("Zoom in").click({ clickCount: 2 });
  assert.ok(await isWhole(), "zoomed a little");
  await page.getByLabel("Zoom in").click({ clickCount: 4 });
  assert.ok(!(await isWhole()));
  await page.emulateMedia({ media: "print" });
  assert.ok(await isWhole(), "printed");
  await page.emulateMedia({ media: "screen" });
  await page.setViewportSize({ width: 720, height: 1280 });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.ok(await isWhole(), "turned");
});

test("the trade-off lists where the answer changes, near and far", async () => {
  const staff = await changes(await open(JOBS[0]));
  const own = staff.findIndex((row) => row[2] === "this plan");
  assert.deepEqual(staff[own], ["60", "5", "this plan"]);
  assert.deepEqual(staff.find(([at]) => at === "67"), ["67", "15", "+10"]);
  assert.equal(new Set(staff.map((row) => row[1])).size, staff.length);

  const tips = await changes(await open(["prune --tips 300", star(1000)]));
  assert.deepEqual(tips.find(([at]) => at === "400"), ["400", "320,200", "+65,050"]);
});

test("a point of the curve is read by pointer, touch and keyboard", async () => {
  const page = await open(["prune --tips 300", star(1000)], "html", PHONE);
  const reading = () => page.locator(".curve output").textContent();
  await page.getByRole("spinbutton", { name: "tips kept" }).fill("400");
  assert.equal(await reading(), "tips kept: 400 → length spanned: 320,200 (+65,050 against this plan)");
  await page.getByRole("slider").press("ArrowRight");
  assert.match(await reading(), /^tips kept: 401 → length spanned: 320,800/);

  const area = page.locator(".narrow [data-widest]");
  await area.scrollIntoViewIfNeeded();
  const { x, y, width } = await area.boundingBox();
  await page.touchscreen.tap(x + width / 2, y + 20);
  assert.match(await reading(), /^tips kept: (49|50)\d /);
  await page.mouse.move(x + width * 0.8, y + 20);
  assert.match(await reading(), /^tips kept: (79|80)\d /);
});

test("the readout starts at the plan, and a level end is said to be one", async () => {
  const page = await open(["quorum", numbered(4)]);
  assert.equal(await page.locator(".curve output").textContent(), "threshold (%): 51 → leaves: 3 (the same as this plan)");
  const level = await open(["quorum --threshold 80%", numbered(4)]);
  assert.match(await level.locator(".remark").textContent(), /stays the same .* is 100/);
});

test("a curve that is too long to hold says so, and has every point near the plan", async () => {
  const page = await open(["prune --remove 15000", numbered(30000)]);
  assert.match(await page.locator(".remark").textContent(), /has 30,001 points/);
  await page.getByRole("spinbutton").fill("15007");
  assert.match(await page.locator(".curve output").textContent(), /^nodes removed: 15,007 → leaves left: 14,993/);
});

test("a sampled curve is drawn in steps, and marked", async () => {
  const page = await open(["quorum --threshold 60%", numbered(60000)]);
  const path = await page.locator(".plot .wide .line.on").getAttribute("d");
  const spots = path.slice(1).split(" ").map((spot) => spot.split(","));
  assert.ok(spots.length > 10);
  assert.ok(spots.slice(1).every(([x, y], at) => x === spots[at][0] || y === spots[at][1]), path);
  assert.match(await page.locator(".remark").textContent(), /sampled/);
  await page.getByRole("spinbutton").fill("72");
  assert.match(await page.locator(".curve output").textContent(), /^The nearest point is threshold \(%\): 70 /);
  assert.equal(await (await open(JOBS[0])).getByText("sampled").count(), 0);
});

test("with some leaves given, the counts agree, and the curve says where plans end", async () => {
  const page = await open(JOBS[6]);
  assert.match(await page.locator("h1").textContent(), /^5 of 16 people .* 1 given, and 4 more/);
  assert.equal(await page.locator(".wide text.alert").textContent(), "this plan: 4");
  assert.ok(await page.getByRole("columnheader", { name: "people besides those given" }).isVisible());
  assert.deepEqual((await changes(page)).at(-1), ["67", "no plan", ""]);
  assert.match(await page.locator(".remark").textContent(), /No plan exists .* from 67 to 100/);
  assert.ok(await page.locator(".plot .wide .void").isVisible());
});

test("the rules are those in force, in the reader's own words", async () => {
  const company = await open(JOBS[1]);
  assert.doesNotMatch(await company.locator("main").innerText(), /the default/);
  assert.equal((await cells(company, "[aria-label^='How it climbs'] tbody tr"))[0][1], "2/3");
  assert.equal(await company.locator(".wide text", { hasText: "Staff pool" }).textContent(), "Staff pool · rule: all");
  const staff = await (await open(JOBS[0])).locator("main").innerText();
  assert.match(staff, /each team needs 60%/);
  assert.doesNotMatch(staff, /\b(leaf|leaves|nodes?|fires?)\b/);
});

test("a search says what became of any name", async () => {
  for (const [job, name, list, row] of [
    [JOBS[0], "tomas", "The plan: 5 people", ["E08 (Tomás)"]],
    [JOBS[0], "zoe", "Not in the plan: 11 people", ["E12 (Zoë)", "E06 (Apps)"]],
    [JOBS[2], "gorilla", "Not kept: 18 tips", ["Gorilla", "Human", "18"]],
    [JOBS[2], "human", "The plan: 8 tips", ["Human", "180", "180"]],
    [["prune --remove 1", team(["a", "b"])], "top", "Not removed: 2 nodes", ["top"]],
    [["reach", "source,target\n/,/about"], "about", "Near enough or not required: 2 pages", ["/about", "1"]],
  ]) {
    const page = await open(job);
    assert.equal(await search(page, name), `1 row under “${list}”.`);
    assert.deepEqual(await found(page), [row]);
    assert.equal(await search(page, "qqq"), "No row matches.");
    await page.close();
  }
});

test("a search says what it has not searched", async () => {
  const page = await open(["quorum --threshold all", numbered(10500)]);
  assert.equal(await search(page, "n10400x"), "No row matches. Not searched: 500 rows left out of this report.");
});

test("a search takes names as people type them, and outlasts a visit elsewhere", async () => {
  const page = await open(["quorum --threshold all", team(["O’Brien", "Søren", "1,000", "Łukasz Weiß", "a–b"])]);
  for (const [typed, name] of [
    ["o'brien", "O’Brien"], ["1000", "1,000"], ["lukasz_weiss", "Łukasz Weiß"], ["a-b", "a–b"], ["soren", "Søren"],
  ]) {
    await search(page, typed);
    assert.deepEqual(await found(page), [[name]]);
  }
  await page.goto("about:blank");
  await page.goBack();
  await page.getByText("1 row under").waitFor({ timeout: 5000 });
  assert.deepEqual(await found(page), [["Søren"]]);
});

test("a folded group opens by pointer, touch and keyboard", async () => {
  const page = await open(["prune --tips 100", star(300)], "html", PHONE);
  const fan = page.getByRole("button", { name: "Open 61 of 261 more tips kept" });
  for (const press of [() => fan.click(), () => fan.tap(), () => fan.press("Enter")]) {
    await press();
    const rows = await cells(page, "dialog[open] tbody tr");
    assert.equal(rows.length, 261);
    assert.deepEqual([rows[60], rows[61]], [["t300", "kept"], ["t1", "removed"]]);
    await page.getByRole("button", { name: "Close" }).click();
  }

  const links = await open(["reach", `source,target\n${lines(30, (at) => `/,/p${at}`)}`]);
  await links.getByRole("button", { name: "depth 1: 30 pages" }).click();
  assert.equal(await links.locator("dialog[open] tbody tr").count(), 30);
});

test("names stay text", async () => {
  const names = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(2)>", "</svg>&lt;"];
  const page = await open(["quorum --threshold all", `id,parent\ntop,\n${lines(3, (at) => `${names[at - 1]},top`)}`]);
  assert.deepEqual([(await found(page)).flat(), page.faults], [names, []]);
});

/** What is amiss on a phone. It runs in the page. */
function unfitForPhone() {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const svg of document.querySelectorAll(".narrow svg")) {
    const size = (13 * svg.getBoundingClientRect().width) / svg.viewBox.baseVal.width;
    if (size < 11) faults.push(`text of ${size} px`);
  }
  const view = document.querySelector(".view");
  const isCut = view.scrollWidth > view.clientWidth + 1;
  if (isCut === document.querySelector(".hint").hidden) faults.push("the hint is wrong");
  const frame = view.getBoundingClientRect();
  const name = view.querySelector(".narrow :is(text.on:not(.inside), .card.on + text)")?.getBoundingClientRect();
  if (name && (name.left < frame.left - 1 || name.left > frame.right - 20)) faults.push("the plan is out of view");
  for (const part of document.querySelectorAll(".view, .rows")) {
    if (part.role !== "region" || !part.ariaLabel || part.tabIndex !== 0) faults.push("a region has no name");
  }
  return faults;
}

test("on a phone the plan is in view and legible, and what scrolls has a name", async () => {
  for (const job of JOBS) {
    const page = await open(job, "html", { viewport: { width: 360, height: 740 } });
    assert.deepEqual(await page.evaluate(unfitForPhone), [], job[0]);
    await page.getByLabel("Zoom out").click();
    await page.getByText("Fit", { exact: true }).click();
    assert.deepEqual(await page.evaluate(unfitForPhone), [], `${job[0]}, after Fit`);
    await page.close();
  }
});

test("groups keep their colours in dark mode", async () => {
  const page = await open(JOBS[11], "html", { colorScheme: "dark" });
  const fills = await page.locator(".view .wide .dot").evaluateAll((dots) => dots.map((dot) => getComputedStyle(dot).fill));
  assert.ok(new Set(fills).size > 2, String(fills));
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
  await page.getByText("Open a folded group").click();
  await page.locator(".folds details summary").first().click();
  assert.ok(await page.locator(".folds td").first().isVisible());
});
