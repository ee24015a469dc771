"""A sample for a study: its keywords, and NEXUS as DendroPy reads it back."""

import pickle
import random

import dendropy
import pandas as pd
import pytest
import rootward

TREE = "examples/outbreak.nwk"
ROWS = "examples/outbreak.tsv"


@pytest.mark.parametrize(
    "goal",
    [
        {"tips": 9, "group_by": "country", "balance": True, "prefer": "good"},
        {
            "tips": 9,
            "objective": "typical",
            "group_by": "country",
            "group_min": 2,
            "weight_column": "cases",
        },
        {
            "radius": 6,
            "tips": 9,
            "near": ["where:lab=ours"],
            "neighbours": 2,
            "candidates": "where:good=true",
        },
        {"radius": 6, "retain": "80%", "weight_column": "cases"},
    ],
)
def test_a_data_frame_gives_what_its_file_does(goal, tmp_path):
    frame = pd.read_csv(ROWS, sep="\t").assign(good=lambda rows: rows.coverage > 90)
    frame.to_csv(tmp_path / "rows.csv", index=False)
    question = rootward.Prune(TREE, metadata=frame, **goal)
    answer = pickle.loads(pickle.dumps(question.solve()))
    assert answer.optimal
    assert answer.columns == rootward.prune(TREE, metadata=tmp_path / "rows.csv", **goal).columns
    assert question.check(answer).gap == 0
    assert len(question.curve()["tips"]) == len(answer.plan)
    assert answer.render("html").count("</html>") == 1


def test_a_tree_that_is_read_has_its_weights_and_conditions():
    goal = {"tips": 3, "objective": "typical", "keep": "where:lab=ours"}
    tree = rootward.read_tree(TREE, metadata=ROWS, weight_column="cases")
    weighted = rootward.prune(TREE, metadata=ROWS, weight_column="cases", **goal)
    assert rootward.prune(tree, **goal).value == weighted.value
    assert rootward.prune(TREE, metadata=ROWS, **goal).value != weighted.value


def annotated_tree(rng, tips):
    """Each node has a serial number among its annotations, which stand in all three places."""
    clades = [f"'tip-{number}'" for number in range(tips)]
    for serial in range(2 * tips - 1):
        if serial >= tips:
            clades.append(
                f"({clades.pop(rng.randrange(len(clades)))},{clades.pop(rng.randrange(len(clades)))})"
            )
        at = serial if serial < tips else -1
        own = f'[&serial={serial},hpd={{{rng.random():.3f},2}},place="Far away"]'
        clades[at] += rng.choice([f"{own}:1.5", f":{own}2", f"{own}:0.5[&rate={serial}]"])
    return f"#NEXUS\nbegin trees;\ntree STATE_1 = [&R] {clades[0]};\nend;\n"


def annotations_by_serial(text):
    tree = dendropy.Tree.get(data=text, schema="nexus")
    nodes = {}
    for node in tree:
        found = {**node.annotations.values_as_dict(), **node.edge.annotations.values_as_dict()}
        nodes[found["serial"]] = (found, {leaf.taxon.label for leaf in node.leaf_iter()})
    return nodes


@pytest.mark.parametrize("seed", range(5))
def test_dendropy_finds_the_same_annotations_on_each_node_that_survives(seed):
    text = annotated_tree(random.Random(seed), 30)
    answer = rootward.prune(text.encode(), tips=11)
    before = annotations_by_serial(text)
    after = annotations_by_serial(answer.render("nexus"))
    assert len(after) == 2 * 11 - 1
    for serial, (annotations, tips) in after.items():
        assert annotations == before[serial][0]
        assert tips == before[serial][1] & set(answer.plan)
