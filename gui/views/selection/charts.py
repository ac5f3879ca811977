"""The chart of a selection scene: errors against the size of the class."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import message, say
from engine.topics.selection.result import Draws
from gui.frames.column import Block
from gui.frames.marks import Columns, Dots, Line, Mark, Role
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment
from gui.views.selection.known import Errors, Known

# The steps that add a curve to one chart, each with its name.
_CURVES = {
    "sample-error": message("sample error"),
    "validation": message("validation error"),
    "penalty": message("sample error + penalty"),
    "true-error": message("true error"),
}
# From the smallest sample to the largest.
_BY_SIZE: tuple[Role, ...] = "error", "chosen", "result"


def content(step: str) -> str:
    """The same for the steps that add to the same chart."""
    return "errors" if step in _CURVES else step


def name_of_errors(step: str) -> str:
    """What the percentages under the planes are at a step."""
    return say(_CURVES.get(step, _CURVES["true-error"]))


def chart(known: Known, at: Moment, share: float) -> Block:
    """The chart, with a share of what the step adds to it."""
    title = say("Error of each fit") if at.name in _CURVES else say("True error")
    names = [str(tiling.k) for tiling in known.tilings]
    if known.draws:
        title = say("Mean of {trials} samples", trials=at.scene.trials)
        marks, highest = _optimism(known.draws, share)
        names.append(say("winner"))
    elif at.name == "split":
        marks, highest = _split(known, share)
    else:
        if known.means:
            title = say("Mean true error of {trials} samples", trials=at.scene.trials)
        marks = [*(_errors if at.name in _CURVES else _by_size)(known, at, share)]
        highest = max(mark.rows[:, 1].max() for mark in marks)
    return plot(
        title,
        *marks,
        x=Axis(say("blocks a side, k"), names=names),
        y=Axis(unit="percent", at_least=max(highest, 0.1), high=1 if highest > 1 else None),
        content=content(at.name),
        heights=(200, 520),
    )


def _curve(errors: Errors, name: str, role: Role, shown: float) -> Iterator[Mark]:
    """A line, with a ring around its least value, unless that cannot choose a class."""
    best = int(np.argmin(values := np.array(errors, dtype=float)))
    if role != "sample" and shown == 1 and values[best] <= 1:
        yield Dots([best], [values[best]], style="rings", radius=11, role=role)
    yield Line(range(len(values)), values, dots=True, name=name, role=role, shown=shown)


def _errors(known: Known, at: Moment, share: float) -> Iterator[Mark]:
    curves: Sequence[tuple[str, Errors | None, Role]] = (
        ("sample-error", known.sample_errors, "sample"),
        ("validation", known.validation_errors, "chosen"),
        ("penalty", known.penalised, "bound"),
        ("true-error", known.true_errors, "error"),
    )
    for step, errors, role in curves:
        if errors:
            yield from _curve(errors, name_of_errors(step), role, share if step == at.name else 1)


def _by_size(known: Known, at: Moment, share: float) -> Iterator[Mark]:
    by_size = known.means or known.grown or {}
    for (size, errors), role in zip(by_size.items(), _BY_SIZE, strict=False):
        is_new = known.means or size == known.points.size
        yield from _curve(errors, f"m = {words.signed(size)}", role, share if is_new else 1)


def _columns(heights: Floats, name: str, role: Role, width: float, shift: float = 0) -> Columns:
    places = np.flatnonzero(heights > 0)
    return Columns((places + shift).tolist(), heights[places], width=width, name=name, role=role)


def _split(known: Known, share: float) -> tuple[list[Mark], float]:
    """The estimation error grows on top of the approximation error, once that stands."""
    risks, best = (np.array(each, dtype=float) for each in (known.true_errors, known.best_errors))
    low = best * min(2 * share, 1)
    high = np.where(risks > best, low + (risks - best) * max(2 * share - 1, 0), 0)
    approximation = _columns(low, say("approximation"), "reference", 0.6)
    estimation = _columns(high, say("estimation"), "error", 0.6)
    return [approximation, replace(estimation, hollow=True)], risks.max()


def _optimism(draws: Draws, share: float) -> tuple[list[Mark], float]:
    validated, true = (
        np.append(errors.mean(axis=1), draws.of_winners(errors).mean())
        for errors in (draws.validation_errors, draws.true_risks)
    )
    left = _columns(share * validated, say("validation error"), "chosen", 0.34, -0.17)
    right = _columns(share * true, say("true error"), "error", 0.34, 0.17)
    return [replace(left, hollow=True), right], max(*validated, *true)
