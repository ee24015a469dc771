"""The keywords of each function. `tests/keywords.rs` writes this file from the Rust options."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal, SupportsFloat, SupportsIndex, TypedDict

from ._types import Column, Limits, Names, Source


class CallOptions(TypedDict, total=False):
    """The keywords of any question."""

    skip_unknown: bool | None
    """Warn of listed names that the input lacks, instead of refusing them."""
    time_limit: SupportsFloat | None
    """How long the search for one case may take, 10 seconds by default. Then the best plan found is
    given, with a bound."""
    threads: SupportsIndex | None
    """The most threads to use; by default ROOTWARD_THREADS, or else one a core, up to 8. It changes
    no result."""


class FileOptions(TypedDict, total=False):
    """How any input is read."""

    input_format: Literal["judge", "table", "csv", "tsv", "psv", "edges", "xlsx", "json", "newick", "nwk", "nexus", "nex", "open-psa", "opsa", "mef", "html", "markdown", "md"] | None
    """The input's format, where its content should not decide."""
    strict: bool | None
    """Hold a judge's input to its statement, in limits and white space."""
    encoding: str | None
    """The encoding of the input and its metadata, by its WHATWG label, such as shift_jis."""
    sheet: Column
    """The worksheet of the input, or else of its metadata, by name or from 1."""
    decimal_mark: Literal["point", ".", "comma", ","] | None
    """The decimal mark, where numbers such as 1,234 leave it unclear."""
    metadata: Source
    """A table with a row for each name, whose columns serve as the input's own."""
    metadata_id: Column
    """The column of names in the `metadata`; by default the one that has most of the input's."""
    weight_column: Column
    """The column of what each node counts toward its parent's threshold, or of each tip's or page's
    weight."""


class ShapeOptions(FileOptions, total=False):
    """How a tree's nodes are read."""

    tree: SupportsIndex | None
    """Use only this tree or case of the file, counted from 1."""
    case: SupportsIndex | None
    """Use only this tree or case of the file, counted from 1."""
    subtree: object
    """Solve under the node with this name."""
    path_separator: str | None
    """Read the ids as paths, whose parts are joined by this."""
    join_roots: bool | None
    """Hang several roots under one added root."""
    id_column: Column
    """The column of ids."""
    parent_column: Column
    """The column of parents, or none for a flat list."""
    level_columns: Iterable[str | int] | None
    """Read each row as a path, with a level in each of these columns, from the top down."""
    depth_column: Column
    """Read the rows in outline order, with each one's depth in this column."""
    label_column: Column
    """The column of names to show beside the ids."""


class VoteOptions(ShapeOptions, total=False):
    """How a tree is read for `quorum`."""

    shared: bool | None
    """Read an id under several parents as one node, which counts toward each and is paid for
    once."""
    include: Source
    """A further file of an Open-PSA model."""
    mission_time: SupportsFloat | None
    """The time at which the probabilities of an Open-PSA model are taken, if they depend on it."""
    team_weight: Literal["sum", "one"] | None
    """What a team without a weight counts, where its members have weights."""
    cost_column: Column
    """The column of what each leaf costs."""
    probability_column: Column
    """The column of each leaf's probability."""
    threshold_column: Column
    """The column of each node's own threshold."""


class LengthOptions(ShapeOptions, total=False):
    """How a tree is read for `prune`."""

    length_column: Column
    """The column of branch lengths."""


class TreeOptions(VoteOptions, LengthOptions, total=False):
    """The keywords of `read_tree`."""


class SiteOptions(FileOptions, total=False):
    """The keywords of `read_site`."""

    home: object
    """The page that visitors start from; by default index.html, README.md or a crawl's /."""
    indexable: bool | None
    """Go only where a search engine does. That is along no nofollow, ugc or sponsored link, and to
    nothing that robots.txt disallows."""
    pages: Source
    """Further pages that must be reached: a name a line, a table or a sitemap."""
    base_url: str | None
    """The address at which a folder is served, where its own files do not show that."""
    source_column: Column
    """The column of linking pages."""
    target_column: Column
    """The column of linked pages."""


class QuorumOptions(VoteOptions, CallOptions, total=False):
    """The keywords of `quorum`."""

    threshold: object
    """What a node without a threshold of its own needs of its children: 60%, 2/3, >50%, a count, '2
    of 3', any (OR), all (AND), or majority, which is the default."""
    root_threshold: object
    """The same as `threshold` for the root alone, whatever its own is."""
    block: bool | None
    """Find the cheapest leaves whose refusal stops the root, though all others agree."""
    likeliest: bool | None
    """Find the plan with the greatest product of its leaves' probabilities p; with `block`, of 1 -
    p."""
    plans: SupportsIndex | None
    """List so many of the best plans that have no leaf to spare."""
    up_to: SupportsFloat | None
    """List every such plan whose value is this or better. A plan is listed only if it has no leaf
    to spare, so 1 gives the single points of failure."""
    given: Names
    """Leaves that are in the plan already, at no cost."""
    exclude: Names
    """Leaves that cannot be in the plan."""
    group_by: Iterable[str | int] | None
    """Make one leaf of a team's leaves that agree in these columns. That merges an owner's
    holdings: weights add, and so do any costs."""
    date_column: Column
    """The column of dates, for groups or conditions by year or month; by default date, or
    collection date."""


class PruneOptions(LengthOptions, CallOptions, total=False):
    """The keywords of `prune`."""

    remove: SupportsIndex | None
    """Remove exactly so many nodes, each with all below it, and leave the fewest leaves."""
    tips: SupportsIndex | None
    """Keep so many tips: those that are best for the `objective`, or that have the most within the
    `radius`."""
    objective: Literal["length", "farthest", "typical"] | None
    """What the `tips` are for: the greatest length spanned (the default), the least greatest
    distance from a tip to a kept one, or the least sum of those distances."""
    radius: SupportsFloat | None
    """Keep the fewest tips such that every tip is within this distance of one. With `tips` or
    `retain`, only the most tips or a share of them need be."""
    retain: str | None
    """Keep the fewest tips that span this share of the length, such as 95%; or that have this share
    of the tips within the `radius`."""
    keep: Names
    """Tips that must stay. They count toward the number kept."""
    exclude: Names
    """Tips that must go."""
    candidates: Names
    """The only tips that may be kept beside those that must. The others stay in the tree."""
    near: Names
    """Focal tips, which must stay with their nearest `neighbours`."""
    neighbours: SupportsIndex | None
    """How many of the nearest other tips stay with each focal tip of `near`."""
    neighbors: SupportsIndex | None
    """How many of the nearest other tips stay with each focal tip of `near`."""
    group_by: Iterable[str | int] | None
    """Sort the tips into groups by these columns of the metadata or the input."""
    date_column: Column
    """The column of dates, for groups or conditions by year or month; by default date, or
    collection date."""
    group_min: Limits
    """The fewest tips to keep of each group: N, or A=50,B=7, or both. A smaller group is kept
    whole. With limits on groups, only a kept tip of its own group stands for a tip."""
    group_max: Limits
    """The most tips to keep of each group, in the same form."""
    balance: bool | None
    """Spread the `tips` evenly over the groups. What a small group cannot take goes to the
    others."""
    prefer: Column
    """Choose among each group's best tips by this column, which holds scores, or true and false. A
    group that may keep 3 has as candidates all that are as good as its third best."""
    rooted: bool | None
    """Count the paths up to the top node too. This is the default, unless the tree is marked as
    unrooted, or has lengths and three branches at the top."""
    unrooted: bool | None
    """Count only the branches between kept tips, not those up to the top node."""


class ReachOptions(SiteOptions, CallOptions, total=False):
    """The keywords of `reach`."""

    clicks: SupportsIndex | None
    """The depth allowed; by default 3, or a judge's K."""
    links: SupportsIndex | None
    """Add at most so many links, and leave the fewest pages (or the least weight) too deep."""
    entry_points: bool | None
    """Add entry points beside home, not links from it: home and each planned page are at depth
    1."""
    ignore: Iterable[str] | None
    """A glob for pages that need not be reached and are never proposed. It is matched against a
    page's name and its path, and * matches / too."""
    all_pages: bool | None
    """Every page must be reached, and any may be proposed. By default error pages, ownership stubs,
    noindex pages, non-canonical pages and the numbered pages of listings need not be."""
    require: Source
    """The only pages that must be reached: a name a line, a table or a sitemap."""
    fail_on: Iterable[str] | None
    """Be a gate that fails on these faults: unreachable, deep, broken. The plan mends only
    those."""
    baseline: Source
    """Excuse the faults in this file, which is from `save_baseline` or in the format table."""
    save_baseline: str | PathLike[str] | None
    """Write the faults of today to this file, one a line. With `fail_on`, only those it names."""


class GenerateOptions(TypedDict, total=False):
    """The keywords of `generate`."""

    nodes: SupportsIndex | range | str | None
    """The first number of a case: its employees, nodes or pages. With a range such as 2..100, each
    case draws its own from the seed, both ends included."""
    shape: Literal["random", "deep", "path", "star", "binary", "broom", "caterpillar", "map", "ring", "rings", "tails"] | None
    """The shape, by default random; map, ring, rings and tails are for reach."""
    seed: SupportsIndex | None
    """The same seed gives the same input; by default 1."""
    parameter: SupportsIndex | None
    """The second number of a case: T, k or K. By default it is drawn from the seed."""
    cases: SupportsIndex | None
    """The number of cases, of which only quorum may have several."""
