"""What is the least it takes? Exact answers on hierarchies and link graphs, with a plan for each.

`quorum`, `prune` and `reach` each answer one question. `Quorum`, `Prune` and `Reach` also check a
plan and trace a curve. Keywords are the command's long options, with underscores.
"""

from ._errors import BadInput, NoPlan, RootwardWarning
from ._generate import generate
from ._graphs import Site, Tree, read_site, read_tree
from ._native import __version__
from ._options import PruneOptions, QuorumOptions, ReachOptions, SiteOptions, TreeOptions
from ._questions import Prune, Quorum, Reach, prune, quorum, reach
from ._replies import Answer, Curve, ListedPlan, Verdict

__all__ = [
    "Answer",
    "BadInput",
    "Curve",
    "ListedPlan",
    "NoPlan",
    "Prune",
    "PruneOptions",
    "Quorum",
    "QuorumOptions",
    "Reach",
    "ReachOptions",
    "RootwardWarning",
    "Site",
    "SiteOptions",
    "Tree",
    "TreeOptions",
    "Verdict",
    "__version__",
    "generate",
    "prune",
    "quorum",
    "reach",
    "read_site",
    "read_tree",
]
