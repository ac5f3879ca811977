"""A gesture, from press to release. It previews as it goes, and ends as one undoable edit."""

import math

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.hypotheses.box import Box
from gui.show.slide import Drag
from gui.state.session import Session

# In stage units.
GRIP = 14
WOBBLE = 5


class Gesture:
    """The base of all gestures, which does nothing."""

    # The box that is being dragged out, if any.
    drawing: Box | None = None
    holds_a_point = False

    def __init__(self, session: Session, x: float, y: float, label: int | None) -> None:
        self.session = session
        self.plane = session.frame().plane_near(x, y) or session.show.plane
        # As they were at the press, since a preview changes the session's.
        self.scene, self.slides, self.anchor = session.scene, session.show.slides, session.anchor
        # The second is for a gesture that notes how far it has come.
        self.start = self.last = x, y
        self.label = label
        self.began_on_plane = self.plane.area.grown(WOBBLE).holds(x, y)
        self.begin()

    def begin(self) -> None:
        pass

    def drag(self, x: float, y: float) -> None:
        pass

    def finish(self, x: float, y: float) -> None:
        pass

    def in_sight(self, xs: Floats, ys: Floats) -> NDArray[np.bool_]:
        """Which places on the stage lie on the plane. An enlarged one has points beyond it."""
        area = self.plane.area.grown(WOBBLE)
        return (area.left <= xs) & (xs <= area.right) & (area.top <= ys) & (ys <= area.bottom)

    def point_near(self, x: float, y: float) -> int | None:
        """The nearest point within reach. One on stage goes before one that is yet to play."""
        if self.session.loader.is_waiting or not self.plane.area.grown(GRIP).holds(x, y):
            return None
        xs, ys = self.plane.to_stage(*self.session.show.slides.places.T)
        distances = np.where(self.in_sight(xs, ys), np.hypot(xs - x, ys - y), np.inf)
        for candidates in distances[: self.session.slide.points_shown], distances:
            if len(candidates) and candidates.min() <= GRIP:
                return int(candidates.argmin())
        return None


class SlideDrag(Gesture):
    """A drag that the slide offers."""

    def __init__(self, session: Session, x: float, y: float, held: Drag) -> None:
        super().__init__(session, x, y, None)
        self._held = held

    def drag(self, x: float, y: float) -> None:
        if self._held.previews:
            self.session.preview(self._held.edit_at(x, y).change)

    def finish(self, x: float, y: float) -> None:
        edit = self._held.edit_at(x, y)
        start, end = edit.plays or (None, None)
        self.session.edit(edit.text, edit.change, after=end, play_from=start)


def along(
    start: tuple[float, float], end: tuple[float, float], spacing: float
) -> list[list[float]]:
    """Evenly spaced places after the start, up to the end: a quick mouse leaves no gaps."""
    count = max(1, int(math.dist(start, end) / spacing))
    return np.linspace(start, end, count + 1)[1:].tolist()
