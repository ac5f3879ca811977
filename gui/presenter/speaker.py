"""What only the speaker sees, on a second screen."""

from collections.abc import Sequence

from PySide6.QtCore import QElapsedTimer, QPoint, Qt, QTime, QTimer
from PySide6.QtGui import QAction, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel

from gui.frames.frame import Frame
from gui.panels.widgets.buttons import button
from gui.panels.widgets.gallery import scene_name
from gui.panels.widgets.layouts import hbox, vbox
from gui.panels.widgets.notes import Note
from gui.presenter.controls import LiveControls
from gui.presenter.live_frames import LiveFrames
from gui.presenter.live_session import LiveSession
from gui.presenter.reading_box import ReadingBox
from gui.presenter.stage_overlay import OverlaidView, StageOverlay
from gui.stage.view import StageView
from gui.theme import Theme

# The shares of the width that the current step and the next one get.
_COLUMNS = 58, 42
_MARGIN = 18
# Below these widths the buttons shrink, and then the sliders give way.
_WIDE, _NARROW = 1200, 800


class SpeakerView(QFrame):
    def __init__(
        self,
        session: LiveSession,
        frames: LiveFrames,
        overlay: StageOverlay,
        theme: Theme,
        actions: Sequence[QAction],
        own_actions: Sequence[QAction],
        pens: Sequence[QAction],
    ) -> None:
        super().__init__()
        self._session, self._frames, self._overlay = session, frames, overlay
        self._notice = ""
        self.title = Note(role="headline")
        self.current_label, self.next_label = Note(role="subheading"), Note(role="subheading")
        for line in self.title, self.current_label, self.next_label:
            line.setWordWrap(False)
        self.view = OverlaidView(overlay, theme, for_speaker=True)
        self.next_view = StageView()
        for view in self.view, self.next_view:
            view.setMinimumWidth(1)  # They give way to the panel of what-ifs.
        self.next_view.set_theme(theme)
        self.next_view.setAccessibleName("Next step")
        self.next_view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.controls = LiveControls(session, actions)
        self.pens = LiveControls(session, pens)
        self.pens.set_has_sliders(False)
        self.answer = ReadingBox("Answer", role="answer")
        self.notes = ReadingBox("Notes")
        self.notes.setPlaceholderText("This scene has no notes.")
        self.elapsed, self._clock = QLabel(), QLabel()
        self.elapsed.setProperty("role", "headline")
        self._clock.setProperty("role", "clock")
        self._stopwatch = QElapsedTimer()
        self._stopwatch.start()
        self._clock_timer = QTimer(self, interval=500)
        self._clock_timer.timeout.connect(self._show_time)
        self._lay_out(own_actions)
        frames.changed.connect(self._follow)
        session.layout_changed.connect(self._shape_views)
        session.scene_cache.show_added.connect(self._follow)
        session.document.changed.connect(self.notice)
        overlay.changed.connect(self._describe)
        overlay.pen.changed.connect(self._draw)
        overlay.pen.settled.connect(self._describe)

    def _lay_out(self, own_actions: Sequence[QAction]) -> None:
        top = hbox((self.title, 1), self._clock, spacing=8)
        top.addSpacing(14)
        top.addWidget(self.elapsed)
        for action in own_actions:
            top.addWidget(made := button(action, 24))
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        grid = QGridLayout(self)
        grid.setContentsMargins(_MARGIN, 12, _MARGIN, _MARGIN)
        grid.setHorizontalSpacing(_MARGIN)
        grid.setVerticalSpacing(8)
        grid.addLayout(top, 0, 0, 1, 2)
        rows = self.current_label, self.view, self.controls, self.pens
        left = vbox(*rows, (self.answer, 1000), spacing=10)
        right = vbox(self.next_label, self.next_view, (self.notes, 1000), spacing=10)
        for column, stack in enumerate((left, right)):
            stack.addStretch(1)
            grid.addLayout(stack, 1, column)
            grid.setColumnStretch(column, _COLUMNS[column])
        grid.setRowStretch(1, 1)

    def make_room(self, width: int) -> QPoint:
        """Keeps so much room free at the end of the title, and gives the middle of it."""
        self.title.setContentsMargins(0, 0, width, 0)
        area = self.title.geometry()
        return QPoint(area.right() - width // 2, area.center().y())

    def restart_timer(self) -> None:
        self._stopwatch.restart()
        self._show_time()

    def scroll_notes(self, direction: int) -> None:
        bar = self.notes.verticalScrollBar()
        bar.setValue(bar.value() + 3 * direction)

    def notice(self, text: str = "") -> None:
        self._notice = text
        self._describe()

    def _show_time(self) -> None:
        minutes, seconds = divmod(self._stopwatch.elapsed() // 1000, 60)
        self.elapsed.setText(f"{minutes:02}:{seconds:02}")
        self._clock.setText(QTime.currentTime().toString("HH:mm"))

    def _draw(self) -> None:
        if self.isVisible():
            self.view.show_frame(self._frames.frame())

    def _follow(self) -> None:
        if not self.isVisible():
            return
        self._draw()
        self._describe()
        # Painting the next step can wait until it cannot make this one stutter.
        if self._session.playback.goal is None:
            self._preview()

    def _describe(self) -> None:
        session = self._session
        scene, playback = session.scene, session.playback
        count = len(session.lesson.scenes)
        self.title.setText(f"{session.scene_index + 1} of {count}   {scene_name(scene)}")
        state = [f"Step {playback.index + 1:,} of {playback.last + 1:,}"]
        if self._overlay.blank:
            state.append("the projector is blank")
        if session.has_live_changes:
            state.append("changed live: R goes back")
        self.current_label.setText("  ·  ".join(state))
        self.pens.setVisible(self._overlay.writes)
        self.notes.write(scene.notes, scene.macros)
        answer = session.show.answer(playback.index)
        cues = [f"Answer: {answer}"] if answer else []
        if session.slide.waiting_point is not None:
            yes, no = scene.names.of(1), scene.names.of(0)
            cues.append(f"The audience calls it: Y for {yes}, N for {no}.")
        self.answer.write("\n".join(filter(None, [*cues, self._notice])), scene.macros)
        self.answer.setVisible(bool(cues or self._notice))

    def _preview(self) -> None:
        session, scene = self._session, self._session.next_scene
        if session.playback.index < session.playback.last:
            text = "Next step"
        else:
            text = f"Next scene: {scene_name(scene)}" if scene else "The lesson ends here"
        self.next_label.setText(text)
        self.next_view.show_frame(session.coming_frame() or Frame(()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for row in self.controls, self.pens:
            row.set_icon_size(24 if self.width() > _WIDE else 16)
        self.controls.set_has_sliders(self.width() > _NARROW)
        self._shape_views()

    def _shape_views(self) -> None:
        shape = self._session.layout.height / self._session.layout.width
        for view, share in zip((self.view, self.next_view), _COLUMNS, strict=True):
            width = (self.width() - 3 * _MARGIN) * share / sum(_COLUMNS)
            view.setFixedHeight(round(min(width * shape, self.height() * share / 100)))

    def showEvent(self, event: QShowEvent) -> None:
        self._clock_timer.start()
        self._show_time()
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock_timer.stop()
