"""The keys of the menus work wherever the focus is."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from gui.panels.exporting.dialog import ExportDialog
from gui.panels.widgets.fields import Choice
from tests.gui.driving import at, click, lecture, named, present, press, settle, spin


class ClaimsKeys(QObject):
    """Does what a field does with Ctrl+E under X11, and does not do off screen."""

    def eventFilter(self, watched, event):
        if is_override := event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        return is_override


def test_export_works_from_a_text_field(window, monkeypatch):
    opened, shown = window(lecture()), []
    monkeypatch.setattr(ExportDialog, "exec", lambda dialog: shown.append(dialog) or 0)
    field = named(opened.tabs, "Horizontal axis maximum")
    field.installEventFilter(ClaimsKeys(field))
    field.setFocus()
    press("Ctrl+E")
    assert len(shown) == 1


def test_quit_works_while_presenting(window):
    opened = window(lecture())
    present(opened)
    press("Ctrl+Q")
    spin()
    assert (opened.presenter, opened.isVisible()) == (None, False)


def test_quit_while_presenting_asks_about_live_changes(window):
    opened, asked = window(lecture()), []
    presenter = present(opened)
    click(view := presenter.projection.view, at(view, presenter.session, 20, 20))
    settle(presenter.session)

    def cancel():
        if box := QApplication.activeModalWidget():
            asked.append(box.text())
            click(box.button(QMessageBox.StandardButton.Cancel))

    timer = QTimer(interval=10, timeout=cancel)
    timer.start()
    press("Ctrl+Q")
    timer.stop()
    assert (len(asked), opened.isVisible()) == (1, True)
    assert opened.session.live_changes.unkept


def test_redo_with_nothing_to_redo_picks_no_option_by_its_letter(qtbot):
    qtbot.addWidget(choice := Choice({1: "A hidden truth", 2: "You"}))
    qtbot.keyClick(choice, "y", Qt.KeyboardModifier.ControlModifier)
    assert choice.value() == 1
    qtbot.keyClick(choice, "y")
    assert choice.value() == 2
