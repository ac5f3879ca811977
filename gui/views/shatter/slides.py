"""The shatter view: every labelling of a few points, and the dimensions of the class."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from engine import bounds, words
from engine.arrays import Floats, Ints
from engine.hypotheses.hypothesis import Hypothesis
from engine.language import message, say, say_n
from engine.model import MAX_POINTS
from engine.progress import Progress
from engine.topics.shatter.reasons import Reason, Tie
from engine.topics.shatter.result import Measures, ShatterResult, measure
from gui.frames.blocks import derivation, figures
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Figure, Gallery, Ink, Part
from gui.frames.plane_parts import NO_VOTE, Axes, NumberedPoint, Shading
from gui.frames.titles import TITLE, title_and_note
from gui.show.slide import Moment, Slide
from gui.show.slides import Slides
from gui.show.steps import Anchor, Insertion, anchor_of
from gui.views.common import labellings

_CHAIN = r"\mathrm{VC}(\mathcal{H}) \le \mathrm{Ldim}(\mathcal{H}) \le \log_2 |\mathcal{H}|"


@dataclass(frozen=True)
class Known:
    places: tuple[tuple[float, float], ...]
    cells: Ints
    class_size: int
    labellings: Sequence[tuple[int, ...]]
    # For each labelling, a hypothesis that gives it, if there is one.
    fits: Sequence[Hypothesis | None] | None
    # Why the last impossible labelling is impossible, and which points cost labellings.
    reason: Reason | None
    tie: Tie | None
    measures: Measures | None = None

    @property
    def impossible(self) -> list[tuple[int, ...]]:
        pairs = zip(self.labellings, self.fits or (), strict=False)
        return [labels for labels, fit in pairs if fit is None]


class ShatterSlides(Slides[Known]):
    title = message("Shattering")
    motions, usual_motion = {"labellings": 2}, 0.5
    reveals = {
        "labellings": ("fits", "reason", "tie", "possible", "verdict"),
        "dimensions": ("measures", "vc", "littlestone", "log"),
    }

    def work_out(self, progress: Progress) -> Known:
        found = ShatterResult(self.scene)
        given, size = found.labellings, found.hypotheses.size
        return Known(
            found.places, found.cells, size, [*given], [*given.values()], found.reason, found.tie
        )

    def experiment(self, name: str, progress: Progress) -> Mapping[str, Any]:
        return {"measures": measure(self.scene, progress)} if name == "dimensions" else {}

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        # The explanation comes once the gallery is nearly full.
        explained = eased(at.arrival("labellings"), 0.85)
        reason = known.reason if explained else None
        notes = labellings.notes(known.reason, known.tie) if at.name == "labellings" else []
        # The gallery fades into a smaller place. Painting it at each size between would be slow.
        content = "dimensions" if known.measures else "explained" if notes else ""
        evidence = [Block("chart", 250, 560, partial(_gallery, known, at), content, True)]
        evidence += (note._replace(opacity=explained) for note in notes)
        if known.measures:
            meanings = say("VC dimension"), say("Littlestone"), say("log₂ |H|, floored")
            evidence.append(figures(*map(Figure, _dimensions(known.measures).values(), meanings)))
            evidence.append(derivation(_CHAIN, height=40))
        count = say_n("{n} point", "{n} points", len(known.places))
        return Slide(
            _caption(known, at),
            _picture(known, at, reason, explained),
            labellings.keys(at.scene, reason) if reason else (),
            evidence,
            (count, at.scene.hypotheses.counted(known.class_size)),
        )

    def placeholders(self, at: Moment) -> dict[str, str]:
        known = self.result
        return {
            "hypotheses": words.count(known.class_size),
            "labellings": str(len(known.labellings)),
            "possible": str(len(known.labellings) - len(known.impossible)),
            "verdict": labellings.verdict(not known.impossible),
        } | (_dimensions(known.measures) if known.measures else {})

    @property
    def places(self) -> Floats:
        return np.reshape(self.result.places, (-1, 2))

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        end = max(anchor, anchor_of(self.scene.traits, "labellings"))
        return Insertion(MAX_POINTS, anchor, end, end)


def _picture(
    known: Known, at: Moment, reason: Reason | None, explained: float
) -> Iterator[Part | Layer]:
    """The points. At the end they take a labelling that is impossible, if there is one."""
    plane = at.plane
    yield from (Shading(plane, NO_VOTE), Axes(plane))
    if known.tie and at.name == "labellings":
        yield Layer(labellings.tie_line(plane, known.cells, known.tie), explained)
    if reason:
        yield from labellings.drawing(at.scene, plane, known.cells, reason, explained)
    for index, (x, y) in enumerate(known.places):
        label = known.impossible[-1][index] if reason else None
        ink = Ink.TEXT if not reason else Ink.ERROR if index in reason.labels else Ink.FAINT
        yield NumberedPoint(plane, x, y, label, ring=ink, sign=str(index + 1))


def _gallery(known: Known, at: Moment, area: Rect) -> Iterator[Part]:
    total = len(known.labellings)
    shown, notes = round(at.arrival("labellings") * total), [say("{count} in all", count=total)]
    if known.fits and shown:
        possible = sum(fit is not None for fit in known.fits[:shown])
        notes = [
            say_n("{n} of {total} possible", "{n} of {total} possible", possible, total=total),
            say("{part} of {whole}", part=possible, whole=total),
        ]
    yield from title_and_note(area, say("Every labelling"), *notes)
    gallery = partial(Gallery, area.inset(0, TITLE + 4, 0, 0), at.scene.space, known.places)
    # The bare labellings are a part of their own, which is then painted only once.
    if shown < total:
        yield gallery(tuple((labels, None) for labels in known.labellings), total, False)
    if known.fits and shown:
        yield gallery(tuple(zip(known.labellings, known.fits, strict=True)), shown)


def _dimensions(measures: Measures) -> dict[str, str]:
    return {
        "vc": labellings.written(measures.vc),
        "littlestone": labellings.between(measures.littlestone),
        "log": str(bounds.halving_mistakes(measures.hypotheses)),
    }


def _caption(known: Known, at: Moment) -> str:
    count, impossible = len(known.places), len(known.impossible)
    if known.measures:
        return _of_dimension(known.measures.vc)
    if not count:
        return say("A set of points is shattered if the class can label it in every way.")
    if not known.fits:
        return labellings.points(count, len(at.scene.points) > count)
    if not impossible:
        return labellings.all_possible(count)
    if impossible == 1:
        return say("No hypothesis gives the labelling on the plane, so this set is not shattered.")
    return say(
        "{count} labellings are impossible, such as the one on the plane. "
        "So this set is not shattered.",
        count=impossible,
    )


def _of_dimension(vc: int | None) -> str:
    if vc is None:
        return say("The VC dimension of this class is past the search budget.")
    if not vc:
        return say("The class shatters no point at all, so its VC dimension is 0.")
    return say_n(
        "The class shatters some set of {n} point, and no larger set: that is its VC dimension.",
        "The class shatters some set of {n} points, and no larger set: that is its VC dimension.",
        vc,
    )


SLIDES = ShatterSlides
