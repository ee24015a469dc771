"""Python's objects as inputs of the library.

Other packages' objects are known by the names of their classes, so that none is imported.
"""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _native, _newick

Columns: TypeAlias = list[tuple[str, list[Any]]]


def to_input(source: Any) -> _native.Input:
    """The input that a `Source` stands for."""
    if isinstance(source, str) and source.rstrip().endswith(";") and not os.path.exists(source):
        raise TypeError("a str is a file's name; to read this Newick, pass text.encode()")
    if isinstance(source, (str, os.PathLike)):
        return _native.Input.path(os.fsdecode(source))
    if isinstance(source, (bytes, bytearray, memoryview)):
        return _native.Input.content("the input", bytes(source))
    if is_of(source, "polars", "LazyFrame"):
        return to_input(source.collect())
    if isinstance(source, Mapping) and isinstance(source.get("threshold"), int):
        import json

        # One threshold for the whole is no column: this is a set of signers.
        return _text("the input", json.dumps(source, default=str))
    if is_of(source, "pandas", "Series") and None not in (source.name, source.index.name):
        return to_input(source.to_frame())
    if is_table(source):
        return _native.Input.columns(columns_of(source))
    if is_of(source, "numpy", "ndarray"):
        return _array(source)
    if is_of(source, "networkx", "Graph"):
        return _network(source)
    if is_of(source, "dendropy", "Tree", "TreeList"):
        return _text("the tree", _newick.of_dendropy(source))
    if is_of(source, "Bio", "Tree", "Clade"):
        return _text("the tree", _newick.of_biopython(source))
    if hasattr(source, "read"):
        return _open_file(source)
    if isinstance(source, Iterable):
        return _rows(as_list(source))
    raise TypeError(f"cannot read {type(source).__name__!r}; {_WHAT_IS_READ}")


_WHAT_IS_READ = (
    "pass a file's name, an open file, bytes, a data frame, a dict of columns, a list of pairs, "
    "a networkx graph, a NumPy array, or a DendroPy or Biopython tree"
)


def to_plan(plan: Any) -> list[str] | _native.Input:
    """Names, or a table or a file that holds them."""
    if not is_list_of_names(plan):
        return to_input(plan)
    items = as_list(plan)
    if items and all(isinstance(item, (tuple, list)) and len(item) == 2 for item in items):
        sources, targets = zip(*items, strict=True)
        return to_input({"source": list(sources), "target": list(targets)})
    return texts(items)


def is_list_of_names(value: Any) -> bool:
    """Whether the `value` holds names one by one, and is no file or table."""
    is_file = isinstance(value, (str, bytes, bytearray, memoryview)) or hasattr(value, "read")
    return isinstance(value, Iterable) and not (is_file or is_table(value))


def is_table(value: Any) -> bool:
    """Whether the `value` is a data frame or a dict of columns."""
    is_frame = is_of(value, "pandas", "DataFrame") or is_of(value, "polars", "DataFrame")
    return is_frame or isinstance(value, Mapping)


def columns_of(table: Any) -> Columns:
    """The titles and cells of a table. A named index is a column too."""
    if not is_of(table, "pandas", "DataFrame"):
        return _columns(table if isinstance(table, Mapping) else table.to_dict())
    levels = [name for name in table.index.names if name is not None and name not in table.columns]
    index = {name: table.index.get_level_values(name) for name in levels}
    return _columns(index) + _columns(table)


def as_list(values: Any) -> list[Any]:
    """The items of any iterable, as Python's own objects."""
    if isinstance(values, (set, frozenset)):
        # Ties go by order, which a set has only by chance.
        return sorted(values, key=str)
    for method in ("to_list", "tolist", "to_pylist"):
        if hasattr(values, method):
            cells: list[Any] = getattr(values, method)()
            return [_narrowed(cell) for cell in cells] if _has_float32(values) else cells
    return list(values)


def texts(values: Any) -> list[str]:
    """Each of the `values` as a name."""
    names = as_list(values)
    if names and is_of(names[0], "dendropy", "Taxon"):
        names = [taxon.label for taxon in names]
    return [_native.text(name) for name in names]


def plain(value: Any) -> Any:
    """A NumPy scalar as Python's own; anything else as it is."""
    if not is_of(value, "numpy", "generic"):
        return value
    return _narrowed(value.item()) if _has_float32(value) else value.item()


def is_missing(value: Any) -> bool:
    """Whether the `value` would be an empty cell."""
    return not _native.text(value)


def is_of(value: object, package: str, *classes: str) -> bool:
    """Whether the `value` is of one of these `classes` of a `package`, or of a subclass."""
    lineage = type(value).__mro__
    return any(
        each.__name__ in classes and each.__module__.partition(".")[0] == package
        for each in lineage
    )


def _has_float32(values: Any) -> bool:
    """Whether they are 32-bit floats: plain, nullable, sparse, categorical or Arrow's."""
    dtype = getattr(values, "dtype", None)
    dtype = getattr(values, "type", None) if dtype is None else dtype
    categories = (
        getattr(dtype, "categories", None) if is_of(dtype, "pandas", "CategoricalDtype") else None
    )
    name = str(dtype if categories is None else categories.dtype).lower()
    return "float32" in name or name in ("float", "float[pyarrow]", ">f4", "<f4")


def _narrowed(cell: Any) -> Any:
    """Widened to a Python float, the 32-bit 0.1 would be 0.10000000149011612."""
    if isinstance(cell, list):
        return [_narrowed(each) for each in cell]
    return _native.narrow(cell) if isinstance(cell, float) else cell


def _text(name: str, text: str, copy_of: str | None = None) -> _native.Input:
    # The mark settles the encoding, whatever the file's was.
    marked = "\ufeff" + text.removeprefix("\ufeff")
    return _native.Input.content(name, marked.encode(errors="surrogateescape"), copy_of)


def _open_file(file: Any) -> _native.Input:
    name = getattr(file, "name", None)
    name = name if name and isinstance(name, str) else "the input"
    path = _path_of(file, name)
    content = file.read()
    if isinstance(content, str):
        return _text(name, content, path)
    return _native.Input.content(name, bytes(content), path)


def _path_of(file: Any, name: str) -> str | None:
    """Where an open file is on disk, so that no output replaces it."""
    try:
        number = file.fileno()
        opened = os.fstat(number)
    except (AttributeError, OSError, TypeError, ValueError):
        return None
    # The name does not lead to standard input, nor to the file after a change of folder.
    for path in (name, os.path.realpath(f"/dev/fd/{number}")):
        if os.path.isfile(path) and os.path.samestat(os.stat(path), opened):
            return path
    return None


def _columns(table: Any) -> Columns:
    columns = []
    for title, cells in table.items():
        if isinstance(cells, (str, bytes)) or not isinstance(cells, Iterable):
            raise TypeError(
                f"a dict holds a list for each column, and {title!r} is none; "
                "for a dict of each node's parent, pass its items()"
            )
        # `DataFrame.to_dict()` gives each column as a dict by row.
        cells = cells.values() if isinstance(cells, Mapping) else cells
        columns.append((_native.text(title), as_list(cells)))
    return columns


def _array(array: Any) -> _native.Input:
    if array.dtype.names:
        return _native.Input.columns(_columns({name: array[name] for name in array.dtype.names}))
    if array.ndim == 1 and array.dtype.kind in "iu":
        is_native = array.dtype in ("int32", "int64", "uint32")
        fitting = array if is_native else array.astype("int64")
        is_plain = fitting.flags.c_contiguous and fitting.flags.aligned
        return _native.Input.numbers(fitting if is_plain else fitting.copy())
    if array.ndim == 2 and array.shape[1] == 2:
        return _rows(as_list(array))
    raise TypeError(
        "an array holds whole numbers, which are parents or targets, or it has a row for each "
        f"pair; this one is of {array.dtype}, in the shape {array.shape}"
    )


def _rows(rows: list[Any]) -> _native.Input:
    if rows and all(isinstance(row, Mapping) for row in rows):
        return _native.Input.columns(_records(rows))
    for at, row in enumerate(rows):
        if not isinstance(row, (tuple, list)) or len(row) != 2:
            raise TypeError(f"item {at} of the list is no pair: {row!r:.80}; {_WHAT_IS_READ}")
    return _native.Input.pairs([row[0] for row in rows], [row[1] for row in rows])


def _records(records: list[Any]) -> Columns:
    keys = {key: None for record in records for key in record}
    return _columns({key: [record.get(key) for record in records] for key in keys})


def _network(graph: Any) -> _native.Input:
    edges = list(graph.edges(data=True))
    node_columns = [("node", list(graph)), *_records([graph.nodes[node] for node in graph])]
    edge_columns = [
        ("from", [edge[0] for edge in edges]),
        ("to", [edge[1] for edge in edges]),
        *_records([edge[2] for edge in edges]),
    ]
    return _native.Input.network(node_columns, edge_columns, graph.is_directed())
