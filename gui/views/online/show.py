"""An online scene as a show."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from engine import edits, words
from engine.arrays import Floats
from engine.language import message, say, say_n, speaking
from engine.lesson.options.staging import spelled_out
from engine.lesson.schema import Point, Scene
from engine.progress import Progress
from engine.results.regret import STUDIES
from engine.results.runs import trace_of
from gui.frames import points
from gui.frames.column import Block, stack
from gui.frames.frame import Frame, Layer, heading
from gui.frames.geometry import Plane
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.motion import early, eased
from gui.frames.parts import Caption, Ink, Part, Pills
from gui.frames.show import UNKNOWN, Anchor, Evidence, Insertion, Show, SlowPicture, SuggestedEdit
from gui.views.common.rounds import OPENING, SKIM, end_of, phase_pills, step_playing
from gui.views.online.captions import caption
from gui.views.online.displays.table import display_of
from gui.views.online.moment import Moment
from gui.views.online.plane import plane_layers
from gui.views.online.steps import STUDY_ROUND, Phase, last_told, motion_of, steps_of
from gui.views.online.tree import TreeChart

_BARE_PROTOCOL = message("Point"), message("Predict"), message("Label"), message("Loss")
_KNOWN_FROM = {
    "voters": Phase.POINT,
    "prediction": Phase.PREDICT,
    **dict.fromkeys(("label", "other_label", "eliminated", "remaining"), Phase.LABEL),
}
_AGAINST = {
    # Translators: in these four, {learner} is empty where the title already names the learner.
    "free": message("{learner} against a free adversary"),
    "exact": message("{learner} against an optimal adversary"),
    "tree": message("{learner} down the mistake tree"),
    "greedy": message("{learner} against a greedy adversary"),
}


class OnlineShow(Show):
    def __init__(self, scene: Scene, progress: Progress, brief: bool) -> None:
        self.scene = scene
        self.trace = trace = trace_of(scene, progress)
        self._display = display = display_of(scene, trace)
        display.prepare(progress)
        self.plane = Plane(display.plane_area(WIDESCREEN), scene.space)
        self.steps = steps_of(scene, trace, display.pacing())
        self._points = points.RunPoints(scene, trace)
        self._tree = TreeChart(scene, trace) if scene.traits.walks_tree else None

    def moment(self, index: int, progress: float = 1, hidden: Collection[str] = ()) -> Moment:
        """The moment at a position. A step that stands for several phases passes through each."""
        step = self.steps[index]
        moment = Moment(self.scene, self.trace, step, progress, hidden)
        if moment.phase is None or progress == 1:
            return moment
        t, before = self.steps[index - 1].anchor
        phase = int(before) + 1 if t == step.anchor.round else 0
        elapsed = progress * motion_of(range(phase, moment.phase + 1))
        while phase < moment.phase and elapsed >= motion_of([phase]):
            phase, elapsed = phase + 1, elapsed - motion_of([phase])
        passing = step._replace(
            anchor=Anchor(step.anchor.round, phase), pauses=step.pauses and phase == moment.phase
        )
        return replace(moment, step=passing, progress=min(elapsed / motion_of([phase]), 1))

    def frame(
        self,
        index: int,
        progress: float = 1,
        hidden: Collection[str] = (),
        layout: Layout = WIDESCREEN,
    ) -> Frame:
        hidden = spelled_out(hidden)
        moment, step, scene = self.moment(index, progress, hidden), self.steps[index], self.scene
        moment = replace(moment, layout=layout)
        if moment.progress < 1:
            moment = replace(moment, just_finished=self._just_finished(index))
        # A caption for each passing phase would only flicker.
        told = moment
        if moment.phase is not None and moment.step.anchor != step.anchor:
            told = replace(moment, step=step._replace(anchor=Anchor(moment.t, 0), pauses=False))
        elif moment.phase == Phase.ELIMINATE and not (moment.contradicted or moment.is_opaque):
            told = replace(moment, step=step._replace(anchor=Anchor(moment.t, last_told(scene))))
        display, learner = self._display, self._display.name()
        if moment.is_opaque:
            learner = say("Any learner")
        who = learner * bool(scene.title)
        if strategy := self.trace.strategy:
            who = say(_AGAINST[strategy], learner=who).strip()
        facts = (
            who,
            *display.facts(),
            self._round(moment),
            "" if moment.is_opaque else scene.hypotheses.counted(self.trace.hypotheses.size),
        )
        return Frame.on(
            layout,
            *heading(layout, scene.title or learner, *facts, with_pills=True),
            *self._pills(moment),
            *self._picture(index, moment),
            *self._evidence(index, moment),
            Caption(
                layout.caption,
                caption(told, display),
                Ink.ERROR if moment.contradicted else Ink.TEXT,
            ),
        )

    def slow_pictures(self, index: int) -> Iterator[SlowPicture]:
        return self._display.slow_pictures(self.steps[index])

    def _picture(self, index: int, moment: Moment) -> Iterator[Part | Layer]:
        """The plane, or the chart of a study. What stood there before fades out first."""

        def layers(of: Moment, opacity: float) -> Iterator[Layer]:
            if opacity:
                parts = self._display.study(of) if of.study else self._plane_layers(of)
                yield from (Layer(part, o * opacity) for part, o in Frame.of(*parts).layers)

        if not moment.study:
            yield from self._plane_layers(moment)
            return
        yield from layers(self._moment_before(index, moment), 1 - eased(moment.progress, 0, 0.15))
        yield from layers(moment, eased(moment.progress, 0.15, 0.3))

    def _plane_layers(self, moment: Moment) -> Iterator[Part | Layer]:
        plane = Plane(self._display.plane_area(moment.layout), self.scene.space)
        return plane_layers(moment, plane, self._display, self._points)

    def _pills(self, moment: Moment) -> list[Pills]:
        if moment.study:
            return []
        names, layout = self._display.phase_names, moment.layout
        active: int | None = moment.phase
        if moment.is_opaque:
            names, active = _BARE_PROTOCOL, None if active is None else max(active - 1, 0)
        elif moment.hides_learner:
            names = (*names[: Phase.PREDICT], *names[Phase.LABEL :])
            active = active and active - (active >= Phase.PREDICT)
        names = tuple(map(say, names))
        return phase_pills(layout, names, active)

    def _evidence(self, index: int, moment: Moment) -> Iterator[Layer]:
        progress = early(moment.progress, moment.step.motion if moment.phase is None else 0)
        earlier = self._blocks(self._moment_before(index, moment)) if progress < 1 else []
        blocks = self._blocks(moment)
        return stack(moment.layout, self.scene, moment.hidden, blocks, earlier, progress)

    def _moment_before(self, index: int, moment: Moment) -> Moment:
        """The end of the phase, or else of the step, that the stage moves on from."""
        step = self.steps[max(index - 1, 0)]
        if moment.phase:
            step = moment.step._replace(anchor=Anchor(moment.step.anchor.round, moment.phase - 1))
        return replace(moment, step=step, progress=1, just_finished=None)

    def _blocks(self, moment: Moment) -> list[Block]:
        blocks = self._display.blocks(moment)
        if self._tree is None:
            return blocks
        tree = Block("chart", 250, 400, partial(self._tree.parts, moment), is_subject=True)
        return [tree if block.name == "chart" else block for block in blocks]

    def step_named(self, name: str, round_number: int) -> int | None:
        if name in STUDIES:
            return super().step_named(name, round_number)
        return step_playing(self, Anchor(round_number - 1, Phase[name.upper()]))

    def results(self, index: int) -> dict[str, str]:
        trace, names, moment = self.trace, self.scene.names, self.moment(index)
        results = {
            "hypotheses": words.count(trace.hypotheses.size),
            "rounds": words.count(len(trace.rounds)),
            "mistakes": words.count(int(trace.mistakes_after[-1])),
            "bound": "∞" if moment.bound is None else words.at_most(moment.bound),
            "survivors": words.count(moment.survivors),
        } | self._display.results(moment)
        if not trace.rounds:
            return results
        played = trace.rounds[min(moment.t, len(trace.rounds) - 1)]
        return results | {
            "prediction": names.of(played.question.prediction.label),
            "label": names.of(played.label),
            "other_label": names.of(1 - played.label),
            "voters": words.count(sum(played.question.votes)),
            "eliminated": words.count(played.eliminated),
            "remaining": words.count(played.survivors),
        }

    def results_so_far(self, index: int) -> dict[str, str]:
        moment, results = self.moment(index), self.results(index)
        counts = {"rounds": moment.labelled, "mistakes": moment.mistakes}
        if "best_mistakes" in results:
            counts["best_mistakes"] = moment.best_mistakes
        so_far = {name: words.count(count) for name, count in counts.items()}
        so_far |= {
            name: UNKNOWN for name, phase in _KNOWN_FROM.items() if not moment.has_reached(phase)
        }
        return {name: so_far.get(name, value) for name, value in results.items()}

    def offer(self, index: int) -> SuggestedEdit | None:
        last = end_of(len(self.trace.rounds) - 1)
        is_stuck = self.trace.conflict and self.steps[index].anchor >= last
        return SuggestedEdit("Switch to Weighted Majority", edits.weigh) if is_stuck else None

    def refusal(self, place: int, point: Point) -> str | None:
        is_free = self.scene.goal is None or self.trace.learner.follows_experts
        if is_free or point.label is None or place > len(self.trace.rounds):
            return None
        cell = self.scene.space.grid.cell_of(point.x, point.y)
        if self.trace.version_space_after(place).votes(cell)[point.label]:
            return None
        with speaking(self.scene.language):
            return say(
                "No survivor says {label} there, so that label is impossible.",
                label=self.scene.names.of(point.label),
            )

    def _just_finished(self, index: int) -> int | None:
        previous = self.moment(max(index - 1, 0))
        follows_a_round = (
            previous.phase == Phase.ELIMINATE and self.steps[index].anchor.round < STUDY_ROUND
        )
        return previous.t if follows_a_round else None

    def _round(self, moment: Moment) -> str:
        if moment.step == OPENING:
            return say("Before round 1")
        if moment.is_closing or moment.study:
            return say_n("After {n} round", "After {n} rounds", moment.t)
        number = moment.t + (moment.step.name != SKIM)
        if self.scene.passes > 1:
            turn = (number - 1) // self._points.count + 1
            return say("Pass {number}, round {round}", number=turn, round=number)
        return say("Round {round}", round=number)

    def where(self, index: int) -> str:
        moment = self.moment(index)
        if moment.step == OPENING or moment.is_closing or moment.study:
            return words.opening(moment.step.name)
        return f"{self._round(moment)} of {self.trace.planned_rounds:,}"

    def readout(self, index: int, x: float, y: float) -> tuple[str, ...]:
        drawing = self._display.drawing(self.moment(index).settled)
        return *super().readout(index, x, y), *drawing.tally(self.scene.space.grid.cell_of(x, y))

    @property
    def places(self) -> Floats:
        return self._points.places

    def evidence(self, index: int) -> list[Evidence]:
        return [self._points.evidence(self.moment(index).settled)]

    def points_shown(self, index: int) -> int:
        moment = self.moment(index)
        if moment.is_poll:
            return moment.t + len(list(self._display.poll(moment, self.plane)))
        return min(moment.t + (moment.phase is not None), self._points.count)

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        """Puts new points after the round on stage, so that they meet the survivors on show."""
        place, played = anchor.round + 1, len(self.trace.rounds)
        if self.trace.conflict and place >= played:
            return Insertion(self._points.count, *[end_of(played - 1)] * 3)
        if self.trace.waiting or anchor.round >= STUDY_ROUND:
            place = min(place, played)
        if self.scene.passes > 1:
            place = min(place, self._points.count)
        end = end_of(place + count - 1)
        return Insertion(place, end_of(place - 1), Anchor(place, 0) if count == 1 else end, end)

    def after_erasing(self, anchor: Anchor, indices: Collection[int]) -> Anchor:
        if anchor.round >= STUDY_ROUND:
            return anchor
        t = anchor.round - sum(index <= anchor.round for index in indices)
        return end_of(t) if anchor.round in indices else Anchor(t, anchor.phase)

    def waiting_point(self, index: int) -> int | None:
        t = self.steps[index].anchor.round
        return t if self.trace.waiting and t == len(self.trace.rounds) else None


SHOW = OnlineShow
