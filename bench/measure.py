"""Timing of whole processes, and the folder in which generated inputs are kept."""

import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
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

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s | {self.mebibytes:.0f} MiB"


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
        table.append([run(command) for command in commands])
    return [list(runs) for runs in zip(*table, strict=True)]


def typical(runs: list[Run]) -> Run:
    """The median time and the greatest memory."""
    return Run(statistics.median(each.seconds for each in runs), max(each.mebibytes for each in runs), runs[0].output)


def alone(command: Command, rounds: int = 3) -> Run:
    return typical(in_turn(command, rounds=rounds)[0])


def compare(ours: Command, theirs: Command, rounds: int = 3) -> tuple[Run, Run, float]:
    """Both commands' figures, and the median of the paired ratios."""
    left, right = in_turn(ours, theirs, rounds=rounds)
    ratio = statistics.median(slow.seconds / fast.seconds for fast, slow in zip(left, right, strict=True))
    return typical(left), typical(right), ratio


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
