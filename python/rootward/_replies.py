"""What comes back: an answer, a verdict or a curve."""

from __future__ import annotations

import io
import os
from decimal import Decimal
from functools import cached_property
from typing import IO, Any, NamedTuple, TypeAlias

from . import _native
from ._errors import warn

Figure: TypeAlias = int | Decimal | float


class ListedPlan(NamedTuple):
    """One plan of a list."""

    value: Figure
    plan: list[str]


class Reply:
    """What answers, verdicts and curves have in common. Each can be pickled."""

    warnings: list[str]
    """Every warning about the input, the keywords or the result."""

    def __init__(self, reply: _native.Reply) -> None:
        self._reply = reply
        vars(self).update(reply.fields())

    def to_dict(self) -> dict[str, Any]:
        """What the format `json` holds. There a cost with decimals is a float.

        Of a list it is the first plan's object, with those of all under `plans`.
        """
        import json

        lines: list[dict[str, Any]] = list(map(json.loads, self._reply.render("json").splitlines()))
        return {**lines[0], "plans": lines} if "rank" in lines[0] else lines[0]

    def render(self, format: str) -> str:
        """The text of one of the command's formats, such as "csv", "newick" or "html"."""
        warn(self._reply.losses(format))
        return self._reply.render(format).decode()

    def write(
        self, file: str | os.PathLike[str] | IO[str] | IO[bytes], format: str | None = None
    ) -> None:
        """Writes to a file, in the `format` that is given or that its extension names.

        With `.txt`, `.out`, `.ans` or no extension, that is the command's default format with the
        whole plan. Any other extension that names no format is refused.

        A file that is given by name is written whole or not at all, and never over an input.
        """
        is_named = isinstance(file, (str, os.PathLike))
        stream: Any = file
        name = os.fsdecode(stream) if is_named else str(getattr(file, "name", ""))
        format = format or self._reply.format_for(name)
        warn(self._reply.losses(format))
        if is_named:
            self._reply.save(name, format)
            return
        content = self._reply.render(format, whole=True)
        is_text = isinstance(file, io.TextIOBase) or hasattr(file, "encoding")
        stream.write(content.decode() if is_text else content)

    def __str__(self) -> str:
        # The warnings were issued when the reply was made.
        return self._reply.render("summary", warnings=False).decode()

    def __reduce__(self) -> tuple[type[Reply], tuple[_native.Reply]]:
        return type(self), (self._reply,)


class Answer(Reply):
    """The best plan that was found. It is false if a gate fails. A notebook shows its picture."""

    value: Figure
    """The figure that was optimised: a count, a cost (`int` or `Decimal`) or a length (`float`)."""
    bound: Figure
    """The best value that any plan could reach."""
    optimal: bool
    """Whether the value is proved to be the best: it meets the bound."""
    complete: bool
    """Whether it is proved that `plans` lacks none that was asked for."""

    @cached_property
    def plans(self) -> list[ListedPlan]:
        """Each plan that `plans=` or `up_to=` has listed, the best first, or else the one plan."""
        return [ListedPlan(*each) for each in self._reply.plans()]

    @cached_property
    def plan(self) -> list[str]:
        """The names of the plan, spelled as the input spells them."""
        return self._reply.plan()

    @cached_property
    def columns(self) -> dict[str, list[Any]]:
        """The plan as columns for a data frame: `name`, and the figures of each entry.

        Of a list they have every plan, and its `rank`.
        """
        return self._reply.columns()

    @cached_property
    def table(self) -> dict[str, list[Any]]:
        """Every tip, page or node, as columns for a data frame: what the format `table` holds."""
        return self._reply.table()

    @cached_property
    def broken(self) -> list[tuple[str, str]] | None:
        """The source and target of each broken link of a site, if its input can show any."""
        links = self._fields.get("broken")
        return None if links is None else [(link["source"], link["target"]) for link in links]

    @property
    def archive(self) -> dict[str, Any] | None:
        """The archive page that would serve better than the plan, as the format `json` has it."""
        return self._fields.get("archive")

    @property
    def passed(self) -> bool | None:
        """Whether the gate of `fail_on` passes, if there is one."""
        gate = self._fields.get("gate")
        return None if gate is None else bool(gate["passed"])

    @property
    def faults(self) -> list[dict[str, Any]]:
        """What fails the gate: each `fault`, with its `page`, `depth`, `target` and `mend`."""
        return list(self._fields.get("gate", {}).get("faults", []))

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    def __bool__(self) -> bool:
        return not self._reply.fails()

    def _repr_svg_(self) -> str:
        return self.render("svg")

    def __repr__(self) -> str:
        return f"<rootward.Answer value={self.value} bound={self.bound} optimal={self.optimal}>"


class Verdict(Reply):
    """The judgement of a plan. It is true if the plan is valid."""

    valid: bool
    """Whether the plan does what the question asks."""
    reason: str | None
    """Why the plan is invalid, if it is."""
    value: Figure | None
    """The plan's value, if it is valid."""
    bound: Figure | None
    """The best value that any plan could reach, if any plan exists."""
    optimum: Figure | None
    """The best value, if it is proved."""
    gap: Figure | None
    """How much worse the plan is than the optimum, if both are known."""
    best: Figure | None
    """The better of this plan's value and the search's. The optimum lies from it to the bound."""
    too_deep: list[str]
    """Every page that a plan of `reach` leaves too deep."""

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        return f"<rootward.Verdict valid={self.valid} value={self.value} optimum={self.optimum}>"


class Curve(Reply, dict[str, list[Any]]):
    """The optimum for every value of a parameter, as a dict of columns for a data frame.

    The columns are the parameter, `value` and `bound`, which are `None` where no plan exists.
    """

    parameter: str
    """The name of the first column."""

    def __init__(self, reply: _native.Reply) -> None:
        super().__init__(reply)
        self.update(reply.columns())

    @property
    def columns(self) -> dict[str, list[Any]]:
        """The same columns, as a plain dict."""
        return dict(self)

    def _repr_svg_(self) -> str:
        return self.render("svg")

    def __repr__(self) -> str:
        return f"<rootward.Curve of {len(self['value'])} points by {self.parameter}>"
