"""What is raised where the command exits with 1 or 2, and what is warned of."""

import os
import sys
import warnings


class BadInput(ValueError):
    """An input or a keyword cannot be used, or an output cannot be written."""

    __module__ = "rootward"

    file: str | None = None
    """The name of the file at fault."""
    line: int | None = None
    """The line at fault, from 1. In a data frame, the titles are line 1."""
    keyword: str | None = None
    """The keyword that is at fault, or that would help."""


class NoPlan(Exception):
    """No plan can do what is asked."""

    __module__ = "rootward"


class RootwardWarning(UserWarning):
    """A fact to know about the input, the keywords or the result."""

    __module__ = "rootward"


def warn(texts: list[str]) -> None:
    """Issues each warning as from the line that called into this package."""
    package = os.path.dirname(__file__)
    level = 1
    frame = sys._getframe()
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == package:
        frame = frame.f_back
        level += 1
    for text in texts:
        warnings.warn(text, RootwardWarning, stacklevel=level)
