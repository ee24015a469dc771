"""Other packages' trees as Newick. Their own writers round lengths, or recurse on the depth."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from . import _native

Parts: TypeAlias = tuple[Sequence[Any], object, float | None]
"""A node's children, name and branch length."""


def of_dendropy(trees: Any) -> str:
    """A DendroPy tree, or a list of them."""

    def parts(node: Any) -> Parts:
        name = node.taxon.label if node.taxon else node.label
        return node.child_nodes(), name, node.edge.length

    each = [trees] if hasattr(trees, "seed_node") else trees
    return "".join(_write(tree.seed_node, parts, tree.is_rooted) for tree in each)


def of_biopython(tree: Any) -> str:
    """A Biopython tree or clade."""

    def parts(clade: Any) -> Parts:
        name = clade.confidence if clade.name is None and clade.clades else clade.name
        return clade.clades, name, clade.branch_length

    # Biopython calls every tree that it reads from Newick unrooted, so `False` says nothing.
    return _write(tree.root, parts, getattr(tree, "rooted", None) or None)


def _write(root: Any, parts: Callable[[Any], Parts], is_rooted: bool | None) -> str:
    pieces = [] if is_rooted is None else ["[&R]" if is_rooted else "[&U]"]
    # Nodes that are still to be written, and the text between them, last first.
    waiting: list[Any] = [";\n", root]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            pieces.append(item)
            continue
        children, name, length = parts(item)
        waiting.append(
            _label(name) + ("" if length is None else f":{_native.text(length) or 'nan'}")
        )
        for at, child in enumerate(reversed(children)):
            waiting += ["," if at else ")", child]
        if children:
            waiting.append("(")
    return "".join(pieces)


def _label(name: object) -> str:
    text = "" if name is None else str(name)
    if all(letter.isalnum() or letter in "_.-/|" for letter in text):
        return text
    return "'" + text.replace("'", "''") + "'"
