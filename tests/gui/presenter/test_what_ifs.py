"""The audience's questions, each answered in two actions."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QWidget

from engine.language import LANGUAGES
from gui.frames.parts import Text
from gui.frames.plane_parts import Callout, Lines
from gui.presenter.stage_overlay import MouseMode
from gui.views import unavailable
from tests.gui.driving import (
    click,
    drag,
    drought,
    leave,
    lecture,
    lesson_of,
    named,
    online,
    press,
    settle,
    spin,
    titles,
    until,
)
from tests.gui.presenter.lecture import DAYS, WEIGHING, Lecture
from tests.gui.views.scenes import figures, lesson


def test_another_learner_meets_the_adversarys_points_at_the_same_round(window):
    talk = Lecture(window, online("", environment={"kind": "adversary"}))
    talk.live.playback.seek(5)
    cells, anchor = talk.live.show.slides.trace.cells.tolist(), talk.live.anchor
    talk.press("M", "2")
    assert (talk.live.scene.learner.kind, talk.live.anchor) == ("consistent", anchor)
    assert talk.live.show.slides.trace.cells.tolist() == cells
    assert talk.mark == "Off script – Consistent, points set by hand"
    talk.press("J", "2")
    assert talk.live.scene.learner.pick == "largest"
    talk.press("R")
    assert (talk.mark, talk.live.anchor) == ("", anchor)


def test_two_learners_side_by_side_give_no_label_away(window):
    talk = Lecture(window, online("", *DAYS))
    talk.live.playback.seek(7)
    talk.press("V", "2")
    assert talk.mark == "Off script – Halving against Consistent"
    assert talk.frame.caption.startswith("Mistakes after 1 round:")


def test_the_panel_changes_the_grid_and_the_class_by_mouse(window):
    talk = Lecture(window, online("", *DAYS))
    talk.press("W")
    talk.choose("Grid: 10 × 8")
    talk.choose("Hypotheses: Half-planes")
    assert talk.mark == "Off script – Half-planes, 10 × 8 cells"
    assert talk.view.geometry().right() < talk.presenter.panel.geometry().left()


def test_the_noise_slider_flips_given_labels_and_takes_them_back(window):
    days = [(5 + x, 20, int(x > 55)) for x in range(0, 90, 5)]
    talk = Lecture(window, online("", *days, learner={"kind": "weighted-majority"}))
    clean = talk.live.show.slides.trace.labels.tolist()
    talk.press("W")
    slider = named(talk.presenter.panel, "Noise")
    talk.presenter.panel.ensureWidgetVisible(slider)
    for x, noise in (slider.width() - 2, 0.5), (1, 0):
        drag(slider, slider.rect().center(), QPoint(x, 8))
        settle(talk.live)
        assert talk.live.scene.environment.noise == noise
        assert (talk.live.show.slides.trace.labels.tolist() == clean) == (noise == 0)


@pytest.mark.parametrize(("key", "name"), [("Shift+E", "epsilon"), ("Shift+D", "delta")])
def test_epsilon_and_delta_have_keys(window, key, name):
    talk = Lecture(window, drought())
    talk.press(key, "1")
    assert getattr(talk.live.scene, name) == 0.01


@pytest.mark.parametrize("view", ["online", "tree"])
def test_a_past_point_of_an_adversary_is_flipped_or_removed(window, view):
    talk = Lecture(window, online("", view=view, environment={"kind": "adversary"}))
    (x, y), labels = talk.live.show.slides.places[0], talk.live.show.slides.trace.labels.tolist()
    talk.press("F")
    talk.click(x, y)
    assert [point.label for point in talk.live.scene.points] == [1 - labels[0], *labels[1:]]
    talk.press("Del")
    talk.click(x, y)
    assert [point.label for point in talk.live.scene.points] == labels[1:]


def test_a_row_that_was_drawn_from_a_table_can_be_flipped(window):
    table = {
        "world": {"distribution": {"kind": "table"}},
        "environment": {"kind": "world", "rounds": 1},
    }
    talk = Lecture(window, online("", *DAYS, **table))
    label = talk.live.show.slides.trace.labels[0]
    talk.press("F")
    talk.click(*talk.live.show.slides.places[0])
    assert [point.label for point in talk.live.scene.points] == [1 - label]


def test_the_truth_takes_another_shape_and_follows_a_drag(window):
    talk = Lecture(window, drought())
    talk.press("H", "3")
    drag(talk.view, talk.at(5, 3), talk.at(30, 20), talk.at(55, 37))
    settle(talk.live)
    target = talk.live.scene.world.target
    assert (target.kind, target.x, target.y) == ("ellipse", (0, 60), (0, 40))
    talk.press("R")
    assert talk.presenter.overlay.mode is MouseMode.CLICK


def test_a_new_truth_is_drawn_under_the_words_beside_a_point(window):
    source = {"world": drought()["world"], "environment": {"kind": "points", "labels": "target"}}
    talk = Lecture(window, online("", *DAYS, **source))
    talk.press("H", "3")
    settle(talk.live)
    playback, show = talk.live.playback, talk.live.show
    playback.seek(next(i for i in range(len(show.steps)) if show.frame(i).parts(Callout)))
    kinds = [type(part) for part, _ in talk.frame.layers]
    assert len(talk.frame.parts(Lines)) > len(show.frame(playback.index).parts(Lines))
    assert Lines not in kinds[kinds.index(Callout) :]


@pytest.mark.parametrize("earlier", [(), ("M", "2")])
def test_a_refused_change_that_is_redone_is_taken_back_again(window, earlier):
    talk = Lecture(window, online("", *DAYS))
    talk.press(*earlier)
    scene, frame = talk.live.scene, talk.frame
    talk.press("M", "6", "Ctrl+Y")
    assert (talk.live.scene, talk.live.show.scene, talk.frame) == (scene, scene, frame)
    assert talk.presenter.navigation.badge.text().startswith("Perceptron works only")
    talk.press("Ctrl+Z")
    assert not talk.live.has_live_changes


def test_an_undo_passes_over_a_change_that_turns_out_not_to_work(window, gate):
    talk = Lecture(window, online("", *DAYS))
    gate.closed_to = {"Slow"}
    talk.live.edit("one", lambda s: s.revised(title="Slow", learner={"kind": "perceptron"}))
    talk.live.edit("two", lambda s: s.revised(title="", learner=WEIGHING))
    gate.closed_to.clear()
    talk.press("Ctrl+Z")
    assert not talk.live.has_live_changes
    assert talk.presenter.navigation.badge.text().startswith("Perceptron works only")


def test_a_change_that_cannot_work_keeps_the_picture_and_offers_one_that_can(window):
    talk = Lecture(window, online("", *DAYS))
    before, badge = talk.frame, talk.presenter.navigation.badge
    talk.press("M", "6")
    assert talk.frame == before
    assert badge.text() == "Perceptron works only with half-planes, and not with thresholds."
    assert badge.geometry().top() > badge.window().height() / 2
    talk.press("U")
    assert talk.mark == "Off script – Perceptron, Half-planes"
    talk.press("C", "5")
    click(badge.button)
    settle(talk.live)
    assert talk.mark == "Off script – Rectangles"


@pytest.mark.parametrize("key", ["Shift+I", "Shift+V"])
def test_a_digit_after_a_refused_key_is_no_scenes_number(window, key):
    talk = Lecture(window, lecture())
    badge = talk.presenter.navigation.badge
    talk.press(key)
    reason = badge.text()
    talk.press("3")
    assert (badge.isVisible(), badge.text()) == (True, reason)
    assert reason == unavailable.reason(talk.live.scene, key)
    talk.press("Esc", "3", "Return")
    assert talk.live.scene_index == 2


def test_a_digit_chooses_nothing_from_a_list_that_a_notice_has_replaced(window):
    talk = Lecture(window, lecture())
    talk.press("M", "+", "2")
    assert not talk.live.has_live_changes


def test_a_contradiction_offers_weighted_majority(window):
    talk = Lecture(window, online("", *DAYS))
    talk.press("F")
    talk.click(90, 30)
    talk.press("U")
    assert "regret" in figures(talk.frame)


def test_one_key_keeps_the_changes_as_a_scene(window):
    talk = Lecture(window, lecture())
    talk.press("M", "2", "Ctrl+D")
    assert (
        titles(talk.live) == titles(talk.window.session) == ["One", "One (what if)", "Two", "Three"]
    )
    assert (talk.live.scene_index, talk.live.scene.learner.kind, talk.mark) == (1, "consistent", "")
    talk.press("End")
    assert talk.live.scene.title == "Three"


@pytest.mark.parametrize("key", ["R", "Ctrl+PgDown"])
def test_changes_that_were_left_come_back(window, key):
    talk = Lecture(window, lecture())
    talk.press("M", "2")
    changed, anchor = talk.live.scene, talk.live.anchor
    talk.press(key, "Shift+R")
    assert (talk.live.scene_index, talk.live.scene, talk.live.anchor) == (0, changed, anchor)


def test_changes_outlast_the_presentation(window):
    talk = Lecture(window, lecture())
    talk.press("M", "2", "Ctrl+PgDown", "G", "4")
    leave(talk.window)
    assert "set aside" in talk.window.hint.text.text()
    press("Ctrl+Shift+D")
    assert titles(talk.window.session) == ["One", "One (what if)", "Two", "Two (what if)", "Three"]


def test_a_new_point_after_several_passes_meets_the_trained_perceptron(window):
    talk = Lecture(window, lesson_of(lesson("half-planes").scene(2)))
    trained = talk.live.show.slides.trace.state_after(24)
    talk.press("A")
    talk.click(50, 20)
    trace = talk.live.show.slides.trace
    assert (len(trace.rounds), trace.state_after(24), trace.stopped) == (24, trained, "waiting")
    assert talk.live.anchor.round == 24


def test_the_mark_is_in_the_scenes_language(window):
    talk = Lecture(window, online("Any", *DAYS) | {"language": "de"})
    talk.press("M", "2")
    assert talk.frame.parts(Text)[-1].text.startswith("Abweichend vom Skript – Consistent")


def test_the_panel_changes_its_language_with_the_scene(window):
    talk = Lecture(window, online("Eins", *DAYS) | {"language": "de"}, online("Two", *DAYS))
    panel = talk.presenter.panel
    talk.press("W")
    until(panel.isVisible)
    for key, wanted, other in ("2", "Flip (F)", "Die Maus"), ("1", "Umkehren (F)", "The mouse"):
        talk.press(key, "Return")
        spin()
        widgets = [w for w in panel.findChildren(QWidget) if hasattr(w, "text") and w.isVisible()]
        shown = [widget.text() for widget in widgets]
        assert (shown.count(wanted), shown.count(other)) == (1, 0)


@pytest.mark.parametrize("view", ["online", "erm"])
def test_no_heading_of_the_panel_is_cut_off_after_a_change_of_language(window, view):
    scenes = [online("", *DAYS, view=view, language=code) for code in LANGUAGES]
    talk = Lecture(window, *scenes)
    panel = talk.presenter.panel
    talk.press("W")
    for number in range(1, len(scenes) + 1):
        talk.press(str(number), "Return")
        spin(20)
        shown = [each for each in panel.findChildren(QLabel) if each.isVisible()]
        assert shown
        assert [each.text() for each in shown if each.sizeHint().width() > each.width()] == []


def test_a_german_audience_sees_the_lists_the_panel_and_a_kept_scene_in_german(window):
    talk = Lecture(window, online("Eins", *DAYS) | {"language": "de"})
    badge = talk.presenter.navigation.badge
    talk.press("M")
    assert badge.text().startswith("Lerner:")
    assert "Gewichtete\xa0Mehrheit" in badge.text()
    talk.press("2", "W")
    until(talk.presenter.panel.isVisible)
    shown = {w.text() for w in talk.presenter.panel.findChildren(object) if hasattr(w, "text")}
    assert {"Folgt  (J)", "Halbebenen", "Die Maus", "Umkehren (F)", "Zum Skript (R)"} <= shown
    talk.press("Ctrl+D")
    assert badge.text().startswith("Als Szene 2")
    talk.press("M", "1", "Ctrl+D")
    assert titles(talk.live) == ["Eins", "Eins (Variante)", "Eins (Variante)"]
    talk.press("3")
    assert badge.text() == "Zu Szene 3"


def test_an_offer_is_made_in_the_scenes_language(window):
    talk = Lecture(window, online("", *DAYS) | {"language": "de"})
    talk.press("G", "5", "G", "5", "C", "6")
    assert talk.presenter.navigation.badge.button.text().startswith("Stattdessen – 64 × 64 Zellen")


def test_a_number_that_the_what_if_lacks_is_a_dash_and_other_braces_stay(window):
    talk = Lecture(window, online("{best_mistakes} of {rain}", *DAYS, learner=WEIGHING))
    assert talk.frame.title == "0 of {rain}"
    talk.press("M", "1")
    assert talk.frame.title == "— of {rain}"
