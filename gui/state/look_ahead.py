"""Draws the slow pictures of the steps near the playhead, so that no frame has to wait for one."""

from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from PySide6.QtCore import QObject

from engine.progress import Progress
from gui.show.show import Show
from gui.state.jobs import Jobs

# A step at rest shows two pictures at most, or one in each lane of a race.
_AT_REST = 3
_STEPS_AHEAD, _STEPS_BACK = 60, 10
# Fewer than the cache of slow results holds, so that none pushes out a nearer one.
_MOST_PICTURES = 40


def has_slow_pictures(show: Show, index: int) -> bool:
    return next(show.slow_pictures(index), None) is not None


def with_slow_pictures(show: Show, index: int, progress: Progress) -> Show:
    """The show, once it has the pictures for resting on one step."""
    for draw in islice(show.slow_pictures(index), _AT_REST):
        progress(1)
        draw()
    return show


class _Position(NamedTuple):
    show: Show
    step: int

    def nearest_steps(self) -> list[int]:
        """Those before it count as further away. The last step is always just a key away."""
        here, count = self.step, len(self.show.steps)
        near = range(max(here - _STEPS_BACK, 0), min(here + _STEPS_AHEAD, count))
        return [*sorted(near, key=lambda step: max(step - here, 3 * (here - step))), count - 1]


class LookAhead(QObject):
    """It finishes a picture before it turns to a new position, or two threads would draw it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self, pause_while=lambda: False)
        self.jobs.finished.connect(self._start_next)
        self._wanted: _Position | None = None
        self._begun: _Position | None = None

    def follow(self, show: Show, index: int) -> None:
        self._wanted = _Position(show, index) if has_slow_pictures(show, index) else None
        self._start_next()

    def stop(self) -> None:
        self._wanted = None

    def _start_next(self) -> None:
        if not self.jobs.busy and self._begun != self._wanted:
            self._begun = self._wanted
            if self._begun:
                self.jobs.start(partial(self._draw_around, self._begun))

    def _draw_around(self, position: _Position, progress: Progress) -> None:
        pictures = chain.from_iterable(map(position.show.slow_pictures, position.nearest_steps()))
        for draw in islice(dict.fromkeys(pictures), _MOST_PICTURES):
            progress(0)
            if self._wanted != position:
                self._begun = None
                return
            draw()
