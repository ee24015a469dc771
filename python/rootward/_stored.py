"""A reply in a form that can be pickled."""

from typing import Any

from . import _native
from ._errors import BadInput, NoPlan

# For `render`, `str` and `write`: whether the plan is whole, and whether the warnings are there.
_SUMMARIES = [(False, True), (False, False), (True, True)]


class Stored:
    """All that a native reply can give, worked out in advance, since its graph stays behind."""

    def __init__(self, reply: _native.Reply) -> None:
        self._fields = reply.fields()
        self._plan = reply.plan()
        self._columns = reply.columns()
        self._table = reply.table()
        self._losses = {format: reply.losses(format) for format in _native.formats()}
        self._inputs = reply.inputs()
        self._default_format = reply.default_format()
        self._summaries = {
            (whole, warnings): reply.render("summary", whole=whole, warnings=warnings)
            for whole, warnings in _SUMMARIES
        }
        self._texts: dict[str, bytes | Exception] = {}
        for format in _native.formats():
            try:
                self._texts[format] = reply.render(format)
            except (BadInput, NoPlan) as refusal:
                self._texts[format] = refusal

    def __setstate__(self, state: dict[str, Any]) -> None:
        # What 0.1.0 stored has one summary, and no default format.
        self._summaries = dict.fromkeys(_SUMMARIES, state["_texts"]["summary"])
        self._default_format = "summary"
        vars(self).update(state)

    def fields(self) -> dict[str, Any]:
        return self._fields

    def plan(self) -> list[str]:
        return self._plan

    def columns(self) -> dict[str, list[Any]]:
        return self._columns

    def table(self) -> dict[str, list[Any]]:
        return self._table

    def losses(self, format: str) -> list[str]:
        return self._losses.get(format, [])

    def default_format(self) -> str:
        return self._default_format

    def render(self, format: str, *, whole: bool = False, warnings: bool = True) -> bytes:
        if format == "summary":
            return self._summaries[whole, warnings]
        if format not in self._texts:
            raise BadInput(f"{format!r} is no format; choose from {', '.join(self._texts)}")
        text = self._texts[format]
        if isinstance(text, Exception):
            raise text
        return text

    def save(self, path: str, format: str) -> None:
        _native.save(path, self.render(format, whole=True), self._inputs)
