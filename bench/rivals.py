"""What rootward is measured against in Python.

usage: rivals.py table FILE                      load a table into a dict of children
       rivals.py highs FILE CLICKS SECONDS [N]   the plain set cover of an edge list, whose home is `home`;
                                                 or the pages that N links leave too deep
       rivals.py vote FILE rc2|highs|cpsat       the cheapest plan for a table of shared nodes: its cost, the bound,
                                                 and the seconds of the search alone
"""

import csv
import importlib
import itertools
import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

VOTE_SECONDS = 10.0
# A cost, a bound, and the seconds that they took.
Outcome = tuple[float, float, float]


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


@dataclass
class Vote:
    """By node: its children with their weights, the weight that it needs, and its cost. The root is first."""

    teams: dict[str, list[tuple[str, int]]]
    needs: dict[str, int]
    costs: dict[str, float]


def load_vote(path: str) -> Vote:
    vote = Vote({}, {}, {})
    thresholds = {}
    with open(path, newline="", encoding="utf-8") as table:
        for row in csv.DictReader(table):
            vote.costs[row["id"]] = float(row.get("cost") or 0)
            thresholds[row["id"]] = row.get("threshold", "")
            if row["parent"]:
                vote.teams.setdefault(row["parent"], []).append((row["id"], int(row.get("weight", 1))))
    for node, team in vote.teams.items():
        total = sum(weight for _, weight in team)
        named = {"": total // 2 + 1, "any": 1, "all": total}
        vote.needs[node] = named.get(thresholds[node]) or int(thresholds[node])
    return vote


def vote_with_rc2(vote: Vote) -> Outcome:
    """For whole costs and no weights."""
    formula = importlib.import_module("pysat.formula").WCNF()
    numbers = {node: number for number, node in enumerate(vote.costs, 1)}
    formula.append([1])
    for node, team in vote.teams.items():
        for some in itertools.combinations(team, max(len(team) - vote.needs[node] + 1, 0)):
            formula.append([-numbers[node], *(numbers[child] for child, _ in some)])
    for node, cost in vote.costs.items():
        if cost:
            formula.append([-numbers[node]], weight=int(cost))
    solver = importlib.import_module("pysat.examples.rc2").RC2Stratified(formula, exhaust=True, minz=True)
    seconds = timed(solver.compute)
    return solver.cost, solver.cost, seconds


def vote_with_highs(vote: Vote) -> Outcome:
    model = importlib.import_module("highspy").Highs()
    for option, value in [("output_flag", False), ("time_limit", VOTE_SECONDS), ("mip_rel_gap", 0.0)]:
        model.setOptionValue(option, value)
    won = {node: model.addBinary(obj=cost) for node, cost in vote.costs.items()}
    model.addConstr(next(iter(won.values())) >= 1)
    for node, team in vote.teams.items():
        model.addConstr(model.qsum(weight * won[child] for child, weight in team) >= vote.needs[node] * won[node])
    seconds = timed(model.run)
    return model.getInfo().objective_function_value, model.getInfo().mip_dual_bound, seconds


def vote_with_cpsat(vote: Vote) -> Outcome:
    """Costs are in cents, since it takes whole numbers."""
    cp_model = importlib.import_module("ortools.sat.python.cp_model")
    model = cp_model.CpModel()
    won = {node: model.new_bool_var(node) for node in vote.costs}
    model.add(next(iter(won.values())) == 1)
    for node, team in vote.teams.items():
        model.add(sum(weight * won[child] for child, weight in team) >= vote.needs[node] * won[node])
    model.minimize(sum(round(100 * cost) * won[node] for node, cost in vote.costs.items()))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = VOTE_SECONDS
    # Its portfolio of searches needs eight workers, however many cores there are.
    solver.parameters.num_workers = 8
    seconds = timed(lambda: solver.solve(model))
    has_plan = bool(solver.response_proto.solution)
    return solver.objective_value / 100 if has_plan else math.inf, solver.best_objective_bound / 100, seconds


def timed(solve: Callable[[], object]) -> float:
    start = time.perf_counter()
    solve()
    return time.perf_counter() - start


if __name__ == "__main__":
    if sys.argv[1] == "table":
        load_table(sys.argv[2])
    elif sys.argv[1] == "vote":
        solvers = {"rc2": vote_with_rc2, "highs": vote_with_highs, "cpsat": vote_with_cpsat}
        print("{:.13g} {:.13g} {}".format(*solvers[sys.argv[3]](load_vote(sys.argv[2]))))
    else:
        solve_with_highs(sys.argv[2], int(sys.argv[3]), float(sys.argv[4]), int(sys.argv[5]) if sys.argv[5:] else None)
