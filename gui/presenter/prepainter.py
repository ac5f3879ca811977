"""Paints the parts of the coming step while the stage stands still, so that it starts at once."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

from gui.frames.zooming import zoomed
from gui.presenter.live_session import LiveSession
from gui.stage.stage import Stage

# Someone who pages quickly or tries what-ifs is not held up by work for a step that may not come.
_CALM_MS = 100


class Prepainter(QObject):
    def __init__(self, session: LiveSession, stage: Stage) -> None:
        super().__init__(session)
        self._session, self._stage = session, stage
        self._pieces: Iterator[object] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._do_next_piece)
        session.playback.moved.connect(self._start_again)
        session.layout_changed.connect(self._start_again)
        session.scene_cache.show_added.connect(self._start_again)
        self._start_again()

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def close(self) -> None:
        self._timer.blockSignals(True)

    def _start_again(self) -> None:
        self._pieces = self._work()
        self._timer.start(_CALM_MS)

    def _work(self) -> Iterator[object]:
        session = self._session
        if frame := session.coming_frame():
            yield frame
            is_same_scene = session.playback.index < session.playback.last
            yield from self._stage.prepare(
                zoomed(frame, session.window) if is_same_scene else frame
            )

    def _do_next_piece(self) -> None:
        """Does one piece, so that a key is never kept waiting for long."""
        session = self._session
        is_still = session.playback.progress == 1 and not (session.previewing or session.jobs.busy)
        if is_still and session.look_ahead.jobs.busy:
            self._timer.start(_CALM_MS)  # The coming frame may need a picture that is under way.
        elif is_still and next(self._pieces, None) is not None:
            self._timer.start(0)
