"""The three questions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, TypeVar

from . import _keywords, _masks, _native, _sources
from ._errors import BadInput, warn
from ._graphs import Graph, Site, Tree, to_input
from ._options import PruneOptions, QuorumOptions, ReachOptions
from ._replies import Answer, Curve, Reply, Verdict
from ._types import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

SomeReply = TypeVar("SomeReply", bound=Reply)


class Question:
    """A question about an input, which is read when the question is made."""

    _problem: ClassVar[str]
    _graph_type: ClassVar[type[Graph]]

    def __init__(self, source: Source, options: Mapping[str, object]) -> None:
        asking, reading = _keywords.convert(self._problem, options, source)
        self._question = _native.Question(self._problem, asking)
        if isinstance(source, Graph) and not isinstance(source, self._graph_type):
            raise TypeError("quorum and prune are asked of a Tree, and reach of a Site")
        if isinstance(source, Graph) and options.get("metadata") is None:
            if reading:
                name, _ = reading[0]
                raise TypeError(
                    f"{name}= is for reading, and this input is read already; "
                    "pass it to read_tree or read_site"
                )
            self._cases = [source._graph]
        else:
            self._cases = self._question.read(to_input(source), reading)

    def solve(self) -> Answer:
        """Finds the best plan. Raises `NoPlan` if there is none."""
        return _warned(Answer(self._question.solve(self._only_case())))

    def solve_all(self) -> list[Answer]:
        """Finds the best plan for each case or tree of the input."""
        return [_warned(Answer(self._question.solve(case))) for case in self._cases]

    def check(self, plan: Source) -> Verdict:
        """Judges anyone's plan: a list of names, an `Answer`, a data frame, or a saved plan's file.

        For `Reach` it may also be a list of (source, target) pairs.
        An invalid plan is a verdict whose `valid` is false, and no error.
        """
        if _masks.is_mask(plan):
            plan = _masks.names(plan)
        given = _sources.to_plan(plan.plan if isinstance(plan, Answer) else plan)
        return _warned(Verdict(self._question.check(self._only_case(), given)))

    def curve(self) -> Curve:
        """Finds the optimum for every value of the parameter."""
        return _warned(Curve(self._question.curve(self._only_case())))

    def _only_case(self) -> _native.Graph:
        if len(self._cases) != 1:
            raise BadInput(
                f"the input has {len(self._cases)} cases; pick one with tree=, "
                f"or call {type(self).__name__}(...).solve_all()"
            )
        return self._cases[0]


def _warned(reply: SomeReply) -> SomeReply:
    warn(reply.warnings)
    return reply


class TreeQuestion(Question):
    """A question about a tree."""

    _graph_type = Tree

    @property
    def tree(self) -> Tree:
        """The tree as it was read, to ask further questions of."""
        return Tree(self._only_case())


class Quorum(TreeQuestion):
    """Which cheapest leaves carry a decision up to the root, or block it?"""

    _problem = "quorum"

    def __init__(self, source: Source, /, **options: Unpack[QuorumOptions]) -> None:
        super().__init__(source, options)


class Prune(TreeQuestion):
    """Which tips keep the most of a tree, or which nodes go so as to leave the fewest leaves?"""

    _problem = "prune"

    def __init__(self, source: Source, /, **options: Unpack[PruneOptions]) -> None:
        super().__init__(source, options)


class Reach(Question):
    """Which fewest new links put every page within some clicks of home?"""

    _problem = "reach"
    _graph_type = Site

    def __init__(self, source: Source, /, **options: Unpack[ReachOptions]) -> None:
        super().__init__(source, options)

    @property
    def site(self) -> Site:
        """The site as it was read, to ask further questions of."""
        return Site(self._only_case())


def quorum(source: Source, /, **options: Unpack[QuorumOptions]) -> Answer:
    """The cheapest leaves that carry a decision, or block it. Short for `Quorum(...).solve()`."""
    return Quorum(source, **options).solve()


def prune(source: Source, /, **options: Unpack[PruneOptions]) -> Answer:
    """The best tips to keep, or nodes to remove. Short for `Prune(...).solve()`."""
    return Prune(source, **options).solve()


def reach(source: Source, /, **options: Unpack[ReachOptions]) -> Answer:
    """The fewest new links that bring every page near home. Short for `Reach(...).solve()`."""
    return Reach(source, **options).solve()


_keywords.document("quorum", quorum, Quorum)
_keywords.document("prune", prune, Prune)
_keywords.document("reach", reach, Reach)
