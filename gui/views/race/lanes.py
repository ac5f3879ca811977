"""The lanes of a race: a small plane for each learner."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from engine import words
from engine.arrays import Floats
from engine.language import message, say, say_in
from engine.lesson.schema import Scene
from engine.online.learners.contract import Learner
from engine.online.learners.oracle import Oracle
from engine.online.trace import Trace
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.parts import Ink, Legend, Part, Stroke, Text
from gui.frames.plane_parts import Axes, Lines, Shading
from gui.frames.points import RunPoints, dots, radius_for
from gui.frames.widths import width_of
from gui.show.rounds import SKIM
from gui.show.steps import Step
from gui.views.online.displays.predictions import Display
from gui.views.online.displays.table import display_of
from gui.views.online.drawings import Drawing
from gui.views.online.phrases import mistakes_counted

_HEADER, _GUTTER = 36, 20
# The width of a plane that reads best, over its height.
_SHAPE = 1.8
# Width and dashes differ too, so that the lines read in greyscale.
_STROKES = (
    Stroke(Ink.ERROR, 5),
    Stroke(Ink.TEXT, 2.6),
    Stroke(Ink.POSITIVE, 4, dashed=True),
)
_ORACLE = Stroke(Ink.CHOSEN, 2.6, dashed=True)
_PICKS = (
    message("smallest"),
    message("largest"),
    message("random"),
    message("tuned"),
    message("doubling"),
)


@dataclass
class Lane:
    name: str
    stroke: Stroke
    trace: Trace
    display: Display
    points: RunPoints

    def played(self, t: int) -> int:
        return min(t, len(self.trace.rounds))

    def mistakes(self, t: int) -> int:
        return int(self.trace.mistakes_after[self.played(t)])

    def drawing(self, step: Step, t: int) -> Drawing:
        skims = step.name == SKIM and t < len(self.trace.rounds)
        return self.display.drawing(self.played(t), step if skims else None)

    def is_out(self, t: int) -> bool:
        return bool(self.trace.conflict) and t >= len(self.trace.rounds)

    def rows(self, t: int) -> Floats:
        return self.points.after(t)

    def scores(self, t: int) -> tuple[str, str]:
        """What stands beside its name: in full, and for a narrow lane."""
        if self.is_out(t):
            return say("nobody left"), say_in("score", "out")
        return mistakes_counted(self.mistakes(t)), words.count(self.mistakes(t))

    def parts(self, plane: Plane, step: Step, t: int, crowd: int) -> Iterator[Part | Layer]:
        drawing = self.drawing(step, t)
        yield Shading(plane, drawing.levels)
        yield Lines(plane, drawing.lines)
        yield Axes(plane, bare=True)
        yield from dots(plane, self.rows(t), 0.8 * radius_for(crowd))
        header = plane.area.row(-_HEADER, _HEADER - 4)
        score, brief = self.scores(t)
        if header.width < _score_width(score) + width_of(self.name, 18, bold=True) + 38:
            score = brief
        room = _score_width(score)
        yield Legend(
            header.inset(0, 0, room + 8, 0), ((self.stroke, self.name),), strong=True, role="plane"
        )
        yield Text(
            header.inset(header.width - room, 0, 0, 0),
            score,
            20,
            self.stroke.ink,
            True,
            "right",
            role="plane",
        )


def _score_width(score: str) -> float:
    return width_of(score, 22, bold=True) + 4


def _setting(value: object) -> str:
    if value in _PICKS:
        return say(str(value))
    return words.number(value) if isinstance(value, float) else str(value)


def _name(racer: Learner, racers: tuple[Learner, ...], crowded: bool) -> str:
    """A lane's name. Learners of one kind are told apart by their setting."""
    twins = sum(other.kind == racer.kind for other in racers) > 1
    name = racer.short_title() if crowded or twins else racer.brief_name()
    settings = racer.model_dump(exclude={"kind"}).values() if twins else ()
    return " ".join([name, *(f"({_setting(value)})" for value in settings)])


def lanes_of(scene: Scene, traces: list[Trace]) -> list[Lane]:
    racers = scene.race.learners
    looks = [
        (_name(racer, racers, len(traces) > 2), stroke)
        for racer, stroke in zip(racers, _STROKES, strict=False)
    ]
    return [
        Lane(*look, trace, display_of(scene, trace), RunPoints(scene, trace))
        for trace, look in zip(traces, [*looks, (Oracle.title(), _ORACLE)], strict=False)
    ]


def lane_areas(room: Rect, count: int) -> list[Rect]:
    """The area of each lane's plane, in as many columns as make the planes largest."""

    def in_columns(columns: int) -> list[Rect]:
        width = (room.width + _GUTTER) / columns
        height = room.height / math.ceil(count / columns)
        cells = (divmod(index, columns) for index in range(count))
        return [
            room.row(row * height, height)
            .column(column * width, width)
            .inset(0, _HEADER, _GUTTER, 4)
            for row, column in cells
        ]

    choices = map(in_columns, range(1, count + 1))
    return max(choices, key=lambda areas: min(areas[0].width, _SHAPE * areas[0].height))
