"""The groups that measure prune on phylogenies."""

import shutil

import inputs
from measure import CACHE, ROOTWARD, Command, race, run, solo


def iqtree() -> None:
    if shutil.which("iqtree2"):
        tree = inputs.binary_tree(10**6)
        ours: Command = [ROOTWARD, "prune", tree, "--tips", "100000", "-o", CACHE / "kept.nwk"]
        theirs: Command = ["iqtree2", "-k", "100000", "-te", tree, "--prefix", CACHE / "iqtree", "-redo", "-quiet"]
        race("`prune`, the best 10^5 of 10^6 tips", ours, "IQ-TREE", theirs)


def parnas() -> None:
    if not shutil.which("parnas"):
        return
    tree = inputs.binary_tree(2000)
    kept = CACHE / "parnas.nwk"
    for name, goal, options in [
        ("100 typical tips of 2,000", "--tips 100 --objective typical", "-n 100"),
        ("the fewest of 2,000 tips for a radius", "--radius 5", "--cover --radius 5"),
    ]:
        prune: Command = [ROOTWARD, "prune", tree, *goal.split(), "--format", "answer"]
        theirs: Command = ["parnas", "-t", tree, *options.split(), "--subtree", kept]
        ours, _ = race(f"`prune`, {name}", prune, "PARNAS", theirs, rounds=1)
        run([ROOTWARD, "prune", kept, "--tips", "2000", "-o", CACHE / "parnas.list"])
        if abs(float(run([*prune, "--check", CACHE / "parnas.list"]).output) / float(ours.output) - 1) > 1e-9:
            raise SystemExit(f"{name}: the answers differ")


def study() -> None:
    """A table of metadata is read only where the goal needs it."""
    tree = inputs.binary_tree(10**6)
    for goal in [
        "--tips 4000",
        "--group-by country,month --group-max 1",
        "--tips 4000 --group-by country --group-max 40",
        "--tips 20000 --group-by country,month --balance --prefer complete",
        "--tips 4000 --objective farthest",
        "--tips 100 --objective typical",
        "--tips 4000 --objective typical --weight-column cases",
        "--tips 4000 --objective typical --group-by country --balance",
        "--radius 6 --tips 4000 --weight-column cases",
        "--radius 8 --retain 95% --weight-column cases",
    ]:
        metadata: Command = ["--metadata", inputs.samples(10**6)] if "--group" in goal or "--weight" in goal else []
        solo(f"`prune {goal}`", [ROOTWARD, "prune", tree, *metadata, *goal.split()], rounds=1)
    near: Command = ["--near", f"@{inputs.focal_tips(10**6, 1000)}", "--neighbours", "10"]
    solo("`prune --tips 20000`, near 1,000 focal tips", [ROOTWARD, "prune", tree, "--tips", "20000", *near])
    ladder: Command = [ROOTWARD, "prune", inputs.binary_tree(10**6, ladder=True), "--tips", "100"]
    solo("`prune --tips 100 --objective typical`, on a ladder", [*ladder, "--objective", "typical"], rounds=1)
    solo("`prune --tips 4000`, of 10^7 tips", [ROOTWARD, "prune", inputs.binary_tree(10**7), "--tips", "4000"])
