"""The online view: a learner's run, round by round."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import message, say, say_n, speaking
from engine.lesson.schema import Scene
from engine.online.learners.halving import Halving
from engine.online.trace import Trace
from engine.progress import Progress
from engine.results.runs import trace_of
from engine.setups.plane import Point
from engine.topics.online import regret
from engine.topics.online.regret import Studies
from engine.topics.online.setup import STUDIES
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.parts import Ink, Part
from gui.show.rounds import (
    OPENING,
    REVEAL,
    SKIM,
    STUDY_ROUND,
    RoundSlides,
    asked_rounds,
    end_of,
    is_phase,
    skim_steps,
    skims,
)
from gui.show.slide import Moment, Phases, Slide, SuggestedEdit
from gui.show.slides import SlowPicture
from gui.show.steps import Anchor, Insertion, Step
from gui.views.online import rules, studies, tree
from gui.views.online.captions import caption
from gui.views.online.display_table import display_of
from gui.views.online.displays import advice
from gui.views.online.displays.predictions import Display
from gui.views.online.history import History
from gui.views.online.known import NO_STUDIES, Run
from gui.views.online.plane import plane_layers
from gui.views.online.steps import has_a_truth, hides_learner, last_captioned, study_step

_BARE_PROTOCOL = message("Point"), message("Predict"), message("Label"), message("Loss")
_AGAINST = {
    # Translators: in these four, {learner} is empty where the title already names the learner.
    "free": message("{learner} against a free adversary"),
    "exact": message("{learner} against an optimal adversary"),
    "tree": message("{learner} down the mistake tree"),
    "greedy": message("{learner} against a greedy adversary"),
}


@dataclass(frozen=True)
class Result:
    history: History
    windows: Sequence[tree.Window]
    studies: Studies = NO_STUDIES


@dataclass(frozen=True)
class Known:
    run: Run
    display: Display
    window: tree.Window | None


class OnlineSlides(RoundSlides[Result, Known]):
    phases = {
        "point": (0.45, 0.45),
        "vote": (0.7, 0.7),
        "predict": (0.3, 0.8),
        "label": (0.4, 0.8),
        "eliminate": (0.8, 1.1),
    }
    reveals = {
        "point": ("voters",),
        "predict": ("prediction",),
        "label": ("label", "other_label", "eliminated", "remaining"),
        "spread": ("above_bound",),
    }

    def work_out(self, progress: Progress) -> Result:
        scene = self.scene
        self.trace = trace = trace_of(scene, progress)
        self._display = display_of(scene, trace.learner)
        windows = tree.windows_of(scene, trace) if scene.traits.walks_tree else ()
        return Result(History(scene, trace, self._display, progress), windows)

    def experiment(self, name: str, progress: Progress) -> Mapping[str, Any]:
        """The studies share their replays of the run, and so the first works out all."""
        if name not in STUDIES or self.result.studies is not NO_STUDIES:
            return {}
        return {"studies": regret.studies(self.scene, self.trace, progress)}

    # The steps

    @property
    def abridged(self) -> bool:
        return False

    def run_steps(self) -> Sequence[Step]:
        scene, trace, plan = self.scene, self.trace, self.result.history.plan
        chosen = frozenset(self.phases.keys() & scene.chosen_steps)
        chosen = chosen - {last_captioned(scene)} | {"eliminate"}
        studied = regret.chosen(scene, trace)
        steps = [*self._played_steps(chosen), *map(study_step, studied)]
        if trace.waiting and hides_learner(scene):
            steps += self.round_steps(len(trace.rounds), {"point", "vote"})
        elif trace.waiting:
            last = "predict" if trace.waiting.guess else "vote"
            so_far = chosen & {"point", "vote"} | {last}
            steps += self.round_steps(len(trace.rounds), so_far, pause_after=last)
        elif trace.rounds and has_a_truth(scene, trace.strategy) and not studied:
            steps.append(REVEAL)
        elif trace.rounds and plan.closing:
            steps.append(REVEAL._replace(name=plan.closing))
        return [step._replace(mistake=False) for step in steps] if hides_learner(scene) else steps

    def _played_steps(self, chosen: frozenset[str]) -> list[Step]:
        scene, trace, plan = self.scene, self.trace, self.result.history.plan
        own = scene.points if scene.environment.kind == "points" and not scene.has_adversary else ()
        called = {t for t, point in enumerate(own) if point.label is None}
        in_full = called | asked_rounds(scene) | set(scene.change_rounds)
        # The first of each kind of event is explained, however much is skimmed.
        unseen = np.flatnonzero(np.diff(trace.mistakes_after) & ~trace.seen)
        in_full.update(trace.restarts[:1], unseen[:1].tolist())
        if trace.conflict:
            in_full.add(len(trace.rounds) - 1)
        is_skimmed, is_live = skims(scene, trace.planned_rounds), trace.learner.is_played_live

        def is_quiet(t: int) -> bool:
            if is_live or t in in_full:
                return False
            return t > 0 if scene.stride > 1 else is_skimmed and plan.is_quiet(t)

        steps = list[Step]()
        for quiet, group in groupby(range(len(trace.rounds)), key=is_quiet):
            rounds = list(group)
            if quiet:
                steps += self._skimmed(range(rounds[0], rounds[-1] + 1))
                continue
            for t in rounds:
                mistake_in = "label" if trace.rounds[t].mistake else ""
                if t in called:  # Playing stops at the prediction, for the audience's label.
                    steps += self.round_steps(t, chosen | {"predict"}, mistake_in, "predict")
                else:
                    steps += self.round_steps(t, chosen, mistake_in)
                if mistake_in and plan.update_seconds:
                    steps[-1] = steps[-1]._replace(motion=steps[-1].motion + plan.update_seconds)
        return steps

    def _skimmed(self, rounds: range) -> Iterator[Step]:
        for step in skim_steps(self.scene, rounds, self.result.history.plan.stretches(rounds)):
            erred = self.has_mistake(range(step.first_round, step.anchor.round + 1))
            yield step._replace(mistake=erred)

    def has_mistake(self, rounds: range) -> bool:
        return self.result.history.has_mistake(rounds)

    def is_stuck_after(self, t: int) -> bool:
        return bool(self.trace.conflict) and t == len(self.trace.rounds) - 1

    def slow_pictures(self, step: Step) -> Iterator[SlowPicture]:
        return self.result.history.slow_pictures(step)

    def where(self, index: int) -> str:
        step = self.shown_step(index)
        if step == OPENING or step.anchor.round >= STUDY_ROUND:
            return words.opening(step.name)
        return f"{_round(self.scene, step.anchor.round + 1)} of {self.trace.planned_rounds:,}"

    # The slides

    def known(self, at: Moment) -> Known:
        step, learner = at.step, self.trace.learner
        t = min(max(step.anchor.round, 0), len(self.trace.rounds))
        if step.name == SKIM:
            t = step.rounds_skimmed(at.progress)
        run = self.result.history.known(t, step, tuple(at.reached) if is_phase(step) else ())
        if "vote" in at.hidden and not (learner.is_played_live or hides_learner(self.scene)):
            run = replace(run, is_opaque=True)
        if run.study:
            run = replace(run, studies=_reached(self.result.studies, at))
        windows = self.result.windows[: max(t - 1, 1)]
        return Known(run, self._display, windows[-1] if windows else None)

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        run, display = known.run, known.display
        name, *settings = display.heading(run)
        if run.is_opaque:
            name = say("Any learner")
        who = name if at.has_title else ""
        if run.strategy:
            who = say(_AGAINST[run.strategy], learner=who).strip()
        size = "" if run.is_opaque else run.scene.hypotheses.counted(run.hypotheses.size)
        picture: Iterable[Part | Layer] | Block = plane_layers(run, at, display)
        if advice.has_the_stage(run, at):
            size = say_n("{n} expert", "{n} experts", run.hypotheses.size)
            picture = advice.picture(run, at)
        blocks = [block for block in display.evidence(run, at) if block]
        if known.window:
            walked = tree.block(known.window, run, at)
            blocks = [walked if block.name == "chart" else block for block in blocks]
        place = next((i for i, block in enumerate(blocks) if block.name == "bound"), len(blocks))
        if not hides_learner(run.scene):
            blocks[place:place] = rules.tallies(run)
        shown = min(run.t + bool(run.point), run.point_count)
        return Slide(
            caption(run, at, display.captions),
            studies.chart(run, at) if run.study else picture,
            evidence=blocks,
            facts=(who, *settings, *rules.facts(run), _position(run, at), size),
            title=name,
            phases=None if run.study else _phases(run, at, display.phase_names),
            caption_ink=Ink.ERROR if run.conflict and not run.study else Ink.TEXT,
            subject=run.study or "",
            samples=[run.sample],
            points_shown=shown if run.poll is None else run.t + len(run.poll),
            waiting_point=run.t if run.is_waiting else None,
            offer=_way_on(run),
            readout=lambda cell: run.drawing(run.settled).tally(cell),
        )

    def placeholders(self, at: Moment) -> dict[str, str]:
        trace, names, run = self.trace, self.scene.names, self.known(at).run
        results = {
            "hypotheses": words.count(trace.hypotheses.size),
            "rounds": words.count(run.labelled),
            "mistakes": words.count(run.mistakes),
            "bound": "∞" if run.bound is None else words.at_most(run.bound),
            "survivors": words.count(run.survivors),
        } | self._display.placeholders(run)
        results |= rules.placeholders(run) | studies.placeholders(trace, self.result.studies)
        if not trace.rounds:
            return results
        played = trace.rounds[min(run.t, len(trace.rounds) - 1)]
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
        if "best" in self.result.history.plan.counts:
            found["best_mistakes"] = int(trace.best_after[-1])
        return {name: words.count(count) for name, count in found.items()}

    # Editing

    @property
    def traces(self) -> list[Trace]:
        return [self.trace]

    @property
    def places(self) -> Floats:
        return self.result.history.points.places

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

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        """Puts new points after the round on stage, so that they meet the survivors on show."""
        place, played = self.from_start(anchor).round + 1, len(self.trace.rounds)
        if self.trace.conflict and place >= played:
            return Insertion(self.result.history.points.count, *[end_of(played - 1)] * 3)
        if self.trace.waiting or anchor.round >= STUDY_ROUND:
            place = min(place, played)
        if self.scene.passes > 1:
            place = min(place, self.result.history.points.count)
        end = end_of(place + count - 1)
        return Insertion(place, end_of(place - 1), Anchor(place, 0) if count == 1 else end, end)

    def after_erasing(self, anchor: Anchor, indices: Collection[int]) -> Anchor:
        if anchor.round >= STUDY_ROUND:
            return anchor
        t = anchor.round - sum(index <= anchor.round for index in indices)
        return end_of(t) if anchor.round in indices else Anchor(t, anchor.phase)


def _way_on(run: Run) -> SuggestedEdit | None:
    """The edit that lets a run go on where no survivor is left."""
    if not (run.record and run.record.conflict):
        return None
    can_restart = isinstance(run.learner, Halving) and not (
        run.learner.restart or run.scene.boundaries
    )
    if can_restart and (run.changes or run.scene.is_one_sided):
        return SuggestedEdit(
            "Let Halving restart", lambda s: s.revised(learner=s.learner.revised(restart=True))
        )
    if run.scene.is_one_sided:
        return None
    weighted = {"kind": "weighted-majority"}
    return SuggestedEdit("Switch to Weighted Majority", lambda s: s.revised(learner=weighted))


def _reached(found: Studies, at: Moment) -> Studies:
    """The studies without those of later steps."""
    steps = zip(STUDIES, found, strict=True)
    return Studies._make(study if at.has_reached(name) else None for name, study in steps)


def _phases(run: Run, at: Moment, names: Sequence[str]) -> Phases:
    active = len(at.reached) - 1 if run.phase else None
    if run.is_opaque:
        names, active = _BARE_PROTOCOL, active and active - 1
    elif hides_learner(run.scene):
        names = (*names[:2], *names[3:])
        active = active and active - at.has_reached("predict")
    return Phases(tuple(map(say, names)), active)


def _position(run: Run, at: Moment) -> str:
    if at.step == OPENING:
        return say("Before round 1")
    if run.is_closing or run.study:
        return say_n("After {n} round", "After {n} rounds", run.t)
    return _round(run.scene, run.t + 1 if run.phase else run.t)


def _round(scene: Scene, number: int) -> str:
    if scene.passes > 1:
        turn = (number - 1) // len(scene.points) + 1
        return say("Pass {number}, round {round}", number=turn, round=number)
    return say("Round {round}", round=number)


SLIDES = OnlineSlides
