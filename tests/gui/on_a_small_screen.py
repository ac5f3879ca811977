"""Every window fits a small screen. Run by test_small_screen.py, beside a screens.json."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QWidget,
)

from gui.panels.editor.pdf_commands import PdfDialog
from gui.panels.widgets.notes import Note
from tests.gui.driving import (
    drought,
    hover,
    lesson_of,
    online,
    present,
    press,
    spin,
    until,
)

# What a task bar and a title bar leave of the screen.
ROOM = QSize(900, 432)
SCREEN = QRect(0, 0, 910, 512)


@pytest.fixture(scope="session")
def qapp_args():
    return ["vslab", "-platform", "offscreen:configfile=screens.json"]


@pytest.fixture
def opened(window):
    made = window(lesson_of(online("Days", (50, 10, 0), (90, 30, 1)), drought()))
    made.preferences.choose_text_size("largest")
    made.resize(ROOM)
    spin(10)
    return made


def scrolls(widget):
    parent = widget.parentWidget()
    return parent is not None and (isinstance(parent, QAbstractScrollArea) or scrolls(parent))


def faults_of(top):
    """Whether it is too large, and the buttons and labels that are cut off."""
    faults = [] if SCREEN.contains(QRect(QPoint(), top.size())) else [top.size()]
    if not top.isFullScreen() and top.minimumSize().expandedTo(ROOM) != ROOM:
        faults.append(top.minimumSize())
    for part in top.findChildren(QWidget):
        is_read = isinstance(part, QAbstractButton | QLabel) and not isinstance(part, Note)
        if is_read and part.isVisible() and part.window() is top and not scrolls(part):
            is_line = isinstance(part, QLabel) and part.text() and not part.wordWrap()
            needed = part.sizeHint() if is_line else part.size()
            is_inside = top.rect().contains(QRect(part.mapTo(top, QPoint()), needed))
            if not is_inside or needed.expandedTo(part.size()) != part.size():
                faults.append(part.text() or part.toolTip())
    return faults


def look_at_what_opens(editor, act):
    """The faults of each window that an action opens, by its class. It closes them again."""
    seen = {}

    def look():
        for top in QApplication.topLevelWidgets():
            if top.isVisible() and top is not editor:
                seen[type(top).__name__] = faults_of(top)
                top.close()

    timer = QTimer(interval=60, timeout=look)
    timer.start()
    act()
    spin()
    look()
    timer.stop()
    return seen


def test_the_editor_and_the_start_page(opened):
    for action in opened.commands.view.inspector, opened.commands.view.scene_list:
        action.setChecked(True)
        spin(10)
        assert faults_of(opened) == []
        action.setChecked(False)
    press("Ctrl+Shift+O")
    spin(10)
    assert (opened.start_page.isVisible(), faults_of(opened)) == (True, [])


def test_every_window_that_a_command_opens(opened, tmp_path):
    QApplication.clipboard().setText("a\tb\train\n1\t2\t0\n3\t4\t1\n")
    asking = [
        action.trigger
        for action in opened.commands.actions
        if action.text().endswith("…")
        or action.shortcut().toString() == "F7"
        or action in (*opened.commands.help.actions(), opened.commands.scene.list_edits[0])
    ]
    others = [
        lambda: PdfDialog(opened.session, tmp_path / "slides.pdf", opened).open(),
        lambda: opened.file_commands.open_dropped(tmp_path / f"{'long name ' * 20}.xyz"),
        lambda: opened.exporting.choose(".pptx"),
    ]
    seen = [each for act in asking + others for each in look_at_what_opens(opened, act).items()]
    QApplication.clipboard().clear()
    assert [(name, faults) for name, faults in seen if faults] == []
    assert {name for name, _ in seen} >= {
        *("ExportDialog", "WorksheetDialog", "ImportDialog", "PdfDialog", "CheckDialog", "Help"),
        *(
            "ManualWindow",
            "SearchBox",
            "QFileDialog",
            "QInputDialog",
            "QMessageBox",
            "NewSceneDialog",
        ),
    }


def test_the_presenter_and_its_buttons_beside_the_slide(opened):
    presenter = present(opened)
    front, projection = presenter.screens.front, presenter.projection
    press("End")
    for key in "F1", "O", "W":
        press(key)
        spin(10)
        assert faults_of(front) == [], key
        press(key)
    until(lambda: projection.size() == SCREEN.size())
    for x in 100, 110:
        hover(projection.view, QPoint(x, 500))
    spin(10)
    assert (projection.controls.isVisible(), faults_of(front)) == (True, [])
    layout, view = presenter.session.layout, projection.view
    assert projection.controls.x() >= view.mapFromScene(layout.title.right, 0).x() - 3


def test_the_speakers_window(opened):
    presenter = present(opened)
    press("End")
    presenter.projection.hide()
    presenter.screens.front.grid.addWidget(presenter.speaker, 0, 0)
    presenter.speaker.show()
    spin(10)
    assert faults_of(presenter.screens.front) == []
    press("W")
    spin(10)
    assert faults_of(presenter.screens.front) == []
    assert not presenter.speaker.view.geometry().intersects(presenter.speaker.next_view.geometry())
