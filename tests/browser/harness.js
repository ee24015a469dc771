// Opens what rootward writes in Chromium. ROOTWARD and CHROMIUM name the two programs.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const rootward = process.env.ROOTWARD ?? join(root, "target/release/rootward");
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const folder = mkdtempSync(join(tmpdir(), "rootward-"));
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
export const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1)).join("\n");
const table = (nodes, name) =>
  `id,parent,length\n${name(0)},,\n${lines(nodes, (node) => `${name(node)},${name(below(node))},${below(99) / 7}`)}`;
const wide = (node) => `WWW MMM ${"long name ".repeat(node % 5)}${node}`;
const site = (pages) => `/,/${wide(1)}\n${lines(pages * 1.2, () => `/${wide(below(pages))},/${wide(below(pages))}`)}`;

export const team = (names) => `id,parent\ntop,\n${names.map((name) => `"${name.replaceAll('"', '""')}",top`).join("\n")}`;
export const numbered = (count) => team(Array.from({ length: count }, (_, at) => `n${at}x`));
/** The tip tN has a branch of length N, so it is plain what each adds. */
export const star = (tips) => `[&R](${lines(tips, (tip) => `t${tip}:${tip}`).replaceAll("\n", ",")});`;

/** A job is the arguments, and perhaps an input. There is one for each goal. */
export const JOBS = {
  staff: ["quorum examples/staff.csv --threshold 60%"],
  block: ["quorum examples/shareholders.csv --block"],
  given: ["quorum examples/staff.csv --threshold 60% --given E13 --exclude E07"],
  shared: ["quorum examples/committees.csv --shared"],
  holders: ["quorum examples/validators.csv --plans 5"],
  faults: ["quorum examples/cooling.xml --likeliest"],
  paths: ["quorum examples/cooling.xml --block --up-to 3"],
  removal: ["prune examples/leaves.in"],
  length: ["prune examples/mammals.nwk --tips 8 --keep Human --exclude Rat"],
  retain: ["prune examples/mammals.nwk --retain 60%"],
  radius: ["prune examples/mammals.nwk --radius 150"],
  coverage: ["prune examples/mammals.nwk --radius 150 --tips 3"],
  share: ["prune examples/mammals.nwk --radius 150 --retain 50%"],
  farthest: ["prune examples/mammals.nwk --tips 5 --objective farthest"],
  typical: ["prune examples/mammals.nwk --tips 5 --objective typical"],
  groups: ["prune examples/mammals.nwk --tips 8 --metadata examples/mammals.tsv --group-by region --group-min 1"],
  site: ["reach examples/site --clicks 2 --base-url https://example.org/docs/"],
  budget: ["reach examples/site --clicks 2 --links 2 --metadata examples/visits.csv --weight-column Clicks"],
  entries: ["reach examples/link.in --entry-points"],
  largeVote: ["quorum", table(3000, wide)],
  largeTree: ["prune --tips 12 --objective typical", table(3000, wide)],
  largeSite: ["reach", site(3000)],
};

export const PHONE = { viewport: { width: 320, height: 700 }, hasTouch: true };

/**
 * Opens what a job writes. The page gathers errors, dialogs and requests for anything else in `faults`, and
 * `written` reads the same run's files with the `others` of the endings.
 */
export async function open([words, input], { ending = "html", others = [], ...options } = {}) {
  const file = (each) => join(folder, `out.${each}`);
  const outputs = [ending, ...others].flatMap((each) => ["-o", file(each)]);
  execFileSync(rootward, [...words.split(" "), ...outputs], { cwd: root, input, stdio: "pipe" });
  const written = (each) => readFileSync(file(each), "utf8");
  const page = Object.assign(await browser.newPage(options), { faults: [], written });
  page.on("pageerror", (error) => page.faults.push(error));
  page.on("console", (message) => page.faults.push(message.text()));
  page.on("dialog", (dialog) => page.faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.isNavigationRequest() || page.faults.push(request.url()));
  await page.goto(pathToFileURL(file(ending)).href);
  if (ending === "html" && options.javaScriptEnabled !== false) await settled(page);
  return page;
}

/** Waits until the report's script has run, and has drawn what is due. */
export async function settled(page) {
  await page.locator(".live").first().waitFor();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** The text of each cell of each row that a `selector` finds. */
export const cells = (page, selector) =>
  page.locator(selector).evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Rows of cells as objects, by the titles in the first. */
export const records = ([titles, ...rows]) =>
  rows.map((row) => Object.fromEntries(titles.map((title, column) => [title, row[column]])));

/** The rows that a table shows. */
export const shownRows = async (page, number = 0) => records(await cells(page, `.sheet >> nth=${number} >> tr`));

/** The rows that a table saves. */
export async function savedRows(page, number = 0) {
  const download = page.waitForEvent("download");
  await page.locator(".save").nth(number).click();
  const text = readFileSync(await (await download).path(), "utf8").replace("\ufeff", "");
  const fields = (line) => [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)]
    .map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare);
  return records(text.trimEnd().split("\r\n").map(fields));
}

export async function search(page, text) {
  await page.getByRole("searchbox").fill(text);
  await settled(page);
}

/** The names in the picture. */
export const labels = (page) => page.locator(".labels .name").allTextContents();
