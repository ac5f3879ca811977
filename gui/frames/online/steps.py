"""How a run divides into steps."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby

from engine.lesson.schema import Scene
from engine.online.trace import Trace
from gui.frames.frame import Anchor, Step


class Phase(IntEnum):
    POINT = 0
    VOTE = 1
    PREDICT = 2
    LABEL = 3
    ELIMINATE = 4


PHASE_NAMES = tuple(phase.name.title() for phase in Phase)
_SECONDS = ((0.45, 0.45), (0.7, 0.7), (0.3, 0.8), (0.4, 0.8), (0.8, 1.1))
_LONG_RUN = 50

OPENING = Step(Anchor(-1, Phase.ELIMINATE), "Start", 0, 1.5, -1)
REVEAL = Step(Anchor(10**9, Phase.ELIMINATE), "Truth", 0.7, 2.5, 10**9)
SKIM = "Skim"


def end_of(t: int) -> Anchor:
    """The last step of round t, counted from 0. Before the first round, the opening."""
    return Anchor(t, Phase.ELIMINATE)


def skims(scene: Scene, rounds: int) -> bool:
    return rounds > _LONG_RUN if scene.skim is None else scene.skim


def steps_of(scene: Scene, trace: Trace) -> list[Step]:
    skimming = skims(scene, trace.planned_rounds)
    own = scene.points if scene.environment.kind == "points" else ()
    asked = {t for t, point in enumerate(own) if point.label is None}

    def is_quiet(t: int) -> bool:
        return skimming and not trace.rounds[t].eliminated and t not in asked

    steps = [OPENING]
    for quiet, group in groupby(range(len(trace.rounds)), key=is_quiet):
        rounds = list(group)
        if quiet:
            motion = min(0.3 + 0.05 * len(rounds), 2.0)
            steps.append(Step(end_of(rounds[-1]), SKIM, motion, 0.6, rounds[0]))
        else:
            for t in rounds:
                steps.extend(_round(t, Phase.ELIMINATE, trace.rounds[t].mistake, t in asked))
    if trace.waiting:
        steps.extend(_round(len(trace.rounds), Phase.PREDICT, mistake=False, asked=True))
    elif scene.labelled_by_world and trace.rounds:
        steps.append(REVEAL)
    return steps


def _round(t: int, last: Phase, mistake: bool, asked: bool) -> Iterator[Step]:
    for phase in range(last + 1):
        yield Step(
            Anchor(t, phase),
            PHASE_NAMES[phase],
            *_SECONDS[phase],
            first_round=t,
            mistake=mistake and phase == Phase.LABEL,
            pauses=asked and phase == Phase.PREDICT,
        )
