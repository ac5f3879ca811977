"""Typing into the inspector's fields, with shortcuts in between."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from engine import edits
from engine.lesson import files
from gui.frames.parts import Text
from gui.panels.widgets.notes import Note
from tests.gui.driving import (
    choose_new_scene,
    click,
    drought,
    lecture,
    lesson_of,
    named,
    online,
    press,
    settle,
    spin,
    titles,
    type_text,
    until,
)

each_field = pytest.mark.parametrize(
    ("name", "key"), [("Title", "title"), ("Notes", "notes"), ("Text on stage", "text")]
)


def typing_in(opened, name):
    field = named(opened, name)
    click(field)
    return field


@each_field
def test_the_keys_that_edit_words_leave_the_scenes_alone(window, name, key):
    opened = window(lecture())
    typing_in(opened, name)
    press("Ctrl+A")
    type_text("very slowly")
    press("Home", "Ctrl+Del", "Ctrl+Shift+Down", "Esc")
    assert titles(opened.session)[1:] == ["Two", "Three"]
    assert (opened.session.scene_index, getattr(opened.session.scene, key)) == (0, "slowly")


@each_field
def test_saving_takes_the_text_and_the_typing_goes_on(window, tmp_path, name, key):
    opened = window(lesson_of(online("")))
    opened.session.document.save(path := tmp_path / "talk.vslab")
    field = typing_in(opened, name)
    type_text("Rain ")
    press("Ctrl+S")
    assert getattr(files.load(path).scenes[0], key) == "Rain"
    assert QApplication.focusWidget() is field
    press("I", "S", "Esc")
    assert getattr(opened.session.scene, key) == "Rain is"
    assert (opened.session.scene.points, opened.session.scene.seed) == ((), 0)


@each_field
def test_words_count_in_each_pause_and_undo_as_one(window, name, key):
    opened = window(lesson_of(online("")))
    session = opened.session
    typing_in(opened, name)
    for typed, so_far in ("Rain ", "Rain"), ("is ", "Rain is"):
        type_text(typed)
        until(lambda so_far=so_far: getattr(session.scene, key) == so_far)
        assert session.document.modified
    type_text("wet")
    press("Esc")
    assert getattr(session.scene, key) == "Rain is wet"
    typing_in(opened, name)
    press("End")
    type_text("ter")
    press("Esc", "Ctrl+Z")
    assert getattr(session.scene, key) == "Rain is wet"
    press("Ctrl+Z")
    assert (getattr(session.scene, key), session.document.modified) == ("", False)


def test_a_new_question_is_ready_to_be_typed_over(window):
    opened = window(lesson_of(online("One")))
    opened.resize(1024, 600)
    opened.tabs.currentWidget().ensureWidgetVisible(add := named(opened.tabs, "Add a question"))
    click(add)
    settle(opened.session)
    spin(20)
    ask = named(opened.tabs, "Ask")
    assert ask.visibleRegion().boundingRect() == ask.rect()
    type_text("Why?")
    press("Tab")
    assert [question.ask for question in opened.session.scene.questions] == ["Why?"]


def test_the_caret_lands_in_no_field_by_itself(window):
    opened = window(lesson_of(drought()))
    named(opened.tabs, "Trials").setFocus()
    press("Ctrl+M")
    choose_new_scene(opened)
    assert not isinstance(QApplication.focusWidget(), QLineEdit)
    named(opened.tabs, "Hypothesis class").setFocus()
    click(opened.tabs.tabBar(), opened.tabs.tabBar().tabRect(1).center())
    press("Shift+N")
    assert (opened.toolbox.tool.key, opened.session.scene.title) == ("Shift+N", "")
    assert opened.tabs.currentIndex() == 1


def test_a_note_that_comes_back_has_room_for_its_lines(window):
    opened = window(lesson_of(drought()))
    session = opened.session
    named(opened, "Experiments")
    session.edit("refine", lambda scene: edits.change_axis(scene, "x", cells=30))
    for steps in ["search"], ["fit"], ["search"]:
        session.edit("choose", lambda scene, steps=steps: scene.revised(steps=steps))
        spin(20)
    (note,) = (n for n in opened.tabs.findChildren(Note) if n.text().startswith("The search"))
    assert note.height() >= note.heightForWidth(note.width()) > note.fontMetrics().height()


def _look_at_the_menus(opened, field):
    for widget in opened.menuBar(), field:
        widget.setFocus(Qt.FocusReason.MenuBarFocusReason)


def _look_at_another_window(opened, field):
    other = QLineEdit()
    other.show()
    for active in other, opened:
        active.activateWindow()
        until(active.isActiveWindow)
    other.close()


@each_field
@pytest.mark.parametrize("look_away", [_look_at_the_menus, _look_at_another_window])
def test_a_look_elsewhere_leaves_the_caret_where_it_was(window, look_away, name, key):
    opened = window(lesson_of(online("")))
    field = typing_in(opened, name)
    type_text("Rain ")
    look_away(opened, field)
    type_text("is")
    press("Esc")
    assert getattr(opened.session.scene, key) == "Rain is"


@each_field
def test_a_correction_after_undoing_is_kept(window, name, key):
    opened = window(lesson_of(online("")))
    typing_in(opened, name)
    type_text("Rain")
    press("Left")
    type_text("x")
    until(lambda: getattr(opened.session.scene, key) == "Raixn")
    press("Ctrl+Z")
    type_text("y")
    press("Esc")
    assert getattr(opened.session.scene, key) == "Raiyn"


@each_field
def test_redo_in_a_field_redoes_the_typing_and_not_the_lesson(window, name, key):
    opened = window(lesson_of(online(""), online("Two")))
    session = opened.session
    press("Ctrl+PgDown", "I", "Ctrl+Z", "Ctrl+PgUp")
    typing_in(opened, name)
    type_text("Rain")
    press("Ctrl+Z", "Ctrl+Y", "Esc")
    assert (session.scene_index, getattr(session.scene, key)) == (0, "Rain")
    assert session.lesson.scenes[1].points == ()


@each_field
def test_the_next_scene_is_a_shortcut_away_while_typing(window, name, key):
    opened = window(lesson_of(online(""), online("")))
    typing_in(opened, name)
    type_text("First")
    press("Ctrl+PgDown")
    type_text("Second")
    press("Ctrl+PgUp")
    assert [getattr(scene, key) for scene in opened.session.lesson.scenes] == ["First", "Second"]


@pytest.mark.parametrize("shortcut", ["Ctrl+S", "Ctrl+PgDown"])
def test_a_shortcut_does_not_hide_that_a_number_was_refused(window, tmp_path, shortcut):
    opened = window(lecture())
    opened.session.document.save(tmp_path / "talk.vslab")
    typing_in(opened, "Rounds in one step")
    press("Ctrl+A")
    type_text("many")
    press(shortcut)
    assert "step was not changed" in named(opened, "Hint").text()
    press("Esc", "Ctrl+S")
    assert named(opened, "Hint").text().startswith("Saved")


@pytest.mark.parametrize("scene", [online("One"), {**online("One"), "view": "text"}])
def test_text_that_does_not_fit_or_names_no_result_is_pointed_out(window, scene):
    opened = window(lesson_of(scene))
    session = opened.session
    press("Shift+F3", "Esc")

    def write(text):
        session.edit("type", lambda scene: scene.revised(text=text))
        settle(session)

    def warnings():
        notes = (note.text() for note in opened.findChildren(Note) if note.isVisible())
        return " ".join(note for note in notes if "⚠" in note)

    write("A line.\n" * 40)
    until(lambda: "too long" in warnings())
    write("It is {guess}.")
    assert "{guess} is no result" in warnings()
    write("A line.\n" * 4)
    until(lambda: warnings() == "")


def _save(opened, field):
    press("Ctrl+S")


def _typing_over_the_axis(opened, name):
    field = typing_in(opened, f"Horizontal axis {name}")
    press("Ctrl+A")
    return field


@pytest.mark.parametrize("interrupt", [_save, _look_at_the_menus, _look_at_another_window])
@pytest.mark.parametrize(
    ("name", "start", "end", "key", "value"),
    [
        ("maximum", "120.", "5", "max", 120.5),
        ("maximum", "121,", "5", "max", 121.5),
        ("minimum", "-", "5", "min", -5),
        ("cells", "0", "12", "cells", 12),
        ("name", "ErmResult ", "time", "name", "ErmResult time"),
    ],
)
def test_half_an_entry_is_not_tidied_under_the_caret(
    window, tmp_path, interrupt, name, start, end, key, value
):
    opened = window(lesson_of(online("One")))
    opened.session.document.save(tmp_path / "talk.vslab")
    field = _typing_over_the_axis(opened, name)
    type_text(start)
    interrupt(opened, field)
    settle(opened.session)
    type_text(end)
    press("Enter")
    assert getattr(opened.session.scene.space.x, key) == value


@pytest.mark.parametrize("ending", ["Enter", "Tab", "Esc"])
@pytest.mark.parametrize(("entry", "shown"), [("120,50", "120.5"), ("much", "110")])
def test_a_finished_entry_shows_what_the_scene_holds(window, tmp_path, ending, entry, shown):
    opened = window(lesson_of(online("One")))
    opened.session.edit("widen", lambda scene: edits.change_axis(scene, "x", max=110))
    opened.session.document.save(tmp_path / "talk.vslab")
    field = _typing_over_the_axis(opened, "maximum")
    type_text(entry)
    press("Ctrl+S", ending)
    assert field.text() == shown


@each_field
def test_typing_in_the_next_scene_goes_on_after_its_text(window, name, key):
    opened = window(lesson_of(online(""), {**online(""), key: "Rain"}))
    typing_in(opened, name)
    press("Ctrl+PgDown")
    type_text("fall")
    press("Esc")
    assert getattr(opened.session.scene, key) == "Rainfall"


@pytest.mark.parametrize(
    "ends", [{"minimum": 120, "maximum": 180}, {"maximum": -5, "minimum": -20}]
)
def test_a_range_far_from_the_old_one_is_typed_end_by_end(window, ends):
    opened = window(lesson_of(online("Empty")))
    for name, value in ends.items():
        _typing_over_the_axis(opened, name)
        type_text(str(value))
        press("Enter")
        settle(opened.session)
    axis = opened.session.scene.space.x
    assert (axis.min, axis.max) == (ends["minimum"], ends["maximum"])


def test_an_end_that_would_push_the_range_off_the_points_is_refused(window):
    opened = window(lesson_of(online("One", (10, 10, 1))))
    _typing_over_the_axis(opened, "minimum")
    type_text("120")
    press("Enter")
    assert "must be below max" in named(opened, "Hint").text()
    assert len(opened.session.scene.points) == 1


def test_an_empty_slide_shows_where_its_title_goes(window):
    opened = window(lecture())
    press("Ctrl+T")
    settle(opened.session)
    (aid,) = (part for part in opened.view.stage.frame.parts(Text) if part.text)
    click(opened.view, opened.view.mapFromScene(*aid.area.centre))
    type_text("Hello")
    press("Esc")
    settle(opened.session)
    assert [part.text for part in opened.view.stage.frame.parts(Text)] == ["Hello"]
    press("Ctrl+Z")
    assert aid not in opened.session.frame().parts(Text)
