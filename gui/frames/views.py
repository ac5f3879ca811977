"""The show for each view."""

from collections.abc import Callable

from engine.lesson.schema import Scene
from engine.progress import Progress, unwatched
from gui.frames.frame import Show
from gui.frames.online.show import OnlineShow

_VIEWS: dict[str, Callable[[Scene, Progress], Show]] = {"online": OnlineShow}


def show_of(scene: Scene, progress: Progress = unwatched, brief: bool = False) -> Show:
    """A brief show, for a drag or a thumbnail, leaves out the steps that take many trials."""
    return _VIEWS[scene.view](scene, progress)
