"""The show for each view."""

import time
from collections.abc import Callable

from engine.lesson.schema import Scene
from engine.progress import Progress, unwatched
from gui.frames.erm.show import ErmShow
from gui.frames.frame import Show
from gui.frames.narration import Narrated
from gui.frames.online.show import OnlineShow
from gui.frames.race.show import RaceShow
from gui.frames.shatter import ShatterShow
from gui.frames.slide import SlideShow

_VIEWS: dict[str, Callable[[Scene, Progress, bool], Show]] = {
    "online": OnlineShow,
    "tree": OnlineShow,
    "erm": ErmShow,
    "race": RaceShow,
    "shatter": ShatterShow,
    "text": SlideShow,
}


def show_of(scene: Scene, progress: Progress = unwatched, brief: bool = False) -> Show:
    """A brief show, for a drag or a thumbnail, leaves out the steps that take many trials."""
    start = time.perf_counter()
    show = _VIEWS[scene.view](scene, progress, brief)
    show = Narrated(show) if scene.questions or scene.hide or scene.text else show
    show.seconds = time.perf_counter() - start
    return show
