"""Trees and sites that are read once, to be asked many questions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _keywords, _native, _sources
from ._options import SiteOptions, TreeOptions
from ._types import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Graph:
    """What a tree and a site have in common."""

    def __init__(self, graph: _native.Graph) -> None:
        self._graph = graph

    def __len__(self) -> int:
        """The number of nodes or pages."""
        return self._graph.size()

    def __repr__(self) -> str:
        return f"<rootward.{type(self).__name__} of {len(self)}>"


class Tree(Graph):
    """A tree with its names and amounts, for `quorum` and `prune`."""


class Site(Graph):
    """Pages and links with their names, for `reach`."""


def to_input(source: Source) -> _native.Input:
    """The input that a `source` stands for. One that is read already can still get metadata."""
    return source._graph.input() if isinstance(source, Graph) else _sources.to_input(source)


def read_tree(source: Source, /, **options: Unpack[TreeOptions]) -> Tree:
    """Reads a tree with all its columns."""
    _, reading = _keywords.convert("read_tree", options)
    return Tree(_native.read(to_input(source), reading, is_site=False))


def read_site(source: Source, /, **options: Unpack[SiteOptions]) -> Site:
    """Reads a site."""
    _, reading = _keywords.convert("read_site", options)
    return Site(_native.read(to_input(source), reading, is_site=True))


_keywords.document("read_tree", read_tree)
_keywords.document("read_site", read_site)
