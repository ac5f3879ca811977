"""The slides of a view with rounds: its opening, its phases, skimmed stretches and a late start."""

import math
from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, ClassVar, Generic, TypeVar

from engine import words
from engine.lesson.schema import Scene
from gui.show.slide import Moment
from gui.show.slides import Result, Slides
from gui.show.steps import Anchor, Step, locate

# The phases of every view are numbered so that this one ends a round.
_LAST_PHASE = 4
_LONG_RUN = 50
# A skimmed run pauses after these rounds.
_PAUSES = [digit * 10**power for power in range(6) for digit in (1, 2, 5)][2:]
OPENING = Step(Anchor(-1, _LAST_PHASE), "Start", 0, 1.5, -1)
REVEAL = Step(Anchor(10**9, _LAST_PHASE), "Truth", 0.7, 2.5, 10**9)
# The steps that study a finished run stand between its last round and the closing step.
STUDY_ROUND = REVEAL.first_round - 1
SKIM = "Skim"
# A run as far as it has been shown.
Known = TypeVar("Known")


def end_of(t: int) -> Anchor:
    """The last step of round t, counted from 0. Before the first round, the opening."""
    return Anchor(t, _LAST_PHASE)


def next_unlabelled(scene: Scene, anchor: Anchor) -> int:
    """The first round, from 0, whose label is still to come, in a round's last phase but one."""
    return max(anchor.round + (anchor.phase >= _LAST_PHASE - 1), scene.start - 1)


def is_phase(step: Step) -> bool:
    """Whether a step plays a part of one round."""
    return 0 <= step.anchor.round < STUDY_ROUND and step.name != SKIM


def skims(scene: Scene, rounds: int) -> bool:
    return rounds > _LONG_RUN if scene.skim is None else scene.skim


def asked_rounds(scene: Scene) -> set[int]:
    """The rounds, from 0, that a question or `in_full` asks to see. They are never skimmed."""
    questioned = (question.round for question in scene.questions if question.before)
    return {number - 1 for number in (*questioned, *scene.in_full)}


def skim_steps(scene: Scene, rounds: range, most: int) -> Iterator[Step]:
    """Steps that each play a stretch of rounds: the scene's stride, or else an equal share.

    A round that is to play in full has a step to itself.
    """
    alone = (t for number in scene.in_full if number - 1 in rounds for t in (number - 1, number))
    for start, stop in pairwise(sorted({rounds.start, *alone, max(rounds.start, rounds.stop)})):
        yield from _stretches(scene, range(start, stop), most)


def _stretches(scene: Scene, rounds: range, most: int) -> Iterator[Step]:
    length = scene.stride if scene.stride > 1 else max(math.ceil(len(rounds) / most), 1)
    for start in rounds[::length]:
        yield _stretch(start, min(length, rounds.stop - start), scene.stride > 1)


def _growing_stretches(scene: Scene, ts: range) -> Iterator[Step]:
    """Without a stride the steps grow longer, since the early rounds change most."""
    if scene.stride > 1 or not ts:
        yield from skim_steps(scene, ts, 1)
        return
    pauses = (t for t in _PAUSES if ts.start < t < ts.stop)
    for start, stop in pairwise([ts.start, *pauses, ts.stop]):
        yield Step(end_of(stop - 1), SKIM, min(0.35 * (stop - start), 3.0), 1.5, start)


@lru_cache(maxsize=4096)
def _stretch(start: int, count: int, is_stride: bool) -> Step:
    """It is kept, because each edit asks for the same rounds again."""
    motion = min(0.4 * count, 3.0) if is_stride else min(0.3 + 0.05 * count, 2.0)
    return Step(end_of(start + count - 1), SKIM, motion, 1.0, start)


@lru_cache(maxsize=4096)
def _round_steps(
    view: "type[RoundSlides[Any, Any]]",
    t: int,
    names: frozenset[str],
    mistake_in: str,
    pause_after: str,
) -> Sequence[Step]:
    """They are kept, because each edit asks for the same rounds again."""
    phases, steps, motion, mistake = view.phases.items(), [], 0.0, False
    for number, (name, (seconds, hold)) in enumerate(phases, _LAST_PHASE + 1 - len(phases)):
        motion, mistake = motion + seconds, mistake or name == mistake_in
        if name in names:
            pauses = name == pause_after
            steps.append(Step(Anchor(t, number), name.title(), motion, hold, t, mistake, pauses))
            motion, mistake = 0, False
    return tuple(steps)


class RoundSlides(Slides[Any], Generic[Result, Known]):
    """Steps that repeat in rounds."""

    result: Result
    # The phases of a round in their order, with seconds of movement and of standing still.
    phases: ClassVar[Mapping[str, tuple[float, float]]] = {}

    @abstractmethod
    def known(self, at: Moment) -> Known:
        """What the run has shown by a moment, with no way to its later rounds."""

    @abstractmethod
    def run_steps(self) -> Sequence[Step]:
        """All the steps after the opening, from the first round on."""

    def has_mistake(self, rounds: range) -> bool:
        """Whether the timeline marks a step that skims these rounds."""
        return False

    def is_stuck_after(self, t: int) -> bool:
        """Whether round t ends the run early, so that its last step must say why."""
        return False

    @cached_property
    def _numbers(self) -> dict[str, int]:
        first = _LAST_PHASE + 1 - len(self.phases)
        return {name: number for number, name in enumerate(self.phases, first)}

    def _phases_between(self, before: float, last: float) -> list[str]:
        return [name for name, number in self._numbers.items() if before < number <= last]

    def round_steps(
        self, t: int, names: Collection[str], mistake_in: str = "", pause_after: str = ""
    ) -> Sequence[Step]:
        """A step for each of some phases. Any other plays on the way into the next step.

        The timeline marks the step that plays the phase `mistake_in`.
        """
        return _round_steps(type(self), t, frozenset(names), mistake_in, pause_after)

    def played_steps(self, count: int, planned: int, names: Collection[str]) -> list[Step]:
        """The steps of so many rounds. A long run is skimmed in stretches that grow longer."""
        scene, asked = self.scene, asked_rounds(self.scene) | {0}
        is_skimmed = scene.stride > 1 or skims(scene, planned)
        played = min(scene.start - 1, count)
        steps = [Step(end_of(played - 1), SKIM, 0, 0, 0)] if played else []
        left = range(played, count)
        alone = [t for t in sorted(asked) if t in left] if is_skimmed else left
        for before, t in pairwise([played - 1, *alone, count]):
            steps += _growing_stretches(scene, range(before + 1, t))
            steps += self.round_steps(t, names) if t < count else ()
        return steps

    def list_steps(self) -> Sequence[Step]:
        """The steps from the scene's `start` on, or after the last round if that is past it."""
        steps, self._opening = [OPENING, *self.run_steps()], OPENING
        ends = (step.anchor for step in reversed(steps) if step.anchor.round < STUDY_ROUND)
        rounds = next(t + 1 for t, phase in ends if phase == _LAST_PHASE)
        if not (played := min(self.scene.start - 1, rounds)):
            return steps
        end = end_of(played - 1)
        step, *later = steps[locate(steps, end) :]
        if step.anchor > end:
            erred = self.has_mistake(range(played, step.anchor.round + 1))
            later.insert(0, step._replace(first_round=played, mistake=erred))
        # The opening shows the rounds that have been played, as if it had skimmed them.
        is_stuck = self.is_stuck_after(played - 1)
        self._opening = step if is_stuck else Step(end, SKIM, 0, OPENING.hold, 0)
        return [OPENING, *later]

    def shown_step(self, index: int) -> Step:
        """The step at an index, or for a late start the one that its opening shows."""
        return self.steps[index] if index else self._opening

    def from_start(self, anchor: Anchor) -> Anchor:
        """An anchor, or the end of the rounds that a late start has played if that is later."""
        return max(anchor, self._opening.anchor)

    def moment(self, index: int, progress: float, stage: Moment) -> Moment:
        """A step that stands for several phases passes through each."""
        step = self.shown_step(index)
        if not index:
            return self._at_rest(step, stage)
        before = self._at_rest(self.shown_step(index - 1), stage)
        if not is_phase(step):
            return replace(self._at_rest(step, stage), progress=progress, before=before)
        (t, last), (earlier_t, earlier) = step.anchor, before.step.anchor
        passed = self._phases_between(earlier if earlier_t == t else -1, last)
        elapsed = progress * sum(self.phases[name][0] for name in passed)
        for name in passed[:-1]:
            seconds = self.phases[name][0]
            own = Step(Anchor(t, self._numbers[name]), name.title(), seconds, 0, t)
            passing = replace(self._at_rest(own, stage), before=before, is_passing=True)
            if elapsed < seconds:
                return replace(passing, progress=elapsed / seconds)
            before, elapsed = passing, elapsed - seconds
        share = min(elapsed / self.phases[passed[-1]][0], 1) if progress < 1 else 1
        step = step._replace(motion=self.phases[passed[-1]][0])
        return replace(self._at_rest(step, stage), progress=share, before=before)

    def reached(self, step: Step) -> Sequence[str]:
        if is_phase(step):
            return tuple(self._phases_between(-1, step.anchor.phase))
        if step.anchor.round < STUDY_ROUND:
            return ()
        studies = self.scene.traits.slow_steps
        return studies[: studies.index(step.name) + 1] if step.name in studies else studies

    def still_to_come(self, at: Moment) -> set[str]:
        later = (names for step, names in self.reveals.items() if not at.has_reached(step))
        return {name for names in later for name in names}

    def where(self, index: int) -> str:
        step = self.steps[index]
        if step == OPENING or step.anchor.round >= STUDY_ROUND:
            return words.spelled(step.name)
        if step.rounds > 1:
            return f"Rounds {step.first_round + 1:,}–{step.anchor.round + 1:,}"
        return f"Round {step.anchor.round + 1:,} · {self.reached(step)[-1].title()}"

    def step_named(self, name: str, round_number: int) -> int | None:
        """A round that is over when the scene opens gives way to the first step that is left."""
        if name in self.scene.traits.slow_steps:
            return super().step_named(name, round_number)
        if round_number <= self._opening.anchor.round + 1:
            return 1 if len(self.steps) > 1 else None
        if name not in self.phases:
            return super().step_named(SKIM, round_number)
        wanted = Anchor(round_number - 1, self._numbers[name])
        found = self.steps[index := locate(self.steps, wanted)].anchor
        return index if found.round == wanted.round and found >= wanted else None
