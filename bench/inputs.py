"""Seeded inputs, named for their shapes."""

import random
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from measure import CACHE, ROOTWARD, cached

Edges = Iterable[tuple[object, object]]


def baseline(name: str) -> Path:
    """A C++ program, built for this very processor."""
    source, built = Path(__file__).parent / "baseline" / f"{name}.cpp", CACHE / name
    if not built.exists():
        CACHE.mkdir(exist_ok=True)
        subprocess.run(["g++", "-O3", "-march=native", "-o", built, source], check=True)
    return built


def judge(arguments: str) -> Path:
    """A judge's input, from its problem, shape, size, parameter and perhaps number of cases."""
    problem, *values = arguments.split()
    flags = [f"--{flag}={value}" for flag, value in zip(["shape", "nodes", "parameter", "cases"], values, strict=False)]
    command = [str(ROOTWARD), "generate", problem, *flags]
    return cached(arguments.replace(" ", "-") + ".in", lambda out: subprocess.run(command, stdout=out, check=True))


def shuffled_table(rows: int) -> Path:
    def write(out: TextIO) -> None:
        rng = random.Random(1)
        order = list(range(rows))
        rng.shuffle(order)
        out.write("id,parent\n")
        out.writelines(f"emp{node:08},{f'emp{rng.randrange(node):08}' if node else ''}\n" for node in order)

    return cached(f"table-{rows}.csv", write)


def binary_tree(tips: int, ladder: bool = False) -> Path:
    def write(out: TextIO) -> None:
        rng, named = random.Random(2), 0
        # A number stands for a clade of that many tips that is still to be written.
        stack: list[int | str] = [";\n", tips]
        while stack:
            top = stack.pop()
            if isinstance(top, str):
                out.write(top)
            elif top == 1:
                named += 1
                out.write(f"t{named}")
            else:
                left = top - 1 if ladder else rng.randrange(1, top)
                stack += [f":{rng.random():.6f})", top - left, f":{rng.random():.6f},", left, "("]

    return cached(f"{'ladder' if ladder else 'tree'}-{tips}.nwk", write)


def samples(tips: int) -> Path:
    """Metadata for `binary_tree`. Countries differ much in size, and each is mostly in one part of the tree."""

    def write(out: TextIO) -> None:
        rng = random.Random(5)
        out.write("strain\tcountry\tmonth\tcases\tcomplete\n")
        for tip in range(tips):
            place = (tip / tips + rng.gauss(0, 0.05)) % 1
            # PARNAS takes no weight above 1,000.
            cases = min(1000, int(rng.paretovariate(1.2)))
            out.write(f"t{tip + 1}\tc{int(place**3 * 150)}\tm{rng.randrange(36)}\t{cases}\t{rng.random() < 0.3}\n")

    return cached(f"samples-{tips}.tsv", write)


def focal_tips(tips: int, focal: int) -> Path:
    """A list of some tips of `binary_tree`."""
    numbers = random.Random(6).sample(range(1, tips + 1), focal)
    return cached(f"focal-{tips}x{focal}.list", lambda out: out.writelines(f"t{number}\n" for number in numbers))


def edge_list(name: str, edges: Edges) -> Path:
    def write(out: TextIO) -> None:
        out.write("source\ttarget\nhome\thome\n")
        out.writelines(f"{source}\t{target}\n" for source, target in edges)

    return cached(f"{name}.tsv", write)


def grid(side: int) -> Path:
    cells = [(x, y) for x in range(side) for y in range(side)]
    pairs = ((a, b) for a in cells for b in cells if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1)
    return edge_list(f"grid-{side}", ((f"{a[0]}-{a[1]}", f"{b[0]}-{b[1]}") for a, b in pairs))


def random_site(pages: int, links_each: int) -> Path:
    def edges() -> Iterator[tuple[str, str]]:
        rng = random.Random(3)
        for link in range(pages * links_each):
            yield f"p{link // links_each}" if link >= links_each else "home", f"p{rng.randrange(1, pages)}"

    return edge_list(f"site-{pages}x{links_each}", edges())


def road_map(towns: int) -> Path:
    """Random points, each joined both ways to its four nearest."""

    def edges() -> Iterator[tuple[int, int]]:
        rng = random.Random(towns)
        points = [complex(rng.random(), rng.random()) for _ in range(towns)]
        for town, point in enumerate(points):
            by_distance = sorted((abs(point - other), at) for at, other in enumerate(points))
            for _, near in by_distance[1:5]:
                yield from [(town, near), (near, town)]

    return edge_list(f"roads-{towns}", edges())


def sectioned_site(pages: int) -> Path:
    """As in a manual: a few pages link to many, and most links stay near their page."""

    def edges() -> Iterator[tuple[str, str]]:
        rng = random.Random(5)
        for page in range(pages):
            links = min(int(2 * rng.paretovariate(1.2)), 400)
            for _ in range(links):
                yield f"p{page}", f"p{int(rng.gauss(page, 2 * links)) % pages}"

    return edge_list(f"sections-{pages}", edges())


def notes(count: int, words_a_link: int, extension: str) -> Path:
    """One site as "md" or as "html": pages in folders of 100, each with 8 links. Half of Markdown's are wiki links."""
    root = CACHE / f"notes-{count}x{words_a_link}-{extension}"

    def path(note: int) -> str:
        return f"part-{note // 100}/note-{note}.{extension}" if note else f"index.{extension}"

    def link(source: int, target: int) -> str:
        address = ("../" if source else "") + path(target)
        if extension == "html":
            return f'<a href="{address}">note {target}</a>'
        return f"[[note-{target}]]" if target % 2 else f"[note {target}]({address})"

    def write(_: TextIO) -> None:
        rng = random.Random(5)
        words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 9))) for _ in range(2000)]
        for note in range(count):
            below = [child for child in range(4 * note + 1, 4 * note + 5) if child < count]
            targets = below + [rng.randrange(note + 1) for _ in range(8 - len(below))]
            parts = [" ".join([*rng.choices(words, k=words_a_link), link(note, target), "."]) for target in targets]
            if extension == "html":
                head = f"<!doctype html><meta charset=utf-8><title>Note {note}</title><h1>Note {note}</h1>"
                text = head + "".join(f"<p>{part}</p>\n" for part in parts)
            else:
                text = "\n\n".join([f"# Note {note}", *parts])
            file = root / path(note)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")

    cached(f"{root.name}.done", write)
    return root
