"""A boolean mask in place of names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from . import _sources


class Rows(NamedTuple):
    """A byte for each row of the metadata. The library knows which node each row is about."""

    are_picked: bytes


def is_mask(value: Any) -> bool:
    """Whether the `value` is a Series, an array or a list of `True` and `False`."""
    if not _sources.is_list_of_names(value) or not hasattr(value, "__len__"):
        return False
    # Only a mask has to be looked at to its end.
    cells = (_sources.plain(cell) for cell in value)
    known = (cell for cell in cells if not _sources.is_missing(cell))
    return isinstance(next(known, None), bool) and all(isinstance(cell, bool) for cell in known)


def names(mask: Any) -> list[Any]:
    """The names that a `mask` picks from its own index."""
    if not _has_names(mask):
        raise TypeError("this mask needs an index of names; or pass them, as in frame.name[mask]")
    return _picked(_sources.as_list(mask.index), _cells(mask))


def chosen(mask: Any, source: Any, given: Mapping[str, Any]) -> Any:
    """What a `mask` picks: a byte for each row of the metadata, rows of the `source`, or names."""
    fits_metadata = _fits(given.get("metadata"), mask)
    fits_source = _fits(source, mask)
    if fits_metadata == fits_source and not _has_names(mask):
        raise TypeError(
            "a mask needs an index of names, or the rows of just one data frame in their order, "
            "metadata= or the input; or pass the names, as in frame.name[mask]"
        )
    if fits_metadata:
        return Rows(bytes(_cells(mask)))
    if not fits_source:
        return names(mask)
    is_picked = _cells(mask)
    id_column = given.get("id_column")
    columns = {title: _picked(cells, is_picked) for title, cells in _sources.columns_of(source)}
    if id_column is None:
        return columns
    titles = list(columns)
    is_number = isinstance(id_column, int) and 1 <= id_column <= len(titles)
    return columns.get(titles[id_column - 1] if is_number else str(id_column), columns)


def _cells(mask: Any) -> list[bool]:
    return [_sources.plain(cell) is True for cell in _sources.as_list(mask)]


def _has_names(mask: Any) -> bool:
    if not _sources.is_of(mask, "pandas", "Series"):
        return False
    return mask.index.name is not None or mask.index.dtype.kind not in "iu"


def _fits(table: Any, mask: Any) -> bool:
    """Whether the `mask` can be about the rows of this `table`."""
    index = mask.index if _sources.is_of(mask, "pandas", "Series") else None
    if _sources.is_of(table, "pandas", "DataFrame") and index is not None:
        return bool(table.index.equals(index))
    if not _sources.is_table(table):
        return False
    rows = len(mask)
    is_by_position = index is None or list(index) == list(range(rows))
    return is_by_position and all(len(cells) == rows for _, cells in _sources.columns_of(table))


def _picked(cells: list[Any], is_picked: list[bool]) -> list[Any]:
    return [cell for cell, keep in zip(cells, is_picked, strict=True) if keep]
