// Questioning the table: search, sort, filter, save and print.
import assert from "node:assert/strict";
import { test } from "node:test";
import { JOBS, numbered, open, savedRows, search, settled, shownRows, team } from "./harness.js";

const names = (rows) => rows.map((row) => Object.values(row)[0].replace("↗", ""));
const found = async (page, text) => search(page, text).then(() => shownRows(page)).then(names);
const status = (page) => page.locator(".status").first().textContent();

test("a kept tip comes first, and then all that it stands for", async () => {
  const page = await open(JOBS.largeTree, { others: ["json"] });
  const { plan, represents } = JSON.parse(page.written("json"));
  await search(page, plan[0]);
  const rows = await savedRows(page);
  assert.equal(rows[0].tip, plan[0]);
  assert.ok(rows.slice(0, represents[0]).every((row) => row.representative === plan[0]));
  assert.ok(rows.slice(represents[0]).every((row) => row.representative !== plan[0]));
});

test("a team, a group or a gate gives its members, in the plan or not", async () => {
  assert.deepEqual(await found(await open(JOBS.staff), "platform"), ["E05", "E08", "E09", "E10"]);
  assert.deepEqual(await found(await open(JOBS.staff), "E05 (Platform)"), ["E05", "E08", "E09", "E10"]);
  const faults = await open(JOBS.faults);
  assert.deepEqual((await found(faults, "LoopB")).toSorted(), ["LoopB", "NoPower", "PumpB"]);
  await search(faults, "steam");
  assert.deepEqual((await shownRows(faults, 1)).map((row) => row["cut set"].includes("Steam")), [true, true]);

  const page = await open(JOBS.groups, { others: ["tsv"] });
  const members = page.written("tsv").split("\n").filter((line) => line.endsWith("\tAfrica"));
  assert.ok(members.length > 2);
  assert.deepEqual((await found(page, "africa")).toSorted(), members.map((line) => line.split("\t")[0]).toSorted());
});

test("a whole address finds its page, or the page with a broken link to it", async () => {
  for (const job of [JOBS.site, JOBS.budget]) {
    const page = await open(job);
    for (const [address, first] of [
      ["https://example.org/docs/guide/install.html#top", "guide/install.html"],
      ["https://example.org/docs/guide/?from=mail", "guide/index.html"],
      ["https://example.org/docs/guide/first%2Dsteps", "guide/first-steps.html"],
      ["https://example.org/docs/blog/party.html", "blog/summer.html"],
      ["example.org/docs/press.html", "press.html"],
      ["/press.html", "press.html"],
    ]) {
      assert.equal((await found(page, address))[0], first, address);
    }
    assert.deepEqual(await found(page, "https://example.org/docs/nothing.html"), []);
    await search(page, "blog/summer");
    assert.match((await shownRows(page))[0]["broken links"], /party\.html/);
  }
  const page = await open(JOBS.site);
  await search(page, "press");
  assert.equal(await page.locator("td a").first().getAttribute("href"), "https://example.org/docs/press.html");
});

test("names are found as people type them", async () => {
  const page = await open(["quorum --threshold all", team(["O’Brien", "Søren", "x1,000", "Łukasz Weiß", "a–b"])]);
  for (const [typed, name] of [
    ["o'brien", "O’Brien"], ["x1000", "x1,000"], ["lukasz_weiss", "Łukasz Weiß"], ["a-b", "a–b"], ["soren", "Søren"],
  ]) {
    assert.deepEqual(await found(page, typed), [name]);
  }
  await search(page, "qqq");
  assert.match(await page.locator(".search output").textContent(), /No row matches/);
});

test("quotes, a column and several words narrow a search", async () => {
  const page = await open(["quorum", "id,parent\nNiger,all\nNigeria,all\nx 7 y,Niger\ny 8,Nigeria"]);
  assert.deepEqual((await found(page, "niger")).toSorted(), ["Niger", "Nigeria", "x 7 y", "y 8"]);
  assert.match(await status(page), /Put it in quotes for just the 2 rows/);
  assert.deepEqual(await found(page, '"niger"'), ["Niger", "x 7 y"]);
  await page.getByLabel("Look in").selectOption({ label: "under" });
  assert.deepEqual(names(await shownRows(page)), ["x 7 y"]);
  assert.equal(await status(page), "1 of 5 rows, matching “niger” under “under”.");
  await page.getByLabel("Look in").selectOption({ label: "all columns" });
  assert.deepEqual(await found(page, "8 nigeria"), ["y 8"]);
});

test("any column sorts both ways, with empty cells last", async () => {
  const page = await open(JOBS.length);
  const distances = async () => (await savedRows(page)).map((row) => row.distance);
  const known = (await distances()).filter(Boolean).toSorted((one, other) => one - other);
  await page.getByRole("button", { name: "distance" }).click();
  assert.deepEqual(await distances(), [...known.toReversed(), ""]);
  await page.getByRole("button", { name: "distance" }).click();
  assert.deepEqual(await distances(), [...known, ""]);

  const numbers = await open(["quorum", numbered(12)]);
  await numbers.getByLabel("Sort by").selectOption({ label: "name ↓" });
  assert.deepEqual(names(await shownRows(numbers)).slice(0, 4), ["top", "n11x", "n10x", "n9x"]);
});

test("a view and a search combine, and what the view hides is said", async () => {
  const page = await open(JOBS.staff);
  await page.getByLabel("Show").selectOption({ label: "the plan (5)" });
  assert.deepEqual(await found(page, "platform"), ["E08", "E09"]);
  assert.equal(await status(page), "2 of 23 rows, in “the plan” and matching “platform”. 2 more match outside this view.");
});

test("more rows are shown on request, and a print has them and states its filter", async () => {
  const page = await open(["quorum", numbered(300)]);
  assert.equal((await shownRows(page)).length, 25);
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal((await shownRows(page)).length, 100);
  await search(page, "n1");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  assert.equal((await shownRows(page)).length, 111);
  const printed = await page.locator("main").innerText();
  assert.match(printed, /111 of 301 rows, matching “n1”\./);
  assert.doesNotMatch(printed, /Save as CSV|The plan: 151/);
  assert.ok(await page.locator(".still svg").isVisible());
});

test("the search, the view and the order outlast a visit elsewhere", async () => {
  const page = await open(JOBS.staff);
  await page.getByLabel("Show").selectOption("0");
  await page.getByLabel("Sort by").selectOption({ label: "label ↓" });
  assert.deepEqual(await found(page, "platform"), ["E09", "E08"]);
  await page.goto("about:blank");
  await page.goBack();
  await page.getByText("2 of 23 rows").waitFor();
  assert.deepEqual(names(await shownRows(page)), ["E09", "E08"]);
});

test("names stay text, on the page and in a spreadsheet", async () => {
  const odd = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(2)>", '</svg>&lt; "a, b"', "=1+1", "a;@b"];
  const page = await open(["quorum --threshold all", team(odd)]);
  assert.deepEqual(names(await shownRows(page)), [...odd, "top"]);
  assert.deepEqual(names(await savedRows(page)), [...odd.slice(0, 3), "'=1+1", "a;'@b", "top"]);
  await page.locator("td button").nth(1).click();
  await settled(page);
  assert.equal(await page.locator(".chosen strong").textContent(), odd[1]);
  assert.deepEqual(page.faults, []);
});

test("each case of a file has a search of its own", async () => {
  const page = await open(["quorum examples/crisis.in"]);
  await page.locator(".live").nth(2).waitFor();
  await page.getByRole("searchbox").nth(2).fill("14");
  assert.deepEqual(await page.locator(".status").allTextContents(), ["4 rows.", "4 rows.", "1 of 15 rows, matching “14”."]);
});
