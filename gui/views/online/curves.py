"""The charts of a run: survivors under the proof's envelope, or mistakes under their bound."""

from functools import lru_cache

import numpy as np

from engine.arrays import Floats, Ints
from engine.language import say
from engine.online.learners.survivors import ShownWithSurvivors
from engine.words import CLASS_SIZE, tex_count
from gui.frames.column import Block
from gui.frames.marks import Dots, Line, Mark, Role, Rule
from gui.frames.parts import Stroke
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment
from gui.views.online.known import Run

# A longer run is charted at every second round, or every fourth, and so on.
_MOST_COUNTS, _MOST_BOUNDS = 1024, 120
# A logarithmic axis starts this far below its first tick, and has a count of 0 there.
BELOW_ONE = 0.7


def rounds_axis(planned: int, played: int) -> Axis:
    """The axis of rounds. It widens in steps, so that it does not foretell a contradiction."""
    reach = 10 if played < 10 else 50
    while reach <= played:
        reach *= 8
    return Axis(say("round"), "count", high=max(min(planned + 1, reach), 5))


def survivors_axis(fewest: int) -> Axis:
    """It starts a power of ten below the fewest, so that it has two ticks at least."""
    return Axis(unit="count", low=BELOW_ONE * 10 ** max(len(str(fewest)) - 2, 0), log=True)


def are_worth_charting(mistakes: int, rounds: int) -> bool:
    """Whether a chart of mistakes would show more than a speck at its origin."""
    return mistakes > 0 or rounds >= 5


def sampled_rounds(last: int, most: int = _MOST_COUNTS) -> Ints:
    """The rounds that a curve passes through. They stay put, so that it does not flicker."""
    stride = 1 << (last // most).bit_length()
    return np.minimum(np.arange(0, last + stride, stride), last)


def counted(counts: Ints | Floats, name: str, role: Role, stairs: bool = False) -> Line:
    """A count against the number of rounds."""
    rounds = sampled_rounds(len(counts) - 1)
    return Line(rounds, counts[rounds], name=name, role=role, stairs=stairs)


def bounds_so_far(run: Run) -> tuple[list[int], list[float]]:
    """Numbers of rounds for which the guarantee holds, and its values."""
    rounds = sampled_rounds(run.labelled, _MOST_BOUNDS).tolist()
    found = {t: bound for t in rounds if (bound := run.bound_after(t)) is not None}
    return [*found], [*found.values()]


def is_bounded(run: Run, at: Moment) -> bool:
    return "bound" not in at.hidden and run.bound is not None


def changes(run: Run) -> list[Rule]:
    """A line where the truth has changed. The latest says so."""
    rules = [Rule(t, "", role="chosen") for t in run.changes[:-1]]
    return rules + [Rule(t, say("new truth"), role="chosen") for t in run.changes[-1:]]


def of_rounds(run: Run, heading: str, *marks: Mark | None, y: Axis, tex: str = "") -> Block:
    """A chart against the rounds, for the column of evidence."""
    x = rounds_axis(run.planned_rounds, run.labelled)
    return plot(
        heading, *marks, *changes(run), x=x, y=y, tex=tex, heights=(180, 400), is_subject=False
    )


# The frames of a step share its run, and so need its chart only once.
@lru_cache(maxsize=4)
def mistakes(run: Run, shows_bound: bool, with_expected: bool = False) -> Block:
    lines = [counted(run.mistakes_after, say("mistakes"), "error")]
    if with_expected:
        lines.append(counted(run.counts["expected"], say("expected"), "result"))
    if "best" in run.counts:
        lines.append(counted(run.counts["best"], say("best"), "chosen"))
    if shows_bound and run.bound is not None:
        lines.append(Line(*bounds_so_far(run), name=say("bound"), role="bound"))
    return of_rounds(run, "", *lines, y=Axis(unit="count", at_least=4))


def fall(run: Run, name: str = "", role: Role | Stroke = "result") -> Line:
    """The survivors. Only the rounds that eliminated some bend the line."""
    rounds = np.concatenate([[0], run.drops, [run.settled]])
    return Line(rounds, run.survivors_after[rounds], name=name, role=role, stairs=True)


@lru_cache(maxsize=4)
def survivors(run: Run, shows_bound: bool, is_wide: bool) -> Block:
    learner, size, counts = run.learner, run.hypotheses.size, run.survivors_after
    assert isinstance(learner, ShownWithSurvivors)
    mistaken = run.drops[run.mistakes_after[run.drops] > run.mistakes_after[run.drops - 1]]
    marks, tex = [Dots(mistaken, counts[mistaken], style="crosses", role="error"), fall(run)], ""
    if shows_bound and learner.envelope(size, 0, 0) is not None:
        end = rounds_axis(run.planned_rounds, run.labelled).high or 0
        proved = mistaken[counts[mistaken] > 0].tolist()
        ceiling = _ceilings(run, learner, proved)
        # Its name stands at the right end, until the run or the words "new truth" need the room.
        name = learner.envelope_tex(CLASS_SIZE, "M")
        x, y = [0, *proved, end], [*ceiling, ceiling[-1]]
        shown = name if run.settled < 0.6 * end and not run.changes else ""
        marks.append(
            Line(x, y, name="" if name else say("bound"), role="bound", stairs=True, tex=shown)
        )
        if run.survivors and name:
            spelled = tex_count(size) if is_wide or size < 1000 else CLASS_SIZE
            limit = learner.envelope_tex(spelled, str(run.mistakes_after[run.settled]))
            tex = rf"{tex_count(run.survivors)} \le {limit}"
    y_axis = survivors_axis(int(counts[: run.settled + 1].min()))
    return of_rounds(run, say("Survivors"), *marks, y=y_axis, tex=tex)


def _ceilings(run: Run, learner: ShownWithSurvivors, mistaken: list[int]) -> list[float]:
    """The proof's envelope at the start, and after each of these numbers of rounds."""
    size, by_label = run.hypotheses.size, [0, 0]
    ceilings = [float(size)]
    for played in (run.played(t - 1) for t in mistaken):
        by_label[played.label] += 1
        if played.restarts:
            by_label = [0, 0]
        ceilings.append(learner.envelope(size, *by_label) or 0)
    return ceilings
