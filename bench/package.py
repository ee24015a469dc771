"""Times calls of the installed Python package, and prints the median seconds of each.

usage: python3 bench/package.py file TABLE | frame TABLE pandas|polars | array JUDGES_FILE | interrupt SITE | import
"""

import importlib
import os
import signal
import statistics
import sys
import threading
import time
from collections.abc import Callable


def median_seconds(call: Callable[[], object]) -> float:
    times = []
    for _ in range(12):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    # The first calls are slowed by cold memory.
    return statistics.median(times[3:])


def seconds_to_stop(search: Callable[[], object]) -> float:
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    start = time.perf_counter()
    try:
        search()
    except KeyboardInterrupt:
        return time.perf_counter() - start - 1
    raise SystemExit("the search ended before it was stopped")


def main(job: str, path: str = "", package: str = "") -> float:
    start = time.perf_counter()
    rootward = importlib.import_module("rootward")
    if job == "import":
        return time.perf_counter() - start
    if job == "file":
        return median_seconds(lambda: rootward.quorum(path).plan)
    if job == "frame":
        frame = importlib.import_module(package).read_csv(path)
        return median_seconds(lambda: rootward.quorum(frame).plan)
    if job == "array":
        numbers = importlib.import_module("numpy").fromfile(path, dtype="int64", sep=" ")
        return median_seconds(lambda: rootward.prune(numbers[2:], remove=numbers[1]).value)
    return seconds_to_stop(rootward.Reach(path, home="home").solve)


if __name__ == "__main__":
    print(main(*sys.argv[1:]))
