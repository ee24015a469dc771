"""The groups that measure the searches of quorum."""

import gzip
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import ballots
from measure import CACHE, RIVALS, ROOTWARD, Command, alone, installed, race_to_proof, row, seconds, solo, times
from rivals import SOLVERS, TIME_LIMIT


def structures() -> list[tuple[str, Path]]:
    if folder := os.environ.get("VOTES"):
        return [(path.stem, path) for path in sorted(Path(folder).glob("*.csv"))]
    return [
        ("200 people, each on two of 8 committees", ballots.committees(200, 8)),
        ("200 people on 40 committees, priced", ballots.committees(200, 40, priced=True)),
        ("10,000 people on 8 committees, priced", ballots.committees(10_000, 8, priced=True)),
        ("10,000 people on 40 committees", ballots.committees(10_000, 40)),
        ("10,000 in weighted teams, a tenth in two", ballots.matrix(10_000)),
        ("10,000 holders by heads and by value, priced", ballots.double_majority(10_000)),
        ("200 holders in three classes of shares", ballots.share_classes(200, 3)),
        ("1,000 holders, a price and a fee", ballots.cap_table(1000)),
        ("24 quorums that overlap", ballots.slices(24)),
        ("fault tree of 300 gates", ballots.fault_tree(300, 1)),
        ("fault tree of 1,500 gates", ballots.fault_tree(1500, 1)),
    ]


def votes() -> None:
    for name, path in structures():
        packages = installed("highspy", "ortools", *(["pysat"] if name.startswith("fault") else []))
        rivals: dict[str, Command] = {SOLVERS[package]: [*RIVALS, "vote", package, path] for package in packages}
        race_to_proof(f"`quorum`, {name}", [ROOTWARD, "quorum", path, "--shared"], rivals)


def crowds() -> None:
    for name, path in [
        ("100 of them in two teams", ballots.staff_with_shared(10**6, 100)),
        ("each on two of 8 committees, priced", ballots.committees(10**6, 8, priced=True)),
        ("on 10^5 committees, priced", ballots.committees(10**6, 10**5, priced=True)),
    ]:
        solo(f"`quorum`, 10^6 people, {name}", [ROOTWARD, "quorum", path, "--shared"], rounds=1)
    for name, path in [
        ("a priced fault tree of 300 gates", ballots.fault_tree(300, 1)),
        ("2,000 holders with a price and a fee", ballots.cap_table(2000)),
    ]:
        ours = alone([ROOTWARD, "quorum", path, "--shared", "--plans", "1000", "--format", "json"], rounds=1)
        proof = "yes" if json.loads(ours.output.splitlines()[0])["complete"] else "no: not complete"
        row(f"`quorum --plans 1000`, {name}", seconds(ours.seconds), f"{ours.mebibytes:.0f} MiB", proof)


def models() -> list[Path]:
    if not (folder := os.environ.get("FAULT_TREES")):
        return [ballots.open_psa(ballots.fault_tree(gates, 1)) for gates in (30, 100, 300)]
    CACHE.mkdir(exist_ok=True)
    for packed in Path(folder).glob("*.xml.gz"):
        (CACHE / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    return sorted(path if path.suffix == ".xml" else CACHE / path.stem for path in Path(folder).glob("*.xml*"))


def scram(model: Path, order: int) -> tuple[int | None, float]:
    """How many cut sets SCRAM finds up to this order, and the seconds of the fastest of its three methods."""
    report = CACHE / "scram.xml"
    best = TIME_LIMIT
    count = None
    for method in ["--bdd", "--zbdd", "--mocus"]:
        command: Command = ["scram", method, "--limit-order", str(order), "-o", report, model]
        start = time.perf_counter()
        try:
            subprocess.run(command, capture_output=True, timeout=best, check=True)
        except subprocess.SubprocessError:
            continue
        best = time.perf_counter() - start
        with report.open(encoding="utf-8") as text:
            count = next(int(found[1]) for line in text if (found := re.search(r'<sum-of.* products="(\d+)"', line)))
    return count, best


def lists() -> None:
    """All cut sets up to the order of the 1,000th."""
    for model in models() if shutil.which("scram") else []:
        quorum: Command = [ROOTWARD, "quorum", model, "--format", "json"]
        first = subprocess.run([*quorum, "--plans", "1000"], capture_output=True, check=False)
        if first.returncode:
            continue
        order = json.loads(first.stdout.splitlines()[-1])["value"]
        ours = alone([*quorum, "--up-to", str(order)], rounds=1)
        count, theirs = scram(model, order)
        sets = ours.output.count(b"\n")
        is_complete = json.loads(ours.output.split(b"\n", 1)[0])["complete"]
        if is_complete and count not in (None, sets):
            raise SystemExit(f"{model}: the counts differ")
        job = f"`quorum --up-to {order}`, {sets:,} cut sets of {model.stem}"
        cells = [seconds(ours.seconds) + ("" if is_complete else ": not complete"), "SCRAM"]
        cells.append(seconds(theirs) + ("" if count else ": not complete"))
        row(job, *cells, ("" if count else "over ") + times(theirs / ours.seconds) if is_complete else "")
