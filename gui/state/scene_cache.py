"""Shows that are worked out ahead and kept, so that a change of scene does not wait."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, Signal

from engine.lesson.schema import Scene
from gui.show.show import Show
from gui.state import interpreter
from gui.state.jobs import Jobs
from gui.views.shows import show_of

# Scenes to either side of the current one whose shows are kept. It bounds the memory.
KEPT_EACH_SIDE = 40


class SceneCache(QObject):
    """Caches each scene's show. Keyed by identity, since hashing a scene is slow."""

    show_added = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self, pause_while=lambda: self._pause_while())
        self.jobs.finished.connect(self._receive)
        self._pause_while: Callable[[], bool] = lambda: False
        self._near: dict[int, Scene] = {}
        # None for a scene that fails. The session reports the error when it gets there.
        self._shows: dict[int, Show | None] = {}
        self._queue: list[Scene] = []
        self._working_on: Scene | None = None

    def plan(
        self, scenes: Sequence[Scene], index: int, ahead: int, pause_while: Callable[[], bool]
    ) -> None:
        """Queues `ahead` scenes to either side of the one at `index`, and drops distant shows."""
        self._pause_while = pause_while
        near = scenes[max(index - KEPT_EACH_SIDE, 0) : index + KEPT_EACH_SIDE + 1]
        before, self._near = self._near, {id(scene): scene for scene in near}
        self._reuse_for_new_words(before)
        self._shows = {key: show for key, show in self._shows.items() if key in self._near}
        later, earlier = scenes[index + 1 :][:ahead], scenes[:index][::-1][:ahead]
        queue = (*later[:1], *earlier[:1], *later[1:], *earlier[1:])
        self._queue = [scene for scene in queue if scene is not scenes[index]]
        if id(self._working_on) not in self._near:
            self.jobs.cancel()

    def _reuse_for_new_words(self, before: dict[int, Scene]) -> None:
        """Gives a scene with new words the show, or the running job, of the one it replaces."""
        gone = (scene for key, scene in before.items() if key not in self._near)
        come = (scene for key, scene in self._near.items() if key not in before)
        for old, new in zip(gone, come, strict=False):
            if old.differs_only_in_words(new):
                if id(old) in self._shows:
                    self._shows[id(new)] = self._shows[id(old)]
                if old is self._working_on:
                    self._working_on = new

    def start_next(self) -> None:
        """Starts work on the first queued scene that has no show yet."""
        if interpreter.is_starting():  # The first picture comes first.
            return
        scene = next((scene for scene in self._queue if id(scene) not in self._shows), None)
        if scene and not (self.jobs.busy and scene is self._working_on):
            self._working_on = scene
            self.jobs.start(partial(show_of, scene))

    def get(self, scene: Scene) -> Show | None:
        if show := self._shows.get(id(scene)):
            show = self._shows[id(scene)] = show.with_words_of(scene)
        return show

    def keep(self, scene: Scene, show: Show | None) -> None:
        if id(scene) in self._near:
            self._shows[id(scene)] = show

    def is_working_on(self, scene: Scene) -> bool:
        return self.jobs.busy and scene is self._working_on

    def close(self) -> None:
        self._queue = []
        self.jobs.close()

    def _receive(self, job: Future[Show]) -> None:
        assert self._working_on
        self.keep(self._working_on, None if job.exception() else job.result())
        self.start_next()
        self.show_added.emit()
