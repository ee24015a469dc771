"""The groups that measure reach on sites."""

import shutil
from pathlib import Path

import inputs
from measure import RIVALS, ROOTWARD, Command, installed, race, race_to_proof, run, solo
from rivals import SOLVERS


def links() -> None:
    if installed("polars"):
        path = inputs.random_site(10**6, 10)
        ours: Command = [ROOTWARD, "reach", path, "--home", "home", "--clicks", "12", "--format", "json"]
        race("`reach`, a list of 10^7 links", ours, "polars", [*RIVALS, "links", path])


def folder() -> None:
    docs = Path(run(["rustc", "--print", "sysroot"]).output.decode().strip()) / "share/doc/rust/html"
    if docs.is_dir() and shutil.which("hyperlink"):
        # It exits with 1 if a link is broken.
        theirs: Command = ["sh", "-c", 'hyperlink "$0" || test $? = 1', docs]
        race("`reach`, the Rust toolchain's docs", [ROOTWARD, "reach", docs, "--clicks", "3"], "hyperlink", theirs)


def covers() -> None:
    """These sites are hard by design, since the reductions settle most real ones at once."""
    for name, path, *numbers in [
        ("a grid of 12 by 12 pages", inputs.grid(12), "2"),
        ("a road map of 300 towns", inputs.road_map(300), "2"),
        ("400 pages with 3 random links each", inputs.random_site(400, 3), "2"),
        ("5,000 pages with 2 random links each", inputs.random_site(5000, 2), "3"),
        ("the best 100 links for 20,000 pages", inputs.sectioned_site(20_000), "2", "100"),
    ]:
        goal = [f"--{flag}={number}" for flag, number in zip(["clicks", "links"], numbers, strict=False)]
        packages = installed("highspy", "ortools")
        rivals: dict[str, Command] = {SOLVERS[each]: [*RIVALS, "cover", each, path, *numbers] for each in packages}
        race_to_proof(f"`reach`, {name}", [ROOTWARD, "reach", path, "--home", "home", *goal], rivals)


def sites() -> None:
    reach: Command = [ROOTWARD, "reach", inputs.random_site(10**6, 10), "--home", "home"]
    solo("`reach --clicks 3`, 10^6 pages with 10 random links each", [*reach, "--clicks", "3"], rounds=1)
    for name, extension in {"Markdown": "md", "HTML": "html"}.items():
        solo(f"`reach`, 50,000 pages of {name}", [ROOTWARD, "reach", inputs.notes(50_000, 30, extension), "--clicks=8"])
