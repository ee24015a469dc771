"""What rootward is measured against in Python.

usage: rivals.py table FILE                      load a table into a dict of children
       rivals.py highs FILE CLICKS SECONDS [N]   the plain set cover of an edge list, whose home is `home`;
                                                 or the pages that N links leave too deep
"""

import csv
import importlib
import math
import sys
from collections import defaultdict


def load_table(path: str) -> None:
    children: defaultdict[str, list[str]] = defaultdict(list)
    with open(path, newline="", encoding="utf-8") as table:
        for node, parent in csv.reader(table):
            children[parent].append(node)
    print(len(children))


def within(links: dict[str, set[str]], start: str, steps: int) -> set[str]:
    seen, newest = {start}, {start}
    for _ in range(steps):
        newest = {target for page in newest for target in links[page]} - seen
        seen |= newest
    return seen


def solve_with_highs(path: str, clicks: int, seconds: float, budget: int | None) -> None:
    """Prints the best value and the bound."""
    highspy = importlib.import_module("highspy")
    with open(path, encoding="utf-8") as table:
        edges = [line.split() for line in table][1:]
    pages = {page: number for number, page in enumerate(sorted({page for edge in edges for page in edge}))}
    outgoing: dict[str, set[str]] = {page: set() for page in pages}
    incoming: dict[str, set[str]] = {page: set() for page in pages}
    for source, target in edges:
        outgoing[source].add(target)
        incoming[target].add(source)
    model = highspy.Highs()
    model.setOptionValue("output_flag", False)
    model.setOptionValue("time_limit", seconds)
    model.addBinaries(len(pages), obj=int(budget is None))
    if budget is not None:
        model.addRow(0, budget, len(pages), list(range(len(pages))), [1.0] * len(pages))
    for page in sorted(pages.keys() - within(outgoing, "home", clicks)):
        servers = sorted(pages[server] for server in within(incoming, page, clicks - 1))
        if budget is not None:
            servers.append(model.addVariable(0, 1, obj=1).index)
        model.addRow(1, highspy.kHighsInf, len(servers), servers, [1.0] * len(servers))
    model.run()
    print(round(model.getInfo().objective_function_value), math.ceil(model.getInfo().mip_dual_bound - 1e-6))


if __name__ == "__main__":
    if sys.argv[1] == "table":
        load_table(sys.argv[2])
    else:
        solve_with_highs(sys.argv[2], int(sys.argv[3]), float(sys.argv[4]), int(sys.argv[5]) if sys.argv[5:] else None)
