"""How a run divides into steps."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.lesson.schema import Scene
from engine.online.trace import Trace
from engine.topics.online.setup import STUDIES
from gui.show.rounds import OPENING, REVEAL, STUDY_ROUND, skim_steps, skims
from gui.show.steps import Anchor, Step


class Phase(IntEnum):
    POINT = 0
    VOTE = 1
    PREDICT = 2
    LABEL = 3
    ELIMINATE = 4


PHASE_NAMES = tuple(phase.name.title() for phase in Phase)
_SECONDS = ((0.45, 0.45), (0.7, 0.7), (0.3, 0.8), (0.4, 0.8), (0.8, 1.1))

PHASES = dict(zip((name.lower() for name in PHASE_NAMES), _SECONDS, strict=True))


class Pacing(NamedTuple):
    """How a display wants a run told."""

    # Whether a long run may skim round t, and into how many steps it cuts a stretch of those.
    is_quiet: Callable[[int], bool]
    stretches: Callable[[range], int] = lambda quiet: 1
    # The name of a last step that the run gets even without a truth to reveal.
    closing: str = ""
    # Added to the movement of the step that follows a mistake.
    update_seconds: float = 0
    # The names of the steps that study the finished run.
    studies: tuple[str, ...] = ()


def study_step(name: str) -> Step:
    return Step(Anchor(STUDY_ROUND, STUDIES.index(name)), name, 1.6, 3, STUDY_ROUND, slow=True)


def last_told(scene: Scene) -> Phase:
    """The phase whose caption ends a round."""
    return Phase.ELIMINATE if "eliminate" in scene.chosen_steps else Phase.LABEL


def shows_concepts(scene: Scene) -> bool:
    return scene.boundaries or scene.has_queries


def hides_learner(scene: Scene) -> bool:
    """Whether a scene is about the version space alone, with no predictions and no mistakes."""
    learner = scene.learner
    is_game = scene.has_adversary or scene.goal or learner.is_played_live
    is_told = shows_concepts(scene) and learner.needs_survivors and not is_game
    return is_told and "predict" not in scene.chosen_steps


def motion_of(phases: Iterable[int]) -> float:
    return sum(_SECONDS[phase][0] for phase in phases)


def steps_of(scene: Scene, trace: Trace, pacing: Pacing) -> list[Step]:
    played, audience = trace.rounds, trace.learner.is_played_live
    skimming = skims(scene, trace.planned_rounds)
    own = scene.points if scene.environment.kind == "points" and not scene.has_adversary else ()
    asked = {t for t, point in enumerate(own) if point.label is None}
    questioned = {question.round - 1 for question in scene.questions if question.before}
    # A phase that has no step of its own plays on the way into the next one that has.
    chosen = frozenset(Phase[name.upper()] for name in scene.chosen_steps if name not in STUDIES)
    kept = chosen - {last_told(scene)} | {Phase.ELIMINATE}

    def is_quiet(t: int) -> bool:
        fatal = trace.conflict and t == len(played) - 1
        if audience or fatal or t in asked or t in questioned:
            return False
        return t > 0 if scene.stride > 1 else skimming and pacing.is_quiet(t)

    steps = [OPENING]
    for quiet, group in groupby(range(len(played)), key=is_quiet):
        rounds = list(group)
        if quiet:
            stretch = range(rounds[0], rounds[-1] + 1)
            for step in skim_steps(scene, stretch, pacing.stretches(stretch)):
                before, after = trace.mistakes_after[[step.first_round, step.anchor.round + 1]]
                steps.append(step._replace(mistake=bool(after > before)))
            continue
        for t in rounds:
            pause = Phase.PREDICT if t in asked else None
            steps += _round(t, kept | {pause} if pause else kept, pause, played[t].mistake)
            if pacing.update_seconds and played[t].mistake:
                steps[-1] = steps[-1]._replace(motion=steps[-1].motion + pacing.update_seconds)
    steps += (study_step(name) for name in pacing.studies)
    if trace.waiting and hides_learner(scene):
        steps += _round(len(played), frozenset({Phase.POINT, Phase.VOTE}), None, mistake=False)
    elif trace.waiting:
        last = Phase.PREDICT if trace.waiting.guess else Phase.VOTE
        so_far = frozenset({phase for phase in kept if phase < last} | {last})
        steps += _round(len(played), so_far, last, mistake=False)
    elif played and has_a_truth(scene, trace) and not pacing.studies:
        steps.append(REVEAL)
    elif played and pacing.closing:
        steps.append(REVEAL._replace(name=pacing.closing))
    return [step._replace(mistake=False) for step in steps] if hides_learner(scene) else steps


def has_a_truth(scene: Scene, trace: Trace) -> bool:
    if scene.has_adversary:
        return trace.strategy != "free"
    return scene.labelled_by_world and not scene.world_is_table


@lru_cache(maxsize=4096)
def _round(t: int, phases: frozenset[Phase], pause: Phase | None, mistake: bool) -> list[Step]:
    """The steps of one round. They are kept, because each edit asks for the same rounds again."""
    return [
        Step(Anchor(t, phase), name, motion, hold, t, mistake and labels, phase == pause)
        for phase, name, motion, hold, labels in _pattern(phases)
    ]


@cache
def _pattern(phases: frozenset[Phase]) -> list[tuple[Phase, str, float, float, bool]]:
    """For each step of a round: its last phase, name and times, and whether it gives the label."""
    ends = sorted(phases)
    spans = (range(before + 1, end + 1) for before, end in pairwise([-1, *ends]))
    return [
        (end, PHASE_NAMES[end], motion_of(span), _SECONDS[end][1], Phase.LABEL in span)
        for end, span in zip(ends, spans, strict=True)
    ]
