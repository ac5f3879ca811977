"""The gestures that add, move, flip and erase points."""

import math
from functools import partial

import numpy as np

from engine import edits
from engine.setups.plane import Point
from gui.show.editing import card_at
from gui.state import point_edits
from gui.state.session import Change
from gui.state.tools.gesture import GRIP, WOBBLE, Gesture, along
from gui.views import unavailable

# In stage units.
_DAB_SPACING = 16


class Place(Gesture):
    """A click adds a point, or labels the waiting one. A drag moves the point under it."""

    def begin(self) -> None:
        self._held = self.point_near(*self.start)
        self.holds_a_point, self._moving = self._held is not None, False

    def _move_to(self, x: float, y: float) -> Change:
        assert self._held is not None
        across, up = self.plane.from_stage(x, y)
        return partial(edits.move_point, index=self._held, x=across, y=up)

    def drag(self, x: float, y: float) -> None:
        self._moving |= self._held is not None and math.dist(self.start, (x, y)) > WOBBLE
        if self._moving:
            self.session.preview(self._move_to(x, y))

    def finish(self, x: float, y: float) -> None:
        session = self.session
        waiting = session.slide.waiting_point
        if self._moving:
            session.edit("move a point", self._move_to(x, y))
        elif (
            waiting is not None
            and waiting % len(session.show.slides.places) == self._held
            and self.label is not None
        ):
            point_edits.call_label(session, self.label)
        elif self.began_on_plane:
            self._add(*self.plane.from_stage(*self.start))

    def _add(self, x: float, y: float) -> None:
        point_edits.add(self.session, [Point(x=x, y=y, label=self.label)])


class PlaceByTruth(Place):
    """The truth labels the new point, if the scene has one."""

    def _add(self, x: float, y: float) -> None:
        session, before = self.session, self.session.scene
        label = edits.true_label(before, x, y)
        point_edits.add(session, [Point(x=x, y=y, label=self.label if label is None else label)])
        # With the other tools, a right click asks for label 0.
        if self.label == 0 and label == 1 and session.scene is not before:
            session.noticed.emit(point_edits.overruled(before, label), False)


class RefusePoint(Gesture):
    """In a view that takes no points, a click on the plane says so."""

    def finish(self, x: float, y: float) -> None:
        if self.began_on_plane:
            self.session.refuse(unavailable.takes_no_points(self.session.scene))


class Flip(Gesture):
    def finish(self, x: float, y: float) -> None:
        if (index := self.point_near(*self.start)) is not None:
            self.session.edit("flip a label", partial(edits.flip_point, index=index))


class Erase(Gesture):
    """Wipes out the points that it passes over, or the drawn hypothesis whose card it clicks."""

    def begin(self) -> None:
        self._erased = {index for index in [self.point_near(*self.start)] if index is not None}
        self._usable = not self.session.loader.is_waiting

    def drag(self, x: float, y: float) -> None:
        if not self._usable or math.dist(self.last, (x, y)) <= WOBBLE:
            return
        xs, ys = self.plane.to_stage(*self.slides.places.T)
        in_sight = self.in_sight(xs, ys)
        for dab_x, dab_y in along(self.last, (x, y), GRIP):
            is_wiped = in_sight & (np.hypot(xs - dab_x, ys - dab_y) <= GRIP)
            self._erased.update(np.flatnonzero(is_wiped).tolist())
        self.last = x, y
        if self._erased:
            after = self.slides.after_erasing(self.anchor, self._erased)
            self.session.preview(point_edits.erasing(self.session, set(self._erased)), after)

    def finish(self, x: float, y: float) -> None:
        if self._erased:
            self.session.edit(
                "erase",
                point_edits.erasing(self.session, self._erased),
                before=self.anchor,
                after=self.slides.after_erasing(self.anchor, self._erased),
            )
        elif card := card_at(self.session.frame(), *self.start):
            self.session.edit(
                "erase a hypothesis", partial(edits.erase_hypothesis, hypothesis=card.hypothesis)
            )


class Brush(Gesture):
    def begin(self) -> None:
        self._points: list[Point] = []
        self._dab(*self.start)

    def _dab(self, x: float, y: float) -> None:
        self.last = x, y
        if self.plane.area.holds(x, y):
            number = len(self.scene.points) + len(self._points)
            place = self.plane.from_stage(x, y)
            self._points.append(edits.spray(self.scene, *place, self.label, number))

    def drag(self, x: float, y: float) -> None:
        if math.dist(self.last, (x, y)) < _DAB_SPACING:
            return
        for place in along(self.last, (x, y), _DAB_SPACING):
            self._dab(*place)
        if self._points:
            where = self.slides.insertion(self.anchor, len(self._points))
            change = point_edits.inserting(self.session, where.place, tuple(self._points))
            self.session.preview(change, where.end)

    def finish(self, x: float, y: float) -> None:
        if self._points:
            where = self.slides.insertion(self.anchor, len(self._points))
            point_edits.add(self.session, self._points, where)
