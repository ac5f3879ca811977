"""The proofreader, through the command line and the window."""

import json

import pytest
from PySide6.QtGui import QFontMetrics

import main
from engine.lesson import files
from gui.panels.editor.check import CheckDialog
from gui.proofreading import lessons, scenes
from gui.views.shows import show_of
from tests.gui.driving import click, drought, lesson_of, online, press, settle, until

POINTS = (50, 10, 0), (90, 30, 1)
WORDS = "Far too many words. " * 60


def messages(*given):
    return [row["message"] for row in lessons.report(lesson_of(*given)).data["problems"]]


@pytest.mark.parametrize("name", files.built_ins())
def test_every_built_in_passes(qapp, capsys, name):
    status = main.main(["check", name, "--json"])
    assert (json.loads(capsys.readouterr().out), status) == ({"problems": []}, 0)


def test_the_command_names_each_scene_and_fails(qapp, capsys, tmp_path):
    lesson = lesson_of(online("Fine"), online("One", text=r"$\alfa$ and {nothing}"))
    files.save(lesson, path := tmp_path / "talk.vslab")
    assert main.main(["check", str(path), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["problems"] == [
        {"scene": 2, "message": r"$\alfa$ cannot be typeset: \alfa is not a known command."},
        {"scene": 2, "message": "{nothing} is no result of this scene."},
    ]
    assert main.main(["check", str(path)]) == 1
    assert capsys.readouterr().out.endswith("this scene.\nFound 2 problems.\n")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"title": r"$\alfa$"}, r"The title: $\alfa$ cannot"),
        ({"title": WORDS}, "The title is too long for the stage at 16:9, 4:3, 16:10, 1:1 and 9:16"),
        ({"text": "A line.\n\\pause\n" * 60}, "The text is too long"),
        ({"text": "\\begin{proof}\nSo."}, r"\begin{proof} has no \end"),
        ({"text": r"$\val{nothing}$"}, "{nothing} is no result"),
        ({"text": "{caption}"}, "{caption} is no result"),
        ({"text": "\\from{label 3}\nLate."}, "never plays the step “label” of round 3"),
        ({"text": "\\from{fit}\nLate."}, "“fit” is no step of this view"),
        ({"macros": r"\newcommand{\Hc}{\alfa}"}, r"The macros: $\Hc$ cannot be typeset"),
        ({"macros": r"\newcommand{\Hc}{H"}, "is not a whole definition"),
        ({"captions": [{"step": "vote", "round": 2, "text": WORDS}]}, "The caption “Far too"),
        ({"captions": [{"step": "vote", "round": 3, "text": ""}]}, "never plays"),
        ({"captions": [{"step": "vote", "text": "So."}], "steps": ["label"]}, "never plays"),
        ({"annotations": [{"at": [5, 5], "text": WORDS * 5}]}, "The note “Far too"),
        ({"annotations": [{"at": [5, 5], "step": "vote", "round": 9}]}, "never plays"),
        ({"annotations": [{"at": [500, 5], "text": "Far"}]}, "outside the axes"),
        ({"questions": [{"ask": "Why?", "before": "label", "round": 9}]}, "asked at the end"),
        ({"questions": [{"ask": "Why?", "answer": "{nothing}"}]}, "The answer to question 1"),
        ({"text": "A line.\n" * 12}, "The text is too long for the stage at 1:1, and"),
        ({"subtitle": "Under it"}, "The subtitle is not shown"),
        ({"picture": {"data": "AAAA"}}, "damaged"),
        ({"names": {"point": "Antrag"}}, "“Antrag” has no plural"),
        ({"learner": {"kind": "perceptron"}}, "cannot be worked out"),
    ],
)
def test_each_kind_of_problem_is_found_once(qapp, keys, said):
    (message,) = messages(online("One", *POINTS) | keys)
    assert said in message


def test_a_sound_scene_with_everything_passes(qapp):
    told = {
        "macros": "% Ours\n\\newcommand{\\abs}[1]{|#1|}\n\\def\\inv{^{-1}}"
        r"\global\long\def\l{\left}\def\r{\right}",
        "text": "$\\abs{H} = \\val{hypotheses}$, at $5\n\\from{label 2}\nSo far {mistakes}.",
        "captions": [{"step": "vote", "text": "{caption} Look."}, {"step": "end", "text": ""}],
        "annotations": [{"at": [5, 5], "to": [50, 10], "text": "Here", "step": "label"}],
        "names": {"point": "Antrag", "points": "Anträge"},
    }
    assert messages(online("One", *POINTS, **told), drought() | {"text": "{true_error}"}) == []


def test_what_scenes_share_is_listed_once(qapp):
    assert len(messages(*[online("One", *POINTS, names={"point": "Antrag"})] * 3)) == 1


@pytest.mark.parametrize(("language", "is_listed"), [("de", True), ("fr", True), ("zh", False)])
def test_a_missing_plural_is_listed_where_the_language_needs_one(qapp, language, is_listed):
    found = messages(online("One", *POINTS, names={"point": "Antrag"}, language=language))
    assert any("has no plural" in message for message in found) == is_listed


def test_the_letters_of_the_language_count(qapp, monkeypatch):
    monkeypatch.setattr(QFontMetrics, "inFontUcs4", lambda font, letter: letter < 0x3000)
    assert messages(online("One", *POINTS)) == []
    *_, message = messages(online("One", *POINTS, language="zh"))
    assert message.startswith("No font on this computer has")


def test_a_sign_that_no_font_has_counts_like_a_letter(qapp, monkeypatch):
    monkeypatch.setattr(QFontMetrics, "inFontUcs4", lambda font, letter: letter != ord("☂"))
    assert messages(online("Rain ☂", *POINTS)) == [
        "No font on this computer has ☂; install one that does."
    ]


def test_a_question_before_the_first_step_is_listed(qapp):
    (message,) = messages(drought() | {"questions": [{"ask": "Why?", "before": "world"}]})
    assert message.endswith("no step comes before the step “world”. It is asked at the end.")


def test_a_note_on_a_slide_is_listed(qapp):
    slide = online("Slide", view="text", annotations=[{"at": [5, 5], "text": "Here"}])
    assert messages(slide) == ["Note 1 is not shown, since a slide has no plane."]


def test_a_long_run_is_sampled_and_its_captions_are_not_missed(qapp):
    caption = {"step": "vote", "round": 777, "text": WORDS}
    scene = online("Long", *POINTS * 1000, skim=False, captions=[caption])
    show = show_of(lesson_of(scene).scenes[0])
    painted, frame = [], show.frame
    show.frame = lambda index, **more: painted.append(index) or frame(index, **more)
    (problem,) = filter(None, scenes.in_staging(show))
    assert (problem.anchor.round, len(show.steps)) == (776, 10_001)
    assert len(painted) <= 50


def test_an_export_warns_in_the_same_words(qapp, capsys, tmp_path):
    scene = online(WORDS, picture={"data": "AAAA"})
    files.save(lesson_of(scene), path := tmp_path / "talk.vslab")
    assert main.main(["export", str(path), "-o", str(tmp_path / "talk.png")]) == 0
    said = capsys.readouterr().out
    assert f"Scene 1: {messages(scene)[0]}" in said
    assert "lists 1 more" in said


def test_a_click_on_a_problem_goes_to_its_scene_and_step(window):
    caption = {"step": "label", "round": 2, "text": r"$\alfa$"}
    opened = window(lesson_of(online("Fine"), online("Two", *POINTS, captions=[caption])))
    press("F7")
    dialog = opened.findChild(CheckDialog)
    until(lambda: not dialog.busy)
    assert (dialog.isModal(), dialog.list.count()) == (False, 1)
    click(dialog.list.viewport(), dialog.list.visualItemRect(dialog.list.item(0)).center())
    settle(opened.session)
    step = opened.session.playback.step
    assert (opened.session.scene_index, step.name, step.anchor.round) == (1, "Label", 1)


def test_a_check_can_be_cancelled_and_run_again(window, gate, monkeypatch):
    monkeypatch.setattr(lessons, "show_of", gate.show_of)
    opened = window(lesson_of(online("One"), online("Two"), online("Slow", text="{nothing}")))
    gate.closed_to.add("Slow")
    press("F7")
    dialog = opened.findChild(CheckDialog)
    until(lambda: "scene 3 of 3" in dialog.status.text())
    click(dialog.button)
    assert (dialog.busy, dialog.status.text()) == (False, "Cancelled in scene 3 of 3.")
    gate.closed_to.clear()
    click(dialog.button)
    until(lambda: not dialog.busy)
    assert dialog.status.text().startswith("Found 1 problem.")


def test_an_axis_that_kept_its_english_name_is_listed_once(qapp):
    scene = online("Eins") | {"language": "de"}
    assert messages(scene, scene, {"view": "text", "title": "Ende", "language": "de"}) == [
        f"The axis “{name}” is still English. Rename it under Axes."
        for name in ("Humidity", "Temperature")
    ]


def test_a_command_that_would_show_as_typed_is_listed(qapp):
    text = r"See \cite{a} and \emph{this}, C:\Users, \\cite{B} and \val{mistakes}. \from{end} So."
    assert messages(online("One", text=text)) == [
        r"\cite is not known outside a formula, and shows as typed."
    ]
