// Every figure of a report is that of the JSON or the table of the same run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { JOBS, cells, open, records, savedRows, shownRows } from "./harness.js";

const bare = (text = "") => text.replaceAll(",", "");
const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);
/** A node as another row names it, without its label or its weight there. */
const id = (text = "") => text.replace(/ \(.*\)$| with a weight.*/, "");
const isRounded = (shown, exact) => [String(exact), String(Number(exact.toPrecision(4)))].includes(String(Number(bare(shown))));

/** The titles of the report's figures for a plan, by their fields in JSON. */
const PLAN_COLUMNS = {
  gain: "adds", total: "so far", represents: "stands for", farthest: "within", cost: "cost",
  probability: "probability", pages: "brings in", source_depth: "from depth at most",
};

/** For each command: a row of the report, and the same from the rows of the table with its name. */
const TWINS = {
  prune: (row, [tip]) => [
    [row["with this plan"].startsWith("kept"), id(row.representative), row.distance, row.group ?? ""],
    [tip.kept === "true", tip.representative, tip.distance, tip.group],
  ],
  reach: (row, [page]) => [
    [row["clicks today"], row["clicks after"], row["links to it"], row["broken links"] ?? "", row.address ?? "",
      row["with this plan"].startsWith("not required"), row["mended by the link to"] ?? ""],
    [page.depth, page.depth_after, page.inlinks, page.broken, page.url,
      page.required === "false", page.planned === page.name ? "" : page.planned],
  ],
  quorum(row, places, isBlock) {
    const [{ needs, gets, fires, plans }] = places;
    const has = row["in favour"] ?? row.against ?? row["inputs failed"] ?? row["inputs held"];
    const needed = row.needs ?? row["takes to block"];
    // A block has what the vote lacks, and needs the least step more than the vote can spare.
    const step = "weight" in row ? 0.1 : 1;
    const forVote = (weight, more) => (isBlock && weight ? String(Number((row["out of"] - weight + more).toFixed(6))) : weight);
    const uses = Object.entries(row).find(([title]) => title.startsWith("in so many"))?.[1];
    return [
      [row.under.split("; ").map(id), forVote(needed, step), forVote(has, 0), /^($|not needed)/.test(row["with this plan"]), uses],
      [places.map(({ parent }) => parent), needs, gets, (fires === "true") === isBlock, plans === "0" ? "" : plans],
    ];
  },
};

for (const [name, job] of Object.entries(JOBS)) {
  test(`the figures of ${name}`, async () => {
    const page = await open(job, { others: ["json", "tsv"] });
    const plans = page.written("json").trim().split("\n").map((line) => JSON.parse(line));
    const [answer] = plans;
    const table = records(page.written("tsv").replace(/\n$/, "").split("\n").map((line) => line.split("\t")));
    const rows = await savedRows(page);
    const nameOf = (row) => Object.values(row)[0];

    // What is on the screen is what is saved.
    for (const [at, row] of (await shownRows(page)).entries()) {
      for (const [title, cell] of Object.entries(row)) assert.equal(bare(cell).replace("↗", ""), bare(rows[at][title]));
    }
    if (name === "removal") {
      const leaves = rows.filter((row) => row["with this plan"] === "stays, as a leaf");
      assert.equal(leaves.length, answer.value);
    } else {
      assert.deepEqual(rows.map(nameOf).toSorted(), [...new Set(table.map((row) => row.name))].toSorted());
      for (const row of rows) {
        const places = table.filter((place) => place.name === nameOf(row));
        assert.deepEqual(...TWINS[answer.problem](row, places, job[0].includes("--block")), nameOf(row));
      }
    }

    await page.locator(".views").first().selectOption("0");
    const planned = await savedRows(page);
    assert.deepEqual(planned.map(nameOf).toSorted(), answer.plan.toSorted());
    for (const row of planned) {
      const at = answer.plan.indexOf(nameOf(row));
      for (const [field, title] of Object.entries(PLAN_COLUMNS)) {
        if (answer[field] && name !== "given") assert.equal(Number(row[title]), answer[field][at], title);
      }
      assert.equal(row["link it from"], answer.source?.[at]);
    }

    const headline = await page.locator("h1").textContent();
    assert.ok(headline.match(/\d[\d,]*(\.\d+)?/g).some((shown) => isRounded(shown, answer.value)), headline);
    if (answer.rank) {
      const listed = (await savedRows(page, 1)).map(Object.values);
      assert.deepEqual(
        listed.map((row) => [Number(row[0]), row[1].split(", ").map(id).toSorted(), Number(row.at(-1))]),
        plans.map(({ rank, plan, value }) => [rank, plan.toSorted(), value]),
      );
    }
    if (answer.problem === "reach") {
      const bands = await cells(page, "[aria-label='Pages by depth'] tbody tr");
      const required = table.filter((row) => row.required === "true");
      for (const [band, ...sizes] of bands) {
        const isIn = (depth) => (band.includes("more") ? depth && depth >= parseInt(band) : (depth || "unreachable") === band);
        const count = (column) => String(required.filter((row) => isIn(row[column])).length);
        assert.deepEqual(sizes.map(bare), [count("depth"), count("depth_after")], band);
      }
    }
    if (name === "budget") {
      const stay = rows.filter((row) => row["with this plan"].startsWith("stays"));
      const today = rows.filter((row) => /^(new link|brought|stays)/.test(row["with this plan"]));
      const visits = (some) => sum(some.map((row) => row.visits));
      assert.equal(headline, `With 2 new links, ${stay.length} pages stay too deep, with ${answer.value} of ${visits(today)} visits on the pages that are too deep today.`);
      assert.equal(visits(stay), answer.value);
    }
    if (name === "groups") {
      for (const [group, tips, kept] of await cells(page, "[aria-label^='By region'] tbody tr")) {
        const members = table.filter((tip) => tip.group === group);
        assert.deepEqual([tips, kept].map(Number), [members.length, members.filter((tip) => tip.kept === "true").length]);
      }
    }
    assert.deepEqual(page.faults, []);
  });
}

test("each range of the trade-off has the curve's value from end to end", async () => {
  for (const [job, whole] of [
    [JOBS.staff, "quorum examples/staff.csv"],
    [JOBS.removal, JOBS.removal[0]],
    [JOBS.length, JOBS.length[0]],
    [JOBS.typical, JOBS.typical[0].replace("5", "20")],
    [JOBS.site, JOBS.site[0].replace("2", "4")],
    [JOBS.budget, JOBS.budget[0].replace("--links 2", "--links 10")],
  ]) {
    const ranges = await cells(await open(job), "[aria-label^='Where the answer changes'] tbody tr");
    const page = await open([`${whole} --curve`], { others: ["csv"] });
    const points = page.written("csv").trim().split("\n").slice(1).map((line) => line.split(","));
    assert.deepEqual((await savedRows(page)).map(Object.values), points);
    const [ownRange] = ranges.find(([, , change]) => change === "this plan");
    const [, own] = points.find(([at]) => at === ownRange.match(/\d+/)[0]);
    assert.ok(ranges.length > 2);
    for (const [range, shown, change] of ranges) {
      const [first, last = first] = range.match(/\d+/g).map(Number);
      const within = points.filter(([at]) => first <= at && at <= last);
      assert.equal(within.length, last - first + 1);
      assert.ok(within.every(([, value]) => isRounded(shown, Number(value))), `${job[0]}: ${range}`);
      const step = Math.abs(within[0][1] - own);
      assert.ok(change === "this plan" || isRounded(change.slice(1), step), `${job[0]}: ${change}`);
    }
  }
});
