"""Builds rootward, measures it, and prints the tables of docs/performance.md.

usage: python3 bench/run.py [GROUP...]
groups: judge scale tables votes crowds lists trees represent study parnas sites budgets folder notes pictures python
(default: all)

A rival or a package that is not installed is skipped: iqtree2, parnas, scram, highspy, ortools, python-sat, rootward,
pandas, polars and numpy. ROOTWARD names a binary to measure in place of a build, and STUDY_TREE a tree in Newick for
the group study. VOTES names a folder of tables for the group votes, and FAULT_TREES one of Open-PSA models for lists,
which are then measured in place of the generated ones.
"""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import inputs
from measure import CACHE, RIVALS, ROOT, ROOTWARD, Command, alone, compare, heading, row, run
from quorum import crowds, lists, votes

BASELINE_JOBS = {"quorum": "crisis", "prune": "leaves", "reach": "links"}
WORKLOADS = {
    "quorum, 100 random trees of 10^5": "quorum random 100000 60 100",
    "quorum, 100 deep trees of 10^5": "quorum deep 100000 60 100",
    "prune, random, 10^6": "prune random 1000000 500000",
    "prune, random, 10^7": "prune random 10000000 5000000",
    "prune, deep, 10^7": "prune deep 10000000 5000000",
    "reach, random map, 5·10^5": "reach map 500000 3",
    "reach, random map, 10^7": "reach map 10000000 3",
    "reach, one ring, 10^7": "reach ring 10000000 1000",
    "reach, many rings, 10^7": "reach rings 10000000 3",
}


def judge() -> None:
    heading("workload", "time", "memory", "times faster", "portable: time", "times faster", "from a pipe")
    for name, arguments in WORKLOADS.items():
        problem, path = arguments.split()[0], inputs.judge(arguments)
        baseline: Command = [inputs.baseline("tuned"), BASELINE_JOBS[problem], path]
        ours, theirs, ratio = compare([ROOTWARD, problem, path], baseline)
        os.environ["ROOTWARD_SIMD"] = "off"
        portable, _, portable_ratio = compare([ROOTWARD, problem, path], baseline)
        del os.environ["ROOTWARD_SIMD"]
        piped = alone(["sh", "-c", 'cat "$2" | "$0" "$1"', ROOTWARD, problem, path])
        if not ours.output == theirs.output == portable.output == piped.output:
            raise SystemExit(f"{name}: the answers differ")
        row(name, ours, f"{ratio:.1f}", f"{portable.seconds:.3g} s", f"{portable_ratio:.1f}", f"{piped.seconds:.3g} s")


def scale() -> None:
    heading("workload", "10^7: time", "memory", "10^8: time", "memory")
    for shape in ["quorum random {} 60", "prune random {} 5000000", "prune deep {} 5000000", "reach map {} 3"]:
        problem, name = shape.split()[:2]
        runs = [alone([ROOTWARD, problem, inputs.judge(shape.format(size))]) for size in (10**7, 10**8)]
        row(f"{problem}, {name}", *runs)


def tables() -> None:
    heading("rows", "time", "memory", "Python: time", "memory", "times faster")
    for power in (6, 7):
        path = inputs.shuffled_table(10**power)
        ours, theirs, ratio = compare([ROOTWARD, "quorum", path], [*RIVALS, "table", path])
        row(f"10^{power}", ours, theirs, f"{ratio:.1f}")


def trees() -> None:
    heading("tree", "time", "memory", "IQ-TREE: time", "memory", "times faster")
    prune: Command = [ROOTWARD, "prune", "--tips", "100000", "-o", CACHE / "kept.nwk"]
    path = inputs.binary_tree(10**6)
    if shutil.which("iqtree2"):
        iqtree: Command = ["iqtree2", "-k", "100000", "-te", path, "--prefix", CACHE / "iqtree", "-redo", "-quiet"]
        ours, theirs, ratio = compare([*prune, path], iqtree, rounds=5)
        row("random, 10^6 tips", ours, theirs, f"{ratio:.0f}")
    else:
        row("random, 10^6 tips", alone([*prune, path]), "", "", "")
    row("ladder, 10^6 tips", alone([*prune, inputs.binary_tree(10**6, ladder=True)]), "", "", "")
    row("random, 10^7 tips", alone([*prune, inputs.binary_tree(10**7)]), "", "", "")


def represent() -> None:
    heading("tips", "goal", "value (bound)", "time", "memory")
    groups = f"--metadata {inputs.tip_groups(10**5, 100)} --group-by group "
    for tips, goal in [
        (10**6, "--tips 1000"),
        (10**6, "--radius 10"),
        (10**6, "--tips 1000 --objective farthest"),
        (10**4, "--tips 100 --objective typical"),
        (10**5, "--tips 100 --objective typical"),
        (10**5, "--tips 2000 --objective typical"),
        (10**6, "--tips 100 --objective typical"),
        (10**5, groups + "--group-max 20"),
        (10**5, groups + "--tips 2000 --group-min 10 --group-max 40"),
    ]:
        path = inputs.binary_tree(tips)
        ours = alone([ROOTWARD, "prune", path, *goal.split(), "--format", "json"], rounds=1)
        result = "{value:.7g} ({bound:.7g})".format(**json.loads(ours.output))
        row(f"{tips:,}", f"`{goal.removeprefix(groups)}`", result, ours)


def study() -> None:
    tree = Path(os.environ.get("STUDY_TREE") or inputs.binary_tree(13_030))
    tips = run([ROOTWARD, "prune", tree, "--tips", "1000000", "--format", "list"]).output.decode().splitlines()
    metadata = inputs.samples(tree.stem, sorted(tips, key=lambda tip: (len(tip), tip)))
    # At this radius 100 tips cover much of the tree, and not all.
    farthest = run([ROOTWARD, "prune", tree, "--tips", "100", "--objective", "farthest", "--format", "answer"])
    radius = f"--radius {float(farthest.output) / 2:.2g}"
    heading(f"goal on {len(tips):,} tips", "value (bound)", "time")
    for goal in [
        "--tips 100 --candidates where:complete=true",
        "--tips 100 --group-by year --balance --prefer complete",
        "--tips 100 --objective typical --weight-column cases",
        "--tips 100 --objective typical --group-by year --balance",
        "--tips 100 --objective typical --group-by year --group-min 1",
        "--tips 100 --objective farthest --group-by year --group-min 1",
        f"{radius} --group-by year --group-min 1",
        f"{radius} --tips 100 --weight-column cases",
        f"{radius} --tips 100 --group-by year --group-min 1",
        f"{radius} --retain 95% --weight-column cases",
        f"{radius} --retain 95% --group-by year --group-min 1",
    ]:
        ours = alone([ROOTWARD, "prune", tree, "--metadata", metadata, *goal.split(), "--format", "json"])
        row(f"`{goal}`", "{value:.7g} ({bound:.7g})".format(**json.loads(ours.output)), f"{ours.seconds:.2g} s")

    heading("20,000 of 10^6 tips", "time", "memory", "times the first")
    prune: Command = [ROOTWARD, "prune", inputs.binary_tree(10**6), "--tips", "20000", "--format", "list"]
    near: Command = ["--near", f"@{inputs.focal_tips(10**6, 1000)}", "--neighbours", "10"]
    plain, focused, ratio = compare(prune, [*prune, *near])
    row("the plain run", plain, "")
    row("with 1,000 focal tips and 10 neighbours each", focused, f"{ratio:.1f}")


def parnas() -> None:
    if not shutil.which("parnas"):
        return
    tree = inputs.binary_tree(2000)
    tips = [f"t{number + 1}" for number in range(2000)]
    metadata = inputs.samples("2000", tips)
    rows = [line.split("\t") for line in metadata.read_text(encoding="utf-8").splitlines()[1:]]
    weights = CACHE / "weights.csv"
    weights.write_text("taxon,weight\n" + "".join(f"{cells[0]},{cells[2]}\n" for cells in rows), encoding="utf-8")
    kept = CACHE / "parnas.nwk"
    heading("goal on 2,000 tips", "value", "time", "PARNAS: value", "time", "times faster")
    for name, goal, theirs in [
        ("100 typical tips", "--tips 100 --objective typical", "-n 100"),
        (
            "the same with weights",
            f"--tips 100 --objective typical --metadata {metadata} --weight-column cases",
            f"-n 100 --weights {weights}",
        ),
        ("the most within a radius, with 20 tips", "--radius 5 --tips 20", "-n 20 --radius 5 --binary"),
        ("the fewest for a radius", "--radius 5", "--cover --radius 5"),
    ]:
        prune: Command = [ROOTWARD, "prune", tree, *goal.split(), "--format", "answer"]
        ours, rival, ratio = compare(prune, ["parnas", "-t", tree, *theirs.split(), "--subtree", kept], rounds=1)
        run([ROOTWARD, "prune", kept, "--tips", "2000", "-o", CACHE / "parnas.list"])
        values = [float(each.output) for each in (ours, run([*prune, "--check", CACHE / "parnas.list"]))]
        times = [f"{each.seconds:.2g} s" for each in (ours, rival)]
        row(name, f"{values[0]:.7g}", times[0], f"{values[1]:.7g}", times[1], f"{ratio:,.0f}")


def sites() -> None:
    heading("site", "clicks", "links (bound)", "time", "memory", "HiGHS, at most 60 s: links (bound)", "time")
    for name, path, clicks in [
        ("grid of 10 by 10", inputs.grid(10), "2"),
        ("grid of 12 by 12", inputs.grid(12), "2"),
        ("road map of 300 towns", inputs.road_map(300), "2"),
        ("400 pages, 3 random links each", inputs.random_site(400, 3), "2"),
        ("5,000 pages, 2 random links each", inputs.random_site(5000, 2), "3"),
        ("10^6 pages, 10 random links each", inputs.random_site(10**6, 10), "3"),
    ]:
        ours = run([ROOTWARD, "reach", path, "--home", "home", "--clicks", clicks, "--format", "json"])
        rival = ["", ""]
        if importlib.util.find_spec("highspy") and path.stat().st_size < 10**6:
            theirs = run([*RIVALS, "highs", path, clicks, "60"])
            rival = ["{} ({})".format(*theirs.output.decode().split()), f"{theirs.seconds:.3g} s"]
        row(name, clicks, "{value} ({bound})".format(**json.loads(ours.output)), ours, *rival)


def budgets() -> None:
    heading("site", "links", "pages left (bound)", "time", "HiGHS, at most 60 s: pages left (bound)", "time")
    for pages, links in [(2000, "20"), (2000, "200"), (20000, "100")]:
        path = inputs.sectioned_site(pages)
        goal = ["--home", "home", "--clicks", "2", "--links", links]
        ours = alone([ROOTWARD, "reach", path, *goal, "--format", "json"], rounds=1)
        rival = ["", ""]
        if importlib.util.find_spec("highspy"):
            theirs = run([*RIVALS, "highs", path, "2", "60", links])
            rival = ["{} ({})".format(*theirs.output.decode().split()), f"{theirs.seconds:.3g} s"]
        result = "{value} ({bound})".format(**json.loads(ours.output))
        row(f"{pages:,} pages in sections", links, result, f"{ours.seconds:.3g} s", *rival)

    heading("10^6 pages, 10 random links each, no search", "time", "times the first")
    reach: Command = [ROOTWARD, "reach", inputs.random_site(10**6, 10), "--home", "home", "--time-limit", "0"]
    outputs: Command = ["-o", CACHE / "a.tsv", "-o", CACHE / "a.csv"]
    plain, advised, ratio = compare([*reach, "--format", "answer"], [*reach, *outputs])
    row("the value alone", f"{plain.seconds:.3g} s", "")
    row("with sources and the table", f"{advised.seconds:.3g} s", f"{ratio:.2f}")


def folder() -> None:
    docs = Path(run(["rustc", "--print", "sysroot"]).output.decode().strip()) / "share/doc/rust/html"
    if docs.is_dir():
        heading("clicks in the toolchain's docs", "links (bound)", "time", "memory")
        for clicks in "234":
            ours = alone([ROOTWARD, "reach", docs, "--clicks", clicks, "--format", "json"])
            row(clicks, "{value} ({bound})".format(**json.loads(ours.output)), ours)


def notes() -> None:
    heading("site", "Markdown: time", "memory", "HTML: time", "memory", "times faster")
    for name, size in {"50,000 notes of 2 kB": (50_000, 30), "5,000 notes of 20 kB": (5_000, 380)}.items():
        markdown, html = ([ROOTWARD, "reach", inputs.notes(*size, kind), "--clicks=8"] for kind in ("md", "html"))
        ours, theirs, ratio = compare(markdown, html, rounds=15)
        assert ours.output.splitlines()[0] == theirs.output.splitlines()[0]
        row(name, ours, theirs, f"{ratio:.2f}")


def pictures() -> None:
    heading("input of 10^6", "SVG", "report", "size of the report")
    jobs: dict[str, Command] = {
        "quorum, table": ["quorum", inputs.shuffled_table(10**6)],
        "prune, Newick": ["prune", inputs.binary_tree(10**6), "--tips", "100000"],
        "reach, random map": ["reach", inputs.judge("reach map 1000000 3")],
    }
    for name, job in jobs.items():
        times = [f"{alone([ROOTWARD, *job, '-o', CACHE / file]).seconds:.2f} s" for file in ("a.svg", "a.html")]
        row(name, *times, f"{(CACHE / 'a.html').stat().st_size / 1e6:.2f} MB")


def python() -> None:
    if not importlib.util.find_spec("rootward"):
        return

    def seconds(*job: str | Path) -> float:
        return float(run([sys.executable, ROOT / "bench/package.py", *job]).output)

    def beside(name: str, ours: float, theirs: float) -> None:
        row(name, f"{ours:.3g} s", f"{theirs:.3g} s", f"{ours / theirs:.2f}")

    heading("from Python", "time", "the command on the file", "ratio")
    table = inputs.shuffled_table(10**6)
    command = alone([ROOTWARD, "quorum", table, "--format", "list"]).seconds
    beside("a file of 10^6 rows", seconds("file", table), command)
    for package in filter(importlib.util.find_spec, ["pandas", "polars"]):
        beside(f"the same in {package}", seconds("frame", table, package), command)
    if importlib.util.find_spec("numpy"):
        judges = inputs.judge(WORKLOADS["prune, random, 10^7"])
        beside("10^7 parents in NumPy", seconds("array", judges), alone([ROOTWARD, "prune", judges]).seconds)
    row("`import rootward`", f"{sorted(seconds('import') for _ in range(9))[4]:.2g} s", "", "")
    row("stopping at Ctrl-C", f"{seconds('interrupt', inputs.random_site(20000, 3)):.2g} s", "", "")


GROUPS: dict[str, Callable[[], None]] = {
    group.__name__: group
    for group in (
        *(judge, scale, tables, votes, crowds, lists, trees, represent, study, parnas),
        *(sites, budgets, folder, notes, pictures, python),
    )
}

if __name__ == "__main__":
    if not GROUPS.keys() >= set(sys.argv[1:]):
        raise SystemExit(__doc__)
    if "ROOTWARD" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    for chosen in sys.argv[1:] or GROUPS:
        GROUPS[chosen]()
