"""Keywords as the settings that the library takes."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from . import _native, _sources

Value: TypeAlias = bool | str | list[str] | _native.Input
Settings: TypeAlias = list[tuple[str, Value]]


def require_known(keywords: Mapping[str, object], options: type, function: str) -> None:
    """Refuses a keyword that the `options` lack, as Python does."""
    for keyword in keywords:
        if keyword not in options.__annotations__:
            from difflib import get_close_matches

            nearest = get_close_matches(keyword, options.__annotations__, n=1)
            hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}{hint}")


def convert(keywords: Mapping[str, object]) -> Settings:
    """The keywords that are given. One that stands for a repeated option is repeated."""
    settings: Settings = []
    for keyword, value in keywords.items():
        if value is not None:
            settings.extend((keyword, part) for part in _CONVERSIONS.get(keyword, _single)(value))
    return settings


def _single(value: Any) -> list[Value]:
    value = _sources.plain(value)
    return [value if isinstance(value, bool) else _native.text(value)]


def _threshold(value: Any) -> list[Value]:
    # `Fraction(1, 1)` prints as 1, which would be a count.
    if type(value).__name__ == "Fraction":
        return [f"{value.numerator}/{value.denominator}"]
    return _single(value)


def _repeated(value: Any) -> list[Value]:
    return [value] if isinstance(value, str) else list(_sources.texts(value))


def _columns(value: Any) -> list[Value]:
    return [value.split(",") if isinstance(value, str) else _sources.texts(value)]


def _limits(value: Any) -> list[Value]:
    """A dict has a number for each group, and under `None` one for the others."""
    if not isinstance(value, Mapping):
        return _single(value)
    return [
        _native.text(limit) if group is None else f"{_native.text(group)}={_native.text(limit)}"
        for group, limit in value.items()
    ]


def _table(value: Any) -> list[Value]:
    return [_sources.to_input(value)]


def _files(value: Any) -> list[Value]:
    files = value if isinstance(value, (list, tuple)) else [value]
    return [_sources.to_input(file) for file in files]


def _names(value: Any) -> list[Value]:
    """A `str` is left for the library to split, or to read as "@file"."""
    if _sources.is_list_of_names(value):
        return [_sources.texts(value)]
    if isinstance(value, (str, int)):
        return _single(value)
    return [_sources.to_input(value)]


def _lists_of_pages(value: Any) -> list[Value]:
    if not _sources.is_list_of_names(value):
        return [_sources.to_input(value)]
    items = _sources.as_list(value)
    files = [_sources.to_input(item) for item in items if isinstance(item, os.PathLike)]
    pages = [item for item in items if not isinstance(item, os.PathLike)]
    for page in _likely_files(pages):
        raise TypeError(f"a str in a list is a page's name; to read the file, write Path({page!r})")
    if pages or not files:
        files.append(_native.Input.columns([("url", pages)]))
    return list(files)


def _likely_files(pages: Iterable[object]) -> list[str]:
    lists = (".xml", ".gz", ".csv", ".tsv", ".txt", ".xlsx")
    named_so = [page for page in pages if isinstance(page, str) and page.endswith(lists)]
    return [page for page in named_so if os.path.isfile(page)]


_CONVERSIONS: dict[str, Callable[[Any], list[Value]]] = {
    "baseline": _table,
    "candidates": _names,
    "exclude": _names,
    "given": _names,
    "group_by": _columns,
    "group_max": _limits,
    "group_min": _limits,
    "ignore": _repeated,
    "include": _files,
    "keep": _names,
    "level_columns": _columns,
    "metadata": _table,
    "pages": _lists_of_pages,
    "require": _lists_of_pages,
    "root_threshold": _threshold,
    "threshold": _threshold,
}
