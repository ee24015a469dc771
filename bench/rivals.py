"""What rootward is measured against in Python.

usage: rivals.py table FILE | links FILE               the seconds that polars takes to turn names into numbers
       rivals.py cover highspy|ortools FILE CLICKS [N]  the plain set cover of an edge list, whose home is `home`;
                                                       or the pages that N links leave too deep
       rivals.py vote highspy|ortools|pysat FILE       the cheapest plan for a table of shared nodes

A search prints its value, its bound, and its seconds without those of building the model.
"""

import csv
import importlib
import itertools
import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

TIME_LIMIT = 10.0
# By package.
SOLVERS = {"highspy": "HiGHS", "ortools": "CP-SAT", "pysat": "RC2"}
# A cost, a bound, and the seconds that they took.
Outcome = tuple[float, float, float]


def join_table(path: str) -> float:
    polars = importlib.import_module("polars")

    def join() -> object:
        rows = polars.read_csv(path).with_row_index()
        return rows.join(rows.select(parent="id", above="index"), on="parent", how="left")

    return timed(join)


def number_links(path: str) -> float:
    polars = importlib.import_module("polars")

    def number() -> object:
        rows = polars.read_csv(path, separator="\t")
        return polars.concat([rows["source"], rows["target"]]).cast(polars.Categorical).to_physical()

    return timed(number)


@dataclass
class Model:
    """The least cost of variables that are 0 or 1. Each row's terms, a variable and its weight, reach its need."""

    costs: list[float]
    rows: list[tuple[list[tuple[int, int]], int]]


def within(links: dict[str, set[str]], start: str, steps: int) -> set[str]:
    seen, newest = {start}, {start}
    for _ in range(steps):
        newest = {target for page in newest for target in links[page]} - seen
        seen |= newest
    return seen


def cover_model(path: str, clicks: int, links: int | None = None) -> Model:
    with open(path, encoding="utf-8") as table:
        edges = [line.split() for line in table][1:]
    pages = {page: number for number, page in enumerate(sorted({page for edge in edges for page in edge}))}
    outgoing: dict[str, set[str]] = {page: set() for page in pages}
    incoming: dict[str, set[str]] = {page: set() for page in pages}
    for source, target in edges:
        outgoing[source].add(target)
        incoming[target].add(source)
    model = Model([float(links is None)] * len(pages), [])
    if links is not None:
        model.rows.append(([(page, -1) for page in pages.values()], -links))
    for page in sorted(pages.keys() - within(outgoing, "home", clicks)):
        servers = sorted(pages[server] for server in within(incoming, page, clicks - 1))
        if links is not None:
            servers.append(len(model.costs))
            model.costs.append(1)
        model.rows.append(([(server, 1) for server in servers], 1))
    return model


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


def vote_model(vote: Vote) -> Model:
    numbers = {node: number for number, node in enumerate(vote.costs)}
    model = Model(list(vote.costs.values()), [([(0, 1)], 1)])
    for node, team in vote.teams.items():
        terms = [(numbers[child], weight) for child, weight in team]
        model.rows.append(([*terms, (numbers[node], -vote.needs[node])], 0))
    return model


def with_highs(model: Model) -> Outcome:
    highs = importlib.import_module("highspy").Highs()
    for option, value in [("output_flag", False), ("time_limit", TIME_LIMIT), ("mip_rel_gap", 0.0)]:
        highs.setOptionValue(option, value)
    chosen = [highs.addBinary(obj=cost) for cost in model.costs]
    for terms, need in model.rows:
        highs.addConstr(highs.qsum(weight * chosen[at] for at, weight in terms) >= need)
    seconds = timed(highs.run)
    info = highs.getInfo()
    value = round(info.objective_function_value, 2)
    return value, value if info.mip_gap < 1e-12 else round(info.mip_dual_bound, 2), seconds


def with_cpsat(model: Model) -> Outcome:
    """Costs that are not whole are in cents, since it takes whole numbers."""
    cp_model = importlib.import_module("ortools.sat.python.cp_model")
    scale = 1 if all(cost.is_integer() for cost in map(float, model.costs)) else 100
    problem = cp_model.CpModel()
    chosen = [problem.new_bool_var("") for _ in model.costs]
    for terms, need in model.rows:
        problem.add(sum(weight * chosen[at] for at, weight in terms) >= need)
    problem.minimize(sum(round(scale * cost) * each for cost, each in zip(model.costs, chosen, strict=True)))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = TIME_LIMIT
    # Its portfolio of searches needs eight workers, however many cores there are.
    solver.parameters.num_workers = 8
    seconds = timed(lambda: solver.solve(problem))
    has_plan = bool(solver.response_proto.solution)
    return solver.objective_value / scale if has_plan else math.inf, solver.best_objective_bound / scale, seconds


def search(job: str, package: str, path: str, *numbers: str) -> Outcome:
    if package == "pysat":
        return vote_with_rc2(load_vote(path))
    model = vote_model(load_vote(path)) if job == "vote" else cover_model(path, *map(int, numbers))
    return with_highs(model) if package == "highspy" else with_cpsat(model)


def timed(solve: Callable[[], object]) -> float:
    start = time.perf_counter()
    solve()
    return time.perf_counter() - start


if __name__ == "__main__":
    readers = {"table": join_table, "links": number_links}
    if sys.argv[1] in readers:
        print(readers[sys.argv[1]](sys.argv[2]))
    else:
        print(*search(*sys.argv[1:]))
