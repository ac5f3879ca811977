"""The audience's questions, each answered in two actions."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from gui.frames.geometry import WHOLE
from gui.frames.parts import Cards, Pills, Text
from gui.frames.plane_parts import Axes, Callout, Hatch, Lines, Region
from gui.presenter.stage_overlay import MouseMode
from gui.stage.stage import Stage
from gui.theme import LIGHT
from tests.gui.driving import (
    click,
    drag,
    drought,
    hover,
    leave,
    lecture,
    lesson_of,
    named,
    online,
    present,
    press,
    settle,
    titles,
    until,
)
from tests.gui.views.scenes import figures, lesson

DAYS = (50, 10, 0), (90, 30, 1), (70, 20, 1)
WEIGHING = {"kind": "weighted-majority"}


class Lecture:
    """A presentation of one scene, at its last step."""

    def __init__(self, window, *scenes):
        self.window = window(lesson_of(*scenes) if isinstance(scenes[0], dict) else scenes[0])
        self.presenter = present(self.window)
        self.live, self.view = self.presenter.session, self.presenter.projection.view
        self.live.playback.seek(self.live.playback.last)

    @property
    def frame(self):
        return self.view.stage.frame

    @property
    def mark(self):
        return next((t.text for t in self.frame.parts(Text) if t.text.startswith("Off script")), "")

    def press(self, *keys):
        press(*keys)
        settle(self.live)

    def at(self, x, y):
        return self.view.mapFromScene(*self.frame.parts(Axes)[0].plane.to_stage(x, y))

    def click(self, x, y):
        click(self.view, self.at(x, y))
        settle(self.live)

    def choose(self, name):
        until(lambda: self.presenter.panel.isVisible())
        (chip,) = (
            w
            for w in self.presenter.panel.findChildren(object)
            if getattr(w, "accessibleName", str)() == name and w.isVisible()
        )
        self.presenter.panel.ensureWidgetVisible(chip)
        click(chip)
        settle(self.live)


def test_another_learner_meets_the_adversarys_points_at_the_same_round(window):
    talk = Lecture(window, online("", environment={"kind": "adversary"}))
    talk.live.playback.seek(5)
    cells, anchor = talk.live.show.slides.trace.cells.tolist(), talk.live.anchor
    talk.press("M", "2")
    assert (talk.live.scene.learner.kind, talk.live.anchor) == ("consistent", anchor)
    assert talk.live.show.slides.trace.cells.tolist() == cells
    assert talk.mark == "Off script – learner: Consistent, points set by hand"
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
    assert talk.mark == "Off script – hypotheses: Half-planes, grid: 10 × 8"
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


def test_ink_is_hidden_while_the_panel_reshapes_the_stage_and_then_returns(window):
    talk = Lecture(window, online(""))
    overlay, full = talk.presenter.overlay, talk.live.layout
    talk.press("P")
    drag(talk.view, talk.at(10, 5), talk.at(30, 20))
    talk.press("W")
    until(lambda: talk.live.layout != full)
    assert overlay.strokes == []
    talk.press("W")
    until(lambda: talk.live.layout == full)
    assert len(overlay.strokes) == 1


def test_the_most_even_cells_and_what_each_label_would_leave(window):
    talk = Lecture(window, online(""))
    talk.press("Shift+Q")
    assert talk.frame.parts(Hatch)[0].mask.array[:, 0].tolist() == [
        False,
        False,
        True,
        False,
        False,
    ]
    assert talk.frame.caption.endswith("it splits the survivors 3 : 3.")
    hover(talk.view, talk.at(70, 20))
    assert talk.frame.parts(Callout)[-1].lines == ("rain would leave 4", "dry would leave 2")


def test_a_card_and_a_drawn_hypothesis_tell_their_fate(window):
    talk = Lecture(window, online("", *DAYS))
    talk.live.playback.seek(5)
    card = next(card for card in talk.frame.parts(Cards)[0].cards if card.name == "≥ 20")
    click(talk.view, talk.view.mapFromScene(*card.area.centre))
    assert (
        talk.frame.caption == "Rain where Humidity ≥ 20: wrong on 1 of 1 day. "
        "Round 1 eliminated it: it said rain there."
    )
    assert talk.frame.parts(Region)[-1].hypothesis == card.hypothesis
    talk.live.playback.seek(15)
    talk.press("Q")
    drag(talk.view, talk.at(85, 5), talk.at(90, 20), talk.at(95, 35))
    assert "≥ 80: wrong on 1 of 3 days. Round 3 eliminated it: it said dry" in talk.frame.caption
    assert not talk.live.has_live_changes


def test_a_point_tells_whom_it_eliminated(window):
    talk = Lecture(window, online("", *DAYS))
    talk.press("Q")
    talk.click(90, 30)
    assert talk.frame.caption == "Round 2 eliminated the 1 of 3 that said dry here. Never."
    talk.press("Esc")
    assert talk.frame == talk.live.frame()
    assert talk.window.presenter


def test_the_wheel_zooms_a_drag_pans_and_one_key_returns(window):
    talk = Lecture(window, online("", *DAYS))
    place, plain = talk.at(90, 30), talk.frame
    turn = QWheelEvent(
        QPointF(place),
        QPointF(place),
        QPoint(),
        QPoint(0, 600),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(talk.view.viewport(), turn)
    zoomed = talk.live.window
    assert zoomed.right - zoomed.left == pytest.approx(1.25**-5)
    assert (talk.at(90, 30) - place).manhattanLength() <= 2
    drag(talk.view, talk.at(75, 25), talk.at(80, 25), talk.at(85, 25))
    assert (talk.live.window.left < zoomed.left, talk.live.has_live_changes) == (True, False)
    talk.click(80, 26)
    assert talk.live.scene.points[-1].x == pytest.approx(80, abs=0.5)
    talk.press("R", "Z")
    assert (talk.live.window, talk.frame) == (WHOLE, plain)


def test_a_zoomed_plane_paints_nothing_outside_itself(window):
    talk = Lecture(window, drought())
    before = Stage(LIGHT).picture(talk.frame, 640, 360)
    talk.press("Z")
    after = Stage(LIGHT).picture(talk.frame, 640, 360)
    assert after != before
    assert after.copy(0, 0, 640, 36) == before.copy(0, 0, 640, 36)
    assert after.copy(0, 335, 640, 25) == before.copy(0, 335, 640, 25)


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
    assert talk.mark == "Off script – learner: Perceptron, hypotheses: Half-planes"
    talk.press("C", "5")
    click(badge.button)
    settle(talk.live)
    assert talk.mark == "Off script – hypotheses: Rectangles"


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


def test_with_one_screen_the_overview_shows_only_first_steps(window):
    opened = window(lecture())
    scene, thumbnails = opened.session.scene, opened.thumbnails

    def picture():
        until(lambda: thumbnails.get(scene) is not None)
        return thumbnails.get(scene).pixmap(512, 288).toImage().convertToFormat(first.format())

    first = Stage(LIGHT).picture(opened.session.show.frame(0), 512, 288)
    assert picture() != first
    present(opened)
    assert picture() == first
    leave(opened)
    assert picture() != first


def test_a_new_point_after_several_passes_meets_the_trained_perceptron(window):
    talk = Lecture(window, lesson_of(lesson("half-planes").scene(2)))
    trained = talk.live.show.slides.trace.state_after(24)
    talk.press("A")
    talk.click(50, 20)
    trace = talk.live.show.slides.trace
    assert (len(trace.rounds), trace.state_after(24), trace.stopped) == (24, trained, "waiting")
    assert talk.live.anchor.round == 24


def test_the_mark_is_in_the_scenes_language_and_the_buttons_leave_it_free(window):
    talk = Lecture(window, online("Any", *DAYS) | {"language": "de"})
    talk.press("M", "2")
    mark, pills = talk.frame.parts(Text)[-1], talk.frame.parts(Pills)[0]
    assert mark.text.startswith("Abweichend vom Skript – Lerner: ")
    for x in 100, 110:
        hover(talk.view, QPoint(x, 300))
    bar = talk.presenter.projection.controls
    assert bar.isVisible()
    assert bar.geometry().right() < talk.view.mapFromScene(pills.area.left, 0).x()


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
    assert talk.presenter.navigation.badge.button.text().startswith("Stattdessen – Gitter")


def test_a_number_that_the_what_if_lacks_is_a_dash_and_other_braces_stay(window):
    talk = Lecture(window, online("{best_mistakes} of {rain}", *DAYS, learner=WEIGHING))
    assert talk.frame.title == "0 of {rain}"
    talk.press("M", "1")
    assert talk.frame.title == "— of {rain}"


def test_with_one_screen_the_overview_pictures_no_answer_that_is_still_to_come(window):
    slide = {"view": "text", "text": "The answer is 7."}
    result = drought() | {"steps": ["true-error"]}
    talk = Lecture(window, slide, online(""), slide, result, online("", *DAYS, start=3), drought())
    gallery = talk.presenter.navigation.overview.gallery
    talk.press("O")
    assert [bool(tile.scene) for tile in gallery.tiles] == [True, True, False, False, False, True]
    talk.press("End", "O")
    assert all(tile.scene for tile in gallery.tiles)
