"""Every command of the window, with its menu and its shortcut."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from engine.lesson import edits, files
from gui.frames.online.steps import skims
from gui.panels.exporting import Exporting
from gui.panels.filing import Filing
from gui.panels.icons import icon
from gui.state import point_edits
from gui.state.session import Session
from gui.state.tools import TOOLS, Toolbox

Key = QKeySequence.StandardKey


def literal(text: str) -> str:
    """In a menu, a lone & would turn into an underline."""
    return text.replace("&", "&&")


def command(
    menu: QMenu, text: str, act: Callable[[], object], *keys: str | Key, picture: str = ""
) -> QAction:
    action = menu.addAction(text)
    shortcuts = [
        shortcut
        for key in keys
        for shortcut in (
            QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)]
        )
    ]
    action.setShortcuts(list(dict.fromkeys(shortcuts)))
    if shortcuts:
        shown = shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{text.replace('&', '')} ({shown})")
    if picture:
        action.setIcon(icon(picture))
    action.triggered.connect(lambda: act())
    return action


class Actions(QObject):
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        toolbox: Toolbox,
        filing: Filing,
        exporting: Exporting,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._toolbox, self._filing = window, session, toolbox, filing
        bar = window.menuBar()
        self._file_menu(bar.addMenu("&File"), exporting)
        self._edit_menu(bar.addMenu("&Edit"))
        self._tools_menu(bar.addMenu("&Tools"))
        self._play_menu(bar.addMenu("&Play"))
        self.view_menu = bar.addMenu("&View")
        ghosts = command(
            self.view_menu,
            "&Unplayed points",
            lambda: toolbox.point(sees_ghosts=ghosts.isChecked()),
        )
        ghosts.setCheckable(True)
        ghosts.setChecked(True)
        session.scene_changed.connect(self._follow_scene)
        session.show_changed.connect(self._follow_scene)
        session.playback.moved.connect(self._follow_playhead)
        session.playback.playing_changed.connect(self._follow_playing)
        toolbox.tool_changed.connect(self._follow_scene)
        self._follow_scene()

    def _file_menu(self, menu: QMenu, exporting: Exporting) -> None:
        filing = self._filing
        command(menu, "&New", filing.new, Key.New)
        command(menu, "&Open…", filing.choose_and_open, Key.Open)
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        self._examples = menu.addMenu("Open e&xample")
        self._examples.aboutToShow.connect(self._list_examples)
        menu.addSeparator()
        command(menu, "&Save", filing.save, Key.Save)
        command(menu, "Save &as…", filing.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self.export = command(
            menu, "&Export…", exporting.choose, "Ctrl+E", picture="export-variant"
        )
        command(menu, "&Copy the frame", exporting.copy_frame, "Ctrl+Shift+C")
        menu.addSeparator()
        command(menu, "&Quit", self._window.close, "Ctrl+Q")

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._filing.recent():
            command(self._recent, literal(str(path)), partial(self._filing.open, path))
        if self._recent.isEmpty():
            self._recent.addAction("Nothing yet").setEnabled(False)

    def _list_examples(self) -> None:
        if self._examples.isEmpty():
            for path in files.built_ins().values():
                title = literal(files.load(path).title)
                command(self._examples, title, partial(self._filing.open, path))

    def _edit_menu(self, menu: QMenu) -> None:
        session, history = self._session, self._session.document.history
        self.undo = command(menu, "Undo", history.undo, Key.Undo, picture="undo")
        self.redo = command(menu, "Redo", history.redo, Key.Redo, "Ctrl+Y", picture="redo")
        history.indexChanged.connect(self._follow_history)
        self._follow_history()
        menu.addSeparator()
        self.random = command(
            menu,
            "Ask about a &random point",
            partial(point_edits.add_random, session),
            "I",
            picture="dice-5-outline",
        )
        self.random.setIconText("Random")
        self.clear = command(
            menu,
            "&Clear the points",
            partial(point_edits.clear, session),
            "Ctrl+L",
            picture="delete-outline",
        )
        self.clear.setIconText("Clear")
        self.reseed = command(
            menu,
            "New &seed",
            partial(session.edit, "draw a new seed", edits.reseed),
            "S",
            picture="shuffle-variant",
        )
        menu.addSeparator()
        self.calls = [
            command(
                menu,
                "Call the label",
                partial(point_edits.call_label, session, label),
                key,
                picture=shape,
            )
            for label, key, shape in ((1, "Y", "circle"), (0, "N", "triangle"))
        ]

    def _tools_menu(self, menu: QMenu) -> None:
        group = QActionGroup(self)
        self.tools = {}
        for tool in TOOLS:
            action = command(
                menu, "", partial(self._toolbox.choose, tool), tool.key, picture=tool.icon
            )
            action.setCheckable(True)
            self.tools[tool] = group.addAction(action)
        menu.addSeparator()
        command(menu, "Abandon the drag", self._toolbox.abandon, "Esc")

    def _play_menu(self, menu: QMenu) -> None:
        playback = self._session.playback
        self.moves = [
            command(menu, text, act, *keys, picture=picture)
            for text, act, keys, picture in (
                ("To the start", partial(playback.seek, 0), ["Home"], "page-first"),
                ("Round back", playback.round_back, ["Shift+Left"], "chevron-double-left"),
                ("Step back", playback.step_back, ["Left", "PgUp"], "chevron-left"),
                ("Play or pause", playback.toggle, ["Space"], "play"),
                ("Step forward", playback.step_forward, ["Right", "PgDown"], "chevron-right"),
                ("Round forward", playback.round_forward, ["Shift+Right"], "chevron-double-right"),
                ("To the end", lambda: playback.seek(playback.last), ["End"], "page-last"),
            )
        ]
        self._play = self.moves[3]
        menu.addSeparator()
        self.skim = command(
            menu,
            "S&kim rounds where nothing changes",
            self._toggle_skim,
            "K",
            picture="debug-step-over",
        )
        self.skim.setIconText("Skim")
        self.skim.setCheckable(True)

    def _toggle_skim(self) -> None:
        wanted = self.skim.isChecked()
        self._session.edit("change skimming", lambda scene: scene.revised(skim=wanted))

    def _follow_history(self) -> None:
        history = self._session.document.history
        self.undo.setEnabled(history.canUndo())
        self.undo.setText(f"Undo {history.undoText()}".strip())
        self.redo.setEnabled(history.canRedo())
        self.redo.setText(f"Redo {history.redoText()}".strip())

    def _follow_scene(self) -> None:
        scene, toolbox = self._session.scene, self._toolbox
        for tool, action in self.tools.items():
            name = toolbox.worded(tool.name)
            name = name[:1].upper() + name[1:16]
            action.setText(literal(name))
            action.setToolTip(f"{name} ({tool.key})".replace("<", "‹"))
            action.setChecked(tool is toolbox.tool)
        for action, label in zip(self.calls, (1, 0), strict=True):
            name = literal(scene.names.of(label))
            action.setText(f"Call the label {name}")
            action.setIconText(f"{name[:16]} ({action.shortcut().toString()})")
        self.skim.setChecked(skims(scene, len(self._session.show.places)))
        self._follow_playhead()

    def _follow_playhead(self) -> None:
        waiting = self._session.show.waiting_point(self._session.playback.index) is not None
        for action in self.calls:
            action.setEnabled(waiting)

    def _follow_playing(self) -> None:
        self._play.setIcon(icon("pause" if self._session.playback.playing else "play"))
