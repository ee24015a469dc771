"""What keywords take. One that is `None` is not given."""

import os
from collections.abc import Iterable
from typing import Any, TypeAlias

Source: TypeAlias = Any
"""A file's name, an open file, bytes, a data frame, a dict of columns, a list of pairs or of
records, a networkx graph, a NumPy array, a DendroPy or Biopython tree, or what `read_tree` or
`read_site` gave."""

Column: TypeAlias = str | int | None
"""A column's title, its number from 1, or "none" to leave a label or an amount out."""

Names: TypeAlias = Iterable[object] | os.PathLike[str] | None
"""A list of names, a boolean mask, a `Path` to a file of names, or a `str` as the command takes
it: "a,b,c" or "@file"."""

Limits: TypeAlias = int | str | Iterable[Any] | None
"""A number for every group, a dict or a Series by group (with `None` for the others),
or "10,A=50"."""
