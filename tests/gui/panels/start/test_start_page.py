import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from engine.lesson import files
from tests.gui.driving import LEFT, click, lecture, press, spin, until


def visit(opened):
    click(opened.toolbar.button(opened.commands.file.start_page))
    until(lambda: not opened.start_page.jobs.busy)
    spin()
    return opened.start_page.sections


def test_it_lists_every_built_in_and_opens_one_by_a_click(window):
    opened = window(lecture())
    assert opened.start_page is None
    _, *parts, examples = visit(opened)
    listed = [path for section in (*parts, examples) for path in section.paths]
    assert sorted(listed) == sorted(files.built_ins().values())
    press(*["End", "Down"] * len(parts))
    until(lambda: examples.picture(0) is not None)
    click(examples.viewport(), examples.tile_area(0).center())
    assert opened.session.lesson == files.load(examples.paths[0])
    assert opened.view.isVisible()


def test_recent_files_open_by_keyboard_and_a_lost_one_says_so(window, tmp_path):
    opened = window(lecture())
    for name in "kept", "lost":
        opened.session.document.save(tmp_path / f"{name}.vslab")
        opened.file_commands.remember()
    (tmp_path / "lost.vslab").unlink()
    recent, lectures, *_ = visit(opened)
    assert recent.geometry().bottom() < lectures.heading.y()
    assert [tile[1:3] for tile in recent.tiles] == [
        ("lost.vslab", "Cannot be opened"),
        ("kept", "3 scenes  ·  A lecture"),
    ]
    press("Right", "Return")
    assert opened.session.document.name == "kept.vslab"


def test_the_page_scrolls_to_the_tile_that_the_keyboard_is_on(window):
    opened = window(lecture())
    opened.resize(1024, 500)
    _, *parts, examples = visit(opened)
    press(*["End", "Down"] * len(parts), "End")
    assert examples.row == len(examples.tiles) - 1
    assert examples.visibleRegion().boundingRect().contains(examples.tile_area(examples.row))


def test_the_tiles_do_not_depend_on_the_need_to_scroll(window):
    opened = window(lecture())
    *_, examples = visit(opened)
    sizes = set()
    for height in 500, 768, 1400:
        opened.resize(1366, height)
        spin()
        sizes.add(examples.size().toTuple())
    assert len(sizes) == 1


def test_keys_do_not_reach_the_hidden_stage_and_escape_returns(window):
    opened = window(lecture())
    visit(opened)
    press("I", "Right", "Esc")
    assert opened.view.isVisible()
    assert (opened.session.lesson, opened.session.playback.index) == (lecture(), 0)


# Qt 6.10 has only the constructor that 6.12 deprecates.
@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_a_dropped_lesson_opens_and_a_web_address_is_declined(window, tmp_path):
    opened = window("twenty-thresholds")
    files.save(lecture(), tmp_path / "mine.vslab")
    own = QUrl.fromLocalFile(tmp_path / "mine.vslab")
    for address, welcome in (QUrl("https://example.org/a.vslab"), False), (own, True):
        data = QMimeData()
        data.setUrls([address])
        rest = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(opened, entering := QDragEnterEvent(QPoint(400, 300), *rest))
        assert entering.isAccepted() == welcome
    QApplication.sendEvent(opened, QDropEvent(QPointF(400, 300), *rest))
    until(lambda: opened.session.lesson == lecture())
