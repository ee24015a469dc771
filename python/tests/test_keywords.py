"""What keywords take: numbers, Series, masks, and metadata for an input that is read already."""

from decimal import Decimal
from fractions import Fraction

import dendropy
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import rootward

MAMMALS = "examples/mammals.nwk"
ABOUT = "examples/mammals.tsv"


@pytest.fixture
def about():
    return pd.read_csv(ABOUT, sep="\t")


def test_a_number_of_any_type_arrives_as_that_number():
    for tips in (3, 3.0, np.int8(3), np.float32(3), Decimal(3), Fraction(3), "3"):
        assert len(rootward.prune(MAMMALS, tips=tips).plan) == 3
    for tips in (0, 2.5, 10**40, float("nan"), float("inf")):
        with pytest.raises(rootward.BadInput, match="tips=: write a whole number") as raised:
            rootward.prune(MAMMALS, tips=tips)
        assert raised.value.keyword == "tips"
    for radius in (0.7, Fraction(7, 10), np.float32(0.7)):
        assert rootward.prune(b"(a:0.3,b:0.4);", radius=radius).value == 1
    for keywords in ({"tips": True}, {"tips": [3]}, {"unrooted": 1}):
        with pytest.raises(TypeError, match=f"{next(iter(keywords))}="):
            rootward.prune(MAMMALS, **keywords)


def test_a_docstring_has_each_keyword_with_its_help():
    for function in (rootward.prune, rootward.Prune):
        assert "unrooted: Count only the branches" in function.__doc__
        assert "best for the objective=" in function.__doc__
        assert "clicks" not in function.__doc__
    assert "tips" not in rootward.read_tree.__doc__ and "seed:" in rootward.generate.__doc__


def test_a_tree_that_is_read_takes_metadata(about):
    tree = rootward.read_tree(MAMMALS)
    keywords = {"metadata": about, "group_by": "region", "group_max": 1}
    assert str(rootward.prune(tree, **keywords)) == str(rootward.prune(MAMMALS, **keywords))
    joined = rootward.read_tree(tree, metadata=ABOUT)
    answer = rootward.prune(joined, group_by="region", group_max=1)
    for input in (MAMMALS, ABOUT):
        with pytest.raises(rootward.BadInput, match="replace an input"):
            answer.write(input)
    # The tree itself is as it was.
    with pytest.raises(rootward.BadInput, match="no column"):
        rootward.prune(tree, group_by="region", group_max=1)
    with pytest.raises(rootward.BadInput, match="subtree= does not apply to an input that is read"):
        rootward.prune(tree, subtree="Human", **keywords)


def test_amounts_in_later_metadata_are_used_or_refused():
    tree = rootward.read_tree({"id": list("rab"), "parent": [None, "r", "r"], "x": [1, 2, 3]})
    prices = {"id": ["a", "b"], "price": [5, 2]}
    assert rootward.quorum(tree, metadata=prices, cost_column="price", threshold=1).plan == ["b"]
    with pytest.raises(rootward.BadInput, match='cost_column= "x" is no column'):
        rootward.quorum(tree, metadata=prices, cost_column="x")
    site = rootward.read_site("examples/site")
    visits = {"page": ["press.html"], "visits": [7]}
    assert rootward.reach(site, links=0, metadata=visits, weight_column="visits").value == 7


def test_limits_may_be_a_series(about):
    def kept(**keywords):
        table = pd.DataFrame(rootward.prune(MAMMALS, metadata=about, **keywords).table)
        return table.groupby("group").kept.sum().to_dict()

    half = about.region.value_counts() // 2
    assert kept(group_by="region", group_max=half) == half.to_dict()
    assert kept(group_by="region", group_max=half.astype(float)) == half.to_dict()
    about["kind"] = "a=b,c"
    ones = about.groupby(["region", "kind"]).size().clip(upper=1)
    assert set(kept(group_by=["region", "kind"], group_max=ones).values()) == {1}
    with pytest.raises(rootward.BadInput, match='group_max=: give ".*" one whole number'):
        kept(group_by="region", group_max=half + 0.5)


def test_a_mask_picks_names(about):
    name = about.columns[0]
    mask = about.region == "Africa"
    wanted = set(about[name][mask])

    def kept(**keywords):
        return set(rootward.prune(MAMMALS, tips=len(wanted), **keywords).plan)

    by_name = about.set_index(name)
    assert kept(keep=by_name.region == "Africa") == wanted
    assert kept(keep=by_name.region == "Africa", metadata=by_name, group_by="region") == wanted
    for each in (mask, mask.to_numpy(), list(mask), mask.astype("boolean"), pl.Series(list(mask))):
        assert kept(keep=each, metadata=about) == wanted
    moved = about[about.columns[::-1]].rename(columns={name: "beast"})
    assert kept(keep=mask, metadata=moved, metadata_id="beast", group_by="region") == wanted
    assert kept(keep=mask & False, metadata=about, group_by="region") == kept()

    for unsettled in ({}, {"metadata": about[::-1]}, {"metadata": about[1:]}):
        with pytest.raises(TypeError, match="keep=: a mask needs"):
            kept(keep=mask, **unsettled)


def test_a_mask_picks_the_nodes_that_its_rows_are_about():
    rows = [("X0", "other"), (None, None), ("X1", "a"), ("X2", "b"), ("X3", "c"), ("X4", "b")]
    about = pd.DataFrame(rows, columns=["accession", "strain"])
    mask = [True, True, False, False, True, True]
    for tree in (b"(a:9,b:2,c:1);", rootward.read_tree(b"(a:9,b:2,c:1);")):
        assert set(rootward.prune(tree, tips=2, keep=mask, metadata=about).plan) == {"b", "c"}
        assert rootward.prune(tree, tips=2, exclude=mask, metadata=about).plan == ["a"]


def test_a_plan_or_some_pages_may_be_a_mask_with_names(about):
    question = rootward.Prune(MAMMALS)
    mask = about.region == "Africa"
    verdict = question.check(mask.set_axis(about.name))
    assert verdict.valid and verdict.value == question.check(about.name[mask]).value
    with pytest.raises(TypeError, match="needs an index of names"):
        question.check(mask)
    links = [("/", "a"), ("a", "b"), ("a", "c")]
    wanted = pd.Series({"b": False, "c": True})
    assert rootward.reach(links, clicks=1, require=wanted).plan == ["c"]


def test_usual_slips_get_advice():
    for keywords, advice in [({"format": "csv"}, "render"), ({"tips": [5, 9]}, "not 'list'")]:
        with pytest.raises(TypeError, match=advice):
            rootward.prune(MAMMALS, **keywords)
    with pytest.raises(TypeError, match="encode"):
        rootward.prune("(a:1,b:2);", tips=1)


def test_a_taxon_stands_for_its_label():
    tree = dendropy.Tree.get(data="(a:1,b:2);", schema="newick")
    assert rootward.prune(tree, tips=1, keep=tree.taxon_namespace[:1]).plan == ["a"]


def test_a_mask_may_be_over_the_input():
    votes = pd.DataFrame({"parent": [None, 7, 7, 7], "id": [7, 3, 2, 1]})
    assert rootward.quorum(votes, exclude=votes.id == 3).plan == ["2", "1"]


# Seven digits do not tell the second from its neighbours.
COSTS = [0.1, 1.0000001, 16.1]


@pytest.mark.parametrize(
    "column",
    [
        lambda: np.array(COSTS, dtype="float32"),
        lambda: np.array(COSTS, dtype=">f4"),
        lambda: [np.float32(cost) for cost in COSTS],
        lambda: pd.Series([np.float32(cost) for cost in COSTS], dtype=object),
        lambda: pd.Series(COSTS, dtype="float32"),
        lambda: pd.Series(COSTS, dtype="Float32"),
        lambda: pd.Series(COSTS, dtype="float32[pyarrow]"),
        lambda: pd.Series(COSTS, dtype="float32").astype("category"),
        lambda: pd.Series(COSTS, dtype="float32").astype("Sparse[float32]"),
        lambda: pd.Index(COSTS, dtype="float32"),
        lambda: pl.Series(COSTS, dtype=pl.Float32),
        lambda: pl.Series(COSTS, dtype=pl.Float32).to_arrow(),
    ],
)
def test_float32_arrives_exactly(column):
    table = {"id": list("abc"), "parent": list("rrr"), "cost": column()}
    costs = rootward.quorum(table, threshold="all").columns["cost"]
    assert costs == [Decimal(str(cost)) for cost in COSTS]


def test_float32_arrives_exactly_in_graphs_and_trees():
    graph = nx.DiGraph()
    graph.add_edge("r", "a", length=np.float32(0.1))
    graph.add_edge("r", "b", length=np.float32(1.0000001))
    assert rootward.prune(graph, tips=2).value == 1.1000001
    tree = dendropy.Tree.get(data="(a:1,b:2);", schema="newick")
    for leaf in tree.leaf_nodes():
        leaf.edge.length = np.float32(0.1)
    assert rootward.prune(tree, tips=2).value == 0.2
