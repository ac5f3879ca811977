import re

import pytest
import wakepy
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QSlider

from gui.frames.parts import Ink
from gui.frames.plane_parts import Ghosts
from gui.state import loader, scene_cache
from gui.theme import LIGHT
from gui.views.shows import show_of
from tests.gui.driving import (
    RIGHT,
    at,
    click,
    drought,
    hold,
    hover,
    leave,
    lecture,
    lesson_of,
    let_go,
    named,
    online,
    position,
    present,
    press,
    settle,
    spin,
    until,
)


def every_position(lesson):
    return [(i, j) for i, s in enumerate(lesson.scenes) for j in range(len(show_of(s).steps))]


def colour_at(view, place):
    return view.grab().toImage().pixelColor(place)


@pytest.mark.parametrize(
    ("on", "back"), [("PgDown", "PgUp"), ("Right", "Left"), ("Down", "Up"), ("Space", "Backspace")]
)
def test_two_keys_drive_the_whole_lesson_both_ways(window, on, back):
    presenter = present(window(lecture()))
    live, expected = presenter.session, every_position(lecture())
    assert presenter.projection.window().isFullScreen()
    for key, places in (on, [*expected[1:], expected[-1]]), (back, [*expected[-2::-1], (0, 0)]):
        for place in places:
            press(key)
            settle(live)
            assert position(live) == place
            assert presenter.projection.view.stage.frame == live.show.frame(
                place[1], layout=live.layout
            )


def test_a_press_during_an_animation_finishes_it(window):
    live = present(window(lecture())).session
    live.playback.speed = 1e-9
    press("PgDown")
    assert live.playback.progress < 1
    press("PgDown")
    assert (position(live), live.playback.progress) == ((0, 1), 1)


@pytest.mark.parametrize("key", ["B", "."])
def test_blanking_keeps_the_place(window, key):
    presenter = present(window(lecture()))
    view = presenter.projection.view
    press(key)
    picture = view.grab().toImage()
    black = picture.copy()
    black.fill(QColor("black"))
    assert picture == black
    press("PgDown")
    assert colour_at(view, QPoint(2, 2)) == LIGHT[Ink.PAPER]
    assert position(presenter.session) == (0, 0)


def test_it_starts_and_ends_where_the_editor_is(window):
    opened = window(lecture())
    press("Ctrl+PgDown", "Right")
    presenter = present(opened)
    assert position(presenter.session) == (1, 1)
    press("End", "PgDown")
    leave(opened)
    assert position(opened.session) == (2, 1)
    assert position(present(opened, "F5").session) == (0, 0)


@pytest.mark.parametrize(("key", "scene"), [("Ctrl+Return", 1), ("Ctrl+Shift+Return", 0)])
def test_it_starts_without_function_keys(window, key, scene):
    opened = window(lecture())
    press("Ctrl+PgDown")
    assert present(opened, key).session.scene_index == scene


def test_the_editors_commands_are_off_while_the_presenter_has_the_keys(window):
    opened = window(lecture())

    def enabled():
        return [action for action in opened.commands.actions if action.isEnabled()]

    before = enabled()
    presenter = present(opened)
    assert enabled() == [opened.commands.file.quit]
    opened.activateWindow()
    until(lambda: enabled() == before)
    assert present(opened) is presenter
    assert enabled() == [opened.commands.file.quit]
    leave(opened)
    assert enabled() == before


@pytest.mark.parametrize("way_out", [leave, lambda opened: opened.close()], ids=["Esc", "quit"])
def test_the_screen_saver_is_held_off_while_presenting(window, way_out):
    opened, before = window(lecture()), wakepy.modecount()
    present(opened)
    assert wakepy.modecount() == before + 1
    assert (wakepy.current_mode().name, wakepy.current_mode().active) == ("keep.presenting", True)
    way_out(opened)
    assert wakepy.modecount() == before


def test_only_the_speaker_hears_that_the_screen_saver_stays_on(window, monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    opened = window(lecture())
    presenter = present(opened)
    assert "screen saver" in presenter.speaker.answer.toPlainText()
    assert "screen saver" in opened.hint.text.text()
    assert not presenter.navigation.badge.isVisible()


def test_f1_uses_the_scenes_own_words(window):
    names = {"positive": "<b>spam", "negative": "{ham}"}
    opened = window(lesson_of(online("Weather"), online("Mail", names=names)))
    sheet = present(opened).navigation.key_sheet
    press("End", "F1")
    in_presenter = "\n".join(label.text() for label in sheet.findChildren(QLabel))
    leave(opened)
    press("F1")
    for text in in_presenter, named(opened, "Shortcuts").toPlainText():
        assert "calls 1 (<b>spam)" in text
        assert "calls 0 ({ham})" in text
        assert not re.search(r"\b(rain|dry)\b", text, re.IGNORECASE)


def test_the_list_of_keys_starts_with_the_eight_that_matter(window):
    sheet = present(window(lecture())).navigation.key_sheet
    press("F1")
    spin()
    meanings = sheet.findChildren(QLabel)[1::2]
    main, others = meanings[:8], meanings[8:]
    starts = ["Next", "Previous", "All", "Blank", "What", "Back", "Search", "Leave"]
    assert [label.text().split()[0] for label in main] == starts
    assert max(label.y() for label in main) < min(label.y() for label in others)
    assert main[0].font().pixelSize() > others[0].font().pixelSize()


def test_a_number_and_enter_jump_to_a_scene(window):
    opened = window(lecture())
    live = present(opened).session
    for keys, index in (("2",), 1), (("9", "9"), 2), (("0",), 0):
        press(*keys, "Return")
        assert live.scene_index == index
    press("3", "Esc", "Return")
    assert opened.presenter
    assert position(live) == (0, 1)


def test_the_overview_jumps_by_key_and_by_click(window):
    presenter = present(window(lecture()))
    overview = presenter.navigation.overview
    press("O", "Right", "Right")
    assert overview.isVisible()
    assert position(presenter.session) == (0, 0)
    press("Return")
    assert (presenter.session.scene_index, overview.isVisible()) == (2, False)
    press("O")
    click(overview.gallery.viewport(), overview.gallery.tile_area(1).center())
    assert (presenter.session.scene_index, overview.isVisible()) == (1, False)


def test_the_spotlight_dims_all_but_the_pointer(window):
    presenter = present(window(lecture()))
    view = presenter.projection.view
    near, far = (at(view, presenter.session, x, 20) for x in (10, 90))
    before = colour_at(view, near), colour_at(view, far)
    press("L")
    click(view, near)
    assert colour_at(view, near) == before[0]
    assert colour_at(view, far).lightness() < before[1].lightness() / 2
    assert not presenter.session.has_live_changes


def test_live_points_leave_the_lesson_alone_and_one_key_takes_them_back(window):
    opened = window(lecture())
    presenter = present(opened)
    view, live = presenter.projection.view, presenter.session
    press("Shift+Right")
    rehearsed = view.stage.frame
    for x, button in (70, RIGHT), (10, RIGHT):
        click(view, at(view, live, x, 30), button)
        settle(live)
    assert [point.label for point in live.scene.points] == [0, 0, 0, 1]
    press("R")
    assert view.stage.frame == rehearsed
    click(view, at(view, live, 70, 30))
    press("Ctrl+PgDown", "Ctrl+PgUp")
    assert live.lesson == lecture()
    click(view, at(view, live, 70, 30))
    leave(opened)
    assert opened.session.lesson == lecture()
    assert not opened.session.document.history.count()


@pytest.mark.parametrize(("key", "label"), [("Y", 1), ("N", 0)])
def test_the_audience_calls_a_label(window, key, label):
    opened = window(lecture())
    live = present(opened).session
    press("End", "Shift+Right", key)
    assert live.scene.points[0].label == label
    assert opened.session.lesson == lecture()


def test_sliders_cover_nothing_and_act_in_mid_drag(window):
    opened = window(lesson_of(drought(), online("Rounds")))
    presenter = present(opened)
    projection, live = presenter.projection, presenter.session
    for x in 100, 110:
        hover(projection.view, QPoint(x, projection.height() - 10))
    assert (projection.controls.isVisible(), projection.findChildren(QSlider)) == (True, [])
    assert projection.idle_timer.isActive()
    projection.idle_timer.timeout.emit()
    assert not projection.controls.isVisible()
    press("W")
    bias = named(presenter.panel, "Bias")
    rehearsed, middle = bias.value(), bias.rect().center()
    presenter.panel.ensureWidgetVisible(bias)
    assert not presenter.panel.geometry().intersects(projection.geometry())
    hold(bias, QPoint(0, 5))
    hover(bias, middle)
    settle(live)
    assert live.show.scene.sample.kind == "iid"
    let_go(bias, middle)
    press("R", "+", "[")
    assert (live.scene.sample.size, live.scene.sample.bias) == (40, 0.9)
    assert opened.session.scene.sample.bias == 1
    press("R")
    assert bias.value() == rehearsed


def test_the_projector_shows_no_aid_and_no_dialog(window):
    opened = window(lecture())
    assert opened.view.stage.frame.parts(Ghosts)
    presenter = present(opened)
    view, live = presenter.projection.view, presenter.session
    hover(view, at(view, live, 50, 20))
    assert view.stage.frame == live.show.frame(0, layout=live.layout)
    assert view.accessibleDescription() == live.show.frame(0).caption
    press("Ctrl+O", "Ctrl+S", "Ctrl+E", "F2", "F1")
    assert not [
        w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()
    ]


def test_every_scene_is_prepared_once_and_then_changes_at_once(window, gate):
    live = present(window(lecture())).session
    until(lambda: all(map(live.scene_cache.get, live.lesson.scenes)))
    for key in "End", "Home", "Ctrl+PgDown":
        press(key)
        assert live.show.scene is live.scene
    assert gate.begun == ["One", "Two", "Three"]


def test_no_press_is_lost_while_a_scene_is_worked_out(window, gate):
    gate.closed_to = {"Two"}
    live = present(window(lecture())).session
    until(lambda: "Two" in gate.begun)
    press("Ctrl+PgDown", "PgDown", "PgDown", "PgDown", "PgUp")
    assert live.jobs.busy
    gate.closed_to.clear()
    settle(live)
    assert position(live) == (1, 2)
    assert gate.begun.count("Two") == 1


def test_one_stray_press_does_not_end_a_game_with_the_audience(window):
    game = online("Game", (50, 10, 0), (90, 30, 1), learner={"kind": "audience"})
    presenter = present(window(lesson_of(game, online("Next"))))
    live = presenter.session
    press("Shift+Right", "Y")
    settle(live)
    press("PgDown")
    assert (live.scene_index, live.scene.learner.predictions) == (0, (1,))
    assert presenter.navigation.badge.isVisible()
    press("PgDown")
    assert (live.scene_index, presenter.navigation.badge.isVisible()) == (1, False)


def test_with_one_screen_a_refusal_is_said_on_the_stage(window):
    game = online("Game", (50, 10, 1), environment={"kind": "points", "goal": 2})
    presenter = present(window(lesson_of(game)))
    view, live, badge = presenter.projection.view, presenter.session, presenter.navigation.badge
    press("Shift+Right")
    click(view, at(view, live, 90, 30), RIGHT)
    assert (badge.isVisible(), "impossible" in badge.text()) == (True, True)
    assert badge.window().rect().contains(badge.geometry())
    click(view, at(view, live, 10, 30), RIGHT)
    assert (badge.isVisible(), len(live.scene.points)) == (False, 2)


def test_a_line_shows_that_a_slow_scene_is_under_way(window, gate):
    gate.closed_to = {"Two"}
    presenter = present(window(lecture()))
    press("Ctrl+PgDown")
    until(lambda: presenter.overlay.progress is not None)
    gate.closed_to.clear()
    settle(presenter.session)
    assert presenter.overlay.progress is None


def test_the_picture_stays_while_a_live_change_is_worked_out(window, gate):
    presenter = present(window(lesson_of(drought())))
    live, before = presenter.session, presenter.projection.view.stage.frame
    gate.closed_to = {"Drought"}
    press("X")
    until(lambda: live.jobs.seconds > 1)
    *picture, mark = presenter.projection.view.stage.frame.layers
    assert (picture, mark.part.text) == (list(before.layers), "Off script – another draw")
    gate.closed_to.clear()
    settle(live)
    assert live.show.scene == live.scene != live.rehearsed.scenes[0]


def test_the_sample_of_a_whole_group_can_be_resized_live(window):
    rows = [{"x": n, "y": n, "label": n % 2, "group": "ab"[n > 6]} for n in range(20)]
    table = {"world": {"distribution": {"kind": "table"}}, "points": rows}
    scene = drought() | table | {"sample": {"kind": "group", "group": "a"}}
    live = present(window(lesson_of(scene))).session
    press("+")
    assert live.scene.sample.size == 7 + 5


def test_a_slow_scene_can_be_left_again(window, gate):
    gate.closed_to = {"Two"}
    live = present(window(lecture())).session
    last = live.playback.last
    press("Ctrl+PgDown", "PgUp")
    assert position(live) == (0, last)
    assert not live.jobs.busy


def test_the_lecture_goes_on_past_a_scene_that_breaks(window, qtbot, monkeypatch):
    def breaking(scene, progress, brief=False):
        return 1 / 0 if scene.title == "Two" else show_of(scene, progress, brief)

    for module in loader, scene_cache:
        monkeypatch.setattr(module, "show_of", breaking)
    presenter = present(window(lecture()))
    with qtbot.captureExceptions() as raised:
        press("Ctrl+PgDown")
        settle(presenter.session)
    assert [kind for kind, *_ in raised] == [ZeroDivisionError]
    assert "could not be worked out" in presenter.projection.view.stage.frame.caption
    press("PgDown")
    settle(presenter.session)
    assert position(presenter.session) == (2, 0)


def test_closing_the_full_screen_window_returns_to_the_editor(window):
    opened = window(lecture())
    present(opened).screens.front.close()
    assert opened.presenter is None
    until(lambda: [w for w in QApplication.topLevelWidgets() if w.isVisible()] == [opened])


def test_the_opening_hint_goes_at_a_key_or_by_itself_and_does_not_take_escape(window):
    editor = window(lecture())
    presenter = present(editor)
    assert presenter.hint.isVisible()
    assert presenter.hint.size() == presenter.hint.sizeHint()
    assert presenter.screens.front.rect().contains(presenter.hint.geometry())
    view, caption = presenter.projection.view, presenter.session.layout.caption
    assert presenter.hint.geometry().bottom() < view.mapFromScene(0, caption.top).y()
    press("PgDown")
    assert not presenter.hint.isVisible()
    presenter.hint.show()
    presenter.hint.timer.start(0)
    until(presenter.hint.isHidden)
    presenter.hint.show()
    left = []
    presenter.left.connect(lambda: left.append(True))
    press("Esc")
    assert left
