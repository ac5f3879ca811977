"""The main window. It lays things out and joins them up."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import (
    QFrame,
    QMainWindow,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QToolBar,
    QVBoxLayout,
    QWidget,
)

import resources
from engine.lesson.schema import Lesson
from gui.actions import Actions
from gui.panels import inspector
from gui.panels.exporting import Exporting
from gui.panels.filing import Filing
from gui.panels.hint_bar import HintBar
from gui.panels.points_table import PointsTable
from gui.panels.style import dress
from gui.panels.transport import Transport
from gui.stage.view import StageView
from gui.state.session import Session
from gui.state.tools import Toolbox
from gui.theme import LIGHT

_ROOMY = QSize(1560, 880)


class Window(QMainWindow):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        dress(self, LIGHT)
        self.setWindowIcon(QIcon(str(resources.ICON)))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.session = session = Session(lesson, self)
        self.toolbox = Toolbox(session)
        self.filing = Filing(session, self)
        self.view = StageView(self)
        self.exporting = Exporting(session, self.filing, self)
        self.commands = commands = Actions(self, session, self.toolbox, self.filing, self.exporting)
        self.hint = HintBar(session, self.toolbox, commands.calls)
        self.transport = Transport(session, commands.moves, [commands.skim, commands.reseed])
        self.points = PointsTable(session)
        self.tabs = QTabWidget(documentMode=True)
        self._lay_out()
        self._join_up()
        self._draw()
        self._retitle()
        self.view.setFocus()

    def _lay_out(self) -> None:
        self.addToolBar(self._toolbar())
        self.tabs.setAccessibleName("Inspector")
        self.tabs.setMinimumWidth(270)
        self.tabs.addTab(_scrolling(inspector.scene_form(self.session)), "Scene")
        self.tabs.addTab(_scrolling(inspector.space_form(self.session)), "Axes")
        self.tabs.addTab(self.points, "Points")
        middle = QSplitter(childrenCollapsible=False, handleWidth=1)
        middle.addWidget(self.view)
        middle.addWidget(self.tabs)
        middle.setStretchFactor(0, 1)
        middle.setSizes([1000, 290])
        layout = QVBoxLayout(body := QWidget())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.hint)
        layout.addWidget(middle, 1)
        layout.addWidget(self.exporting.bar)
        layout.addWidget(self.transport)
        self.setCentralWidget(body)
        room = self.screen().availableSize() * 0.92
        self.resize(_ROOMY.boundedTo(room))
        if self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _toolbar(self) -> QToolBar:
        bar, commands = QToolBar("Tools", self, movable=False), self.commands
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(QSize(20, 20))
        tools = list(commands.tools.values())
        for action in commands.undo, commands.redo:
            action.setPriority(action.Priority.LowPriority)
        for group in (
            [*tools[:3], commands.random],
            [*tools[3:6], commands.clear],
            tools[6:],
            [commands.undo, commands.redo],
        ):
            bar.addActions(group)
            bar.addSeparator()
        bar.addAction(commands.export)
        return bar

    def _join_up(self) -> None:
        toolbox = self.toolbox
        self.view.pressed.connect(toolbox.press)
        self.view.moved.connect(toolbox.move)
        self.view.released.connect(toolbox.release)
        self.view.left.connect(toolbox.leave)
        self.points.selected.connect(lambda row: toolbox.point(selected=row))
        toolbox.pointer_changed.connect(self._draw)
        self.session.playback.moved.connect(self._draw)
        self.session.document.filed.connect(self._retitle)

    def _draw(self) -> None:
        self.view.show_frame(self.toolbox.frame())

    def _retitle(self) -> None:
        document = self.session.document
        self.setWindowTitle(f"{document.name.replace('[*]', '')}[*] — Version Space Lab")
        self.setWindowModified(document.modified)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.exporting.may_stop() and self.filing.may_discard())
        if event.isAccepted():
            self.exporting.close()
            self.session.close()


def _scrolling(form: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(form)
    return area
