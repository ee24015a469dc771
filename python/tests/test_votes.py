"""Flat lists, groups of holders, and fault trees whose probabilities depend on time."""

import math
import pickle
from pathlib import Path

import pandas as pd
import pytest
import rootward

TRAINS = "examples/trains.xml"


def test_a_frame_of_holders_is_one_team_whose_rows_can_be_grouped():
    frame = pd.read_csv("examples/validators.csv")
    assert rootward.quorum(frame, threshold=">1/3").value == 3
    for source in (frame, frame.set_index("validator"), rootward.read_tree(frame)):
        question = rootward.Quorum(source, threshold=">1/3", group_by="operator")
        answer = question.solve()
        assert answer.plan == ["Tundra Labs", "Harbour Nodes"]
        assert question.check(answer).valid
        assert not question.check(["Tundra Labs"]).valid
    assert pickle.loads(pickle.dumps(answer)).render("table") == answer.render("table")
    assert pd.DataFrame(rootward.Quorum(frame, group_by="operator").curve()).value.max() == 7


def test_a_holder_on_two_rows_is_refused_until_a_question_groups_them():
    tree = rootward.read_tree({"Holder": ["Ida", "Jon", "Ida"], "Shares": [20, 35, 20]})
    with pytest.raises(rootward.BadInput, match="group_by="):
        rootward.quorum(tree)
    assert rootward.quorum(tree, group_by="Holder").plan == ["Ida"]


def test_a_mask_of_rows_is_refused_where_rows_are_merged():
    owners = pd.DataFrame({"name": ["a", "b", "c"], "owner": ["x", "x", "y"]})
    with pytest.raises(rootward.BadInput, match="group_by="):
        rootward.quorum(b"(a,b,c);", metadata=owners, group_by="owner", given=owners.name == "a")


def test_the_mission_time_is_given_where_the_model_is_read():
    answer = rootward.quorum(TRAINS, likeliest=True, mission_time=24)
    assert answer.value == pytest.approx(-math.expm1(-2e-7 * 24), rel=1e-12)
    timed = rootward.read_tree(TRAINS, mission_time=24)
    assert rootward.quorum(timed, likeliest=True).value == answer.value

    untimed = rootward.read_tree(TRAINS)
    assert rootward.quorum(untimed).plan == ["Supply"]
    with pytest.raises(rootward.BadInput, match="mission_time="):
        rootward.quorum(untimed, likeliest=True)


def test_a_fault_tree_has_no_curve():
    gates = {
        "id": ["top", "a"],
        "parent": [None, "top"],
        "gate": ["OR", None],
        "probability": [None, 0.5],
    }
    for source in (TRAINS, gates, rootward.read_tree(gates)):
        with pytest.raises(rootward.BadInput, match="fault tree"):
            rootward.Quorum(source).curve()


def test_an_included_file_is_not_overwritten():
    model = Path(TRAINS).read_text()
    Path("part.html").write_text(model)
    Path("main.xml").write_text("<opsa-mef><include href='part.html'/></opsa-mef>")
    answer = rootward.quorum("main.xml")
    with pytest.raises(rootward.BadInput, match="part.html"):
        answer.write("part.html")
    assert Path("part.html").read_text() == model


def test_a_list_has_each_plan_with_its_value_and_rank():
    answer = rootward.quorum("examples/cooling.xml", likeliest=True, up_to=2e-4)
    assert answer.complete
    assert answer.plans[0] == (answer.value, answer.plan) == (0.003, ["Grid", "Diesel"])
    assert [each.value for each in answer.plans] == pytest.approx([0.003, 0.0002, 0.0002])
    assert answer.columns["rank"] == [1, 1, 2, 2, 3, 3]
    assert dict(zip(answer.table["name"], answer.table["plans"], strict=True))["Turbine"] == 2
    assert [each["rank"] for each in answer.to_dict()["plans"]] == [1, 2, 3]
    assert pickle.loads(pickle.dumps(answer)).plans == answer.plans
    with pytest.raises(rootward.NoPlan, match="the best has 2"):
        rootward.quorum("examples/cooling.xml", up_to=1)
    with pytest.raises(rootward.BadInput, match="plans="):
        rootward.Quorum("examples/cooling.xml", plans=2).check(["Grid", "Diesel"])


def test_a_mask_a_series_and_a_parsed_multisig_are_read_as_meant():
    frame = pd.DataFrame({"rank": [1, 2, 3], "validator": [3, 1, 2], "stake": [60, 25, 15]})
    assert rootward.quorum(frame, threshold=">1/3", exclude=frame.stake > 50).plan == ["1", "2"]
    assert rootward.quorum(frame.groupby("validator").stake.sum()).plan == ["3"]
    assert rootward.quorum({"threshold": 2, "owners": ["a", "b", "c"]}).value == 2
