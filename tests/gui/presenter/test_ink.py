"""Writing on the presented stage, with a mouse and with a stylus, and keeping what was written."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputDevice, QMouseEvent, QPointingDevice, QTabletEvent
from PySide6.QtWidgets import QApplication

from engine.lesson import files
from engine.setups.ink import read_points
from gui.frames.ink import PlacedInk, PlaneInk
from gui.frames.parts import Ink
from gui.frames.plane_parts import Axes
from gui.panels.editor import file_commands
from gui.panels.widgets.dialogs import Button
from gui.presenter import pen
from gui.state import scene_list_edits
from gui.state.recovery import Recovery
from tests.gui.driving import (
    LEFT,
    RIGHT,
    click,
    drag,
    hold,
    hover,
    let_go,
    online,
    present,
    press,
    until,
)
from tests.gui.presenter.lecture import DAYS, Lecture

_Kind, _End = QInputDevice.DeviceType, QPointingDevice.PointerType
_NO_BUTTON, _NO_KEY = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


class Writer(Lecture):
    def __init__(self, window, *scenes):
        super().__init__(window, *(scenes or (online("One", *DAYS), online("Two", *DAYS))))
        self.pen = self.presenter.pen

    def line(self, y, button=LEFT):
        drag(self.view, self.at(10, y), self.at(20, y), self.at(30, y), button=button)

    @property
    def strokes(self):
        return [
            s for kind in (PlaneInk, PlacedInk) for p in self.frame.parts(kind) for s in p.strokes
        ]

    @property
    def heights(self):
        return sorted(round(read_points(stroke.points)[0, 1]) for stroke in self.strokes)

    def shows(self, ink, x, y):
        picture = self.view.viewport().grab().toImage()
        return picture.pixelColor(self.at(x, y)) == self.view.stage.theme[ink]

    def stylus(self, *points, end=_End.Pen):
        """Each point is x, y and pressure. It comes near, touches, moves and lifts."""
        device = _device(_Kind.Stylus, end)
        kinds = QEvent.Type
        events = [
            (kinds.TabletMove, points[0], _NO_BUTTON, _NO_BUTTON),
            (kinds.TabletPress, points[0], LEFT, LEFT),
            *((kinds.TabletMove, point, _NO_BUTTON, LEFT) for point in points[1:]),
            (kinds.TabletRelease, points[-1], LEFT, _NO_BUTTON),
        ]
        for kind, (x, y, pressure), *buttons in events:
            at = QPointF(self.at(x, y))
            event = QTabletEvent(kind, device, at, at, pressure, 0, 0, 0, 0, 0, _NO_KEY, *buttons)
            QApplication.sendEvent(self.view.viewport(), event)

    def touch(self, x, y, is_down):
        """What Qt makes of a hand on a touchscreen."""
        kind = QEvent.Type.MouseButtonPress if is_down else QEvent.Type.MouseButtonRelease
        at, held = QPointF(self.at(x, y)), LEFT if is_down else _NO_BUTTON
        screen = _device(_Kind.TouchScreen, _End.Finger)
        event = QMouseEvent(kind, at, at, LEFT, held, _NO_KEY, screen)
        QApplication.sendEvent(self.view.viewport(), event)

    def answer(self, button):
        self.presenter.leave()
        until(QApplication.activeModalWidget)
        click(QApplication.activeModalWidget().button(button))


def _device(kind, end):
    return QPointingDevice("Test", 7, kind, end, QInputDevice.Capability.Pressure, 1, 3)


@pytest.fixture
def talk(window):
    return Writer(window)


def test_a_stroke_shows_while_it_is_drawn_in_the_chosen_colour_and_changes_no_scene(talk):
    talk.press("Ctrl+3")
    hold(talk.view, talk.at(10, 35))
    hover(talk.view, talk.at(30, 35))
    assert talk.shows(Ink.GREEN_PEN, 20, 35)
    let_go(talk.view, talk.at(30, 35))
    assert talk.shows(Ink.GREEN_PEN, 20, 35)
    assert (talk.live.has_live_changes, talk.mark) == (False, "")


def test_ink_is_there_on_coming_back_to_its_step_and_to_its_scene(talk):
    talk.press("P")
    talk.line(35)
    for away, back in ("PgUp", "PgDown"), ("PgDown", "PgUp"):
        talk.press(away)
        assert talk.strokes == []
        talk.press(back)
        assert talk.heights == [35]


def test_a_click_in_the_middle_of_a_stroke_leaves_it_with_its_step(talk):
    talk.press("P")
    hold(talk.view, talk.at(10, 35))
    hover(talk.view, talk.at(20, 35))
    talk.press("PgDown")
    let_go(talk.view, talk.at(30, 35))
    assert talk.strokes == []
    talk.press("PgUp")
    assert talk.heights == [35]


def test_a_wipe_is_undone_even_after_a_slip_into_the_next_scene(talk):
    talk.press("P")
    talk.line(35)
    talk.line(5)
    talk.press("E", "PgDown", "PgUp")
    assert talk.strokes == []
    talk.press("Ctrl+Z")
    assert talk.heights == [5, 35]


def test_ink_and_what_ifs_are_undone_and_redone_in_their_order(talk):
    talk.press("P")
    talk.line(35)
    talk.press("M", "2")
    talk.line(5)
    states = [([5, 35], True), ([35], True), ([35], False), ([], False)]
    for key, expected in ("Ctrl+Z", states[1:]), ("Ctrl+Y", states[2::-1]):
        for state in expected:
            talk.press(key)
            assert (talk.heights, talk.live.has_live_changes) == state


def test_a_late_refusal_takes_back_its_change_and_not_the_ink_after_it(talk):
    talk.press("M", "2", "P")
    talk.line(35)
    talk.live.loader.failed.emit("It cannot work.", None)
    assert (talk.heights, talk.live.has_live_changes) == ([35], False)


def test_the_eraser_takes_the_strokes_that_it_crosses_in_one_undoable_step(talk):
    talk.press("P")
    for y in 5, 15, 35:
        talk.line(y)
    talk.press("Ctrl+6")
    drag(talk.view, talk.at(15, 1), talk.at(15, 20))
    assert talk.heights == [35]
    talk.press("Ctrl+Z", "Ctrl+1")
    talk.line(15, button=RIGHT)
    assert talk.heights == [5, 35]


def test_ink_follows_the_plane_through_a_zoom_and_onto_another_shape_of_stage(talk):
    talk.press("P")
    drag(talk.view, talk.at(45, 17), talk.at(55, 17))
    before, full = talk.at(53, 17), talk.live.layout
    talk.press("Z")
    assert talk.at(53, 17) != before
    assert talk.shows(Ink.ERROR, 53, 17)
    talk.press("Z", "W")
    until(lambda: talk.live.layout != full)
    assert talk.shows(Ink.ERROR, 53, 17)


def test_a_board_hides_the_stage_takes_ink_at_once_and_survives_a_slip(talk):
    start, end = talk.at(10, 35), talk.at(30, 35)
    talk.press(",")
    drag(talk.view, start, end)
    for keys in (), ("PgDown", "PgUp"), (",", ","):
        talk.press(*keys)
        assert (len(talk.strokes), talk.frame.parts(Axes)) == (1, [])
    talk.press("Esc")
    assert (talk.strokes, len(talk.frame.parts(Axes))) == ([], 1)
    assert not talk.live.has_live_changes


@pytest.mark.parametrize("key", ["P", "L"])
def test_esc_puts_down_the_pen_or_the_spotlight_before_it_ends_the_talk(talk, key):
    talk.press(key, "Esc")
    assert talk.window.presenter is talk.presenter
    assert talk.presenter.overlay.mode.name == "CLICK"
    press("Esc")
    assert not talk.window.presenter


def test_a_stylus_writes_with_its_pressure_and_erases_with_its_other_end(talk):
    talk.press("P")
    talk.stylus(*((x, 35, 0.1 if x < 40 else 1) for x in range(10, 80, 5)))
    picture, red = talk.view.viewport().grab().toImage(), talk.view.stage.theme[Ink.ERROR]
    light, firm = (
        sum(picture.pixelColor(at.x(), at.y() + down) == red for down in range(-9, 10))
        for at in (talk.at(22, 35), talk.at(68, 35))
    )
    assert firm >= light + 2
    talk.press("P")
    talk.stylus((20, 38, 1), (20, 30, 1), end=_End.Eraser)
    assert talk.strokes == []


@pytest.mark.parametrize("keys", [(), ("P",)])
def test_a_palm_adds_neither_a_point_nor_ink_even_if_it_lands_first(talk, keys):
    talk.press(*keys)
    talk.touch(90, 5, True)
    talk.stylus((10, 35, 0.5), (30, 35, 0.5))
    for is_down in False, True, False:
        talk.touch(90, 5, is_down)
    assert (talk.heights, talk.live.has_live_changes) == ([35] * len(keys), False)


def test_without_a_stylus_a_finger_still_adds_a_point(talk):
    for is_down in True, False:
        talk.touch(90, 5, is_down)
    assert len(talk.live.scene.points) == len(DAYS) + 1


def test_a_stroke_beyond_the_limit_goes_on_as_another_and_a_full_scene_says_so(talk, monkeypatch):
    monkeypatch.setattr(pen, "MAX_STROKE_POINTS", 3)
    monkeypatch.setattr(pen, "MAX_STROKES", 2)
    talk.press("P")
    drag(talk.view, *(talk.at(x, 35) for x in range(10, 90, 10)))
    spans = [read_points(stroke.points)[[0, -1], 0] for stroke in talk.strokes]
    assert np.allclose(spans, [(10, 30), (30, 50)], atol=0.5)
    assert "at most" in talk.presenter.navigation.badge.text()


def test_kept_ink_and_boards_are_saved_shown_and_can_be_removed(talk, tmp_path):
    editor, start, end = talk.window.session, talk.at(10, 35), talk.at(30, 35)
    rehearsed = editor.lesson
    talk.press("P")
    talk.line(35)
    talk.press(",")
    drag(talk.view, start, end)
    talk.answer(Button.Save)
    editor.document.save(path := tmp_path / "kept.vslab")
    scenes = files.load(path).scenes
    assert [(len(s.ink), s.is_board) for s in scenes] == [(1, False), (1, True), (0, False)]
    assert editor.frame().parts(PlaneInk)
    assert not editor.live_ink.unkept
    talk.window.commands.scene.remove_all_ink.trigger()
    assert [s.model_dump() for s in editor.lesson.scenes] == [
        s.model_dump() for s in rehearsed.scenes
    ]


def test_ink_that_is_put_off_follows_its_scene_and_is_in_the_next_talk(talk):
    editor = talk.window.session
    talk.press("P")
    talk.line(35)
    talk.answer(Button.Cancel)
    editor.edit("retitle", lambda scene: scene.revised(title="First"))
    scene_list_edits.move(editor, 1)
    talk.window.activateWindow()
    until(talk.window.isActiveWindow)
    assert editor.scene_index == 1
    assert len(present(talk.window).pen.ink.strokes) == 1


def test_kept_ink_that_is_removed_does_not_return_with_later_ink(window):
    talk = Writer(window, online("One", *DAYS, ink=[{"points": "5,5"}]))
    editor = talk.window.session
    talk.press("P")
    talk.line(35)
    talk.answer(Button.Cancel)
    scene_list_edits.remove_ink(editor, everywhere=False)
    scene_list_edits.keep_ink(editor)
    assert [stroke.on for stroke in editor.scene.ink] == ["plane"]


def test_a_what_if_that_becomes_a_scene_takes_its_ink_along(talk):
    talk.press("Ctrl+PgDown", "P")
    talk.line(5)
    talk.press("Home", "M", "2")
    talk.line(35)
    talk.press("Ctrl+D")
    assert (talk.live.scene_index, talk.heights) == (1, [35])
    talk.press("End")
    assert talk.heights == [5]
    talk.answer(Button.Save)
    assert [len(scene.ink) for scene in talk.window.session.lesson.scenes] == [1, 1, 1]


def test_closing_in_the_talk_asks_about_the_ink_once_and_can_be_cancelled(talk, monkeypatch):
    asked = []
    monkeypatch.setattr(file_commands, "ask", lambda *given: asked.append(given) or Button.Cancel)
    talk.press("P")
    talk.line(35)
    assert not talk.window.close()
    assert (len(asked), QApplication.activeModalWidget()) == (1, None)
    assert talk.window.session.live_ink.unkept


def test_discarded_ink_leaves_the_lesson_as_it_was(talk):
    talk.press("P")
    talk.line(35)
    talk.answer(Button.Discard)
    assert (talk.window.session.live_ink.unkept, talk.window.session.document.modified) == (
        [],
        False,
    )


def test_ink_is_recovered_after_a_crash_in_the_talk(talk, window, tmp_path):
    recovery = Recovery(talk.window.session, tmp_path)
    talk.press("P")
    talk.line(35)
    until(lambda: list(tmp_path.glob("*/ink.json")))
    recovery._folder.lock.unlock()
    (written,) = (ink.written for ink in talk.window.session.live_ink.unkept)
    talk.window.session.live_ink.clear()
    again = Recovery(talk.window.session, tmp_path)
    again.restore(next(again.leftovers()))
    assert [ink.written for ink in talk.window.session.live_ink.unkept] == [written]
