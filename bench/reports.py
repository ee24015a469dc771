"""Reports: the time to write one, and in Chromium the time to open, search and pan one."""

import importlib
import shutil
import statistics
import time
from pathlib import Path

import inputs
from measure import CACHE, ROOTWARD, installed, plain, row, run, seconds

# Scrolls the picture a little in each frame, and returns the milliseconds from one frame to the next.
PAN = """async () => {
    const view = document.querySelector(".view");
    const times = [];
    for (let frame = 0; frame <= 60; frame++) {
        view.scrollTop += frame < 30 ? 9 : -9;
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, frame) => time - times[frame]);
}"""
DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def reports() -> None:
    report = CACHE / "report.html"
    plain("`quorum`, a report on 10^6 rows", [ROOTWARD, "quorum", inputs.shuffled_table(10**6), "-o", report])
    tree = inputs.binary_tree(10**6)
    plain("`prune`, a report on 10^6 tips", [ROOTWARD, "prune", tree, "--tips", "100000", "-o", report])
    chromium = shutil.which("chromium")
    if chromium and installed("playwright"):
        run([ROOTWARD, "prune", inputs.binary_tree(10**5), "--tips", "100", "--objective", "typical", "-o", report])
        visits = [visit(chromium, report) for _ in range(6)][1:]
        subject = f"a report on 10^5 tips, of {report.stat().st_size / 1e6:.1f} MB"
        for step in visits[0]:
            median = statistics.median(each[step] for each in visits)
            row(f"{subject}: {step}", seconds(median), "", "")
            subject = "the same"


def visit(chromium: str, report: Path) -> dict[str, float]:
    """The seconds that each step takes."""
    steps = {}
    with importlib.import_module("playwright.sync_api").sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1280, "height": 900})
        started = time.perf_counter()
        page.goto(report.as_uri())
        page.wait_for_selector(".labels div")
        page.evaluate(DRAWN)
        steps["opening it"] = time.perf_counter() - started
        for step, clicks in [
            ("a frame of panning, with half of the tips in view", 1),
            ("a frame of panning, with every name", 12),
        ]:
            page.get_by_label("Zoom in").click(click_count=clicks)
            steps[step] = statistics.mean(page.evaluate(PAN)) / 1000
        started = time.perf_counter()
        page.get_by_role("searchbox").fill("t1")
        page.evaluate(DRAWN)
        steps["the first search"] = time.perf_counter() - started
    return steps
