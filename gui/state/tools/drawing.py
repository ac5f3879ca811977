"""The gestures that draw a hypothesis, a guess, the sample's window or the truth."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from engine import edits
from engine.edits.drift import redraw_truth_of
from engine.hypotheses.box import EMPTY, Box, DrawnBox
from engine.lesson.schema import Scene
from engine.space import Cell
from gui.show.rounds import next_unlabelled
from gui.show.steps import Anchor, anchor_of
from gui.state.session import Change
from gui.state.tools import snapping
from gui.state.tools.gesture import WOBBLE, Gesture, along


class _Draw(Gesture):
    """Drags out a box, or else whatever `_freehand` makes of the drag."""

    text: str
    apply: Callable[[Scene, Box], Scene]
    is_box = True
    # Whether the stage follows the drag, in a view that fits a sample.
    live = True

    @property
    def after(self) -> Anchor | None:
        """Where the playhead goes, so that the result shows."""
        return None

    def _drawn(self, scene: Scene) -> object:
        """What the tool has drawn before. If it is a box, its edges can be dragged."""
        return None

    def _box_to(self, x: float, y: float) -> Box:
        drawn = self._drawn(self.scene)
        box = drawn.box(self.plane.space.grid) if isinstance(drawn, DrawnBox) else EMPTY
        return snapping.dragged(self.plane, self.start, (x, y), box)

    def _change(self, box: Box) -> Change:
        return lambda scene: self.apply(scene, box)

    def _freehand(self, x: float, y: float) -> Change:
        raise NotImplementedError

    def _line_to(self, x: float, y: float) -> dict[str, Any]:
        return {"start": self.plane.from_stage(*self.start), "end": self.plane.from_stage(x, y)}

    def drag(self, x: float, y: float) -> None:
        if not self.is_box:
            if self.began_on_plane:
                self.session.preview(self._freehand(x, y), self.after)
            return
        near = self.plane.area.grown(40).holds(*self.start)
        if near and (self.drawing or math.dist(self.start, (x, y)) > WOBBLE):
            earlier, self.drawing = self.drawing, self._box_to(x, y)
            if self.live and self.session.scene.traits.fits_sample and self.drawing != earlier:
                self.session.preview(self._change(self.drawing), self.after)

    def finish(self, x: float, y: float) -> None:
        if not self.is_box:
            if self.began_on_plane:
                self.session.edit(self.text, self._freehand(x, y), after=self.after)
            return
        self.drag(x, y)
        if box := self.drawing:
            self.session.edit(self.text, self._change(box), after=self.after)


class DrawHypothesis(_Draw):
    text = "draw a hypothesis"
    apply = staticmethod(edits.draw_hypothesis)
    live = False


class DrawGuess(_Draw):
    text = "draw a guess"
    apply = staticmethod(edits.draw_guess)

    def begin(self) -> None:
        self.is_box = not self.session.scene.hypotheses.has_lines

    def _drawn(self, scene: Scene) -> object:
        return scene.guess

    def _freehand(self, x: float, y: float) -> Change:
        return partial(edits.draw_guessed_line, **self._line_to(x, y))

    @property
    def after(self) -> Anchor | None:
        view = self.session.scene.traits
        return anchor_of(view, "guess") if "guess" in view.steps else None


class DrawWindow(_Draw):
    text = "draw the window"
    apply = staticmethod(edits.draw_window)

    def _drawn(self, scene: Scene) -> object:
        return scene.sample

    @property
    def after(self) -> Anchor:
        return self.session.show.slides.insertion(self.session.anchor, 0).end


def truth_kind(scene: Scene, t: int = 0) -> str:
    """What the truth tool draws. Online, a box would not be a member of a class of lines."""
    target = None if scene.world is None or scene.world_is_table else scene.world.target_in(t)
    if target and (target.kind != "box" or scene.traits.fits_sample):
        return target.kind
    return "half-plane" if scene.hypotheses.has_lines else "box"


class DrawTruth(_Draw):
    """A box or an ellipse is dragged out, a half-plane's edge is drawn, and cells are painted.

    Of a truth that changes, it redraws the one that gives the next label.
    """

    text = "draw the truth"
    apply = staticmethod(edits.draw_target)

    def begin(self) -> None:
        self._round = next_unlabelled(self.scene, self.anchor)
        self._kind = truth_kind(self.scene, self._round)
        self.is_box = self._kind in ("box", "ellipse")
        self._painted: list[Cell] = []

    def _drawn(self, scene: Scene) -> object:
        return scene.world.target_in(self._round) if scene.world and scene.uses_world else None

    def _change(self, box: Box) -> Change:
        return partial(redraw_truth_of, t=self._round, draw=super()._change(box))

    def _freehand(self, x: float, y: float) -> Change:
        return partial(redraw_truth_of, t=self._round, draw=self._stroke_to(x, y))

    def _stroke_to(self, x: float, y: float) -> Change:
        plane = self.plane
        if self._kind == "half-plane":
            return partial(edits.draw_boundary, **self._line_to(x, y))
        for place in self.last, *along(self.last, (x, y), WOBBLE):
            self._painted.append(plane.space.grid.cell_of(*plane.from_stage(*place)))
        self.last = x, y
        return partial(edits.paint_truth, cells=set(self._painted), label=int(self.label != 0))
