"""The package against the command and the manual."""

import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest
import rootward

ROOT = Path(__file__).resolve().parents[2]
# These options are methods of a question or of an answer, or are about a judge's exact bytes.
METHODS = {"format", "output", "curve", "check", "help"}
EXAMPLES = [
    ("quorum", "staff.csv", {"threshold": "60%", "exclude": "E07"}),
    ("quorum", "shareholders.csv", {"block": True}),
    ("quorum", "committees.csv", {"shared": True}),
    ("quorum", "cooling.xml", {"likeliest": True}),
    ("quorum", "crisis.in", {}),
    ("prune", "mammals.nwk", {"tips": 8, "keep": "Human"}),
    ("prune", "mammals.nwk", {"retain": "80%", "unrooted": True}),
    ("prune", "mammals.nwk", {"tips": 5, "objective": "typical"}),
    ("prune", "leaves.in", {}),
    ("reach", "site", {"clicks": 2, "ignore": "404.html"}),
    ("reach", "site", {"links": 2, "indexable": True}),
    ("reach", "link.in", {"entry_points": True}),
]


def flags(keywords):
    for keyword, value in keywords.items():
        yield "--" + keyword.replace("_", "-")
        if value is not True:
            yield str(value)


@pytest.mark.parametrize("problem", ["quorum", "prune", "reach"])
def test_every_option_has_a_keyword(command, problem):
    options = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(problem, "--help"), re.MULTILINE)
    keywords = {option.replace("-", "_") for option in options} - METHODS
    assert len(keywords) > 10
    declared = getattr(rootward, f"{problem.title()}Options").__annotations__
    assert keywords == declared.keys() - {"case", "neighbors"}
    for keyword in declared:
        # No value suits them all, but the compiled half must know each.
        with pytest.raises((rootward.BadInput, TypeError)) as raised:
            getattr(rootward, problem)("no such file", **{keyword: "1"})
        assert "unexpected keyword" not in str(raised.value)


@pytest.mark.filterwarnings("ignore:.*the curve (runs over|is flat)")
@pytest.mark.parametrize(("problem", "file", "keywords"), EXAMPLES)
def test_answers_and_curves_are_those_of_the_command(command, problem, file, keywords):
    words = [problem, f"examples/{file}", *flags(keywords)]
    question = getattr(rootward, problem.title())(f"examples/{file}", **keywords)
    answers = question.solve_all()
    lines = command(*words, "--format", "json").splitlines()
    assert [answer.to_dict() for answer in answers] == [json.loads(line) for line in lines]
    if len(answers) == 1:
        assert answers[0].render("csv") == command(*words, "--format", "csv")
        if file == "cooling.xml":
            with pytest.raises(rootward.BadInput, match="fault tree"):
                question.curve()
        else:
            assert question.curve().render("csv") == command(*words, "--curve")


def test_generated_inputs_are_those_of_the_command_and_pass_strict(command):
    text = rootward.generate("reach", nodes=30, shape="rings", seed=4)
    assert text.decode() == command("generate", "reach", "--nodes=30", "--shape=rings", "--seed=4")
    assert rootward.reach(text, strict=True).value == rootward.reach(text + b" ").value
    with pytest.raises(rootward.BadInput, match="strict=True"):
        rootward.reach(text + b" ", strict=True)
    with pytest.raises(rootward.BadInput, match="shape="):
        rootward.generate("prune", nodes=3, shape="ring")


def test_a_range_of_sizes_is_that_of_the_command(command):
    text = command("generate", "quorum", "--nodes=2..5", "--cases=50").encode()
    assert rootward.generate("quorum", nodes="2..5", cases=50) == text
    assert rootward.generate("quorum", nodes=range(2, 6), cases=50) == text
    with pytest.raises(TypeError, match="nodes=.*step of 1"):
        rootward.generate("quorum", nodes=range(2, 9, 2))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/contests.md"])
def test_the_manual_runs(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    scope = {}
    for block in blocks:
        exec(block, scope)


def test_the_body_of_the_snakemake_rule_runs():
    rule = re.search(r"```snakemake\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[1]
    fields = dict(re.findall(r"^    (input|output): (.*)", rule, re.MULTILINE))
    scope = {field: eval(f"[{files}]") for field, files in fields.items()}
    body = re.sub(r"^ {8}", "", rule.split("run:\n")[1], flags=re.MULTILINE)
    exec(body, scope)
    assert len(Path(scope["output"][1]).read_text().splitlines()) == 8


@pytest.mark.parametrize("is_redirected", [False, True])
def test_a_terminal_shows_a_warning_once(is_redirected):
    words = "prune examples/mammals.nwk --tips 2 --keep Human,Yeti --skip-unknown".split()
    screen, terminal = pty.openpty()
    stdout = subprocess.PIPE if is_redirected else terminal
    done = subprocess.run(
        [sys.executable, "-m", "rootward", *words], stdout=stdout, stderr=terminal, check=True
    )
    os.write(terminal, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert shown.lower().count(b"warning: ") == 1
    assert b"Warning: " in done.stdout if is_redirected else b"This is optimal." in shown
