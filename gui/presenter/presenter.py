"""Presenter mode: creates its session, windows and actions, and connects them."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from gui.frames.zooming import PANS
from gui.panels.chart_opener import ChartOpener
from gui.panels.search import commands, settings
from gui.panels.search.box import SearchBox
from gui.panels.widgets.icons import icon
from gui.panels.widgets.thumbnails import Thumbnails
from gui.presenter import keys
from gui.presenter.controls import BIAS, SIZE
from gui.presenter.live_frames import LiveFrames
from gui.presenter.live_session import LiveSession
from gui.presenter.mouse import Mouse
from gui.presenter.navigation import Navigation
from gui.presenter.pen import Pen
from gui.presenter.popups import OpeningHint
from gui.presenter.prepainter import Prepainter
from gui.presenter.projection import Projection
from gui.presenter.screens import Screens
from gui.presenter.speaker import SpeakerView
from gui.presenter.stage_overlay import MouseMode, StageOverlay
from gui.presenter.what_if_panel import WhatIfPanel
from gui.show.inspection import Inquiry
from gui.stage.paint_ink import COLOURS
from gui.state import point_edits
from gui.state.live_changes import SET_ASIDE
from gui.state.preferences import Preferences
from gui.state.scene_commands import SCENE_COMMANDS
from gui.state.session import Session
from gui.state.tools.table import ASK
from gui.state.tools.toolbox import Toolbox
from gui.views import notices, unavailable
from gui.views.controls.games import DRIFT
from gui.views.controls.items import WhatIf
from gui.views.controls.what_ifs import TRUTH
from gui.views.shows import what_ifs_of

_NOTICEABLE_SECONDS = 0.05
_MAY_SLEEP = "This desktop does not let the app hold off the screen saver. Turn it off yourself."
_MODES = {mode.name.lower(): mode for mode in MouseMode if mode is not MouseMode.CLICK}
_DEPEND_ON_THE_VIEW = *_MODES, "random", *(entry.text for entry in SCENE_COMMANDS)
_PANEL_BUTTONS = {
    "The mouse": ("flip", "remove", "truth", "why", "votes", "zoom"),
    "The changes": ("undo", "rehearsed", "bring back", "keep"),
}
_BUTTONS = (
    *(entry.text for entry in SCENE_COMMANDS if entry.button),
    *("what if", "ask", "rehearsed", "spotlight", "pen", "board", "overview", "back", "forward"),
)


class Presenter(QObject):
    leaving = Signal()
    left = Signal()
    recording_wanted = Signal()
    pause_wanted = Signal()

    def __init__(
        self, editor: Session, preferences: Preferences, thumbnails: Thumbnails, window: QMainWindow
    ) -> None:
        super().__init__(window)
        self._editor, self._thumbnails, self._window = editor, thumbnails, window
        self.session = session = LiveSession(editor, self)
        self.toolbox = toolbox = Toolbox(session)
        self.pen = pen = Pen(session, editor.live_ink, preferences.audience_theme)
        self.overlay = overlay = StageOverlay(self, pen)
        self.frames = frames = LiveFrames(session, toolbox, pen)
        self._mouse = Mouse(session, overlay, toolbox, frames)
        self.navigation = navigation = Navigation(session, overlay, thumbnails)
        handlers = {name: partial(self._run, act) for name, act in self._handlers().items()}
        self.actions = actions = keys.bind(self, handlers)
        for name in "blank", "board", "what if", "zoom", "record", "pause", *keys.PENS, *_MODES:
            actions[name].setCheckable(True)
        actions["pause"].setVisible(False)
        buttons, theme = [actions[name] for name in _BUTTONS], preferences.audience_theme
        last = [actions[name] for name in ("record", "pause", "search", "help", "leave")]
        pens = [actions[name] for name in (*keys.PENS, "wipe", "undo", "redo")]
        for colour, ink in COLOURS.items():
            actions[colour].setIcon(icon(keys.PENS[colour][1], ink))
        self.projection = Projection(session, frames, overlay, theme, [*buttons, *last], pens)
        self.charts = ChartOpener(self.projection, self.projection.view, session)
        self.charts.live_actions.append(actions["blank"])
        self.prepainter = Prepainter(session, self.projection.view.stage)
        own = [actions["timer"], actions["swap"], *last]
        self.speaker = SpeakerView(
            session, frames, overlay, theme, [*buttons, actions["blank"]], own, pens
        )
        groups = {
            title: [actions[name] for name in names] for title, names in _PANEL_BUTTONS.items()
        }
        self.panel = WhatIfPanel(session, groups)
        self.screens = Screens(
            self.projection, self.speaker, list(actions.values()), preferences, window
        )
        self._connect()
        self._follow()
        self.screens.open(
            [navigation.overview, navigation.key_sheet], [navigation.badge], self.panel
        )
        self.hint = OpeningHint(notices.main_keys(session.scene), self.screens.front)
        for action in actions.values():
            action.triggered.connect(self.hint.hide)
        self._awake = ExitStack()
        self._hold_off_screen_saver()

    def leave(self) -> None:
        """Ends the presentation, and moves the editor to the step where it stopped."""
        session, editor = self.session, self._editor
        index, anchor = session.scene_index, session.rehearsed_anchor
        self.pen.lift()
        self.leaving.emit()
        session.set_changes_aside()
        self._awake.close()
        self.prepainter.close()
        self.screens.close()
        session.close()
        self._thumbnails.pause_for(editor)
        self._thumbnails.set_showing_results(True)
        editor.select_scene(
            *((index, anchor) if editor.lesson is session.rehearsed else editor.position)
        )
        if editor.live_changes.aside:
            editor.noticed.emit(SET_ASIDE, False)
        self.left.emit()
        self.deleteLater()

    def _hold_off_screen_saver(self) -> None:
        from wakepy import keep  # would slow every start

        if not self._awake.enter_context(keep.presenting(on_fail="pass")).active:
            self._editor.noticed.emit(_MAY_SLEEP, False)

    def _run(self, handler: Callable[[], object]) -> None:
        """A key in the middle of a stroke ends that first, so that it stays with its step."""
        self.pen.lift()
        handler()

    def _handlers(self) -> dict[str, Callable[[], object]]:
        session, navigation = self.session, self.navigation
        return {
            "forward": partial(navigation.step, 1),
            "back": partial(navigation.step, -1),
            "down": partial(navigation.step_vertically, 1),
            "up": partial(navigation.step_vertically, -1),
            "enter": navigation.enter,
            "next round": session.playback.round_forward,
            "previous round": session.playback.round_back,
            "play": session.playback.toggle,
            "next scene": partial(navigation.by_scenes, 1),
            "previous scene": partial(navigation.by_scenes, -1),
            "first scene": partial(navigation.to_scene, 0),
            "last scene": lambda: navigation.to_scene(len(session.rehearsed.scenes) - 1),
            "overview": navigation.toggle_overview,
            "blank": self._toggle_blank,
            **{name: partial(self._mouse.toggle_mode, mode) for name, mode in _MODES.items()},
            "what if": self._toggle_panel,
            **{key: partial(navigation.list_options, key) for key in keys.WHAT_IF_KEYS},
            "drift": self._change_truth_from_now,
            "zoom": lambda: self.toolbox.zoom.toggle(self.overlay.pointer),
            **{f"pan {side}": partial(self.toolbox.zoom.pan, *by) for side, by in PANS.items()},
            "chart": lambda: self._open_chart(self.overlay.pointer),
            "offer": navigation.take_offer,
            "bring back": session.bring_back,
            "keep": session.keep_as_scene,
            **{tool: partial(self._mouse.choose_pen, tool) for tool in keys.PENS},
            "wipe": self.pen.wipe,
            "board": self._toggle_board,
            "random": partial(point_edits.add_random, session),
            "call 1": partial(point_edits.call_label, session, 1),
            "call 0": partial(point_edits.call_label, session, 0),
            "more points": partial(SIZE.nudge, session, 1),
            "fewer points": partial(SIZE.nudge, session, -1),
            "more bias": partial(BIAS.nudge, session, 1),
            "less bias": partial(BIAS.nudge, session, -1),
            **{entry.text: partial(entry.run, session) for entry in SCENE_COMMANDS},
            "undo": session.document.history.undo,
            "redo": session.document.history.redo,
            "rehearsed": self._return_to_rehearsed,
            "record": self.recording_wanted.emit,
            "pause": self.pause_wanted.emit,
            "swap": lambda: self.screens.swap(),
            "timer": lambda: self.speaker.restart_timer(),
            "notes down": lambda: self.speaker.scroll_notes(1),
            "notes up": lambda: self.speaker.scroll_notes(-1),
            "search": self._search,
            "help": navigation.toggle_key_sheet,
            "leave": self._escape,
        }

    def _connect(self) -> None:
        for view in self.projection.view, self.speaker.view:
            view.pressed.connect(self._mouse.press)
            view.moved.connect(self._mouse.move)
            view.released.connect(self._mouse.release)
            view.wheeled.connect(self.toolbox.turn_wheel)
            view.middle_pressed.connect(self.toolbox.hold_plane)
            view.chart_double_clicked.connect(self._mouse.double_click_chart)
            view.left.connect(self._mouse.leave)
        for session in self.session, self._editor:
            session.noticed.connect(self.speaker.notice)
        self.session.document.changed.connect(self._follow_document)
        self.session.document.scene_switched.connect(self._end_what_if_mode)
        self.session.noticed.connect(self._show_notice_on_stage)
        self.session.jobs.progressed.connect(self._show_progress)
        self.session.settled.connect(self._show_progress)
        self.session.refused.connect(self.navigation.say)
        self.session.playback.moved.connect(self._offer_edit_if_stuck)
        self.session.scene_changed.connect(self._paint_change_mark)
        for source in self.panel, self.navigation:
            source.chosen.connect(self._try_out)
        self._mouse.chart_wanted.connect(self._open_chart)
        self.charts.closed.connect(self.screens.come_forward)
        self.screens.arranged.connect(self.charts.close)
        self.overlay.changed.connect(self._follow)
        self.pen.settled.connect(self._follow)
        self.session.document.history.canUndoChanged.connect(self._follow)
        self.toolbox.zoom.changed.connect(self._follow)
        self.screens.arranged.connect(self._hide_results_from_audience)
        self.screens.typed.connect(self.navigation.type_digit)
        self.screens.declined.connect(self._say_why_not)
        self.screens.closing.connect(self.leave)
        self.screens.arranged.connect(self.projection.hide_controls)
        self._thumbnails.pause_for(self.session)

    def _follow(self) -> None:
        actions, overlay, scene = self.actions, self.overlay, self.session.scene
        actions["blank"].setChecked(overlay.blank)
        for name, mode in _MODES.items():
            actions[name].setChecked(overlay.mode is mode)
            actions[name].setEnabled(self._mouse.suits(mode))
        actions["zoom"].setChecked(self.toolbox.zoom.is_on)
        actions["what if"].setChecked(self.panel.isVisible())
        actions["bring back"].setEnabled(bool(self._editor.live_changes.aside))
        actions["wipe"].setEnabled(bool(self.pen.ink.strokes))
        actions["board"].setChecked(self.pen.is_board)
        for tool in keys.PENS:
            actions[tool].setChecked(self.pen.tool == tool)
        actions["undo"].setEnabled(self.session.document.history.canUndo())
        for name in "rehearsed", "keep":
            actions[name].setEnabled(self.session.has_live_changes)
        for name in "ask", "random":
            actions[name].setVisible(ASK.suits(scene))
        for entry in SCENE_COMMANDS:
            actions[entry.text].setVisible(entry.applies(scene))

    def _say_why_not(self, action: QAction) -> None:
        if any(action is self.actions[name] for name in _DEPEND_ON_THE_VIEW):
            key = action.shortcut().toString()
            self.navigation.say(unavailable.reason(self.session.scene, key))

    def _show_notice_on_stage(self, text: str) -> None:
        """Shows a notice in the badge, if there is no speaker's window to show it in."""
        if not self.screens.has_speaker:
            self.navigation.say(text)

    def _show_progress(self, share: float = 0) -> None:
        slow = self.session.jobs.seconds > _NOTICEABLE_SECONDS
        self.overlay.set_progress(round(share, 2) if slow else None)
        left = self.session.jobs.seconds_left
        self.frames.set_status(notices.working(self.session.scene, left) if slow and left else "")

    def _paint_change_mark(self) -> None:
        """Paints the mark of a change now, since starting on its result may take two frames."""
        if self.session.has_live_changes and not self.session.previewing:
            self.projection.view.viewport().repaint()

    def _try_out(self, what_if: WhatIf, value: Any) -> None:
        self.session.try_out(what_if, value)
        has_changes = value and self.session.scene.change_rounds
        if what_if.name == TRUTH or (what_if.name == DRIFT and has_changes):
            self._mouse.set_mode(MouseMode.TRUTH)

    def _change_truth_from_now(self) -> None:
        scene = self.session.scene
        if what_if := next((each for each in what_ifs_of(scene) if each.name == DRIFT), None):
            self._try_out(what_if, True)
        else:
            self.navigation.say(unavailable.reason(scene, "Shift+T"))

    def _offer_edit_if_stuck(self) -> None:
        """Offers the edit for a run that is stuck, once a live change has led there."""
        session, playback = self.session, self.session.playback
        applies = session.has_live_changes and playback.goal is None and not session.previewing
        if applies and (offer := session.slide.offer):
            self.navigation.say("", offer)

    def _hide_results_from_audience(self) -> None:
        self._thumbnails.set_showing_results(self.screens.has_speaker)
        self.navigation.set_public(not self.screens.has_speaker)

    def _open_chart(self, place: tuple[float, float] | None) -> None:
        self.toolbox.abandon()
        self.navigation.show_stage()
        self.projection.hide_controls()
        self.charts.open(place)

    def _search(self) -> None:
        """Opens the search in the window that the speaker looks at."""
        session = self.session
        self.toolbox.abandon()
        self.navigation.dismiss()
        texts = keys.meanings(session.scene.names)
        own = [commands.of_action(self.actions[name], text) for name, text in texts.items()]
        entries = [
            *settings.of_what_ifs(session.scene, self._try_out),
            *settings.of_controls(session),
            *own,
            *commands.left_to_the_editor(self._window.menuBar()),
        ]
        box = SearchBox(entries, self.screens.front)
        # Its screen may have become the audience's.
        self.screens.arranged.connect(box.close)

    def _toggle_panel(self) -> None:
        self.panel.setVisible(not self.panel.isVisible())
        self._follow()

    def _follow_document(self) -> None:
        if not self._mouse.suits(self.overlay.mode):
            self._end_what_if_mode()
        self._follow()

    def _return_to_rehearsed(self) -> None:
        self.session.return_to_rehearsed()
        self._end_what_if_mode()

    def _end_what_if_mode(self) -> None:
        if self.overlay.mode not in (MouseMode.CLICK, MouseMode.PEN, MouseMode.SPOTLIGHT):
            self._mouse.set_mode(MouseMode.CLICK)

    def _toggle_blank(self) -> None:
        self.navigation.dismiss()
        self.charts.close()
        self.overlay.set_blank(not self.overlay.blank)

    def _toggle_board(self) -> None:
        self.toolbox.abandon()
        self.navigation.show_stage()
        self.charts.close()
        self.session.playback.finish()
        self.pen.toggle_board()

    def _escape(self) -> None:
        """Closes one thing at a time, and leaves once nothing is open."""
        if self.navigation.dismiss() or self.charts.close():
            return
        if self.pen.is_board:
            self.pen.toggle_board()
        elif self.frames.inquiry != Inquiry():
            self._mouse.set_mode(MouseMode.CLICK)
        elif self.panel.isVisible():
            self._toggle_panel()
        elif self.overlay.mode in (MouseMode.PEN, MouseMode.SPOTLIGHT):
            self._mouse.set_mode(MouseMode.CLICK)
        else:
            self.leave()
