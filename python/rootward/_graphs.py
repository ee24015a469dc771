"""Trees and sites that are read once, to be asked many questions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native, _settings, _sources
from ._options import SiteOptions, Source, TreeOptions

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


def read_tree(source: Source, /, **options: Unpack[TreeOptions]) -> Tree:
    """Reads a tree with all its columns. The keywords are those of `TreeOptions`."""
    _settings.require_known(options, TreeOptions, "read_tree")
    return Tree(_native.read_tree(_sources.to_input(source), _settings.convert(options)))


def read_site(source: Source, /, **options: Unpack[SiteOptions]) -> Site:
    """Reads a site. The keywords are those of `SiteOptions`."""
    _settings.require_known(options, SiteOptions, "read_site")
    return Site(_native.read_site(_sources.to_input(source), _settings.convert(options)))
