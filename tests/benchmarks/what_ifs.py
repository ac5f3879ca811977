"""How soon the presenter answers each what-if, in every built-in scene."""

import time
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject

from engine.lesson import files
from gui.views.shows import what_ifs_of
from tests.benchmarks.desk import application
from tests.benchmarks.measuring import Row, written
from tests.benchmarks.window import presenting, run_for

NEXT_FRAME, RESULT = 1 / 60, 0.15


class Answer(NamedTuple):
    what: str
    acknowledged: float
    # Until the result, or the progress line, was painted.
    shown: float
    is_progress: bool


class Paints(QObject):
    """Records when each paint of the projected stage ends."""

    def __init__(self, presenter):
        super().__init__(presenter)
        self.presenter, self.view, self.times = presenter, presenter.projection.view, []
        self.view.viewport().installEventFilter(self)

    def eventFilter(self, _, event):
        if event.type() != QEvent.Type.Paint:
            return False
        self.view.viewportEvent(event)
        self.times.append(time.perf_counter())
        return True


def other_option(what_if):
    """The option after the chosen one, or for a slider the stop three further on."""
    options = list(what_if.options)
    place = options.index(what_if.chosen[-1]) if what_if.chosen else -1
    return options[(place + (3 if what_if.is_slider else 1)) % len(options)]


def wait(done):
    deadline = time.perf_counter() + 120
    while not done():
        assert time.perf_counter() < deadline, "the window never answered"
        application().processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        time.sleep(0.001)


def answer(paints, what_if, what):
    presenter, session = paints.presenter, paints.presenter.session
    paints.times.clear()
    start = time.perf_counter()
    presenter.panel.chosen.emit(what_if, other_option(what_if))
    wait(lambda: not session.loader.is_waiting or presenter.overlay.progress is not None)
    # Qt paints what has changed in the next turn of its loop.
    application().processEvents()
    end = time.perf_counter()
    if not session.has_live_changes:
        return None
    return Answer(what, paints.times[0] - start, end - start, session.loader.is_waiting)


def answers(name, path):
    with presenting(files.load(path)) as presenter:
        session, paints = presenter.session, Paints(presenter)
        for index, scene in enumerate(session.rehearsed.scenes):
            for what_if in what_ifs_of(scene):
                session.select_scene(index)
                wait(lambda: not session.jobs.busy)
                session.playback.seek(session.playback.last // 2)
                run_for(0.05)
                yield answer(paints, what_if, f"`{name}` scene {index + 1}, {what_if.name}")
                presenter.navigation.dismiss()


def spread(what, seconds, limit):
    share = np.mean(np.less(seconds, limit))
    measured = f"{share:.1%} in time; median {written(np.median(seconds))}"
    return Row(
        what,
        f"{measured}, slowest {written(max(seconds))}",
        "",
        f"under {written(limit)}",
        bool(share == 1),
    )


def answering_rows():
    tried = [each for item in files.built_ins().items() for each in answers(*item)]
    done = [each for each in tried if each]
    yield spread(
        f"A what-if acknowledged at 1080p, {len(done):,} in all built-in scenes",
        [each.acknowledged for each in done],
        NEXT_FRAME,
    )
    yield spread(
        f"Its result painted, or in {sum(each.is_progress for each in done)} of them its progress",
        [each.shown for each in done],
        RESULT,
    )
