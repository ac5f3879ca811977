"""An online scene as a show."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine import edits, words
from engine.arrays import Floats
from engine.language import message, say, say_n, speaking
from engine.progress import Progress
from engine.results.runs import trace_of
from engine.setups.plane import Point
from gui.frames import points
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.parts import Ink, Part
from gui.show.rounds import OPENING, SKIM, STUDY_ROUND, RoundSlides, end_of
from gui.show.slide import Moment as At
from gui.show.slide import Phases, Slide, SuggestedEdit
from gui.show.slides import SlowPicture
from gui.show.steps import Anchor, Insertion, Step
from gui.views.online.captions import caption
from gui.views.online.displays.table import display_of
from gui.views.online.moment import Moment
from gui.views.online.plane import plane_layers
from gui.views.online.steps import PHASES, Phase, last_told, steps_of
from gui.views.online.tree import TreeChart

_BARE_PROTOCOL = message("Point"), message("Predict"), message("Label"), message("Loss")
_AGAINST = {
    # Translators: in these four, {learner} is empty where the title already names the learner.
    "free": message("{learner} against a free adversary"),
    "exact": message("{learner} against an optimal adversary"),
    "tree": message("{learner} down the mistake tree"),
    "greedy": message("{learner} against a greedy adversary"),
}


class OnlineSlides(RoundSlides[Any, Any]):
    phases = PHASES
    reveals = {
        "point": ("voters",),
        "predict": ("prediction",),
        "label": ("label", "other_label", "eliminated", "remaining"),
    }

    def known(self, at: At) -> Any:
        return self

    @staticmethod
    def slide(known: Any, at: At) -> Slide:
        return known._slide(at)

    def work_out(self, progress: Progress) -> Any:
        scene = self.scene
        self.trace = trace = trace_of(scene, progress)
        self._display = display = display_of(scene, trace)
        display.prepare(progress)
        self._points = points.RunPoints(scene, trace)
        self._tree = TreeChart(scene, trace) if scene.traits.walks_tree else None

    @property
    def abridged(self) -> bool:
        return False

    def run_steps(self) -> Sequence[Step]:
        return steps_of(self.scene, self.trace, self._display.pacing())[1:]

    def has_mistake(self, rounds: range) -> bool:
        return any(played.mistake for played in self.trace.rounds[rounds.start : rounds.stop])

    def is_stuck_after(self, t: int) -> bool:
        return bool(self.trace.conflict) and t == len(self.trace.rounds) - 1

    def _moment(self, at: At) -> Moment:
        finished, before = None, at.before
        while before and before.is_passing:
            before = before.before
        if before and at.progress < 1 and at.step.anchor.round < STUDY_ROUND:
            previous = Moment(self.scene, self.trace, before.step, 1)
            finished = previous.t if previous.phase == Phase.ELIMINATE else None
        return Moment(self.scene, self.trace, at.step, at.progress, at.hidden, finished, at.layout)

    def _slide(self, at: At) -> Slide:
        moment, step, scene = self._moment(at), at.step, self.scene
        # A caption for each passing phase would only flicker.
        told = moment
        if at.is_passing:
            told = replace(moment, step=step._replace(anchor=Anchor(moment.t, 0), pauses=False))
        elif moment.phase == Phase.ELIMINATE and not (moment.contradicted or moment.is_opaque):
            told = replace(moment, step=step._replace(anchor=Anchor(moment.t, last_told(scene))))
        display, learner = self._display, self._display.name()
        if moment.is_opaque:
            learner = say("Any learner")
        who = learner if at.has_title else ""
        if strategy := self.trace.strategy:
            who = say(_AGAINST[strategy], learner=who).strip()
        facts = (
            who,
            *display.facts(),
            self._round(moment),
            "" if moment.is_opaque else scene.hypotheses.counted(self.trace.hypotheses.size),
        )
        t = step.anchor.round
        is_stuck = self.trace.conflict and step.anchor >= end_of(len(self.trace.rounds) - 1)
        return Slide(
            caption(told, display),
            display.study(moment) if moment.study else self._plane_layers(moment),
            evidence=self._blocks(moment),
            facts=facts,
            title=learner,
            phases=self._phases(moment),
            caption_ink=Ink.ERROR if moment.contradicted else Ink.TEXT,
            subject=moment.study or "",
            samples=[self._points.shown_sample(moment.settled)],
            points_shown=self._points_shown(moment, at),
            waiting_point=t if self.trace.waiting and t == len(self.trace.rounds) else None,
            offer=SuggestedEdit("Switch to Weighted Majority", edits.weigh) if is_stuck else None,
            readout=lambda cell: display.drawing(moment.settled).tally(cell),
        )

    def slow_pictures(self, step: Step) -> Iterator[SlowPicture]:
        return self._display.slow_pictures(step)

    def _plane_layers(self, moment: Moment) -> Iterator[Part | Layer]:
        plane = Plane(self._display.plane_area(moment.layout), self.scene.space)
        return plane_layers(moment, plane, self._display, self._points)

    def _phases(self, moment: Moment) -> Phases | None:
        if moment.study:
            return None
        names = self._display.phase_names
        active: int | None = moment.phase
        if moment.is_opaque:
            names, active = _BARE_PROTOCOL, None if active is None else max(active - 1, 0)
        elif moment.hides_learner:
            names = (*names[: Phase.PREDICT], *names[Phase.LABEL :])
            active = active and active - (active >= Phase.PREDICT)
        return Phases(tuple(map(say, names)), active)

    def _blocks(self, moment: Moment) -> list[Block]:
        blocks = self._display.blocks(moment)
        if self._tree is None:
            return blocks
        tree = Block("chart", 250, 400, partial(self._tree.parts, moment), is_subject=True)
        return [tree if block.name == "chart" else block for block in blocks]

    def placeholders(self, at: At) -> dict[str, str]:
        trace, names, moment = self.trace, self.scene.names, self._moment(at)
        results = {
            "hypotheses": words.count(trace.hypotheses.size),
            "rounds": words.count(moment.labelled),
            "mistakes": words.count(moment.mistakes),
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

    def totals(self) -> dict[str, str]:
        trace = self.trace
        found = {"rounds": len(trace.rounds), "mistakes": int(trace.mistakes_after[-1])}
        if "best_mistakes" in self.placeholders(At(self.scene, OPENING)):
            found["best_mistakes"] = int(trace.best_after[-1])
        return {name: words.count(count) for name, count in found.items()}

    def refusal(self, place: int, point: Point) -> str | None:
        is_free = self.scene.goal is None or self.trace.learner.allows_any_label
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
        moment = Moment(self.scene, self.trace, self.shown_step(index), 1)
        if moment.step == OPENING or moment.is_closing or moment.study:
            return words.opening(moment.step.name)
        return f"{self._round(moment)} of {self.trace.planned_rounds:,}"

    @property
    def places(self) -> Floats:
        return self._points.places

    def _points_shown(self, moment: Moment, at: At) -> int:
        if moment.is_poll:
            return moment.t + len(list(self._display.poll(moment, at.plane)))
        return min(moment.t + (moment.phase is not None), self._points.count)

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        """Puts new points after the round on stage, so that they meet the survivors on show."""
        place, played = self.from_start(anchor).round + 1, len(self.trace.rounds)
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


SLIDES = OnlineSlides
