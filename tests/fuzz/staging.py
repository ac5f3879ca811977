"""Takes a scene as far as a lecturer would: worked out, proofread and painted."""

import time
from functools import cache

from PySide6.QtWidgets import QApplication

from engine.model import LessonError
from engine.progress import Cancelled
from gui.proofreading import scenes
from gui.stage.stage import Stage
from gui.theme import LIGHT
from gui.views.shows import show_of

# A scene may take long if it can be cancelled. The cap on time catches one that cannot.
_PATIENCE = 0.5


@cache
def application():
    return QApplication.instance() or QApplication(["fuzz", "-platform", "offscreen"])


def impatient_progress():
    deadline = time.process_time() + _PATIENCE

    def progress(share):
        if time.process_time() > deadline:
            raise Cancelled

    return progress


def paint(frame):
    Stage(LIGHT).picture(frame, 320, 180)


def stage(scene, random):
    """Returns a word for what became of the scene."""
    application()
    try:
        show = show_of(scene, impatient_progress())
    except LessonError:
        return "refused on stage"
    except Cancelled:
        return "cancelled"
    list(scenes.in_typing(show))
    last = len(show.steps) - 1
    for step, share in (random.randint(0, last), random.random()), (last, 1):
        paint(show.frame(step, share))
    return "opened"
