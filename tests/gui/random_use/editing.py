"""The random user in the editor."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QMenu,
    QPushButton,
    QToolBar,
    QWidget,
)

from gui.panels.editor.check import CheckDialog
from gui.panels.widgets.text_fields import end_typing
from gui.state.scene_commands import SCENE_COMMANDS
from gui.state.tools.table import TOOLS
from tests.gui import driving
from tests.gui.driving import spin, until
from tests.gui.random_use.files import FileUse
from tests.gui.random_use.scenes import TABLES, copied_scenes
from tests.gui.random_use.user import NUMBERS, User, fields

_MOST_SCENES = 4
_SIZES = *[(800, 500)] * 9, (1024, 768), (1366, 768), (900, 1000)
_LIST_EDITS = "Ctrl+Del", "Ctrl+Shift+Up", "Ctrl+Shift+Down"
_CROSSHAIR_KEYS = "Left Right Up Down Shift+Left Return Shift+Return Space Space"


class Editing(User):
    def __init__(self, window, random, record, folder):
        super().__init__(window, random, record)
        self.session, self.view, self._folder = window.session, window.view, folder
        self.toolbox, self.charts = window.toolbox, window.charts
        self.files = FileUse(self, folder)

    def weights(self):
        return self.files.weights() | {
            self.click_stage: 5,
            self.drag_stage: 4,
            self.hover_stage: 2,
            self.zoom: 1,
            self.explore_a_chart: 2,
            self.choose_tool: 3,
            self.edit_field: 10,
            self.change_view: 1,
            self.bring_in_a_scene: 1.5,
            self.command: 3,
            self.search: 1,
            self.undo_or_redo: 3,
            self.move_playhead: 6,
            self.jump_to_a_step: 4,
            self.scrub: 2,
            self.let_time_pass: 2,
            self.edit_list: 1,
            self.use_clipboard: 0.5,
            self.drag_list: 0.5,
            self.take_offer: 0.5,
            self.edit_points_table: 1,
            self.use_crosshair: 0.4,
            self.change_the_look: 0.15,
            self.resize: 0.15,
            self.paste_a_table: 0.3,
            self.open_a_dialog: 0.1,
            self.check_the_lesson: 0.03,
            self.save_and_reopen: 0.05,
            self.present: 0.3,
        }

    @property
    def has_room(self):
        return len(self.session.lesson.scenes) < _MOST_SCENES

    def take_back(self):
        """Puts another scene in the place of the slow one, which undo might not get rid of."""
        self.bring_in_a_scene(in_its_place=True)

    def press(self, *choices):
        self.view.setFocus()
        super().press(*choices)

    def choose_tool(self):
        self.press(*(tool.key for tool in TOOLS if tool.key))

    def command(self):
        keys = "I", "I", "Shift+M", "Y", "N", "Ctrl+L", *["Ctrl+Shift+D"] * self.has_room
        self.press(*keys, *(entry.key for entry in SCENE_COMMANDS))

    def undo_or_redo(self):
        """With the focus wherever the last action left it, or on any control."""
        controls = [
            widget
            for widget in self.window.findChildren(QWidget)
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        if self.random.random() < 0.5:
            self.random.choice(controls).setFocus()
        end_typing()
        self.check_undo(self.random.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]))

    def check_undo(self, key):
        """The key moves the lesson's history by one step, and makes no edit of its own."""
        history = self.session.document.history
        index, count = history.index(), history.count()
        self.record.log(f"in a {type(QApplication.focusWidget()).__name__}")
        User.press(self, key)
        end_typing()
        wanted = max(index - 1, 0) if key == "Ctrl+Z" else min(index + 1, count)
        assert (history.index(), history.count()) == (wanted, count)

    def leave_field(self):
        if QApplication.activeWindow() is self.window and self.random.random() < 0.3:
            self._undo_the_entry()
        else:
            super().leave_field()

    def _undo_the_entry(self):
        if isinstance(QApplication.focusWidget(), QLineEdit):
            driving.press("Return")
        else:
            end_typing()
        typed, could_undo = self.session.lesson, self.session.document.history.canUndo()
        self.check_undo("Ctrl+Z")
        if could_undo:
            self.check_undo("Ctrl+Y")
        assert self.session.lesson is typed

    def scrub(self):
        timeline = self.window.transport.timeline
        self.record.log(f"to {(share := self.random.random()):.2f}")
        driving.click(timeline, QPoint(int(share * timeline.width()), 20))

    def edit_list(self):
        self.press(*_LIST_EDITS, *["Ctrl+M", "Ctrl+T", "Ctrl+D"] * self.has_room)
        if dialog := QApplication.activeModalWidget():
            self.record.log(name := self.random.choice(dialog.gallery.tiles).title)
            driving.choose_new_scene(self.window, name)

    def bring_in_a_scene(self, in_its_place=False):
        QApplication.clipboard().setText(self.random.choice(self.random.choice(copied_scenes())))
        self.press("Ctrl+V")
        if in_its_place:
            self.press("Ctrl+PgUp")
            self.press("Ctrl+Del")
        for _ in range(len(self.session.lesson.scenes) - _MOST_SCENES):
            self.press("Ctrl+PgUp")
            self.press("Ctrl+Del")

    def use_clipboard(self):
        self.window.commands.view.scene_list.setChecked(True)
        self.window.scenes.strip.setFocus()
        User.press(self, "Ctrl+C", "Ctrl+X", *["Ctrl+V"] * 2 * self.has_room)
        self._mostly_hide_the_list()

    def _mostly_hide_the_list(self):
        """Its thumbnails would take a tenth of the run's time."""
        self.window.commands.view.scene_list.setChecked(self.random.random() < 0.2)

    def drag_list(self):
        self.window.commands.view.scene_list.setChecked(True)
        spin()
        strip = self.window.scenes.strip.viewport()
        heights = [self.random.randrange(strip.height()) for _ in range(2)]
        self.record.log(f"over {heights}")
        driving.drag(strip, *(QPoint(50, y) for y in heights))
        self._mostly_hide_the_list()

    def take_offer(self):
        if self.window.hint.offer.isVisible():
            self.record.log(self.window.hint.offer.text())
            driving.click(self.window.hint.offer)

    def _open_tab(self, index):
        self.window.commands.view.inspector.setChecked(True)
        self.window.tabs.setCurrentIndex(index)
        driving.hover(self.window.hint)

    def change_view(self):
        self._open_tab(0)
        self.use("View", driving.named(self.window.tabs, "View"))

    def edit_field(self):
        tabs = self.window.tabs
        if self.random.random() < 0.15:
            self.press("F3", "Shift+F3", "Ctrl+Shift+K")
            tabs = self.window.writer
        else:
            self._open_tab(self.random.choice([0, 0, 0, 1]))
            driving.unfold_all(tabs.currentWidget().widget())
        if choices := fields(tabs.currentWidget().widget()):
            self.use(*self.random.choice(choices)[:2])

    def edit_points_table(self):
        panel = self.window.points
        self._open_tab(self.window.tabs.indexOf(panel))
        table, model = panel.table, panel.table.model()
        table.setFocus()
        if model.rowCount():
            cell = [self.random.randrange(n) for n in (model.rowCount(), model.columnCount())]
            self.record.log(f"in cell {cell}")
            table.setCurrentIndex(model.index(*cell))
        if table.currentIndex().isValid() and self.random.random() < 0.5:
            table.edit(table.currentIndex())
        else:
            action = self.random.choice(panel.findChild(QToolBar).actions())
            self.record.note("command", action.text())
            action.trigger()
        if isinstance(QApplication.focusWidget(), QLineEdit):
            self.type(*NUMBERS, "?", "wet")
            driving.press("Return")

    def use_crosshair(self):
        self.press("Shift+K")
        for _ in range(5):
            User.press(self, *_CROSSHAIR_KEYS.split())
        driving.press("Esc")

    def change_the_look(self):
        commands = self.window.commands
        menus = commands.view, *commands.view.findChildren(QMenu)
        switches = [action for menu in menus for action in menu.actions() if action.isCheckable()]
        action = self.random.choice(switches)
        self.record.note("command", action.text())
        action.trigger()

    def resize(self):
        self.record.log(str(size := self.random.choice(_SIZES)))
        self.window.resize(*size)

    def in_dialog(self, open_it, finish=QDialog.reject):
        """Opens a dialog, and changes a few of its fields."""

        def answer():
            if not (dialog := QApplication.activeModalWidget()):
                return
            try:
                for _ in range(4):
                    self.come_back(dialog)
                    choices = [f for f in fields(dialog) if not isinstance(f[1], QPushButton)]
                    if choices:
                        self.use(*self.random.choice(choices)[:2])
                finish(dialog)
            finally:
                if dialog.isVisible():
                    dialog.reject()

        QTimer.singleShot(0, answer)
        open_it()
        self.come_back(self.window)

    def action_named(self, text):
        (action,) = (a for a in self.window.commands.actions if a.text().replace("&", "") == text)
        self.record.note("command", text)
        return action

    def paste_a_table(self):
        def join(dialog):
            until(dialog.progress.isHidden)
            if self.has_room:
                dialog.join.click()

        self.record.log(repr(text := self.random.choice(TABLES)))
        QApplication.clipboard().setText(text)
        self.in_dialog(self.action_named("Paste a table or a picture…").trigger, join)
        QApplication.clipboard().clear()

    def open_a_dialog(self):
        texts = "Export…", "Worksheets…", "Rename the lesson…", "Shortcuts"
        self.in_dialog(self.action_named(self.random.choice(texts)).trigger)

    def check_the_lesson(self):
        self.action_named("Check the lesson").trigger()
        dialog = self.window.findChild(CheckDialog)
        for _ in range(100):
            spin()
        if count := dialog.list.count():
            dialog.list.itemClicked.emit(dialog.list.item(self.random.randrange(count)))
        dialog.reject()
        self.come_back(self.window)

    def save_and_reopen(self):
        self.view.setFocus()
        lesson, path = self.session.lesson, self._folder / "lesson.vslab"
        self.session.document.save(path)
        self.session.live_changes.clear()
        self.session.live_ink.clear()
        self.window.file_commands.open(path)
        assert self.session.lesson == lesson

    def present(self):
        self.press("Shift+F5")
        until(lambda: QApplication.activeWindow() is self.window.presenter.screens.front)
