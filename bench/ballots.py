"""Seeded inputs for quorum with shared nodes or unequal weights."""

import random
from collections import defaultdict
from pathlib import Path
from typing import TextIO

from measure import cached
from rivals import load_vote

HEADER = "id,parent,weight,cost,threshold\n"


def fault_tree(gates: int, seed: int) -> Path:
    """Layers of AND and OR gates with priced events, most of which several gates have."""

    def write(out: TextIO) -> None:
        rng = random.Random(seed)
        out.write("id,parent,threshold,cost\ng0,,all,\n")
        costs = [rng.randint(1, 50) for _ in range(gates)]
        for gate in range(gates):
            if gate:
                kind = rng.choice(["any", "any", "all", "2"])
                for parent in {(gate - 1) // 2, rng.randrange(gate // 3, (gate + 1) // 2)}:
                    out.write(f"g{gate},g{parent},{kind},\n")
            if gate >= gates // 3:
                out.writelines(f"e{event},g{gate},,{costs[event]}\n" for event in rng.sample(range(gates), 3))

    return cached(f"faults-{gates}-{seed}.csv", write)


def staff_with_shared(rows: int, shared: int) -> Path:
    """Teams of about eight, with some people in two."""

    def write(out: TextIO) -> None:
        rng = random.Random(6)
        out.write("id,parent\np0,\n")
        managers = [rng.randrange(node // 8 + 1) for node in range(rows)]
        out.writelines(f"p{node},p{managers[node]}\n" for node in range(1, rows))
        out.writelines(f"p{node},p{rng.choice(managers)}\n" for node in rng.sample(range(rows // 2, rows), shared))

    return cached(f"staff-{rows}-{shared}.csv", write)


def cap_table(holders: int) -> Path:
    """Each holder costs the price of their shares, and a fee."""

    def write(out: TextIO) -> None:
        rng = random.Random(7)
        out.write("id,parent,weight,cost\nco,,,\n")
        for holder in range(holders):
            shares = rng.randint(1000, 10**7)
            cents = 1237 * shares + 25000
            out.write(f"h{holder},co,{shares},{cents // 100}.{cents % 100:02}\n")

    return cached(f"cap-{holders}-fee.csv", write)


def committees(people: int, count: int, priced: bool = False) -> Path:
    """Each person sits on two committees, and a majority of those must each have a majority."""

    def write(out: TextIO) -> None:
        rng = random.Random(8)
        out.write(f"{HEADER}board,,,,\n")
        seated = set()
        for person in range(people):
            cost = rng.randint(1, 100) if priced else 1
            for committee in rng.sample(range(count), 2):
                seated.add(committee)
                out.write(f"p{person},c{committee},1,{cost},\n")
        out.writelines(f"c{committee},board,1,,\n" for committee in sorted(seated))

    return cached(f"committees-{people}-{count}-{priced}.csv", write)


def double_majority(holders: int) -> Path:
    """Half of the holders, with three quarters of the value. Each costs about its value."""

    def write(out: TextIO) -> None:
        rng = random.Random(9)
        values = [int(1000 * rng.paretovariate(1.1)) for _ in range(holders)]
        out.write(f"{HEADER}scheme,,,,all\nheads,scheme,1,,\nvalue,scheme,1,,{sum(values) * 3 // 4 + 1}\n")
        for holder, value in enumerate(values):
            cost = int(value * rng.uniform(0.5, 2))
            out.write(f"h{holder},heads,1,{cost},\nh{holder},value,{value},{cost},\n")

    return cached(f"double-{holders}-near.csv", write)


def share_classes(holders: int, classes: int) -> Path:
    """Two thirds of every class of shares, from holders who have some of several."""

    def write(out: TextIO) -> None:
        rng = random.Random(10)
        out.write(f"{HEADER}company,,,,all\n")
        totals: defaultdict[int, int] = defaultdict(int)
        for holder in range(holders):
            shares = {kind: rng.randint(1, 5000) for kind in range(classes) if rng.random() < 0.66}
            cost = int(sum(shares.values()) * rng.uniform(0.8, 1.5))
            for kind, weight in shares.items():
                totals[kind] += weight
                out.write(f"h{holder},c{kind},{weight},{cost},\n")
        out.writelines(f"c{kind},company,1,,{total * 2 // 3 + 1}\n" for kind, total in totals.items())

    return cached(f"classes-{holders}-{classes}.csv", write)


def slices(organisations: int) -> Path:
    """The network needs 9 quorums, a quorum 7 of its 16 organisations, and an organisation 2 of its 3 servers."""

    def write(out: TextIO) -> None:
        rng = random.Random(12)
        out.write(f"{HEADER}network,,,,9\n")
        for at in range(organisations):
            out.write(f"q{at},network,1,,7\n")
            out.writelines(f"o{member},q{at},1,,2\n" for member in rng.sample(range(organisations), 16))
            out.writelines(f"o{at}-{server},o{at},1,1,\n" for server in range(3))

    return cached(f"slices-{organisations}.csv", write)


def matrix(people: int) -> Path:
    """A hierarchy of weighted teams of about six, in which one person in ten has a second manager."""

    def write(out: TextIO) -> None:
        rng = random.Random(11)
        out.write(f"{HEADER}p0,,,,\n")
        managers = [rng.randrange(node // 9, node // 6 + 1) for node in range(people)]
        is_manager = set(managers)
        for node in range(1, people):
            cost = "" if node in is_manager else rng.randint(1, 20)
            second = [rng.choice(managers)] if cost and rng.random() < 0.1 else []
            for parent in sorted({managers[node], *second}):
                out.write(f"p{node},p{parent},{rng.randint(1, 9)},{cost},\n")

    return cached(f"matrix-{people}.csv", write)


def open_psa(table: Path) -> Path:
    """A `fault_tree` in Open-PSA XML, without its costs."""

    def write(out: TextIO) -> None:
        vote = load_vote(str(table))
        out.write('<opsa-mef><define-fault-tree name="plant">\n')
        for gate, team in vote.teams.items():
            need = min(vote.needs[gate], len(team))
            start, end = {1: ("or", "or"), len(team): ("and", "and")}.get(need, (f'atleast min="{need}"', "atleast"))
            events = "".join(f'<event name="{child}"/>' for child, _ in team)
            formula = events if len(team) == 1 else f"<{start}>{events}</{end}>"
            out.write(f'<define-gate name="{gate}">{formula}</define-gate>\n')
        out.writelines(f'<define-basic-event name="{node}"/>\n' for node in vote.costs if node not in vote.teams)
        out.write("</define-fault-tree></opsa-mef>\n")

    return cached(f"{table.stem}.xml", write)
