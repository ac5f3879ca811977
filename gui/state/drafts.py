"""Shows that stand in for one with slow experiments: first without them, then with few trials."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, Signal

from engine.lesson.schema import Scene
from gui.show.show import Show
from gui.state.jobs import Jobs
from gui.views.shows import show_of

# Each draft has this many times the trials of the one before, and reuses those.
_GROWTH = 4


class Drafts(QObject):
    """Makes a scene's show with more and more of its trials, while the full show is worked out."""

    made = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self, pause_while=lambda: False)
        self.jobs.finished.connect(self._receive)
        self._scene: Scene | None = None
        self._counts: list[int] = []

    def start(self, scene: Scene) -> None:
        self._scene, self._counts, count = scene, [], scene.trials
        while (count := count // _GROWTH) >= 10:
            self._counts.append(count)
        self.jobs.start(partial(show_of, scene, brief=True))

    def _receive(self, job: Future[Show]) -> None:
        # The job for the whole scene meets the same fault, and reports it.
        if job.exception() or self._scene is None:
            return
        if self._counts:
            self.jobs.start(partial(show_of, self._scene.revised(trials=self._counts.pop())))
        self.made.emit(job.result())
