"""Builds rootward, measures it, and prints the tables of docs/performance.md.

usage: python3 bench/run.py [GROUP...]      (default: all)
groups with a peer: judge tables links folder iqtree parnas votes lists covers
groups without: growth study crowds sites reports python

A peer or a package that is not installed is skipped: polars, hyperlink, iqtree2, parnas, highspy, ortools, python-sat,
scram, playwright, rootward, pandas and numpy. ROOTWARD names a binary to measure in place of a build. VOTES names a
folder of tables for the group votes, and FAULT_TREES one of Open-PSA models for lists, in place of generated ones.
"""

import os
import subprocess
import sys

import inputs
from measure import RIVALS, ROOT, ROOTWARD, Command, heading, installed, plain, race, row, run, seconds
from prune import iqtree, parnas, study
from quorum import crowds, lists, votes
from reach import covers, folder, links, sites
from reports import reports

BASELINE_JOBS = {"quorum": "crisis", "prune": "leaves", "reach": "links"}
WORKLOADS = {
    "100 random trees of 10^5": "quorum random 100000 60 100",
    "a random tree of 10^6": "prune random 1000000 500000",
    "a random tree of 10^7": "prune random 10000000 5000000",
    "a deep tree of 10^7": "prune deep 10000000 5000000",
    "a random map of 5·10^5": "reach map 500000 3",
    "a random map of 10^7": "reach map 10000000 3",
    "one ring of 10^7": "reach ring 10000000 1000",
}


def judge() -> None:
    def contest(name: str, arguments: str) -> None:
        problem, path = arguments.split()[0], inputs.judge(arguments)
        baseline: Command = [inputs.baseline("tuned"), BASELINE_JOBS[problem], path]
        ours, theirs = race(f"`{problem}`, contest: {name}", [ROOTWARD, problem, path], "tuned C++", baseline)
        if ours.output != theirs.output:
            raise SystemExit(f"{name}: the answers differ")

    for name, arguments in WORKLOADS.items():
        contest(name, arguments)
    os.environ["ROOTWARD_SIMD"] = "off"
    contest("10^6, without SIMD", WORKLOADS["a random tree of 10^6"])
    del os.environ["ROOTWARD_SIMD"]


def tables() -> None:
    for power in (6, 7) if installed("polars") else ():
        path = inputs.shuffled_table(10**power)
        race(f"`quorum`, a table of 10^{power} rows", [ROOTWARD, "quorum", path], "polars", [*RIVALS, "table", path])


def growth() -> None:
    for arguments in ["quorum random 100000000 60", "prune random 100000000 5000000", "reach map 100000000 3"]:
        problem = arguments.split()[0]
        plain(f"`{problem}`, contest: 10^8 random nodes", [ROOTWARD, problem, inputs.judge(arguments)])


def python() -> None:
    if not installed("rootward"):
        return
    table = inputs.shuffled_table(10**6)
    jobs: dict[str, Command] = {"`quorum`, a file of 10^6 rows": ["file", table]}
    for package in installed("pandas", "polars"):
        jobs[f"`quorum`, the same in {package}"] = ["frame", table, package]
    if installed("numpy"):
        jobs["`prune`, 10^7 parents in NumPy"] = ["array", inputs.judge(WORKLOADS["a random tree of 10^7"])]
    jobs["`import rootward`"] = ["import"]
    jobs["stopping at Ctrl-C"] = ["interrupt", inputs.random_site(20000, 3)]
    for name, job in jobs.items():
        row(f"Python: {name}", seconds(float(run([sys.executable, ROOT / "bench/package.py", *job]).output)), "", "")


PEER_GROUPS = (judge, tables, links, folder, iqtree, parnas, votes, lists, covers)
TABLES = {
    ("job", "time", "fastest peer", "time", "times faster"): PEER_GROUPS,
    ("job", "time", "memory", "proved"): (growth, study, crowds, sites, reports, python),
}

if __name__ == "__main__":
    names = {group.__name__ for groups in TABLES.values() for group in groups}
    wanted = set(sys.argv[1:]) or names
    if not wanted <= names:
        raise SystemExit(__doc__)
    if "ROOTWARD" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    for titles, groups in TABLES.items():
        if chosen := [group for group in groups if group.__name__ in wanted]:
            heading(*titles)
            for group in chosen:
                group()
