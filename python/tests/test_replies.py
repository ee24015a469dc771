"""Answers, verdicts, curves and errors."""

import io
import os
import pickle
import re
import shutil
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import rootward

MAMMALS = "examples/mammals.nwk"
ABOUT = "examples/mammals.tsv"
FORMATS = ["answer", "summary", "list", "json", "csv", "table", "newick", "svg", "html"]


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.filterwarnings("ignore::rootward.RootwardWarning")
@pytest.mark.parametrize(
    ("kind", "file", "keywords"),
    [
        (rootward.Quorum, "shareholders.csv", {"block": True, "threshold": "2/3"}),
        (rootward.Quorum, "committees.csv", {"shared": True}),
        (rootward.Quorum, "cooling.xml", {"likeliest": True}),
        (rootward.Quorum, "crisis.in", {"tree": 2}),
        (rootward.Prune, "leaves.in", {}),
        (rootward.Prune, "mammals.nwk", {"retain": "80%", "keep": ["human"]}),
        (rootward.Prune, "mammals.nwk", {"tips": 4, "objective": "typical"}),
        (rootward.Prune, "mammals.nwk", {"metadata": ABOUT, "group_by": "region", "group_max": 2}),
        (rootward.Reach, "site", {"clicks": 2, "base_url": "example.org"}),
        (rootward.Reach, "site", {"links": 1, "indexable": True}),
    ],
)
def test_a_pickle_gives_every_format_that_its_reply_does(kind, file, keywords):
    def rendered(reply, format):
        try:
            return reply.render(format)
        except rootward.BadInput as refusal:
            return str(refusal)

    question = kind(f"examples/{file}", **keywords)
    answer = question.solve()
    replies = [answer, question.check(answer), question.check([])]
    if file != "cooling.xml":
        replies.append(question.curve())
    for reply in replies:
        copy = pickled(reply)
        assert copy.warnings == reply.warnings
        for format in FORMATS:
            assert rendered(copy, format) == rendered(reply, format)
    assert (pickled(answer).table, pickled(answer).columns) == (answer.table, answer.columns)


def test_a_pickle_holds_the_data_and_no_rendering():
    whole = pickle.dumps(rootward.prune(MAMMALS, tips=8))
    assert len(whole) < 4 * Path(MAMMALS).stat().st_size
    other = re.sub(r"\d", "9", rootward.__version__)
    with pytest.raises(ValueError, match=f"only that version|{other}"):
        pickle.loads(whole.replace(rootward.__version__.encode(), other.encode()))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_plans_and_curves_make_data_frames(frame):
    question = rootward.Prune(MAMMALS, tips=3, keep=["Human", "Mouse"])
    plan = frame(question.solve().columns)
    assert (list(plan.columns), len(plan)) == (["name", "gain", "total"], 3)
    with pytest.warns(rootward.RootwardWarning, match="whatever tips= is"):
        curve = question.curve()
    assert curve["value"][:3] == [None, plan["total"][1], plan["total"][2]]
    assert frame(curve).shape == frame(curve.columns).shape == (26, 3)
    assert len(frame(rootward.quorum("examples/shareholders.csv").columns)) > 0


@pytest.mark.parametrize("keep", [lambda answer: answer, pickled])
def test_every_format_is_written(command, keep):
    answer = keep(rootward.prune(MAMMALS, tips=8))
    for format in FORMATS:
        answer.write(f"out.{format}")
        assert Path(f"out.{format}").read_text() == answer.render(format)
        assert answer.render(format) == command("prune", MAMMALS, "--tips", "8", "--format", format)
    text = io.StringIO()
    binary = io.BytesIO()
    answer.write(text, "list")
    answer.write(binary, format="list")
    assert text.getvalue().split() == binary.getvalue().decode().split() == answer.plan
    assert answer._repr_svg_() == answer.render("svg")
    with pytest.raises(rootward.BadInput, match="format="):
        answer.write("out.xlsx")
    assert not Path("out.xlsx").exists()


@pytest.mark.parametrize("keep", [lambda answer: answer, pickled])
def test_an_input_is_never_replaced(keep):
    shutil.copy(MAMMALS, "tree.nwk")
    os.link("tree.nwk", "hard.nwk")
    os.symlink("tree.nwk", "soft.nwk")
    with open("tree.nwk") as text, open("soft.nwk", "rb") as binary:
        answers = [keep(rootward.prune(source, tips=2)) for source in ("tree.nwk", text, binary)]
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    for answer in answers:
        for name in ("../tree.nwk", "../tree.nwk/", "../hard.nwk", "../soft.nwk"):
            with pytest.raises(rootward.BadInput, match="replace an input"):
                answer.write(name)
        answer.write("tree.nwk")
    os.chdir("..")
    assert Path("tree.nwk").read_bytes() == Path(MAMMALS).read_bytes()


@pytest.mark.parametrize("keep", [lambda answer: answer, pickled])
def test_plain_text_is_what_the_command_saves(command, keep):
    answer = keep(rootward.prune(MAMMALS, tips=26))
    command("prune", MAMMALS, "--tips", "26", "-o", "wanted.txt")
    answer.write("named.txt")
    with open("opened", "w") as file:
        answer.write(file)
    for name in ("named.txt", "opened"):
        assert Path(name).read_text() == Path("wanted.txt").read_text()
    assert "and 6 more" in str(answer) and "and 6 more" not in Path("named.txt").read_text()

    keep(rootward.prune("examples/leaves.in")).write("judge.ans")
    assert Path("judge.ans").read_text() == "2\n"
    keep(rootward.Prune(MAMMALS).curve()).write("curve.out")
    assert Path("curve.out").read_text().startswith("tips,value,bound\n")


@pytest.mark.parametrize("keep", [lambda answer: answer, pickled])
def test_printing_does_not_repeat_a_warning_and_saving_does(keep):
    with pytest.warns(rootward.RootwardWarning, match="Yeti"):
        answer = keep(rootward.prune(MAMMALS, tips=2, keep=["Human", "Yeti"], skip_unknown=True))
    answer.write("saved.txt")
    assert "Warning" not in str(answer)
    assert "Warning" in answer.render("summary") and "Warning" in Path("saved.txt").read_text()


def test_replies_and_errors_survive_pickling():
    question = rootward.Quorum("examples/staff.csv")
    for reply in (question.solve(), question.check([]), question.curve()):
        assert pickled(pickled(reply)).to_dict() == reply.to_dict()
        assert repr(pickled(reply)) == repr(reply)
    with pytest.raises(rootward.BadInput) as raised:
        rootward.quorum(b"id,parent\nr,\na,q\n")
    assert pickled(raised.value).line == 3


def test_a_plan_is_checked_in_any_form():
    question = rootward.Quorum("examples/staff.csv", threshold="60%")
    answer = question.solve()
    answer.write("plan.json")
    for plan in (answer, answer.plan, "plan.json", pd.DataFrame(answer.columns)):
        verdict = question.check(plan)
        assert (verdict.valid, verdict.value, verdict.optimum, verdict.gap) == (True, 5, 5, 0)
    verdict = question.check(answer.plan[1:])
    assert not verdict and verdict.reason and verdict.value is None


def test_errors_name_keywords():
    with pytest.raises(rootward.BadInput, match="id_column=") as raised:
        rootward.quorum("examples/staff.csv", id_column="nothing")
    assert (raised.value.keyword, raised.value.file) == ("id_column", "examples/staff.csv")
    with pytest.raises(ValueError, match="join_roots=True"):
        rootward.quorum({"id": ["a", "b"], "parent": [None, None]})
    with pytest.raises(rootward.BadInput, match="tips="):
        rootward.prune(MAMMALS, tips=-1)
    with pytest.raises(rootward.BadInput, match="60%"):
        rootward.quorum("examples/staff.csv", threshold=0.6)
    with pytest.raises(rootward.BadInput, match="tree="):
        rootward.quorum("examples/crisis.in")
    with pytest.raises(rootward.NoPlan):
        rootward.prune(MAMMALS, tips=1, keep=["Human", "Mouse"])
    with pytest.raises(TypeError, match="did you mean 'tips'"):
        rootward.prune(MAMMALS, tip=1)
    with pytest.raises(TypeError, match="read already"):
        rootward.prune(rootward.read_tree(MAMMALS), tips=1, subtree="Human")


def test_a_warning_comes_from_the_callers_line():
    with pytest.warns(rootward.RootwardWarning, match="no branch lengths") as caught:
        answer = rootward.prune(b"(a,(b,c));", tips=1)
    assert [str(each.message) for each in caught] == answer.warnings
    assert caught[0].filename == __file__


def test_what_a_format_loses_is_said_when_it_is_written():
    answer = rootward.prune(b"(a[&rate=1]:1,b:2);", tips=1)
    with pytest.warns(rootward.RootwardWarning, match="annotations"):
        answer.write("kept.nwk")


def test_advice_on_a_site_is_checked_as_pairs_and_against_a_baseline():
    question = rootward.Reach("examples/site", clicks=2, indexable=True)
    answer = question.solve()
    assert question.check(zip(answer.columns["source"], answer.plan, strict=True)).gap == 0
    assert "press.html" in question.check([]).too_deep
    assert rootward.Reach(question.site, clicks=2, baseline=answer.table).check([])
    assert rootward.reach(question.site, require=["press.html"]).plan == ["press.html"]
    visits = {"page": ["press.html"], "visits": [7]}
    budget = rootward.reach("examples/site", links=0, metadata=visits, weight_column="visits")
    assert budget.value == 7


def test_a_gate_is_false_until_a_baseline_excuses_its_faults(tmp_path):
    saved = tmp_path / "faults.txt"
    answer = rootward.reach("examples/site", fail_on=["unreachable", "broken"], save_baseline=saved)
    assert not answer
    assert answer.passed is False
    assert [fault["page"] for fault in answer.faults] == ["press.html", "blog/summer.html"]
    assert answer.faults[0]["mend"] == {"source": "about.html", "target": "press.html"}
    assert pickle.loads(pickle.dumps(answer)).faults == answer.faults
    assert saved.read_text() == answer.render("baseline")
    assert rootward.reach("examples/site", fail_on="unreachable,broken", baseline=saved).passed
    with pytest.raises(rootward.BadInput, match="fail_on"):
        rootward.reach("examples/site", fail_on=[])


def test_an_answer_has_the_broken_links_and_the_archive_advice():
    answer = rootward.reach("examples/site")
    assert answer
    assert (answer.passed, answer.archive) == (None, None)
    assert answer.broken == [("blog/summer.html", "blog/party.html")]
    assert rootward.reach("examples/site", all_pages=True).value == answer.value + 1
    links = [("/", "/page/2/"), ("/page/2/", "/page/3/"), ("/page/3/", "/a")]
    blog = rootward.reach(links, clicks=2)
    assert blog.broken is None
    assert (blog.archive["entries"], blog.archive["links_left"]) == (["/a"], 0)
