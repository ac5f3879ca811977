"""What every race shares: a small plane for each racer, on which all play their rounds together."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, zip_longest
from typing import Any, Generic, NamedTuple, TypeVar

from engine.arrays import Floats
from engine.language import message, say
from engine.lesson.schema import Scene
from engine.online.trace import Trace
from engine.topics.race.result import Standing, WorstCases
from gui.frames import examples
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import Layout
from gui.frames.motion import early, eased
from gui.frames.parts import Ink, Legend, Part, Stroke, Text
from gui.frames.plane_parts import Axes, Lines, Shading, Spot
from gui.frames.points import dots, radius_for
from gui.frames.widths import width_of
from gui.show.rounds import OPENING, REVEAL, SKIM, RoundSlides, end_of
from gui.show.slide import Moment, Slide
from gui.show.slides import SlowPicture
from gui.show.steps import Anchor, Insertion, Step
from gui.views.common.plane import Keys, label_keys
from gui.views.online import rules
from gui.views.online.evidence import Blocks
from gui.views.online.history import History
from gui.views.online.known import Run

_HEADER, _GUTTER = 36, 20
# The width of a plane that reads best, over its height.
_SHAPE = 1.8
_AXES_LINE = 22
SPREAD = Step(Anchor(10**9, 0), "spread", 2.5, 4, 10**9)
SCALING = Step(Anchor(10**9 + 1, 0), "scaling", 1.5, 4, 10**9 + 1)
EXPERIMENTS = {step.name: step for step in (SPREAD, SCALING)}
# The results of a race's experiments.
Found = TypeVar("Found")


class Lane(NamedTuple):
    name: str
    stroke: Stroke
    # As far as the race has come. It may have ended earlier.
    run: Run

    @property
    def is_out(self) -> bool:
        return bool(self.run.conflict)


def _lane_parts(
    lane: Lane, plane: Plane, rows: Floats, crowd: int, scores: tuple[str, str]
) -> Iterator[Part]:
    """`scores` is what stands beside its name: in full, and for a narrow lane."""
    drawing = lane.run.drawings[1]
    yield Shading(plane, drawing.levels)
    yield Lines(plane, drawing.lines)
    yield Axes(plane, bare=True)
    yield from dots(plane, rows, 0.8 * radius_for(crowd))
    header, (score, brief) = plane.area.row(-_HEADER, _HEADER - 4), scores
    if header.width < _score_width(score) + width_of(lane.name, 18, bold=True) + 38:
        score = brief
    room = _score_width(score)
    left, right = header.inset(0, 0, room + 8, 0), header.inset(header.width - room, 0, 0, 0)
    yield Legend(left, ((lane.stroke, lane.name),), strong=True, role="plane")
    yield Text(right, score, 20, lane.stroke.ink, True, "right", role="plane")


def _score_width(score: str) -> float:
    return width_of(score, 22, bold=True) + 4


def _footer(layout: Layout) -> tuple[Rect, Rect]:
    """The areas of the axes' names and of the legend, under the lanes. Wide ones share a row."""
    legend = layout.legend_under(layout.plane_room)
    if legend.width > 1100:
        return legend.column(0, 480), legend.inset(490, 0, 0, 0)
    return legend.row(-_AXES_LINE, _AXES_LINE), legend


@lru_cache(maxsize=8)
def _lane_areas(layout: Layout, count: int) -> Sequence[Rect]:
    """The area of each lane's plane, in as many columns as make the planes largest."""
    room = layout.plane_room
    room = room.inset(0, 0, 0, room.bottom - _footer(layout)[0].top)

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


class Racer(NamedTuple):
    name: str
    stroke: Stroke
    history: History


@dataclass(frozen=True)
class Result(Generic[Found]):
    racers: Sequence[Racer]
    spread: Found | None = None
    scaling: WorstCases | None = None


@dataclass(frozen=True)
class Race(Generic[Found]):
    """A race as far as it has been shown."""

    lanes: Sequence[Lane]
    t: int
    spread: Found | None
    scaling: WorstCases | None
    # For each lane, in a race with ERM.
    standings: Sequence[Standing | None] = ()


class LaneSlides(RoundSlides[Result[Found], Race[Found]]):
    title = message("A race")

    @abstractmethod
    def round_by_round(self) -> Iterator[Step]:
        """The steps that play the rounds."""

    @abstractmethod
    def placeholders_after(self, lanes: Sequence[Lane], t: int) -> dict[str, str]:
        """The value of each placeholder after t rounds."""

    @cached_property
    def histories(self) -> list[History]:
        return [racer.history for racer in self.result.racers]

    @cached_property
    def length(self) -> int:
        """The rounds of the longest run."""
        return max(len(history.trace.rounds) for history in self.histories)

    @cached_property
    def planned_rounds(self) -> int:
        return max(history.trace.planned_rounds for history in self.histories)

    def run_steps(self) -> Sequence[Step]:
        chosen = self.scene.chosen_steps
        played = [*self.round_by_round()] if "rounds" in chosen else []
        if self.is_brief:
            return played
        names = (name for name in EXPERIMENTS if name in chosen and self.applies(name))
        return [*played, *(EXPERIMENTS[name] for name in names)]

    def has_mistake(self, rounds: range) -> bool:
        return any(history.has_mistake(rounds) for history in self.histories)

    def slow_pictures(self, step: Step) -> Iterator[SlowPicture]:
        by_lane = (history.slow_pictures(step) for history in self.histories)
        return filter(None, chain.from_iterable(zip_longest(*by_lane)))

    def _lanes_after(self, t: int, step: Step = REVEAL) -> list[Lane]:
        return [
            Lane(name, stroke, history.known(min(t, len(history.trace.rounds)), step))
            for name, stroke, history in self.result.racers
        ]

    def known(self, at: Moment) -> Race[Found]:
        t = 0 if at.step == OPENING else self.length
        if at.name == SKIM:
            t = at.step.rounds_skimmed(at.progress)
        spread = self.result.spread if at.has_reached("spread") else None
        scaling = self.result.scaling if at.has_reached("scaling") else None
        return Race(self._lanes_after(t, at.step), t, spread, scaling)

    def totals(self) -> dict[str, str]:
        return self.placeholders_after(self._lanes_after(self.length), self.length)

    def placeholders(self, at: Moment) -> dict[str, str]:
        race = self.known(at)
        return self.placeholders_after(race.lanes, race.t)

    def where(self, index: int) -> str:
        if (step := self.shown_step(index)).name != SKIM:
            return super().where(index)
        return f"{_position(step.anchor.round + 1)} of {self.planned_rounds:,}"

    @property
    def traces(self) -> list[Trace]:
        return [history.trace for history in self.histories]

    @property
    def places(self) -> Floats:
        return self.histories[0].points.places

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        anchor = self.from_start(anchor)
        place = min(anchor.round + 1, len(self.places))
        end = end_of(place + count - 1)
        return Insertion(place, anchor, Anchor(place, 0) if count == 1 else end, end)


def _position(t: int) -> str:
    return say("Round {round}", round=t) if t else say("Before round 1")


def _layout_of(at: Moment) -> Layout:
    """The lanes take the whole width, unless a text or an experiment's chart needs the room."""
    needs_column = at.has_text or at.name in EXPERIMENTS
    return at.layout if needs_column else at.layout.with_evidence_below


def lanes_slide(
    race: Race[Any],
    at: Moment,
    caption: str,
    evidence: Blocks,
    source: str,
    keys: Callable[[], Keys],
    scores: Callable[[Lane], tuple[str, str]],
) -> Slide:
    """`source` says where the points come from. The `keys` may take a slow drawing to know."""
    scene, lanes, layout, first = at.scene, race.lanes, _layout_of(at), race.lanes[0].run

    def picture() -> Iterator[Part]:
        starts, ends = (_lane_areas(_layout_of(each), len(lanes)) for each in (at.before or at, at))
        to_go = 1 - eased(early(at.progress, at.step.motion), 0, 0.6)
        crowd = max(lane.run.point_count for lane in lanes)
        for lane, start, end in zip(lanes, starts, ends, strict=True):
            plane = Plane(end.towards(start, to_go), scene.space)
            # Where labels are asked for, nothing is predicted, and no point is ringed.
            rows = lane.run.rows * (1, 1, 1, 0) if scene.has_queries else lane.run.rows
            yield from _lane_parts(lane, plane, rows, crowd, scores(lane))
            # A step of one round marks its point. Later passes bring no new one.
            if at.name == SKIM and at.step.rounds == 1 and len(rows) == race.t:
                x, y, label, erred = rows[-1].tolist()
                yield Spot(plane, x, y, int(label), ring=Ink.ERROR if erred else None)
        axes_line, legend = _footer(layout)
        axes = say("{x} across, {y} up", x=scene.space.x.title, y=scene.space.y.title)
        yield Text(axes_line, axes, 17, Ink.MUTED, align="centre", role="plane")
        yield Legend(legend, (*label_keys(scene.names), *keys()), role="plane")

    size = scene.hypotheses.counted(first.hypotheses.size)
    return Slide(
        caption,
        picture(),
        evidence=evidence,
        facts=(source, *rules.facts(first), _position(race.t), size),
        layout=layout,
        samples=[lane.run.sample for lane in lanes],
        points_shown=min(race.t, first.point_count),
    )


def class_examples(scene: Scene) -> Blocks:
    return [block._replace(least=160) for block in examples.blocks(scene)]
