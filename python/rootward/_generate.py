"""Seeded inputs in the judges' formats."""

from typing import Literal

from . import _native


def generate(
    problem: Literal["quorum", "prune", "reach"],
    *,
    nodes: int,
    shape: str = "random",
    seed: int = 1,
    parameter: int | None = None,
    cases: int = 1,
) -> bytes:
    """A judge's input, as `rootward generate` writes it. Every question reads such bytes."""
    return _native.generate(problem, nodes, shape, seed, parameter, cases)
