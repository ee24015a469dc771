"""Timing of whole processes, and the folder in which generated inputs are kept."""

import importlib.util
import json
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TextIO

ROOT = Path(__file__).resolve().parent.parent
ROOTWARD = os.environ.get("ROOTWARD") or ROOT / "target/release/rootward"
CACHE = Path(tempfile.gettempdir()) / "rootward-bench"
WARM_UPS = 3
# A run of more seconds than this is not worth warming up again.
LONG = 5
Command = Sequence[str | Path]
RIVALS: Command = [sys.executable, ROOT / "bench/rivals.py"]


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: bytes

    def estimate(self) -> tuple[float, float]:
        """The value and the bound of a run of rootward that wrote JSON."""
        answer = json.loads(self.output)
        return answer["value"], answer["bound"]


@dataclass
class Search:
    """What a solver has come to."""

    name: str
    value: float
    bound: float
    seconds: float

    def is_proved(self) -> bool:
        return self.value == self.bound

    def __str__(self) -> str:
        return seconds(self.seconds) + ("" if self.is_proved() else f": {gap(self.value, self.bound)}")


def seconds(time: float) -> str:
    return f"{float(f'{time:.2g}'):g} s"


def times(ratio: float) -> str:
    text = f"{float(f'{ratio:.2g}'):,g}"
    return f"**{text}**" if ratio < 1 else text


def gap(value: float, bound: float) -> str:
    if value == float("inf"):
        return "no plan"
    return f"{value:,.12g}" if value == bound else f"{value:,.12g} ({bound:,.12g})"


def run(command: Command) -> Run:
    """One run, which must succeed. The peak memory cannot read lower than this script's own."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def in_turn(*commands: Command, rounds: int = 3) -> list[list[Run]]:
    """The runs of each command, taken in turn: so many rounds, and up to 21 while under four seconds."""
    # Memory that a virtual machine has not used lately comes slowly, and stays warm only for a while.
    for command in commands:
        for _ in range(WARM_UPS):
            if run(command).seconds > LONG:
                break
    table: list[list[Run]] = []
    deadline = time.monotonic() + 4
    while len(table) < rounds or (len(table) < 21 and time.monotonic() < deadline):
        # A command gains or loses by what ran before it, so the order is random.
        runs = {at: run(commands[at]) for at in random.sample(range(len(commands)), len(commands))}
        table.append([runs[at] for at in range(len(commands))])
    return [list(runs) for runs in zip(*table, strict=True)]


def typical(runs: list[Run]) -> Run:
    """The median time and the greatest memory."""
    return Run(statistics.median(each.seconds for each in runs), max(each.mebibytes for each in runs), runs[0].output)


def alone(command: Command, rounds: int = 3) -> Run:
    return typical(in_turn(command, rounds=rounds)[0])


def race(job: str, ours: Command, peer: str, theirs: Command, rounds: int = 3) -> tuple[Run, Run]:
    """Prints a row with the median of the paired ratios. A peer in `rivals.py` gives its own seconds."""
    left, right = in_turn(ours, theirs, rounds=rounds)
    if list(theirs[: len(RIVALS)]) == RIVALS:
        right = [replace(each, seconds=float(each.output)) for each in right]
    ratio = statistics.median(slow.seconds / fast.seconds for fast, slow in zip(left, right, strict=True))
    both = typical(left), typical(right)
    row(job, seconds(both[0].seconds), peer, seconds(both[1].seconds), times(ratio))
    return both


def race_to_proof(job: str, command: Command, rivals: dict[str, Command]) -> None:
    """Prints a row beside the rival that is first to prove its value, or else comes nearest."""
    timed = alone([*command, "--format", "json"], rounds=1)
    ours = Search("rootward", *timed.estimate(), timed.seconds)
    searches = [Search(name, *map(float, run(rival).output.split())) for name, rival in rivals.items()]
    if not searches:
        return
    # HiGHS works in floating point.
    if any(each.value < ours.bound * (1 - 1e-7) or ours.value < each.bound * (1 - 1e-7) for each in searches):
        raise SystemExit(f"{job}: the answers differ")
    best = min(searches, key=lambda each: (each.value - each.bound, each.seconds))
    ratio = times(best.seconds / ours.seconds)
    verdicts = {(True, True): ratio, (True, False): f"over {ratio}", (False, True): f"under {ratio}"}
    row(job, ours, best.name, best, verdicts.get((ours.is_proved(), best.is_proved()), "neither ends"))


def solo(job: str, command: Command, rounds: int = 3) -> None:
    """Prints a row for a job that has no peer."""
    timed = alone([*command, "--format", "json"], rounds=rounds)
    value, bound = timed.estimate()
    share = abs(value - bound) / max(value, bound, 1e-300)
    proof = "yes" if value == bound else f"no: {share:.0%} from the bound"
    row(job, seconds(timed.seconds), f"{timed.mebibytes:,.0f} MiB", proof)


def installed(*packages: str) -> list[str]:
    return [package for package in packages if importlib.util.find_spec(package)]


def cached(name: str, write: Callable[[TextIO], object]) -> Path:
    """A generated input. Another process writes it, so that this one stays small."""
    path, part = CACHE / name, CACHE / "part"

    def work() -> None:
        with part.open("w", encoding="utf-8") as out:
            write(out)
        part.rename(path)

    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        writer = multiprocessing.get_context("fork").Process(target=work)
        writer.start()
        writer.join()
    return path


def heading(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}", flush=True)


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def plain(job: str, command: Command) -> None:
    """Prints a row for a job that needs no search."""
    timed = alone(command)
    row(job, seconds(timed.seconds), f"{timed.mebibytes:,.0f} MiB", "yes")
