// The report as a whole: on a phone, for assistive tools, and without scripts.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { JOBS, PHONE, open, search } from "./harness.js";

/** What is cut off. It runs in the page. */
function overflowing() {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const part of document.querySelectorAll("td, th, dd, output, button, select, input, .rows, .note")) {
    const box = part.getBoundingClientRect();
    const isText = part.matches("td, .rows, .note");
    const isCut = isText && (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 3);
    if (box.width > 0 && (box.left < 0 || box.right > innerWidth || isCut)) faults.push(part.textContent);
  }
  for (const svg of document.querySelectorAll(".narrow svg")) {
    const size = (13 * svg.getBoundingClientRect().width) / svg.viewBox.baseVal.width;
    if (size < 11) faults.push(`text of ${size} px`);
  }
  return faults;
}

test("nothing overflows on a screen of 320 or 390 px", async () => {
  for (const [name, job] of Object.entries(JOBS)) {
    for (const width of [320, 390]) {
      const page = await open(job, { ...PHONE, viewport: { width, height: 700 } });
      assert.deepEqual(await page.evaluate(overflowing), [], `${name} at ${width}`);
      await page.close();
    }
  }
});

test("axe-core finds no fault, in light and in dark", async () => {
  const { staff, faults, removal, groups, budget, site, largeTree } = JOBS;
  const curve = ["prune examples/mammals.nwk --curve"];
  for (const job of [staff, faults, removal, groups, budget, site, largeTree, curve]) {
    for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", ...(job === site ? PHONE : {}) }]) {
      const page = await open(job, options);
      await search(page, "1");
      await page.locator("td button, .save").last().click();
      await page.evaluate(axe.source);
      const { violations, passes } = await page.evaluate("axe.run()");
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
      assert.deepEqual(found, [], `${job[0]} in ${options.colorScheme}`);
      assert.ok(passes.some(({ id }) => id === "color-contrast"));
      await page.close();
    }
  }
});

test("the search is on the first screen, one Tab away", async () => {
  for (const job of [JOBS.largeSite, JOBS.faults]) {
    const page = await open(job, PHONE);
    assert.ok((await page.getByRole("searchbox").boundingBox()).y < 400);
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.type), "search");
  }
});

test("a vote is told in the reader's words, with the rules in force", async () => {
  for (const job of [JOBS.staff, JOBS.block, JOBS.given, JOBS.shared, JOBS.holders, JOBS.faults, JOBS.paths]) {
    const page = await open(job);
    assert.doesNotMatch(await page.locator("main").innerText(), /\b(leaf|leaves|nodes?|fires?|root)\b/, job[0]);
  }
  const company = await (await open(JOBS.block)).locator("main").innerText();
  assert.doesNotMatch(company, /the default/);
  assert.match(company, /refuses[^]*is blocked/);
});

test("it reads without JavaScript", async () => {
  const page = await open(JOBS.site, { javaScriptEnabled: false });
  for (const part of ["h1", ".still svg", ".plot svg", "[aria-label^='The plan'] td", "[aria-label$='broken link'] td"]) {
    assert.ok(await page.locator(part).first().isVisible(), part);
  }
  assert.equal(await page.locator(":is(input, button, select):visible").count(), 0);
});
