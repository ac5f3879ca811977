"""The commands that need no Qt. Scripts rely on every key and rule here."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import main
import resources
from tests import brute_force as brute
from tests.engine.building import RAINY_CORNER, points_of, scene_data

THRESHOLDS = {"cells": (19, 8), "hypotheses": {"kind": "thresholds"}}
IID = {"world": RAINY_CORNER, "sample": {"kind": "iid", "size": 20}}


@pytest.fixture
def lesson(tmp_path):
    def write(*scenes, **keys):
        path = tmp_path / "a lesson.vslab"
        path.write_text(json.dumps({"format": 1, "scenes": scenes or [scene_data(**keys)]}))
        return str(path)

    return write


@pytest.fixture
def vslab(capsys):
    def call(*arguments):
        try:
            status = main.main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def answer(vslab):
    def call(*arguments):
        status, out, err = vslab(*arguments, "--json")
        assert (status, err) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return call


def test_examples_lists_each_built_in(answer):
    lessons = {path.stem: json.loads(path.read_bytes()) for path in resources.LESSONS.iterdir()}
    assert answer("examples")["examples"] == [
        {"name": name, "title": lesson["title"], "scenes": len(lesson["scenes"])}
        for name, lesson in sorted(lessons.items())
    ]


def test_the_built_ins_that_scripts_may_name_are_there(answer):
    assert {example["name"] for example in answer("examples")["examples"]} >= {
        *("twenty-thresholds", "billion-rectangles", "penguins", "drought", "flood"),
        *("new-york-weather", "lecture-erm", "lecture-halving", "lecture-beyond", "half-planes"),
        *("enjoy-sport", "lecture-concepts", "lecture-pac", "lecture-vc", "lecture-selection"),
        *("lecture-perceptron", "lecture-experts", "lecture-boosting"),
        *("lecture-bandits", "lecture-exp3", "lecture-best-arm"),
    }


def test_run_gives_every_key(answer, lesson):
    assert answer("run", lesson(points=points_of([((14, 2), 0)]), **THRESHOLDS)) == {
        "hypotheses": 20,
        "mistakes": 1,
        "bound": 4,
        "stopped": "finished",
        "conflict": [],
        "rounds": [
            {"x": 14.5, "y": 2.5, "votes": [5, 15], "prediction": 1, "label": 0}
            | {"mistake": True, "survivors": 5}
        ],
    }


def test_a_built_in_runs_by_name_and_a_mistake_is_a_boolean(answer):
    first = answer("run", "twenty-thresholds")["rounds"][0]
    assert sorted(first["votes"]) == [5, 15]
    assert first["mistake"] is (first["prediction"] != first["label"])


CONTRADICTORY = points_of([((3, 0), 1), ((1, 0), 0), ((9, 0), 0), ((0, 0), 0)])


def test_a_contradiction_is_the_last_round(answer, lesson):
    run = answer("run", lesson(points=CONTRADICTORY, **THRESHOLDS))
    assert (run["stopped"], run["bound"], run["conflict"]) == ("contradiction", None, [1, 3])
    assert [played["survivors"] for played in run["rounds"]] == [4, 2, 0]


@pytest.mark.parametrize(
    ("kind", "bound"), [("weighted-majority", 12.8227), ("randomized-weighted-majority", 7.3778)]
)
def test_a_weighted_learner_votes_in_shares_and_never_stops(answer, lesson, kind, bound):
    run = answer("run", lesson(learner={"kind": kind}, points=CONTRADICTORY, **THRESHOLDS))
    assert (run["stopped"], run["conflict"], run["best_mistakes"]) == ("finished", [], 1)
    assert run["bound"] == pytest.approx(bound, abs=1e-4)
    assert run["rounds"][1]["votes"] == pytest.approx([10 / 12, 2 / 12])
    assert [played["survivors"] for played in run["rounds"]] == [4, 2, 0, 0]


def test_the_realizable_adversary_finishes_early(answer, lesson):
    run = answer("run", lesson(environment={"kind": "adversary", "rounds": 50}, **THRESHOLDS))
    assert (run["mistakes"], len(run["rounds"])) == (4, 4)
    assert (run["stopped"], run["adversary"]) == ("finished", "exact")


def test_the_unrestricted_adversary_plays_on(answer, lesson):
    free = {"kind": "adversary", "realizable": False, "rounds": 30}
    run = answer("run", lesson(environment=free, **THRESHOLDS))
    assert [run[key] for key in ("mistakes", "bound", "stopped")] == [30, None, "finished"]
    assert (run["rounds"][-1]["votes"], run["rounds"][-1]["prediction"]) == ([0, 0], 0)


def test_an_unlabelled_point_waits(answer, lesson):
    run = answer("run", lesson(points=points_of([((14, 2), None)]), **THRESHOLDS))
    assert (run["stopped"], run["rounds"]) == ("waiting", [])
    assert run["waiting"] == {"x": 14.5, "y": 2.5, "votes": [5, 15], "prediction": 1}


def test_a_command_takes_the_first_scene_that_suits_it_or_the_one_named(answer, lesson):
    views = ["erm", "online", "online", "erm"]
    path = lesson(*(scene_data(view, (n, 1)) for n, view in enumerate(views, 1)))
    calls = [["erm"], ["run"], ["run", "--scene", 3], ["erm", "--scene", 4], ["analyse"]]
    calls += [["analyse", "--scene", 3]]
    sizes = [answer(command, path, *flags)["hypotheses"] for command, *flags in calls]
    assert sizes == [2, 4, 7, 11, 2, 7]


def test_erm_gives_every_key(answer, lesson):
    dry = [(cell, 0) for cell in brute.all_cells((8, 8)) if not brute.says((4, 7, 0, 4), cell)]
    assert answer("erm", lesson(view="erm", world=RAINY_CORNER, points=points_of(dry))) == {
        "hypotheses": 1297,
        "m": 44,
        "training_errors": 0,
        "empirical_risk": 0,
        "true_risk": 0.3125,
        "minimisers": 151,
        "true_risk_range": [0, 0.3125],
    }


def test_erm_with_trials(answer, lesson):
    drought = {"kind": "label", "label": 0, "size": 20}
    fit = answer("erm", lesson(view="erm", world=RAINY_CORNER, sample=drought), "--trials", 7)
    assert fit["trials"] == {"count": 7, "failures": 7, "mean_true_risk": 0.3125}


def test_the_memoriser_counts_in_text_and_what_is_unknown_is_null(answer, lesson):
    path = lesson(view="erm", cells=(64, 64), hypotheses={"kind": "memoriser"})
    assert answer("erm", path) == {
        "hypotheses": "2^4096",
        "m": 0,
        "training_errors": 0,
        "empirical_risk": None,
        "true_risk": None,
        "minimisers": "2^4096",
        "true_risk_range": None,
    }
    assert answer("analyse", path)["hypotheses"] == "2^4096"


@pytest.mark.parametrize(
    ("size", "realizable", "agnostic"), [(973, 99, 2114), ("2^4096", 28_422, 568_564)]
)
def test_bound(answer, size, realizable, agnostic):
    sizes = answer("bound", "--hypotheses", size, "--epsilon", 0.1, "--delta", 0.05)
    assert sizes == {"realizable": realizable, "agnostic": agnostic}


def test_analyse_is_exact_within_the_budget_and_null_past_it(answer, lesson):
    keys = ("hypotheses", "vc_dimension", "littlestone_dimension", "littlestone_bounds")
    assert answer("analyse", lesson()) == dict(zip(keys, [1297, 4, 9, [9, 9]], strict=True))
    past = answer("analyse", lesson(cells=(256, 256)))
    assert [past[key] for key in keys] == [1_082_146_817, 4, None, [28, 30]]


def test_report_gives_the_numbers_of_a_scene_in_any_view(answer, lesson):
    drawn = {"world": RAINY_CORNER, "environment": {"kind": "world"}, "sample": {"kind": "iid"}}
    race = scene_data("race", steps=["spread", "scaling"], trials=5, **drawn)
    two = points_of([((1, 1), 0), ((5, 5), 1)])
    views = scene_data(**drawn), scene_data("erm", **drawn), race, scene_data("shatter", points=two)
    path = lesson(*views)
    assert answer("report", path) == {"view": "online"} | answer("run", path)
    assert answer("report", path, "--scene", 2) == {"view": "erm"} | answer("erm", path)
    raced = answer("report", path, "--scene", 3)
    assert [each["learner"] for each in raced["learners"]] == ["consistent", "halving"]
    assert raced["learners"][1]["rounds"] == answer("run", path)["rounds"]
    assert (raced["sizes"], raced["learners"][1]["forced_mistakes"][:2]) == (
        [2, 10, 37, 101],
        [1, 3],
    )
    shattered = answer("report", path, "--scene", 4)
    assert [shattered[key] for key in ("labellings", "possible", "vc_dimension")] == [4, 4, 4]


def test_without_json_each_command_prints_a_table(vslab, lesson):
    def rows(*arguments):
        status, out, _ = vslab(*arguments)
        assert status == 0
        return [" ".join(line.split()) for line in out.splitlines()]

    assert rows("examples")[0] == "name title scenes"
    run = rows("run", lesson(points=CONTRADICTORY, **THRESHOLDS))
    assert run[:2] == [
        "round x y votes dry votes rain predicted label mistake survivors",
        "1 3.5 0.5 16 4 dry rain yes 4",
    ]
    assert "conflict 1, 3" in run
    assert "mistakes 0" in rows("run", lesson())
    assert "trials count 3" in rows("erm", lesson(view="erm", **IID), "--trials", 3)
    assert rows("bound", "--hypotheses", 973) == ["realizable 99", "agnostic 2,114"]
    assert "littlestone dimension 9" in rows("analyse", lesson())


ERM = scene_data("erm", **IID)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "pinguins"], "pinguins: no such file, and not a built-in"),
        (["run", "."], "vslab: .: "),
        (["run", "n" * 5000], "vslab: nnn"),
        (["run"], "required: LESSON"),
        (["run", "penguins", "--fast"], "unrecognized arguments: --fast"),
        (["run", "penguins", "--scene", "first"], "--scene: invalid int"),
        (["run", scene_data(), "--scene", 0], "there is no scene 0"),
        (["analyse", scene_data(), "--scene", 2], "there is no scene 2: the lesson has 1"),
        (["run", ERM], "no scene with the view “online”"),
        (["run", ERM, "--scene", 1], "scene 1 has the view “erm”"),
        (["run", scene_data(colour="red")], "scenes[0].colour: unknown key"),
        (["run", scene_data(cells=(99, 99), learner={"kind": "soa"})], "coarser grid"),
        (["erm", ERM, "--trials", 0], "from 1 to 1,000,000"),
        (["erm", scene_data("erm"), "--trials", 5], "cannot be drawn again"),
        (["bound"], "required: --hypotheses"),
        (["bound", "--hypotheses", 0], "at least one hypothesis"),
        (["bound", "--hypotheses", "2.5"], "a whole number"),
        (["bound", "--hypotheses", 9, "--epsilon", 0], "epsilon must lie between 0 and 1"),
        (["bound", "--hypotheses", 9, "--epsilon", "nan"], "epsilon must lie between 0 and 1"),
        (["bound", "--hypotheses", 9, "--delta", 1], "delta must lie between 0 and 1"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(vslab, lesson, arguments, cause):
    given = [lesson(each) if isinstance(each, dict) else each for each in arguments]
    status, out, err = vslab(*given, "--json")
    assert (status, out) == (2, "")
    assert cause in err


def test_the_version_is_that_of_the_project(vslab):
    project = tomllib.loads(Path(main.__file__).with_name("pyproject.toml").read_text("utf-8"))
    assert vslab("--version")[:2] == (0, f"vslab {project['project']['version']}\n")


@pytest.mark.parametrize(
    ("first", "cause"), [("exprot", "exprot: no such file"), ("penguins", "one at a time")]
)
def test_of_two_words_that_are_no_command_the_first_is_judged_first(vslab, first, cause):
    status, _, err = vslab(first, "twenty-thresholds")
    assert status == 2
    assert cause in err


def python(*arguments, **variables):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=Path(main.__file__).parent,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )


def test_no_command_here_loads_qt(lesson):
    path = lesson(scene_data(), ERM)
    calls = [["examples"], ["run", path], ["erm", path, "--trials", "2"], ["analyse", path]]
    calls += [["bound", "--hypotheses", "9"], ["report", path]]
    program = f"""
import sys, main
statuses = [main.main(call) for call in {calls!r}]
print(statuses, [name for name in sys.modules if name.startswith(("PySide6", "pyqtgraph"))])
"""
    assert python("-c", program).stdout.splitlines()[-1] == "[0, 0, 0, 0, 0, 0] []"


def test_a_real_process_exits_2_without_a_traceback_on_an_ascii_console(lesson):
    done = python("main.py", "run", lesson(learner={"kind": "ε"}), PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("vslab: ")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("code_page", ["cp1252", "ascii"])
def test_piped_output_is_utf_8_in_any_code_page(code_page):
    done = python("main.py", "run", "enjoy-sport", "--boundaries", PYTHONIOENCODING=code_page)
    assert "⟨" in done.stdout
    done = python("main.py", "run", "≥.vslab", PYTHONIOENCODING=code_page)
    assert "≥.vslab: no such file" in done.stderr
