"""A lesson of six scenes is built from nothing, with the mouse and the keys."""

from PySide6.QtWidgets import QApplication

from engine import edits
from engine.lesson import files
from gui.frames.parts import Caption, Prose, Title
from gui.views.shows import show_of
from tests.gui.driving import choose_new_scene, click, press, spin, titles, type_text, until
from tests.gui.lecturer import Lecturer


def add(she, name):
    click(she.window.scenes.add)
    choose_new_scene(she.window, name)


def click_words(she, kind):
    spin()
    area = she.frame.parts(kind)[0].area
    click(she.window.view.viewport(), she.on_stage(*area.centre))


def test_six_scenes_from_the_gallery(window, qtbot, tmp_path):
    she = Lecturer(qtbot, window(edits.blank_lesson()))
    opened, session = she.window, she.session
    press("Ctrl+1")
    she.click(70, 10)
    click_words(she, Title)
    type_text("Own points")

    add(she, "Hypotheses vote")
    assert (session.playback.index, opened.view.hasFocus()) == (session.show.poster, True)
    she.choose("Hypothesis class", "Rectangles")
    assert [scene.hypotheses.kind for scene in session.lesson.scenes] == [
        "thresholds",
        "rectangles",
    ]
    she.press("Home", "Right", "Right")
    click_words(she, Caption)
    type_text("Who is right?")
    until(lambda: she.frame.caption == "Who is right?")

    add(she, "A theorem")
    type_text("Halving")
    click_words(she, Prose)
    press("Ctrl+A")
    type_text("$M \\le \\log_2 |H|$")
    click(opened.writer.done)

    add(she, "A biased sample")
    she.type("Sample size", "25")
    she.push(she.field("Add a question"))
    type_text("Will it do?")
    add(she, "Two learners race")
    she.type("Name of label 1", "wet")
    assert [scene.names.positive for scene in session.lesson.scenes].count("wet") == 1
    click(opened.hint.apply)
    add(she, "A title slide")
    type_text("Thank you")
    press("Esc")

    session.document.save(path := tmp_path / "six.vslab")
    scenes = files.load(path).scenes
    assert [scene.view for scene in scenes] == ["online", "online", "text", "erm", "race", "text"]
    assert titles(session) == ["Own points", "", "Halving", "", "", "Thank you"]
    assert {scene.names.positive for scene in scenes} == {"wet"}
    assert (len(scenes[0].points), scenes[1].captions[0].text) == (1, "Who is right?")
    assert (scenes[2].text, scenes[3].sample.size) == ("$M \\le \\log_2 |H|$", 25)
    assert scenes[3].questions[0].ask == "Will it do?"
    assert all(show_of(scene, brief=True).steps for scene in scenes)


def test_the_gallery_fits_a_small_screen_and_takes_a_click_or_the_keys(window):
    opened = window(edits.blank_lesson())
    opened.resize(910, 512)

    def open_gallery():
        opened.activateWindow()
        until(opened.isActiveWindow)
        press("Ctrl+M")
        until(lambda: QApplication.activeWindow() is QApplication.activeModalWidget() is not None)
        return QApplication.activeWindow()

    dialog = open_gallery()
    assert (dialog.width() <= 910, dialog.height() <= 480) == (True, True)
    gallery = dialog.gallery
    assert gallery.viewport().rect().contains(gallery.tile_area(len(gallery.tiles) - 1))
    assert gallery.verticalScrollBar().maximum() == 0
    press("Esc")
    assert len(opened.session.lesson.scenes) == 1
    gallery = open_gallery().gallery
    second = gallery.tiles[1].scene
    click(gallery.viewport(), gallery.tile_area(1).center())
    until(lambda: len(opened.session.lesson.scenes) == 2)
    open_gallery()
    press("Right", "Return")
    assert [scene.points for scene in opened.session.lesson.scenes] == [(), *[second.points] * 2]
