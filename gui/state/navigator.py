"""Stepping through a whole lesson, from scene to scene, as a clicker does."""

from PySide6.QtCore import QObject

from gui.state.document import END, START
from gui.state.session import Session


class Navigator(QObject):
    """Steps across scenes. Presses made while a scene is worked out apply once it is ready."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        # Steps that are yet to be taken: forward above 0, back below.
        self._pending_steps = 0
        self._stepping = False
        session.settled.connect(self._apply_pending_steps)
        session.document.changed.connect(self._drop_pending_steps)

    def forward(self) -> None:
        self._pending_steps += 1
        self._apply_pending_steps()

    def back(self) -> None:
        self._pending_steps -= 1
        self._apply_pending_steps()

    def to_scene(self, index: int) -> None:
        """Goes to the start of a scene. A number past either end means the scene at that end."""
        last = len(self._session.lesson.scenes) - 1
        self._session.select_scene(min(max(index, 0), last))

    def by_scenes(self, count: int) -> None:
        index = self._session.scene_index + count
        if index < len(self._session.lesson.scenes):
            self.to_scene(index)

    def _drop_pending_steps(self) -> None:
        if not self._stepping:
            self._pending_steps = 0

    def _apply_pending_steps(self) -> None:
        if self._stepping:
            return
        self._stepping = True
        try:
            while self._pending_steps and self._can_step(forward := self._pending_steps > 0):
                self._pending_steps -= 1 if forward else -1
                if forward:
                    self._step_forward()
                else:
                    self._step_back()
        finally:
            self._stepping = False

    def _can_step(self, forward: bool) -> bool:
        """Whether a step can be taken now. A scene that is not ready allows only turning back."""
        session = self._session
        at_the_end = session.playback.index == session.playback.last
        if forward and at_the_end and session.jobs.busy and session.show.slides.abridged:
            return session.anchor == END  # More steps are on their way.
        return not session.loader.is_waiting or session.anchor == (END if forward else START)

    def _step_forward(self) -> None:
        session, playback = self._session, self._session.playback
        if not session.loader.is_waiting and playback.index < playback.last:
            playback.step_forward()
        elif session.scene_index + 1 < len(session.lesson.scenes):
            session.select_scene(session.scene_index + 1, animate=True)
        elif not session.loader.is_waiting:
            playback.seek(playback.last)

    def _step_back(self) -> None:
        session, playback = self._session, self._session.playback
        if not session.loader.is_waiting and (playback.index > 0 or session.scene_index == 0):
            playback.step_back()
        elif session.scene_index > 0:
            session.select_scene(session.scene_index - 1, END)
