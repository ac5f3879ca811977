"""What the mouse does on the presented stage, in each of its modes."""

import math

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.hypotheses.box import Box
from engine.hypotheses.half_plane import HalfPlane
from engine.hypotheses.hypothesis import Hypothesis
from gui.frames.chart_data import chart_at
from gui.frames.geometry import Plane
from gui.frames.plane_parts import Axes
from gui.presenter.keys import PenTool
from gui.presenter.live_frames import LiveFrames
from gui.presenter.live_session import LiveSession
from gui.presenter.stage_overlay import MouseMode, StageOverlay
from gui.show.editing import card_at
from gui.show.inspection import Inquiry
from gui.state.tools.gesture import GRIP, WOBBLE
from gui.state.tools.table import ASK, ERASE, FLIP, POSITIVE, TRUTH
from gui.state.tools.toolbox import Toolbox

_TOOLS = {
    MouseMode.ASK: ASK,
    MouseMode.FLIP: FLIP,
    MouseMode.REMOVE: ERASE,
    MouseMode.TRUTH: TRUTH,
}


class Mouse(QObject):
    # With the place on the stage that was double-clicked.
    chart_wanted = Signal(object)

    def __init__(
        self, session: LiveSession, overlay: StageOverlay, toolbox: Toolbox, frames: LiveFrames
    ) -> None:
        super().__init__(session)
        self._session, self._overlay = session, overlay
        self._toolbox, self._frames = toolbox, frames
        # Where the button went down, if the drag is for an inquiry.
        self._held: tuple[float, float] | None = None
        self._has_moved = self._has_ended_blank = False
        overlay.stylus_found.connect(self._forget_palm)

    def suits(self, mode: MouseMode) -> bool:
        scene = self._session.scene
        if mode is MouseMode.WHY:
            show = self._session.show
            if scene.plays_rounds or scene.traits.fits_sample:
                return True
            return any(show.slide(index).samples for index in range(len(show.steps)))
        if mode is MouseMode.VOTES:
            return scene.plays_rounds
        # The tree has no tools in the editor, but its points can be changed like any others.
        changes_points = scene.plays_rounds and mode in (MouseMode.FLIP, MouseMode.REMOVE)
        return mode not in _TOOLS or changes_points or _TOOLS[mode].suits(scene)

    def set_mode(self, mode: MouseMode) -> None:
        self._held = None
        self._overlay.set_mode(mode)
        if mode is not MouseMode.PEN and self._overlay.pen.tool == "eraser":
            self._overlay.pen.choose("red")  # P must give a pen that writes.
        self._toolbox.choose(_TOOLS.get(mode, POSITIVE))
        self._frames.set_inquiry(Inquiry(shows_even_cells=mode is MouseMode.VOTES))

    def choose_pen(self, tool: PenTool) -> None:
        self._overlay.pen.choose(tool)
        if not self._overlay.writes:
            self.set_mode(MouseMode.PEN)

    def toggle_mode(self, mode: MouseMode) -> None:
        self.set_mode(MouseMode.CLICK if self._overlay.mode is mode else mode)

    def press(self, x: float, y: float, secondary: bool) -> None:
        mode, self._has_moved = self._overlay.mode, False
        self._has_ended_blank = self._overlay.blank
        if self._overlay.blank:
            self._overlay.set_blank(False)
        elif self._overlay.writes:
            self._overlay.pen.press(x, y, erases=secondary)
        elif mode is MouseMode.SPOTLIGHT:
            return
        elif mode is not MouseMode.REMOVE and (card := card_at(self._session.frame(), x, y)):
            again = card.hypothesis == self._frames.inquiry.hypothesis
            self._frames.ask(plane=0, hypothesis=None if again else card.hypothesis, point=None)
        elif mode is MouseMode.WHY:
            self._held = x, y
        else:
            self._frames.ask(hypothesis=None, point=None)
            self._toolbox.press(x, y, secondary, any_view=mode in _TOOLS)

    def double_click_chart(self, x: float, y: float) -> None:
        """Two quick dots of the pen are no request, and nor is waking a blank projector."""
        if self._overlay.writes or self._toolbox.drag_at(x, y):
            self.press(x, y, False)
        elif not self._has_ended_blank:
            self.chart_wanted.emit((x, y))

    def move(self, x: float, y: float) -> None:
        self._overlay.move(x, y)
        if self._overlay.pen.is_down:
            self._overlay.pen.move(x, y)
            return
        plane = self._session.frame().plane_near(*(self._held or (x, y)))
        if self._held and plane:
            self._has_moved |= math.dist(self._held, (x, y)) > WOBBLE
        if not (self._held and plane and self._has_moved):
            self._toolbox.move(x, y)
            self._frames.ask(hover=(x, y) if self._overlay.mode is MouseMode.VOTES else None)
        else:
            drawn = self._drawn(plane, self._held, (x, y))
            self._frames.ask(plane=self._number_of(plane), hypothesis=drawn, point=None)

    def release(self, x: float, y: float) -> None:
        held, self._held = self._held, None
        self._overlay.pen.move(x, y)
        self._overlay.pen.lift()
        self._toolbox.release(x, y)
        plane = self._session.frame().plane_near(x, y)
        if held and plane and not (self._has_moved or chart_at(self._session.frame(), x, y)):
            number = self._number_of(plane)
            self._frames.ask(plane=number, hypothesis=None, point=self._point(plane, number, x, y))

    def _forget_palm(self) -> None:
        """The hand often comes down before the stylus is near enough to be noticed."""
        self._held = None
        self._toolbox.abandon()
        self._overlay.pen.abandon()

    def leave(self) -> None:
        self._frames.ask(hover=None)

    def _number_of(self, plane: Plane) -> int:
        return [axes.plane for axes in self._session.frame().parts(Axes)].index(plane)

    def _drawn(
        self, plane: Plane, start: tuple[float, float], end: tuple[float, float]
    ) -> Hypothesis | None:
        """The member of the class that a drag stands for."""
        scene = self._session.show.scene
        grid, first, last = scene.space.grid, plane.from_stage(*start), plane.from_stage(*end)
        if not self._session.slide.samples:
            return None
        if scene.hypotheses.has_lines:
            return HalfPlane.left_of(grid, first, last) if first != last else None
        box = Box.of_cell(grid.cell_of(*first)).stretched_to(grid.cell_of(*last))
        return scene.hypotheses.member_for(box, grid)

    def _point(self, plane: Plane, number: int, x: float, y: float) -> int | None:
        """The first among the nearest labelled points, if one is within reach."""
        evidence = self._session.slide.samples[number : number + 1]
        if not (evidence and evidence[0].sample.size):
            return None
        xs, ys = plane.to_stage(*evidence[0].sample.places.T)
        distances = np.hypot(xs - x, ys - y)
        return int(distances.argmin()) if distances.min() <= GRIP else None
