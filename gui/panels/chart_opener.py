"""Opens the charts on stage in the explorer, which is loaded only then."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gui.frames.chart_data import chart_at, charts_of
from gui.stage.view import StageView
from gui.state.session import Session
from gui.views import notices

if TYPE_CHECKING:
    from gui.panels.explorer.explorer import Explorer


class ChartOpener(QObject):
    """The explorer covers the host, until it is closed or the stage moves on beneath it."""

    closed = Signal()

    def __init__(self, host: QWidget, view: StageView, session: Session) -> None:
        super().__init__(host)
        self._host, self._view, self._session = host, view, session
        self.explorer: Explorer | None = None
        # The host's actions whose keys go on working. The explorer takes all other keys.
        self.live_actions: list[QAction] = []
        self._step = 0
        session.document.changed.connect(self.close)
        session.playback.moved.connect(self._follow_playhead)

    def open(self, place: tuple[float, float] | None = None) -> None:
        """Opens the chart at a place on the stage, or else the largest."""
        session = self._session
        if not self._view.isVisible():
            return
        if not charts_of(session.frame()) and session.playback.progress == 1:
            session.noticed.emit(notices.no_chart(session.scene), False)
            return
        session.playback.finish()
        frame, self._step = session.frame(), session.playback.index
        if not (charts := charts_of(frame)):
            return
        first = charts.index((place and chart_at(frame, *place)) or charts[0])
        if self.explorer is None:
            from gui.panels.explorer.explorer import Explorer  # would slow every start

            self.explorer = Explorer(self._host, self.live_actions)
            self.explorer.closed.connect(self.closed)
        self.explorer.open(charts[first:] + charts[:first], self._view.stage.theme, frame.language)

    def close(self) -> bool:
        """Returns whether it was open."""
        if self.explorer is None or self.explorer.isHidden():
            return False
        self.explorer.leave()
        return True

    def _follow_playhead(self) -> None:
        if self._session.playback.index != self._step:
            self.close()
