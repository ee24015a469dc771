"""The groups that measure the searches of quorum."""

import gzip
import importlib.util
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import ballots
from measure import CACHE, RIVALS, ROOTWARD, Command, alone, heading, row, run

# Each rival's name in rivals.py, and its package.
SOLVERS = {"cpsat": "ortools", "highs": "highspy", "rc2": "pysat"}
SCRAM_SECONDS = 10


def structures() -> list[tuple[str, Path]]:
    if folder := os.environ.get("VOTES"):
        return [(path.stem, path) for path in sorted(Path(folder).glob("*.csv"))]
    return [
        ("27 holders by heads and by value, costing their value", ballots.double_majority(27, "value")),
        ("100 such holders, costing 1", ballots.double_majority(100, "one")),
        ("10,000 such holders, priced", ballots.double_majority(10_000, "near")),
        ("200 people, each on two of 8 committees", ballots.committees(200, 8)),
        ("10,000 such people, priced", ballots.committees(10_000, 8, priced=True)),
        ("10,000 people on 40 committees", ballots.committees(10_000, 40)),
        ("100 people on 20 committees, priced", ballots.committees(100, 20, priced=True)),
        ("1,000 people on 200 committees, priced", ballots.committees(1000, 200, priced=True)),
        ("40 holders in two classes of shares", ballots.share_classes(40, 2)),
        ("200 holders in three classes", ballots.share_classes(200, 3)),
        ("10,000 in weighted teams, a tenth in two", ballots.matrix(10_000)),
        ("fault tree, 300 gates", ballots.fault_tree(300, 1)),
        ("fault tree, 1,500 gates", ballots.fault_tree(1500, 1)),
        ("200 holders in round lots, one odd", ballots.cap_table(200, "lots")),
        ("1,000 holders, a price and a fee", ballots.cap_table(1000, "fee")),
        ("500 holders, costs rounded", ballots.cap_table(500, "rounded")),
    ]


def result(value: object, bound: object) -> str:
    if value == "inf":
        return "no plan"
    return f"{value}" if value == bound else f"{value} ({bound})"


def votes() -> None:
    heading("structure", "cost (bound)", "time", "CP-SAT", "time", "HiGHS", "time", "RC2", "time")
    for name, path in structures():
        ours = alone([ROOTWARD, "quorum", path, "--shared", "--format", "json"], rounds=1)
        answer = json.loads(ours.output)
        cells = [result(answer["value"], answer["bound"]), f"{ours.seconds:.2g} s"]
        for solver, package in SOLVERS.items():
            if importlib.util.find_spec(package) and (solver != "rc2" or name.startswith("fault")):
                value, bound, seconds = run([*RIVALS, "vote", path, solver]).output.decode().split()
                cells += [result(value, bound), f"{float(seconds):.2g} s"]
            else:
                cells += ["", ""]
        row(name, *cells)


def crowds() -> None:
    heading("10^6 people", "time limit", "cost (bound)", "time", "memory")
    for name, path, limit in [
        ("100 of them in two teams", ballots.staff_with_shared(10**6, 100), "10"),
        ("each on two of 8 committees", ballots.committees(10**6, 8), "10"),
        ("the same, priced", ballots.committees(10**6, 8, priced=True), "10"),
        ("on 10^5 committees, priced", ballots.committees(10**6, 10**5, priced=True), "3"),
        ("by heads and by value, priced", ballots.double_majority(10**6, "near"), "3"),
    ]:
        ours = alone([ROOTWARD, "quorum", path, "--shared", "--time-limit", limit, "--format", "json"], rounds=1)
        answer = json.loads(ours.output)
        row(name, f"{limit} s", result(answer["value"], answer["bound"]), ours)


def models() -> list[Path]:
    if not (folder := os.environ.get("FAULT_TREES")):
        return [ballots.open_psa(ballots.fault_tree(gates, 1)) for gates in (30, 100, 300)]
    CACHE.mkdir(exist_ok=True)
    for packed in Path(folder).glob("*.xml.gz"):
        (CACHE / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    return sorted(path if path.suffix == ".xml" else CACHE / path.stem for path in Path(folder).glob("*.xml*"))


def scram(model: Path, order: int) -> tuple[str, str]:
    """How many cut sets SCRAM finds up to this order, and the time of the fastest of its three methods."""
    report = CACHE / "scram.xml"
    best = float(SCRAM_SECONDS)
    count = ""
    for method in ["--bdd", "--zbdd", "--mocus"] if shutil.which("scram") else []:
        command: Command = ["scram", method, "--limit-order", str(order), "-o", report, model]
        start = time.perf_counter()
        try:
            subprocess.run(command, capture_output=True, timeout=best, check=True)
        except subprocess.SubprocessError:
            continue
        best = time.perf_counter() - start
        with report.open(encoding="utf-8") as text:
            count = next(found[1] for line in text if (found := re.search(r'<sum-of.* products="(\d+)"', line)))
    return (f"{int(count):,}", f"{best:.2g} s") if count else ("", f"none in {SCRAM_SECONDS} s")


def lists() -> None:
    heading("model", "`--plans 1000`: time", "last order", "`--up-to` that: sets", "time", "SCRAM: sets", "time")
    for model in models():
        quorum: Command = [ROOTWARD, "quorum", model, "--format", "json"]
        if subprocess.run(quorum, capture_output=True, check=False).returncode:
            continue
        best = alone([*quorum, "--plans", "1000"], rounds=1)
        last = json.loads(best.output.splitlines()[-1])
        every = run([*quorum, "--up-to", str(last["value"])])
        times = [
            f"{each.seconds:.2g} s" + ("" if json.loads(each.output.split(b"\n", 1)[0])["complete"] else ", cut short")
            for each in (best, every)
        ]
        count = every.output.count(b"\n")
        row(model.stem, times[0], last["value"], f"{count:,}", times[1], *scram(model, last["value"]))

    heading("1,000 plans of", "values", "time", "complete")
    for name, path in [
        ("2,000 holders, a price and a fee", ballots.cap_table(2000, "fee")),
        ("200 people, each on two of 8 committees", ballots.committees(200, 8)),
        ("40 holders in two classes of shares", ballots.share_classes(40, 2)),
        ("a priced fault tree of 300 gates", ballots.fault_tree(300, 1)),
        ("10^6 people, 100 in two teams", ballots.staff_with_shared(10**6, 100)),
    ]:
        ours = alone([ROOTWARD, "quorum", path, "--shared", "--plans", "1000", "--format", "json"], rounds=1)
        plans = [json.loads(line) for line in ours.output.splitlines()]
        row(name, f"{plans[0]['value']} to {plans[-1]['value']}", f"{ours.seconds:.2g} s", plans[0]["complete"])
