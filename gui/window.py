"""The main window: creates the panels, lays them out and connects their signals."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

import resources
from engine.lesson.schema import Lesson
from gui.actions.menu_bar import Menus, Toolbar
from gui.actions.stage_controls import StageControls
from gui.frames.layout import Layout
from gui.panels.chart_opener import ChartOpener
from gui.panels.editor import scene_list
from gui.panels.editor.crosshair import Crosshair
from gui.panels.editor.file_commands import FileCommands
from gui.panels.editor.hint_bar import HintBar
from gui.panels.editor.playback_bar import PlaybackBar
from gui.panels.editor.points_table import PointsTable
from gui.panels.editor.zoom_button import add_zoom_button
from gui.panels.exporting.commands import ExportCommands
from gui.panels.inspector import Inspector
from gui.panels.inspector.writer import Writer
from gui.panels.widgets.focus_keys import FocusKeys
from gui.panels.widgets.layout_keys import trigger_unmatched
from gui.panels.widgets.layouts import hbox, vbox
from gui.panels.widgets.style import apply_theme
from gui.panels.widgets.thumbnails import Thumbnails
from gui.stage.view import StageView
from gui.state.preferences import Preferences
from gui.state.session import Session
from gui.state.tools.toolbox import Toolbox

if TYPE_CHECKING:
    from gui.actions.recording import RecordingCommands
    from gui.panels.start.start_page import StartPage
    from gui.presenter.presenter import Presenter

_PREFERRED_SIZE = QSize(1680, 900)
_INSPECTOR_WIDTH = 294
# In a narrower window, the scene list opens only when it is asked for.
_WIDE_ENOUGH_FOR_SCENES = 1200


class Window(QMainWindow):
    # The path of the recording that is running, or None.
    recording_changed = Signal(object)

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.presenter: Presenter | None = None
        self.preferences = preferences = Preferences(self)
        apply_theme(self, preferences.theme)
        self.setWindowIcon(QIcon(str(resources.ICON)))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        self.session = session = Session(lesson, self)
        self.toolbox = toolbox = Toolbox(session)
        self.file_commands = file_commands = FileCommands(session, preferences, self)
        self.view = StageView(self)
        self.crosshair = Crosshair(self.view, session, toolbox)
        self.charts = ChartOpener(self, self.view, session)
        self.exporting = ExportCommands(session, file_commands, preferences, self)
        self.thumbnails = Thumbnails(session, preferences.theme, self)
        self.commands = commands = Menus(
            self, session, toolbox, file_commands, self.exporting, self.crosshair, preferences
        )
        self.toolbar = Toolbar(commands, self)
        self.hint = HintBar(session, toolbox, commands.edit.calls)
        extras = [commands.play.skim, *commands.scene.buttons]
        self.transport = PlaybackBar(session, commands.play.moves, extras)
        self.scenes = scene_list.SceneList(
            session, self.thumbnails, commands.scene.list_edits, commands.scene.clipboard
        )
        commands.scene.chosen = self.scenes.strip.chosen
        self.beside_stage = StageControls(session, commands, self)
        self.points = PointsTable(session)
        self.tabs = Inspector(session)
        self.writer = Writer(session, self.view)
        self.start_page: StartPage | None = None
        self._pages = QStackedWidget()
        self._scene_count = 1
        self._lay_out()
        self._connect()
        self._connect_zoom_and_charts()
        self._apply_stage_theme()
        self._follow_document()
        self._draw()
        self._retitle()
        self.view.setFocus()

    def present(self) -> "Presenter":
        """Starts presenting from the step that is on stage."""
        from gui.presenter.presenter import Presenter  # would slow every start

        if self.presenter is None:
            self.toolbox.abandon()
            self.charts.close()
            self.session.playback.finish()
            self.presenter = Presenter(self.session, self.preferences, self.thumbnails, self)
            self.presenter.screens.add_action(self.commands.file.quit)
            self.presenter.left.connect(self._return_from_presenting)
            self.presenter.recording_wanted.connect(self._toggle_recording)
            self.commands.set_enabled(self.isActiveWindow())
        self.presenter.screens.come_forward()
        return self.presenter

    @cached_property
    def recordings(self) -> "RecordingCommands":
        from gui.actions.recording import RecordingCommands  # would slow every start

        commands = self.file_commands, self.exporting
        return RecordingCommands(
            self, self.session, *commands, self.preferences, self.present, self.recording_changed
        )

    def _toggle_recording(self) -> None:
        self.recordings.toggle(self.presenter)

    def _lay_out(self) -> None:
        self.addToolBar(self.toolbar)
        self.tabs.addTab(self.points, "Points")
        middle = QSplitter(childrenCollapsible=False, handleWidth=1)
        centre = QWidget()
        # The stage, and whatever stands under it.
        self.stage_column = vbox((self.view, 7), (self.writer, 3), spacing=0)
        hbox(self.beside_stage, self.stage_column, on=centre, spacing=0)
        for panel in self.scenes, centre, self.tabs:
            middle.addWidget(panel)
        middle.setStretchFactor(1, 1)
        scale = self.preferences.theme.text_scale
        middle.setSizes([scene_list.WIDTH, 400, round(_INSPECTOR_WIDTH * scale)])
        self.scenes.hide()
        self.tabs.hide()
        editor = QWidget()
        vbox(self.hint, (middle, 1), self.exporting.bar, self.transport, on=editor, spacing=0)
        self._pages.addWidget(editor)
        self.setCentralWidget(self._pages)
        room = self.screen().availableSize() * 0.92
        self.resize(_PREFERRED_SIZE.boundedTo(room))
        if self.size() != _PREFERRED_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _connect(self) -> None:
        toolbox, commands, document = self.toolbox, self.commands, self.session.document
        FocusKeys(self, commands.edit.undo_handlers)
        self.view.pressed.connect(toolbox.press)
        self.view.moved.connect(toolbox.move)
        self.view.released.connect(toolbox.release)
        self.view.left.connect(toolbox.leave)
        # Or Qt would put the caret into the new tab's first field, and Space would type there.
        self.tabs.tabBarClicked.connect(lambda _: self.view.setFocus())
        self.points.selected.connect(lambda row: toolbox.point(selected=row))
        toolbox.pointer_changed.connect(self._draw)
        self.session.playback.moved.connect(self._draw)
        self.session.layout_changed.connect(self._draw)
        self.view.refitted.connect(self._follow_stage_shape)
        document.file_changed.connect(self._retitle)
        document.changed.connect(self._follow_document)
        document.replaced.connect(self._show_scene_list_if_useful)
        self.preferences.theme_changed.connect(self._change_theme)
        commands.scene.gallery_wanted.connect(self.writer.finish)  # so that Space plays the scene
        commands.scene.gallery_wanted.connect(self.scenes.open_gallery)
        commands.play.presenting_wanted.connect(self.present)
        commands.play.recording_wanted.connect(self._toggle_recording)
        commands.play.review_wanted.connect(lambda: self.recordings.choose_and_open())
        self.file_commands.recording_chosen.connect(lambda path: self.recordings.open(path))
        commands.help.search_wanted.connect(self._search)
        commands.file.start_page_wanted.connect(self._show_start_page)
        commands.view.scene_list.toggled.connect(self.scenes.setVisible)
        commands.view.inspector.toggled.connect(self.tabs.setVisible)

    def _connect_zoom_and_charts(self) -> None:
        view, toolbox, menu = self.view, self.toolbox, self.commands.view
        view.wheeled.connect(toolbox.turn_wheel)
        view.middle_pressed.connect(toolbox.hold_plane)
        toolbox.zoom.changed.connect(self._draw)
        add_zoom_button(view, menu.whole_plane)
        view.chart_double_clicked.connect(self._double_click_chart)
        menu.chart_wanted.connect(lambda: self._open_chart(toolbox.pointer.hover))
        self.charts.live_actions.append(self.commands.file.quit)
        self.charts.closed.connect(view.setFocus)

    def _search(self) -> None:
        from gui.panels.search.in_editor import open_search  # would slow every start

        self.toolbox.abandon()
        open_search(self, self.session, self.tabs, self._reveal_setting)

    def _reveal_setting(self, name: str) -> None:
        self._show_editor()
        self.commands.view.inspector.setChecked(True)
        self.tabs.reveal(name)

    def _double_click_chart(self, x: float, y: float) -> None:
        if self.toolbox.drag_at(x, y):
            self.toolbox.press(x, y, False)
        else:
            self._open_chart((x, y))

    def _open_chart(self, place: tuple[float, float] | None) -> None:
        self.toolbox.abandon()
        self.charts.open(place)

    def _draw(self) -> None:
        self.view.show_frame(self.toolbox.frame())

    def _follow_stage_shape(self) -> None:
        """Panels may leave a narrow stage, but it is never narrower than a projector's 4:3."""
        width, height = self.view.viewport().width(), self.view.viewport().height()
        self.session.set_layout(Layout.filling(max(width, height * 4 / 3), height))

    def _retitle(self) -> None:
        document = self.session.document
        self.setWindowTitle(f"{document.name.replace('[*]', '')}[*] — Version Space Lab")
        self.setWindowModified(document.modified)

    def _follow_document(self) -> None:
        self._show_editor()
        self._retitle()
        before, self._scene_count = self._scene_count, len(self.session.lesson.scenes)
        if before == 1 < self._scene_count:
            self._show_scene_list_if_useful()

    def _show_scene_list_if_useful(self) -> None:
        width = self.width() if self.isVisible() else self.screen().availableSize().width()
        if self._scene_count > 1 and width >= _WIDE_ENOUGH_FOR_SCENES:
            self.commands.view.scene_list.setChecked(True)

    def _show_start_page(self) -> None:
        from gui.panels.start.start_page import StartPage  # would slow every start

        if self.start_page is None:
            file = self.commands.file
            ways_to_begin = self.commands.help.tutorial, file.new, file.open, file.import_table
            self.start_page = StartPage(self.file_commands, self.thumbnails, ways_to_begin)
            self.start_page.dismissed.connect(self._show_editor)
            self._pages.addWidget(self.start_page)
        self.session.playback.finish()
        self.toolbar.hide()
        self._pages.setCurrentWidget(self.start_page)

    def _show_editor(self) -> None:
        if self._pages.currentWidget() is self.start_page:
            self.toolbar.show()
            self._pages.setCurrentIndex(0)
            self.view.setFocus()

    def _change_theme(self) -> None:
        apply_theme(self, self.preferences.theme)
        self.thumbnails.set_theme(self.preferences.theme)
        self._apply_stage_theme()
        self.toolbar.fit()
        self.charts.close()

    def _apply_stage_theme(self) -> None:
        self.view.set_theme(self.preferences.theme)
        self.beside_stage.set_theme(self.preferences.theme)
        self.transport.set_theme(self.preferences.theme)

    def _return_from_presenting(self) -> None:
        self.presenter = None
        self.commands.set_enabled(True)
        self.activateWindow()
        self.view.setFocus()
        self.file_commands.offer_to_keep_ink()

    def _dropped_file(self, event: QDropEvent) -> Path | None:
        """The first file that can be opened, or else any, so that the drop can say why not."""
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        return max(paths, key=self.file_commands.accepts, default=None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        in_editor = self._pages.currentWidget() is not self.start_page
        with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if not ((in_editor or with_control) and trigger_unmatched(event, self.commands.actions)):
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        # macOS keeps this window's menus, and their shortcuts, while the presenter has the keys.
        if event.type() == QEvent.Type.ActivationChange and self.presenter:
            self.commands.set_enabled(self.isActiveWindow())
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self._dropped_file(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := self._dropped_file(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            # A dialog inside the drop would freeze the program that the file came from.
            QTimer.singleShot(0, self, lambda: self.file_commands.open_dropped(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.presenter:
            self.presenter.leave()
        event.setAccepted(self.exporting.may_stop() and self.file_commands.may_discard())
        if event.isAccepted():
            self.exporting.close()
            if self.start_page:
                self.start_page.jobs.close()
            self.thumbnails.close()
            self.session.close()
