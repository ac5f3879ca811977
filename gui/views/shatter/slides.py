"""The shatter view: every labelling of a few points, and the dimensions of the class."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from engine import bounds, words
from engine.arrays import Floats
from engine.language import message, say, say_n
from engine.model import MAX_POINTS
from engine.progress import Progress
from engine.results.shatter import ShatterResult, measure
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.labellings import NumberedPoint
from gui.frames.motion import eased
from gui.frames.parts import Figure, Formula, Gallery, Ink, Part
from gui.frames.plane_parts import NO_VOTE, Axes, Shading
from gui.frames.titles import TITLE, title_and_note
from gui.show.slide import Moment as At
from gui.show.slide import Slide
from gui.show.slides import Slides
from gui.show.steps import Anchor, Insertion, anchor_of
from gui.views.common.blocks import low_figures_block
from gui.views.shatter import captions, reasons


class ShatterSlides(Slides[Any]):
    title = message("Shattering")
    motions, usual_motion = {"labellings": 2}, 0.5
    reveals = {"labellings": ("possible", "verdict"), "dimensions": ("vc", "littlestone", "log")}

    def known(self, at: At) -> Any:
        return self

    @staticmethod
    def slide(known: Any, at: At) -> Slide:
        return known._slide(at)

    def work_out(self, progress: Progress) -> Any:
        scene = self.scene
        self._result = result = ShatterResult(scene)
        self._places, self._class = result.places, result.hypotheses
        self._labellings, self._impossible = result.labellings, result.impossible
        if "dimensions" in scene.chosen_steps:
            self._measures = measure(scene, progress)

    @property
    def places(self) -> Floats:
        return np.reshape(self._places, (-1, 2))

    def _slide(self, at: At) -> Slide:
        scene, name, progress, layout = self.scene, at.name, at.progress, at.layout
        share = {"points": 0, "labellings": progress, "dimensions": 1}[name]
        gallery = Block("chart", 250, 560, partial(self._gallery, share), is_subject=True)
        explained = eased(share, 0.85)
        note = reasons.note(layout, self._result.reason, self._result.tie)
        note = [block._replace(opacity=explained) for block in note]
        # The gallery fades into a smaller place. Painting it at each size between would be slow.
        with_note = [gallery._replace(content="explained"), *note] if note else [gallery]
        blocks = [gallery] if name == "points" else with_note
        if name == "dimensions":
            blocks = [gallery._replace(content=name)]
            chain = (
                r"\mathrm{VC}(\mathcal{H}) \le \mathrm{Ldim}(\mathcal{H}) \le \log_2 |\mathcal{H}|"
            )
            blocks.append(low_figures_block(*self._figures()))
            blocks.append(Block("bound", 40, 40, lambda area: [Formula(area, chain)]))
        count = say_n("{n} point", "{n} points", len(self._places))
        plane = at.plane
        picture: list[Part | Layer] = [
            Shading(plane, NO_VOTE),
            Axes(plane),
            *self._tie_line(plane, explained * (name == "labellings")),
            *self._points(plane, layout.legend, explained),
        ]
        facts = count, scene.hypotheses.counted(self._class.size)
        return Slide(self._caption(name), picture, evidence=blocks, facts=facts)

    def _tie_line(self, plane: Plane, opacity: float) -> Iterator[Layer]:
        if tie := self._result.tie:
            yield Layer(reasons.tie_line(plane, self._result.cells, tie), opacity)

    def _points(self, plane: Plane, legend: Rect, explained: float) -> Iterator[Part | Layer]:
        """The points. At the end they take a labelling that is impossible, if there is one."""
        result = self._result
        reason = result.reason if explained else None
        if reason:
            yield from reasons.drawing(self.scene, plane, legend, result.cells, reason, explained)
        for index, (x, y) in enumerate(self._places):
            label = self._impossible[-1][index] if reason else None
            ink = Ink.TEXT if not reason else Ink.ERROR if index in reason.labels else Ink.FAINT
            yield NumberedPoint(plane, x, y, label, ring=ink, sign=str(index + 1))

    def _gallery(self, share: float, area: Rect) -> Iterator[Part]:
        pictures = tuple(self._labellings.items())
        shown = round(share * len(pictures))
        possible = sum(fit is not None for _, fit in pictures[:shown])
        total = len(pictures)
        notes = [say("{count} in all", count=total)]
        if shown:
            notes = [
                say_n("{n} of {total} possible", "{n} of {total} possible", possible, total=total),
                say("{part} of {whole}", part=possible, whole=total),
            ]
        yield from title_and_note(area, say("Every labelling"), *notes)
        gallery = partial(
            Gallery, area.inset(0, TITLE + 4, 0, 0), self.scene.space, self._places, pictures
        )
        # The bare labellings are a part of their own, which is then painted only once.
        if shown < len(pictures):
            yield gallery(len(pictures), has_verdicts=False)
        if shown:
            yield gallery(shown)

    def _dimensions(self) -> dict[str, str]:
        size, vc, littlestone = self._measures
        return {
            "vc": captions.written(vc),
            "littlestone": captions.between(littlestone),
            "log": str(bounds.halving_mistakes(size)),
        }

    def _figures(self) -> tuple[Figure, ...]:
        meanings = say("VC dimension"), say("Littlestone"), say("log₂ |H|, floored")
        return tuple(map(Figure, self._dimensions().values(), meanings))

    def _caption(self, name: str) -> str:
        count = len(self._places)
        if name == "dimensions":
            return captions.dimension(self._measures.vc)
        if not count:
            return captions.without_points()
        if name == "points":
            return captions.points(count, len(self.scene.points) > count)
        if self._impossible:
            return captions.some_impossible(len(self._impossible))
        return captions.all_possible(count)

    def placeholders(self, at: At) -> dict[str, str]:
        return {
            "hypotheses": words.count(self._class.size),
            "labellings": str(len(self._labellings)),
            "possible": str(len(self._labellings) - len(self._impossible)),
            "verdict": captions.verdict(not self._impossible),
        } | (self._dimensions() if "dimensions" in self.scene.chosen_steps else {})

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        end = max(anchor, anchor_of(self.scene.traits, "labellings"))
        return Insertion(MAX_POINTS, anchor, end, end)


SLIDES = ShatterSlides
