"""A boolean mask in place of names."""

from collections.abc import Mapping
from typing import Any

from . import _sources


def is_mask(value: Any) -> bool:
    """Whether the `value` is a Series, an array or a list of `True` and `False`."""
    if not _sources.is_list_of_names(value) or not hasattr(value, "__len__"):
        return False
    # Only a mask has to be looked at to its end.
    cells = (_sources.plain(cell) for cell in value)
    known = (cell for cell in cells if not _sources.is_missing(cell))
    return isinstance(next(known, None), bool) and all(isinstance(cell, bool) for cell in known)


def chosen(keyword: str, mask: Any, source: Any, given: Mapping[str, Any]) -> Any:
    """The names that a `mask` picks, or else the rows that hold them.

    A Series whose index holds names stands alone. Any other mask has a cell for each row of the
    metadata or of the input, whichever is a table of that length.
    """
    is_picked = [_sources.plain(cell) is True for cell in _sources.as_list(mask)]
    index = mask.index if _sources.is_of(mask, "pandas", "Series") else None
    has_labels = index is not None and (index.name is not None or index.dtype.kind not in "iu")
    tables = [(given.get("metadata"), given.get("metadata_id")), (source, given.get("id_column"))]
    fitting = [(table, id) for table, id in tables if _fits(table, len(is_picked), index)]
    if has_labels and not fitting:
        return _picked(_sources.as_list(index), is_picked)
    if not fitting or (len(fitting) > 1 and not has_labels):
        raise TypeError(
            f"{keyword}=: a mask needs an index of names, or a cell for each row of just one data "
            "frame, metadata= or the input; or pass the names, as in frame.name[mask]"
        )
    table, id = fitting[0]
    columns = {title: _picked(cells, is_picked) for title, cells in _sources.columns_of(table)}
    if id is None:
        return columns
    titles = list(columns)
    is_number = isinstance(id, int) and 1 <= id <= len(titles)
    return columns.get(titles[id - 1] if is_number else str(id), columns)


def _fits(table: Any, rows: int, index: Any) -> bool:
    """Whether a mask of so many `rows`, which may have an `index`, can be about this `table`."""
    if _sources.is_of(table, "pandas", "DataFrame") and index is not None:
        return bool(table.index.equals(index))
    if not _sources.is_table(table):
        return False
    is_by_position = index is None or list(index) == list(range(rows))
    return is_by_position and all(len(cells) == rows for _, cells in _sources.columns_of(table))


def _picked(cells: list[Any], is_picked: list[bool]) -> list[Any]:
    return [cell for cell, keep in zip(cells, is_picked, strict=True) if keep]
