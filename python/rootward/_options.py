"""The keywords of each question. One that is `None` is not given."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, TypedDict

Source: TypeAlias = Any
"""A file's name, an open file, bytes, a data frame, a dict of columns, a list of pairs or of
records, a networkx graph, a NumPy array, a DendroPy or Biopython tree, or what `read_tree` or
`read_site` gave."""

Column: TypeAlias = str | int | None
"""A column's title, its number from 1, or "none" to leave a label or an amount out."""

Names: TypeAlias = Iterable[object] | os.PathLike[str] | None
"""A list of names, a `Path` to a file of them, or a `str` as the command takes it: "a,b,c" or
"@file"."""

Limits: TypeAlias = int | str | Mapping[Any, int] | None
"""A number for every group, a dict by group (with `None` for the others), or "10,A=50"."""

Count: TypeAlias = SupportsIndex | None


class CallOptions(TypedDict, total=False):
    """How a question is worked on."""

    time_limit: SupportsFloat | None
    """The seconds that a search may take, 10 by default. Then the best plan comes with a bound."""
    threads: Count
    """The most threads to use. It changes no result."""
    skip_unknown: bool | None
    """Warn of listed names that the input lacks, instead of refusing them."""


class FileOptions(TypedDict, total=False):
    """How any file is read."""

    input_format: str | None
    """The format, where the content should not decide."""
    strict: bool | None
    """Hold a judge's input to its statement, in limits and white space."""
    encoding: str | None
    """The encoding of the input and its metadata, by its WHATWG label."""
    sheet: str | int | None
    """The worksheet of the input, or else of its metadata, by name or from 1."""
    decimal_mark: Literal["point", "comma"] | None
    """The decimal mark, where numbers such as 1,234 leave it unclear."""
    metadata: Source
    """A file or a data frame with a row for each name, whose columns serve as the input's own."""
    metadata_id: Column
    """The column of names in the metadata; by default the one with most of the input's."""


class ShapeOptions(FileOptions, total=False):
    """How a tree's nodes are read."""

    tree: Count
    """Use only this tree or case of the file, counted from 1."""
    case: Count
    """Another name for `tree`."""
    subtree: object
    """Solve under the node with this name."""
    id_column: Column
    """The column of ids."""
    parent_column: Column
    """The column of parents."""
    label_column: Column
    """The column of names to show beside the ids."""
    path_separator: str | None
    """Read the ids as paths, whose parts are joined by this."""
    level_columns: Iterable[str | int] | None
    """Read each row as a path, with a level in each of these columns."""
    depth_column: Column
    """Read the rows in outline order, with each one's depth in this column."""
    join_roots: bool | None
    """Hang several roots under one added root."""


class VoteOptions(ShapeOptions, total=False):
    """How a tree is read for `quorum`."""

    cost_column: Column
    """The column of what each leaf costs."""
    weight_column: Column
    """The column of what each node counts toward its parent's threshold."""
    team_weight: Literal["sum", "one"] | None
    """What a team without a weight counts, where its members have weights."""
    threshold_column: Column
    """The column of each node's own threshold."""
    probability_column: Column
    """The column of each leaf's probability."""
    shared: bool | None
    """Read an id under several parents as one node, which counts toward each."""
    include: Source
    """A further file of an Open-PSA model, or a list of them."""


class LengthOptions(ShapeOptions, total=False):
    """How a tree is read for `prune`."""

    length_column: Column
    """The column of branch lengths."""


class TreeOptions(VoteOptions, LengthOptions, total=False):
    """How a tree is read for any question."""


class SiteOptions(FileOptions, total=False):
    """How a site is read."""

    home: object
    """The page that visitors start from; by default a folder's index.html, or a crawl's /."""
    pages: Source
    """Further pages that must be reached: a file, a list of `Path`s, a data frame, or the pages'
    own names in a list."""
    indexable: bool | None
    """See the site as a search engine does: ignore error pages, noindex pages and duplicates, and
    leave out nofollow links."""
    weight_column: Column
    """The metadata's column of each page's weight, for `links`."""
    base_url: str | None
    """The address at which a folder is served, so that absolute links to it count."""
    source_column: Column
    """The column of linking pages."""
    target_column: Column
    """The column of linked pages."""


class QuorumOptions(VoteOptions, CallOptions, total=False):
    """The keywords of `quorum`."""

    threshold: object
    """What a node needs of its children: "60%", "2/3" or a `Fraction`, ">50%", a count, "any",
    "all" or "majority", which is the default."""
    root_threshold: object
    """The same, for the root alone."""
    block: bool | None
    """Find the cheapest leaves whose refusal stops the root, though all others agree."""
    likeliest: bool | None
    """Find the plan with the greatest product of its leaves' probabilities p; with `block`, of
    1 - p."""
    given: Names
    """Leaves that are in the plan already, at no cost."""
    exclude: Names
    """Leaves that cannot be in the plan."""


class PruneOptions(LengthOptions, CallOptions, total=False):
    """The keywords of `prune`."""

    remove: Count
    """Remove exactly so many nodes, each with all below it, and leave the fewest leaves."""
    tips: Count
    """Keep so many tips."""
    objective: Literal["length", "farthest", "typical"] | None
    """What those are for: the greatest length spanned, the least greatest distance from a tip to
    a kept one, or the least sum of those distances."""
    radius: SupportsFloat | None
    """Keep the fewest tips such that every tip is within this distance of one."""
    candidates: Names
    """The only tips that may be kept, for a radius, "farthest" or "typical"."""
    group_by: Iterable[str | int] | None
    """The column, or several, that sort the tips into groups."""
    date_column: Column
    """The column of dates, for groups by "year" or "month"."""
    group_min: Limits
    """The fewest tips to keep of each group."""
    group_max: Limits
    """The most tips to keep of each group."""
    retain: str | None
    """Keep the fewest tips that span this share of the length, such as "95%"."""
    keep: Names
    """Tips that must stay. They count toward the number kept."""
    exclude: Names
    """Tips that must go."""
    rooted: bool | None
    """Count the paths up to the top node too; `False` means unrooted. By default a tree is rooted
    unless it is marked as unrooted, or has lengths and three branches at the top."""
    unrooted: bool | None
    """Count only the branches between kept tips; `False` means rooted."""


class ReachOptions(SiteOptions, CallOptions, total=False):
    """The keywords of `reach`."""

    clicks: Count
    """The depth allowed; 3 by default."""
    links: Count
    """Add at most so many links, and leave the fewest pages, or the least weight, too deep."""
    require: Source
    """The only pages that must be reached, in any form that `pages` takes."""
    baseline: Source
    """An earlier answer's `table`, or its file. Pages too deep in it need not be reached."""
    entry_points: bool | None
    """Add entry points beside home, not links from it."""
    ignore: Iterable[str] | None
    """A glob, or several, for pages that need not be reached and are never proposed."""
