"""What every race shares: lanes side by side, which play their rounds together."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from engine.arrays import Floats
from engine.language import message, say
from engine.progress import Progress
from gui.frames.column import Block
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import Layout
from gui.frames.motion import early, eased
from gui.frames.parts import Ink, Key, Legend, Text
from gui.show.rounds import OPENING, SKIM, RoundSlides, end_of
from gui.show.slide import Moment as At
from gui.show.slide import Slide
from gui.show.slides import SlowPicture
from gui.show.steps import Anchor, Insertion, Step
from gui.views.race.lanes import Lane, lane_areas

SPREAD = Step(Anchor(10**9, 0), "spread", 2.5, 4, 10**9)
SCALING = Step(Anchor(10**9 + 1, 0), "scaling", 1.5, 4, 10**9 + 1)
EXPERIMENTS = {step.name: step for step in (SPREAD, SCALING)}
_AXES_LINE = 22


def _footer(layout: Layout) -> tuple[Rect, Rect]:
    """The areas of the axes' names and of the legend, under the lanes. Wide ones share a row."""
    legend = layout.legend_under(layout.plane_room)
    if legend.width > 1100:
        return legend.column(0, 480), legend.inset(490, 0, 0, 0)
    return legend.row(-_AXES_LINE, _AXES_LINE), legend


class LaneShow(RoundSlides[Any, Any]):
    title = message("A race")

    def known(self, at: At) -> Any:
        return self

    @staticmethod
    def slide(known: Any, at: At) -> Slide:
        return known._slide(at)

    def work_out(self, progress: Progress) -> Any:
        self.lanes = self._lanes(progress)
        traces = [lane.trace for lane in self.lanes]
        self._length = max(len(trace.rounds) for trace in traces)
        self._planned = max(trace.planned_rounds for trace in traces)

    def applies(self, name: str) -> bool:
        return EXPERIMENTS[name] in self._experiments()

    def run_steps(self) -> Sequence[Step]:
        played = self._round_steps() if "rounds" in self.scene.chosen_steps else ()
        return [*played, *(() if self.is_brief else self._experiments())]

    def has_mistake(self, rounds: range) -> bool:
        stretches = (lane.trace.rounds[rounds.start : rounds.stop] for lane in self.lanes)
        return any(played.mistake for stretch in stretches for played in stretch)

    @abstractmethod
    def _lanes(self, progress: Progress) -> list[Lane]:
        """The runs, each with its name and look."""

    @abstractmethod
    def _round_steps(self) -> Iterator[Step]:
        """The steps that play the rounds."""

    @abstractmethod
    def _experiments(self) -> list[Step]:
        """The steps that follow the rounds."""

    @abstractmethod
    def _source(self) -> str:
        """Where the points come from, for the heading."""

    @abstractmethod
    def _keys(self, step: Step, t: int) -> list[tuple[Key, str]]:
        """The keys that follow the two labels in the legend."""

    @abstractmethod
    def _blocks(self, step: Step, t: int, progress: float, hidden: Collection[str]) -> list[Block]:
        """The evidence after t rounds."""

    @abstractmethod
    def _caption(self, step: Step, t: int) -> str:
        """The sentence after t rounds."""

    def slow_pictures(self, step: Step) -> Iterator[SlowPicture]:
        by_lane = (lane.display.slow_pictures(step) for lane in self.lanes)
        return filter(None, chain.from_iterable(zip_longest(*by_lane)))

    def _rounds_played(self, step: Step, progress: float = 1) -> int:
        if step.name != SKIM:
            return 0 if step == OPENING else self._length
        return step.rounds_skimmed(progress)

    def _layout_of(self, at: At) -> Layout:
        """The lanes take the whole width, unless a text or an experiment's chart needs the room."""
        layout, needs_column = at.layout, at.has_text or at.name in EXPERIMENTS
        return layout if needs_column else layout.with_evidence_below()

    def _lane_areas(self, layout: Layout) -> list[Rect]:
        room = layout.plane_room
        below = room.bottom - _footer(layout)[0].top
        return lane_areas(room.inset(0, 0, 0, below), len(self.lanes))

    def _slide(self, at: At) -> Slide:
        scene, step, t = self.scene, at.step, self._rounds_played(at.step, at.progress)
        change = early(at.progress, step.motion)
        before, layout = self._layout_of(at.before or at), self._layout_of(at)
        size = scene.hypotheses.counted(self.lanes[0].trace.hypotheses.size)
        names, space = scene.names, scene.space
        crowd = max(lane.points.count for lane in self.lanes)
        keys = [(1, names.of(1)), (0, names.of(0)), *self._keys(step, t)]
        axes = say("{x} across, {y} up", x=space.x.title, y=space.y.title)
        moves = zip(self._lane_areas(layout), self._lane_areas(before), strict=True)
        areas = (end.towards(start, 1 - eased(change, 0, 0.6)) for end, start in moves)
        planes = zip(self.lanes, areas, strict=True)
        axes_line, legend = _footer(layout)
        picture = chain(
            (
                part
                for lane, area in planes
                for part in lane.parts(Plane(area, space), step, t, crowd)
            ),
            [Text(axes_line, axes, 17, Ink.MUTED, align="centre", role="plane")],
            [Legend(legend, tuple(keys), role="plane")],
        )
        return Slide(
            self._caption(step, t),
            picture,
            evidence=self._blocks(step, t, at.progress, at.hidden),
            facts=(self._source(), self._where(t), size),
            layout=layout,
            samples=[lane.points.shown_sample(t) for lane in self.lanes],
            points_shown=min(t, self.lanes[0].points.count),
        )

    def _where(self, t: int) -> str:
        return say("Round {round}", round=t) if t else say("Before round 1")

    def where(self, index: int) -> str:
        if self.shown_step(index).name != SKIM:
            return super().where(index)
        return f"{self._where(self._rounds_played(self.shown_step(index)))} of {self._planned:,}"

    @property
    def places(self) -> Floats:
        return self.lanes[0].points.places

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        anchor = self.from_start(anchor)
        place = min(anchor.round + 1, len(self.places))
        return Insertion(place, anchor, *[end_of(place + count - 1)] * 2)
