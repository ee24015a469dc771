"""Each kind of input gives the answer of the same data in a file."""

import gzip
import io
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import dendropy
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import rootward
from Bio import Phylo

STAFF = Path("examples/staff.csv")
MAMMALS = "examples/mammals.nwk"
PAIRS = [("a", "top"), ("b", "top"), ("c", "top"), ("x", "a"), ("y", "a"), ("z", "a")]


@pytest.mark.parametrize(
    "source",
    [
        lambda: STAFF,
        lambda: STAFF.read_bytes(),
        lambda: gzip.compress(STAFF.read_bytes()),
        lambda: io.BytesIO(STAFF.read_bytes()),
        lambda: io.StringIO(STAFF.read_text(encoding="utf-8")),
        lambda: pd.read_csv(STAFF),
        lambda: pd.read_csv(STAFF, index_col=0),
        lambda: pd.read_csv(STAFF).convert_dtypes(),
        lambda: pd.read_csv(STAFF, dtype="category"),
        lambda: pd.read_csv(STAFF).to_dict(),
        lambda: pd.read_csv(STAFF).to_dict("list"),
        lambda: pd.read_csv(STAFF).to_dict("records"),
        lambda: pd.read_csv(STAFF).to_records(index=False),
        lambda: pl.read_csv(STAFF),
        lambda: pl.scan_csv(STAFF),
        lambda: rootward.read_tree(STAFF),
    ],
)
def test_a_table_in_any_form(source):
    expected = rootward.quorum(str(STAFF), threshold="60%").to_dict()
    assert rootward.quorum(source(), threshold="60%").to_dict() == expected


@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA, np.float32("nan"), ""])
def test_missing_parents_and_whole_floats(missing):
    table = {"id": [10.0, 2, np.int64(3), 4], "parent": [missing, 10, 10.0, np.float64(10)]}
    assert rootward.quorum(table, exclude=[2.0]).plan == ["3", "4"]


def test_ids_that_a_float_has_rounded_are_refused():
    table = {"id": [1, float(10**17 + 1), float(10**17 + 2), 2], "parent": [None, 1, 2, 1]}
    with pytest.raises(rootward.BadInput, match="store the column as text"):
        rootward.quorum(table)


@pytest.mark.parametrize(
    "costs",
    [
        [None, 0.1, 0.2],
        [None, Decimal("0.1"), "0.2"],
        np.array([np.nan, 0.1, 0.2], dtype="float32"),
        pl.Series([None, 0.1, 0.2], dtype=pl.Float32),
    ],
)
def test_costs_come_back_exact(costs):
    answer = rootward.quorum({"id": list("rab"), "parent": [None, "r", "r"], "cost": costs})
    assert answer.value == Decimal("0.3")
    assert answer.columns["cost"] == [Decimal("0.1"), Decimal("0.2")]


def test_pairs_make_a_tree_or_links():
    assert rootward.quorum(PAIRS).plan == ["b", "c"]
    assert rootward.quorum([("top", None), *PAIRS]).plan == ["b", "c"]
    assert rootward.quorum(dict(PAIRS).items(), threshold=Fraction(1)).value == 5
    assert rootward.quorum([pair[::-1] for pair in PAIRS]).plan == ["b", "c"]
    links = [("home", "a"), ("a", "b"), ("b", "c")]
    assert rootward.reach(links, home="home", clicks=2).value == 1


def test_a_networkx_tree_may_lead_up_or_down_and_has_attributes():
    graph = nx.DiGraph(PAIRS)
    nx.set_node_attributes(graph, {"b": 9, "c": 1, "x": 2, "y": 3, "z": 4}, "cost")
    nx.set_edge_attributes(graph, {pair: at + 1 for at, pair in enumerate(PAIRS)}, "length")
    for directed in (graph, graph.reverse()):
        assert rootward.quorum(directed).value == 6
        assert rootward.prune(directed, tips=1).value == 7
    assert rootward.quorum(graph.to_undirected(), subtree="top").value == 6
    with pytest.raises(rootward.BadInput, match="no root.*subtree="):
        rootward.quorum(graph.to_undirected())
    with pytest.raises(rootward.BadInput):
        rootward.quorum(nx.cycle_graph(3), subtree=0)


def test_a_networkx_site_keeps_its_lone_pages():
    graph = nx.path_graph(4, create_using=nx.DiGraph)
    graph.add_node(9)
    assert rootward.reach(graph, home=0).plan == ["9"]
    assert rootward.reach(nx.path_graph(5), home=2, clicks=2).plan == []


@pytest.mark.parametrize("dtype", ["int8", "int32", "int64", ">i8", "uint16", "uint32", "uint64"])
def test_an_array_is_read_as_a_judges_file(dtype):
    rng = random.Random(1)
    parents = [rng.randrange(node + 1) for node in range(100)]
    judges = f"101 40 {' '.join(map(str, parents))}".encode()
    strided = np.repeat(np.array(parents, dtype=dtype), 2)[::2]
    assert rootward.prune(strided, remove=40).plan == rootward.prune(judges).plan


def test_a_negative_number_marks_the_root_in_any_place():
    assert rootward.quorum(np.array([-1, 0, 0, 1])).plan == ["2", "3"]
    assert rootward.quorum(np.array([3, 3, 0, -1]), given=[2]).plan == ["1", "2"]
    assert rootward.reach(np.array([1, 2, 3, 4, 2]), clicks=2).plan == ["3"]
    assert rootward.reach(np.array([-1, 0]), home=1).plan == []


@pytest.mark.parametrize("array", [[-1, -1], [1, 2, 0, -1], [0, 2**40], [2, 1]])
def test_an_array_that_is_no_tree_is_refused(array):
    with pytest.raises(rootward.BadInput, match="array"):
        rootward.quorum(np.array(array))


def test_other_packages_trees():
    expected = rootward.prune(MAMMALS, tips=8)
    theirs = dendropy.Tree.get(path=MAMMALS, schema="newick", preserve_underscores=True)
    for tree in (theirs, Phylo.read(MAMMALS, "newick")):
        answer = rootward.prune(tree, tips=8)
        assert (answer.value, answer.plan) == (expected.value, expected.plan)


def test_other_packages_trees_are_rooted_as_their_files_would_be():
    two, three = "((a:1,b:2):3,c:4);", "(a:1,b:2,c:5);"
    for text, length in [(two, 5), (three, 0), ("[&U]" + two, 0), ("[&R]" + three, 5)]:
        tree = dendropy.Tree.get(data=text, schema="newick")
        assert rootward.prune(tree, tips=1).value == length
        assert rootward.prune(tree, tips=1, rooted=True).value == 5
        assert rootward.prune(tree, tips=1, unrooted=False).value == 5
        assert rootward.prune(tree, tips=1, rooted=False).value == 0
    for text, length in [(two, 5), (three, 0)]:
        assert rootward.prune(Phylo.read(io.StringIO(text), "newick"), tips=1).value == length


def test_a_deep_tree_with_odd_names():
    clade = Phylo.BaseTree.Clade(1e-7, "it's (odd)")
    for depth in range(5000):
        clade = Phylo.BaseTree.Clade(1, clades=[Phylo.BaseTree.Clade(0, f"t{depth}"), clade])
    answer = rootward.prune(clade, tips=1)
    assert (answer.value, answer.plan) == (4999.0000001, ["it's (odd)"])


def test_names_and_pages_in_each_form():
    Path("keep.txt").write_text("Human\n")
    frame = pd.DataFrame({"strain": ["Human"], "note": ["a, b"]})
    for keep in ("Human", "@keep.txt", Path("keep.txt"), {"Human"}, frame, frame["strain"]):
        assert rootward.prune(MAMMALS, tips=1, keep=keep).plan == ["Human"]
    Path("pages.txt").write_text("/b\n")
    for pages in ("pages.txt", [Path("pages.txt")], ["/b"], pl.DataFrame({"url": ["/b"]})):
        assert rootward.reach([("/", "/a")], pages=pages).plan == ["/b"]
    with pytest.raises(TypeError, match="Path"):
        rootward.reach([("/", "/a")], pages=["pages.txt"])


@pytest.mark.parametrize("source", [3, None, [1, 2], {"a": "b"}, np.zeros(3), object()])
def test_what_is_no_input_is_a_type_error(source):
    with pytest.raises(TypeError):
        rootward.quorum(source)


@pytest.mark.parametrize("source", [b"", [], {}, pd.DataFrame(), nx.DiGraph(), b"\0" * 99])
@pytest.mark.parametrize("problem", [rootward.quorum, rootward.reach])
def test_an_empty_input_is_refused(problem, source):
    with pytest.raises(rootward.BadInput):
        problem(source)


def test_metadata_in_a_frame_makes_groups():
    metadata = pd.DataFrame({"strain": list("abcd"), "year": [2020.0, 2020, 2021, 2021]})
    tree = rootward.read_tree(b"[&R](a:4,b:3,c:2,d:1);", metadata=metadata)
    answer = rootward.prune(tree, group_by="year", group_max={None: 1, 2021: 2})
    assert answer.plan == ["a", "c", "d"]
    table = pl.DataFrame(answer.table)
    assert table.row(1) == ("b", False, "d", 4.0, "2020")
    assert rootward.prune(tree, radius=5, candidates=["c", "d"]).plan == ["d"]
    assert rootward.prune(tree, tips=1, objective="typical").value == 12


def test_shared_nodes_and_fault_trees():
    pairs = [("a", "top"), ("b", "top"), ("p", "a"), ("p", "b")]
    assert rootward.quorum(pairs, shared=True).plan == ["p"]
    assert rootward.quorum(nx.DiGraph(pairs).reverse(), shared=True).plan == ["p"]
    answer = rootward.quorum("examples/cooling.xml", likeliest=True, include=[b"<opsa-mef/>"])
    assert (answer.plan, answer.value) == (["Grid", "Diesel"], 0.003)
