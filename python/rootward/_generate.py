"""Seeded inputs in the judges' formats."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _keywords, _native
from ._options import GenerateOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def generate(
    problem: Literal["quorum", "prune", "reach"], **options: Unpack[GenerateOptions]
) -> bytes:
    """A judge's input, as `rootward generate` writes it. Every question reads such bytes."""
    return _native.generate(problem, _keywords.convert("generate", options)[0])


_keywords.document("generate", generate)
