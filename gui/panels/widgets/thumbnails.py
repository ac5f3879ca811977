"""Thumbnails of scenes, made on demand in the background while the stage is at rest."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QIcon, QPixmap

from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.progress import Progress
from gui.show.message import MessageShow
from gui.show.show import Show
from gui.stage.stage import Stage
from gui.state.jobs import Jobs
from gui.state.look_ahead import has_slow_pictures, with_slow_pictures
from gui.state.session import Session
from gui.theme import Theme
from gui.views.shows import show_of

_SIZE = 512, 288
_MOST_KEPT = 120
# A scene that is nothing but an experiment is pictured with it, if that is no larger.
_FEW_TRIALS, _FEW_ROUNDS = 100, 1000
_RETRY_MS = 120
_AWAITING_MS = 20


class _Picture(NamedTuple):
    # Kept alive, since its id() is the picture's key and could otherwise be reused.
    scene: Scene
    icon: QIcon


def pictured_show(scene: Scene, progress: Progress) -> Show:
    try:
        show = show_of(scene, progress, brief=True)
        is_quick = scene.trials <= _FEW_TRIALS and scene.rounds <= _FEW_ROUNDS
        if is_quick and show.slides.abridged and len(show.steps) == 1:
            show = show_of(scene, progress)
        return with_slow_pictures(show, show.poster, progress)
    except LessonError as error:
        return MessageShow(scene, str(error))


class Thumbnails(QObject):
    made = Signal()

    def __init__(self, session: Session, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._shows_results = session, True
        self._stage = Stage(theme, patience=0)
        self._pictures: dict[int, _Picture] = {}
        self._wanted: dict[int, Scene] = {}
        self._finished: Callable[[], Show] | None = None
        self._working_on: Scene | None = None
        self._jobs = Jobs(self, pause_while=lambda: not self._session.at_rest)
        self._jobs.finished.connect(self._receive)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work_on_next)

    @property
    def busy(self) -> bool:
        return bool(self._wanted or self._working_on)

    def get(self, scene: Scene) -> QIcon | None:
        """The picture if it is ready. If not, it is queued, and `made` is emitted later."""
        if picture := self._pictures.pop(id(scene), None):
            self._pictures[id(scene)] = picture
            return picture.icon
        if scene is not self._working_on:
            self._wanted[id(scene)] = scene
            if not self._timer.isActive():
                self._timer.start(0)
        return None

    def forget(self, scene: Scene) -> None:
        """Drops the pending work for a scene that an edit has replaced."""
        self._wanted.pop(id(scene), None)
        if scene is self._working_on:
            self._jobs.cancel()
            self._working_on = self._finished = None
            self._timer.start(0)

    def pause_for(self, session: Session) -> None:
        """Sets the session during whose animations and jobs no thumbnail is made."""
        self._session = session

    def set_theme(self, theme: Theme) -> None:
        self._stage.theme = theme
        self._pictures.clear()
        self.made.emit()

    def set_showing_results(self, wanted: bool) -> None:
        """Without results, each picture is a scene's first step, which the audience may see."""
        if wanted != self._shows_results:
            self._shows_results = wanted
            self._pictures.clear()
            self.made.emit()

    def close(self) -> None:
        self._timer.stop()
        self._wanted.clear()
        self._jobs.close()

    def _receive(self, job: Future[Show]) -> None:
        self._finished = job.result
        self._work_on_next()

    def _work_on_next(self) -> None:
        if self._jobs.busy or not self.busy:
            return
        if not self._session.at_rest:
            self._timer.start(_RETRY_MS)
        elif self._finished:
            self._timer.start(0)
            self._paint(self._finished)
        else:
            self._begin(self._wanted.pop(next(iter(self._wanted))))

    def _begin(self, scene: Scene) -> None:
        self._working_on = scene
        ready = self._session.scene_cache.get(scene)
        if ready and has_slow_pictures(ready, ready.poster):
            self._jobs.start(partial(with_slow_pictures, ready, ready.poster))
        elif ready:
            self._finished = lambda: ready
            self._work_on_next()
        else:
            self._jobs.start(partial(pictured_show, scene))

    def _paint(self, finished: Callable[[], Show]) -> None:
        scene, self._working_on, self._finished = self._working_on, None, None
        assert scene
        # Entered first, so that a scene that raises is not tried again and again.
        picture = self._pictures[id(scene)] = _Picture(scene, QIcon())
        show = finished()
        if not (show.slides.abridged or isinstance(show, MessageShow)):
            self._session.scene_cache.keep(scene, show)
        image = self._stage.picture(show.frame(show.poster if self._shows_results else 0), *_SIZE)
        if self._stage.is_incomplete:
            del self._pictures[id(scene)]
            self._working_on, self._finished = scene, finished
            self._timer.start(_AWAITING_MS)
            return
        picture.icon.addPixmap(QPixmap.fromImage(image))
        if len(self._pictures) > _MOST_KEPT:
            del self._pictures[next(iter(self._pictures))]
        self.made.emit()
