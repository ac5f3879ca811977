"""Exporting from the window."""

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QProcess, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from engine.lesson import files
from gui.export.options import Options
from gui.frames.parts import Ink
from gui.panels.exporting.dialog import ExportDialog
from gui.theme import LIGHT, THEMES
from tests.gui.driving import click, drought, lesson_of, online, settle
from tests.gui.export.dialogs import Button, answering, confirm, press, retitle
from tests.gui.export.readers import difference, on_stage, pixels

PATIENCE = 60_000
WEIGHTED = {"kind": "weighted-majority"}


def choose(choice, beginning):
    """By its first letters, as one does with a list."""
    QTest.keyClicks(choice, beginning)
    assert choice.currentText().startswith(beginning)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def dialog(window, qtbot):
    opened = window("twenty-thresholds")
    dialog = ExportDialog(opened.session, opened)
    dialog.prepare(LIGHT)
    dialog.show()
    yield dialog
    dialog.reject()


def outcome(qtbot, window):
    with qtbot.waitSignal(window.session.noticed, timeout=PATIENCE) as notice:
        pass
    assert not window.exporting.bar.isVisible()
    return tuple(notice.args)


def test_the_preview_follows_the_chosen_language(dialog, qtbot):
    qtbot.waitUntil(dialog.go.isEnabled, timeout=PATIENCE)
    english = dialog.preview.pixmap().toImage()
    assert dialog.options().language is None
    choose(dialog.language, "German")
    qtbot.waitUntil(dialog.go.isEnabled, timeout=PATIENCE)
    assert dialog.options().language == "de"
    assert dialog.preview.pixmap().toImage() != english


def test_the_step_on_screen_goes_to_a_file_in_the_theme_on_screen(window, qtbot, folder):
    opened, path = window("twenty-thresholds"), folder / "step.png"
    opened.preferences.choose_theme("dark")
    opened.session.playback.seek(3)
    press(opened, "Ctrl+E", lambda dialog: choose(dialog.format, "PNG") or True, confirm, path)
    assert outcome(qtbot, opened) == (f"Wrote {path}.", False)
    expected = on_stage(
        opened.session.show.frame(opened.session.playback.index), (1920, 1080), THEMES["dark"]
    )
    assert difference(pixels(QImage(path)), expected) == 0


def test_an_svg_of_a_chosen_size_is_written(window, qtbot, folder):
    opened, path = window("twenty-thresholds"), folder / "step.svg"
    press(opened, "Ctrl+E", lambda dialog: choose(dialog.format, "SVG") or True, confirm, path)
    assert outcome(qtbot, opened) == (f"Wrote {path}.", False)
    assert 'width="1280" height="720"' in path.read_text("utf-8")


def test_the_pages_are_counted_beforehand(window, qtbot, folder):
    opened, path = window("twenty-thresholds"), folder / "pages.pdf"

    def two_rounds(dialog):
        choose(dialog.format, "PDF")
        choose(dialog.range, "Rounds")
        dialog.last.setValue(2)
        qtbot.waitUntil(lambda: dialog.summary.text() == "10 pages")
        return True

    press(opened, "Ctrl+E", two_rounds, confirm, path)
    assert outcome(qtbot, opened) == (f"Wrote {path}.", False)
    assert len(PdfReader(path).pages) == 10


def test_a_handout_is_previewed_as_pages_and_written_on_the_chosen_paper(window, qtbot, folder):
    opened, path, counts = window("twenty-thresholds"), folder / "handout.pdf", []

    def handout(dialog):
        choose(dialog.format, "PDF")
        assert not dialog.extras["paper"].isVisible()
        QTest.keyClick(dialog.extras["handout"], Qt.Key.Key_Space)
        choose(dialog.extras["paper"], "Letter")
        qtbot.waitUntil(lambda: "page" in dialog.summary.text(), timeout=PATIENCE)
        counts.append(int(dialog.summary.text().split()[0]))
        assert dialog.options().scene is None
        assert not dialog.theme.isVisible()
        assert dialog.preview.pixmap().toImage().pixelColor(5, 5) == Qt.GlobalColor.white
        return True

    press(opened, "Ctrl+E", handout, confirm, path)
    assert outcome(qtbot, opened) == (f"Wrote {path}.", False)
    pages = PdfReader(path).pages
    assert ([len(pages)], pages[0].mediabox.width) == (counts, 612)


def test_slides_are_either_animated_or_videos(dialog):
    choose(dialog.format, "PowerPoint")
    for option in "videos", "animated":
        QTest.keyClick(dialog.extras[option], Qt.Key.Key_Space)
    assert (dialog.options().videos, dialog.options().animated) == (False, True)
    assert dialog.speed.isVisible()


def test_the_preview_opens_at_the_step_on_stage_and_then_stays_where_it_is_put(dialog, qtbot):
    dialog.parent().session.playback.seek(5)
    dialog.prepare(LIGHT)
    qtbot.waitUntil(dialog.go.isEnabled, timeout=PATIENCE)
    assert dialog.position.value() == 5
    QTest.keyClick(dialog.position, Qt.Key.Key_Left)
    choose(dialog.theme, "Dark")
    qtbot.waitUntil(dialog.go.isEnabled, timeout=PATIENCE)
    assert dialog.position.value() == 4


def test_the_preview_follows_the_choices(dialog, qtbot):
    choose(dialog.theme, "Dark")
    choose(dialog.size_choice, "square")
    qtbot.waitUntil(dialog.go.isEnabled)
    picture = dialog.preview.pixmap().toImage()
    assert picture.width() == picture.height()
    assert picture.pixelColor(0, 0) == THEMES["dark"][Ink.PAPER]


@pytest.mark.parametrize(
    ("keys", "rounds"),
    [
        ({"view": "boosting", "rounds": 30, "hypotheses": {"kind": "stumps"}}, 30),
        ({"environment": {"kind": "points", "passes": 2}, "learner": WEIGHTED}, 6),
        ({"view": "race", "race": {"learners": [WEIGHTED]}}, 3),
        ({"world": drought()["world"], "environment": {"kind": "world", "rounds": 70}}, 70),
    ],
)
def test_every_round_of_a_scene_can_be_chosen(window, keys, rounds):
    three = online("Days", (10, 5, 1), (50, 5, 0), (90, 5, 1))
    opened = window(lesson_of(three | {"hypotheses": {"kind": "rectangles"}} | keys))
    settle(opened.session)
    dialog = ExportDialog(opened.session, opened)
    dialog.prepare(LIGHT)
    assert dialog.last.maximum() == rounds
    dialog.reject()


def test_rounds_in_the_wrong_order_cannot_be_exported(dialog):
    choose(dialog.range, "Rounds")
    dialog.first.setValue(3)
    assert dialog.summary.text().startswith("Nothing to export")
    assert not dialog.go.isEnabled()


def test_the_window_stays_usable_and_cancel_leaves_nothing(window, qtbot, folder):
    opened = window("penguins")
    opened.exporting.start(folder / "long.mp4", Options(scene=1, all_rounds=True))
    qtbot.waitUntil(lambda: any(folder.iterdir()), timeout=PATIENCE)
    retitle(opened, "Meanwhile")
    assert opened.exporting.running
    assert opened.session.scene.title == "Meanwhile"
    qtbot.mouseClick(opened.exporting.cancel_button, Qt.MouseButton.LeftButton)
    assert outcome(qtbot, opened) == ("The export was cancelled, and nothing was written.", False)
    assert not list(folder.iterdir())


def test_a_cancel_that_comes_too_late_does_not_deny_the_file(window, qtbot, folder):
    opened = window("twenty-thresholds")
    opened.exporting.start(path := folder / "step.png", Options())
    # The click comes just after the last report is read, while the process is still ending.
    process = opened.exporting.findChild(QProcess)
    process.readyReadStandardOutput.connect(lambda: path.exists() and opened.exporting.cancel())
    assert outcome(qtbot, opened)[0].startswith(f"Wrote {path}")


def test_a_failure_is_reported(window, qtbot, folder):
    opened = window("twenty-thresholds")
    opened.exporting.start(folder / "unplugged" / "key.csv", Options())
    text, is_refusal = outcome(qtbot, opened)
    assert text.startswith("Could not write")
    assert is_refusal


def test_the_frame_is_copied_as_it_is_on_screen(window):
    opened = window("twenty-thresholds")
    opened.preferences.choose_theme("dark")
    opened.session.playback.seek(2)
    press(opened, "Ctrl+Shift+C")
    expected = on_stage(
        opened.session.show.frame(opened.session.playback.index), (1920, 1080), THEMES["dark"]
    )
    assert difference(pixels(QApplication.clipboard().image()), expected) == 0
    QApplication.clipboard().clear()


def test_the_range_follows_the_format_until_it_is_chosen(dialog):
    choose(dialog.format, "Web")
    assert dialog.options().scene is None
    QTest.keyClick(dialog.format, Qt.Key.Key_Home)
    assert dialog.options().scene == 1
    choose(dialog.range, "Rounds")
    QTest.keyClick(dialog.format, Qt.Key.Key_End)
    QTest.keyClick(dialog.format, Qt.Key.Key_Up)
    assert (dialog.suffix, dialog.range.value()) == (".html", "rounds")


@pytest.mark.parametrize("name", ["PowerPoint", "PDF", "Web"])
def test_a_document_starts_at_the_whole_lesson_whatever_was_chosen_last_time(dialog, name):
    choose(dialog.format, name)
    assert dialog.options().scene is None
    choose(dialog.range, "Rounds")
    assert dialog.options().scene == 1
    dialog.prepare(LIGHT)
    assert dialog.options().scene is None


def test_one_click_in_the_dialog_asks_where_the_scenes_gif_goes(window, qtbot, folder):
    opened, path = window(lesson_of(online("One", (50, 10, 0)), online("Two"))), folder / "one.gif"
    opened.exporting.start = lambda *request: started.append(request)
    started = []

    def take_gif(dialog):
        choose(dialog.format, "PowerPoint")
        click(dialog.gif)
        return True

    press(opened, "Ctrl+E", take_gif, path.with_suffix(""))
    ((written, options),) = started
    assert (written, options.scene, options.step, options.size) == (path, 1, None, (960, 540))


def test_slides_get_notes_only_by_a_tick_that_is_not_remembered(dialog):
    choose(dialog.format, "PowerPoint")
    assert not dialog.options().notes
    QTest.keyClick(dialog.extras["notes"], Qt.Key.Key_Space)
    assert dialog.options().notes
    dialog.prepare(LIGHT)
    assert not dialog.options().notes


def test_a_table_is_replaced_after_one_question(window, qtbot, folder):
    opened, path = window("twenty-thresholds"), folder / "days.csv"
    path.write_text("mine")

    def as_table(dialog):
        choose(dialog.format, "CSV")
        return True

    def without_asking(dialog):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # as after Qt's own question
        return True

    press(opened, "Ctrl+E", as_table, confirm, without_asking, path)
    assert outcome(qtbot, opened) == (f"Wrote {path}.", False)
    assert path.read_text("utf-8-sig").startswith("scene,")


@pytest.mark.parametrize("answer", [Button.No, Button.Yes])
def test_the_window_asks_about_a_file_beside_the_named_one(window, qtbot, folder, answer):
    opened, old = window("twenty-thresholds"), "WEBVTT\n\n00:00:00.000 --> "
    (subtitles := folder / "talk.vtt").write_text(old)

    def with_subtitles(dialog):
        choose(dialog.range, "This step")
        QTest.keyClick(dialog.extras["subtitles"], Qt.Key.Key_Space)
        return True

    press(opened, "Ctrl+E", with_subtitles, confirm, folder / "talk.mp4")
    (question,) = answering(lambda: outcome(qtbot, opened), answer)
    assert question.endswith("already holds talk.vtt. Replace it?")
    assert (
        (subtitles.read_text("utf-8") != old)
        == (folder / "talk.mp4").exists()
        == (answer == Button.Yes)
    )


def test_the_open_lesson_is_never_replaced(window, qtbot, folder):
    opened = window("twenty-thresholds")
    files.save(opened.session.lesson, path := folder / "lesson.svg")
    opened.session.document.open(path)
    opened.exporting.start(path, Options(replaces="anything"))
    assert "is the lesson itself" in outcome(qtbot, opened)[0]
    assert files.load(path) == opened.session.lesson
