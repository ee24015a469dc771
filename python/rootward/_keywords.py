"""Keywords as the values that the library's options take."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias

from . import _masks, _native, _sources

Value: TypeAlias = int | float | str | bytes | list[str] | dict[str | None, Any] | _native.Input
Values: TypeAlias = list[tuple[str, Value]]

_FUNCTIONS = ("quorum", "prune", "reach", "read_tree", "read_site", "generate")
_KEYWORDS = {function: dict(_native.keywords(function)) for function in _FUNCTIONS}

# The command's options that are methods here.
_METHODS = {
    "format": "the answer's render(format)",
    "output": "the answer's write(file)",
    "curve": "the question's curve()",
    "check": "the question's check(plan)",
}

# What Python takes beside the text that a help shows.
_FORMS = {
    "names": " A list of names, a boolean mask, or a Path to a file of names.",
    "limits": " A dict or a pandas Series by group serves too.",
    "range": " That is range(2, 101), which serves too.",
}


def document(function: str, *items: object) -> None:
    """Adds the keywords of a `function` to the docstring of each of the `items`."""
    keywords = _KEYWORDS[function].items()
    lines = [f"{name}: {each.help}{_FORMS.get(each.kind, '')}" for name, each in keywords]
    for item in items:
        item.__doc__ = "\n\n".join([item.__doc__ or "", *lines])


def convert(function: str, given: Mapping[str, Any], source: Any = None) -> tuple[Values, Values]:
    """The keywords that are `given` for asking, and those for reading the `source`."""
    asking: Values = []
    reading: Values = []
    for name, value in given.items():
        keyword = _find(function, name)
        if value is None:
            continue
        values = reading if keyword.is_for_reading else asking
        try:
            if keyword.kind == "names" and _masks.is_mask(value):
                value = _masks.chosen(value, source, given)
            for each in _each(keyword, value):
                values += [(keyword.name, part) for part in _CONVERSIONS[keyword.kind](each)]
        except TypeError as error:
            raise TypeError(f"{name}=: {error}") from None
    return asking, reading


def _find(function: str, name: str) -> _native.Keyword:
    """Refuses an unknown keyword as Python does."""
    if name in _KEYWORDS[function]:
        return _KEYWORDS[function][name]
    from difflib import get_close_matches

    nearest = get_close_matches(name, _KEYWORDS[function], n=1)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    if name in _METHODS:
        hint = f"; call {_METHODS[name]} instead"
    raise TypeError(f"{function}() got an unexpected keyword argument {name!r}{hint}")


def _each(keyword: _native.Keyword, value: Any) -> list[Any]:
    """A list stands for a repeated option, unless one value is a list already."""
    if keyword.repeats and keyword.kind == "text" and not isinstance(value, str):
        return _sources.as_list(value)
    if keyword.repeats and keyword.kind == "file" and isinstance(value, (list, tuple)):
        return list(value)
    return [value]


def _switch(value: Any) -> list[Value]:
    value = _sources.plain(value)
    if not isinstance(value, bool):
        raise TypeError("it takes True or False")
    return [value]


def _number(value: Any) -> list[Value]:
    value = _sources.plain(value)
    if isinstance(value, str):
        return [value]
    if isinstance(value, bool) or not isinstance(value, SupportsFloat | SupportsIndex):
        raise TypeError(f"it takes a number, not {type(value).__name__!r}")
    return [value.__index__() if isinstance(value, SupportsIndex) else float(value)]


def _range(value: Any) -> list[Value]:
    """A `range` leaves out its end, as it always does in Python."""
    if not isinstance(value, range):
        return _number(value)
    if not value or value.step != 1:
        raise TypeError("it takes a range that is not empty, with a step of 1")
    return [f"{value[0]}..{value[-1]}"]


def _text(value: Any) -> list[Value]:
    value = _sources.plain(value)
    if isinstance(value, bool):
        raise TypeError("it takes a str or a number")
    return [_native.text(value)]


def _path(value: Any) -> list[Value]:
    return [os.fsdecode(value)]


def _threshold(value: Any) -> list[Value]:
    # `Fraction(1, 1)` prints as 1, which would be a count.
    if type(value).__name__ == "Fraction":
        return [f"{value.numerator}/{value.denominator}"]
    return _text(value)


def _columns(value: Any) -> list[Value]:
    return [_sources.texts(value)] if _sources.is_list_of_names(value) else _text(value)


def _limits(value: Any) -> list[Value]:
    """A dict or a Series has a number for each group, and under `None` one for the others."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, Iterable) and not hasattr(value, "items"):
        raise TypeError("it takes a number, a str, or a dict or a pandas Series by group")
    items = value.items() if hasattr(value, "items") else [(None, value)]
    return [{_group(group): _number(limit)[0]} for group, limit in items]


def _group(key: Any) -> str | None:
    """The name of a group, which has a value for each of its columns."""
    if key is None:
        return None
    values = key if isinstance(key, tuple) else (key,)
    return "/".join(_native.text(value) or "(none)" for value in values)


def _file(value: Any) -> list[Value]:
    return [_sources.to_input(value)]


def _names(value: Any) -> list[Value]:
    """A `str` is left for the library to split, or to read as "@file"."""
    if isinstance(value, _masks.Rows):
        return [value.are_picked]
    if _sources.is_list_of_names(value):
        return [_sources.texts(value)]
    return _text(value) if isinstance(_sources.plain(value), (str, int)) else _file(value)


def _pages(value: Any) -> list[Value]:
    if not _sources.is_list_of_names(value):
        return [_sources.to_input(value)]
    items = _masks.names(value) if _masks.is_mask(value) else _sources.as_list(value)
    files = [_sources.to_input(item) for item in items if isinstance(item, os.PathLike)]
    pages = [item for item in items if not isinstance(item, os.PathLike)]
    if likely := _likely_files(pages):
        raise TypeError(
            f"a str in a list is a page's name; to read the file, write Path({likely[0]!r})"
        )
    if pages or not files:
        files.append(_native.Input.columns([("url", pages)]))
    return list(files)


def _likely_files(pages: Iterable[object]) -> list[str]:
    lists = (".xml", ".gz", ".csv", ".tsv", ".txt", ".xlsx")
    named_so = [page for page in pages if isinstance(page, str) and page.endswith(lists)]
    return [page for page in named_so if os.path.isfile(page)]


_CONVERSIONS: dict[str, Callable[[Any], list[Value]]] = {
    "switch": _switch,
    "number": _number,
    "range": _range,
    "text": _text,
    "path": _path,
    "threshold": _threshold,
    "columns": _columns,
    "limits": _limits,
    "names": _names,
    "pages": _pages,
    "file": _file,
}
