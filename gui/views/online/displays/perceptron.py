"""The display of the Perceptron: its three weights, and its mistakes under (R/γ)²."""

import math
from functools import lru_cache

import numpy as np

from engine import words
from engine.arrays import Ints
from engine.language import message, say, say_in, say_n
from engine.lesson.schema import Scene
from engine.online.learners.perceptron import Margin, WeightVector, features, margins_of
from engine.online.trace import Trace
from engine.progress import Progress
from engine.words import sentences
from gui.frames.blocks import figures
from gui.frames.column import Block
from gui.frames.geometry import Plane
from gui.frames.marks import Line
from gui.frames.parts import Figure, Ink
from gui.frames.scales import Axis
from gui.show.slide import Moment
from gui.views.common.placeholders import NO_VALUE
from gui.views.online import curves, evidence
from gui.views.online.captions import Captions, score, so_far, tally
from gui.views.online.displays.predictions import Display, Picture, Plan, kept
from gui.views.online.displays.vectors import (
    LineDrawing,
    VectorPicture,
    in_brackets,
    in_short,
    update_table,
    weights_after,
)
from gui.views.online.drawings import Drawing
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run

# A long run shows this many updates in full, and skims the rest.
_UPDATES_IN_FULL = 8


def _margin(run: Run) -> Margin | None:
    margin: Margin | None = run.values["margin"]
    return margin


def _is_separable(run: Run) -> bool:
    return bool(run.survivors_after[-1])


def _loses_the_separator(survivors_after: Ints, t: int) -> bool:
    return bool(survivors_after[t] and not survivors_after[t + 1])


@lru_cache(maxsize=4)
def _chart(run: Run, shows_bound: bool) -> Block:
    """With the bound, the scale is logarithmic: it is often a hundred times the mistakes."""
    marks = [curves.counted(run.mistakes_after, say("mistakes"), "error", stairs=True)]
    if not shows_bound:
        return curves.of_rounds(run, "", *marks, y=Axis(unit="count", at_least=4))
    rounds, limits = curves.bounds_so_far(run)
    if limits:
        x, y = [*rounds, rounds[-1] + 1], [*limits, limits[-1]]
        marks.append(Line(x, y, name=say("bound (R/γ)²"), role="bound", stairs=True))
    # A power of ten, so that the scale changes seldom.
    top = 10 ** math.ceil(math.log10(max(10, *(mark.y[-1] for mark in marks))))
    up = Axis(unit="count", low=curves.BELOW_ONE, at_least=top, log=True)
    return curves.of_rounds(run, "", *marks, y=up)


def _figures(run: Run, at: Moment) -> Block:
    mistakes = evidence.mistakes(run)
    if "bound" in at.hidden:
        return figures(mistakes, evidence.yardstick(run, at, say("bound so far")))
    if margin := _margin(run):
        bound = Figure(words.at_most(margin.bound), say("bound so far"))
        gamma = Figure(words.decimal(margin.gamma, ".3g"), say("margin γ, rounded"))
        return figures(mistakes, bound, gamma)
    cause = say("a bound needs both labels")
    if not _is_separable(run):
        cause = say("no line separates, so no bound")
    return figures(mistakes, Figure(NO_VALUE, cause, Ink.MUTED))


def _formula(run: Run, at: Moment) -> Block:
    assert run.learner.guarantee
    margin, tex = _margin(run), run.learner.guarantee.tex
    if run.point and run.label is None:
        return evidence.formula(run.learner.rule_tex())
    if run.mistaken:
        return evidence.formula(rf"w \leftarrow w {'+' if run.label else '-'} z_t")
    if margin and not evidence.is_skimming(at):
        radius, gamma = (words.tex_decimal(x, ".5g") for x in (margin.radius, margin.gamma))
        return evidence.formula(rf"{tex} \approx ({radius} \,/\, {gamma})^2")
    return evidence.formula(tex, is_withdrawn=not _is_separable(run))


def _opening(run: Run) -> str:
    return say(
        "The three weights w start at 0, so the Perceptron predicts {label} everywhere.",
        label=run.scene.names.of(1),
    )


def _vote(run: Run) -> str:
    """The arrows show two of three parts, so their angle alone does not give the score's sign."""
    assert run.point
    state = weights_after(run, run.t)
    score, constant = state.score(run.point.cell), state.w[2]
    equation = "w·z {} {}".format(*in_short(score))
    if not run.t:
        return say(
            "We write the {point} as z = {z}, measured from the centre. Its score is {equation}.",
            point=run.scene.names.noun(1),
            z=in_brackets(state.shape, features(state.shape, run.point.cell)),
            equation=equation,
        )
    if not constant:
        return say("The score is {equation}.", equation=equation)
    return say(
        "The score is {equation}: the two arrows give {product}, and the third weight {constant}.",
        equation=equation,
        product=in_short(score - constant)[1],
        constant=in_short(constant)[1],
    )


def _update(run: Run) -> str:
    if _loses_the_separator(run.survivors_after, run.t):
        return say("No line separates these points, so there is no bound. The Perceptron plays on.")
    if not run.mistaken:
        return say("The prediction was right, so w stays as it is.")
    assert run.point
    after, label = weights_after(run, run.settled), run.played(run.t).label
    change = say("We add z to w.") if label else say("We subtract z from w.")
    if not any(after.whole):
        return sentences(change, say("That brings w back to 0."))
    if len(np.unique(after.prediction_map())) == 1:
        return sentences(change, say("The new line lies outside the picture."))
    point = run.scene.names.noun(1)
    if (after.score(run.point.cell) >= 0) == label:
        verdict = say("The {point} is now on the correct side.", point=point)
    else:
        verdict = say("The {point} is still on the wrong side.", point=point)
    return sentences(change, words.opening(verdict))


def _skimmed(run: Run) -> str:
    updates = run.mistakes - int(run.mistakes_after[run.first_skimmed])
    if not updates:
        return sentences(say("no mistake, so the line stays."), so_far(run.mistakes))
    moves = say_n("{n} mistake moves the line.", "{n} mistakes move the line.", updates)
    return sentences(moves, tally(run))


def _closing(run: Run, at: Moment) -> str | None:
    if not run.is_closing:
        return None
    if not _is_separable(run):
        return say(
            "{score}. No line separates these points, so it would never settle.",
            score=score(run),
        )
    margin = _margin(run)
    if margin is None or "bound" in at.hidden:
        return _outcome(run)
    allowed = say("The theorem allows up to {bound} mistakes.", bound=words.at_most(margin.bound))
    return sentences(_outcome(run), allowed)


def _outcome(run: Run) -> str:
    assert run.record
    says_one = weights_after(run, run.t).prediction_map()[tuple(run.record.cells.T)]
    one_pass = len(run.scene.points) if run.scene.passes > 1 else None
    errs = (says_one != run.record.labels)[:one_pass]
    if not errs.any():
        return say_n(
            "After {n} mistake, the line gets every point right.",
            "After {n} mistakes, the line gets every point right.",
            run.mistakes,
        )
    # Translators: {points} is a number with the lecturer's noun, which cannot be inflected.
    return say_n(
        "After {n} mistake, the line still errs on {wrong} of {points}.",
        "After {n} mistakes, the line still errs on {wrong} of {points}.",
        run.mistakes,
        wrong=int(errs.sum()),
        points=run.scene.names.counted(len(errs)),
    )


class PerceptronDisplay(Display):
    vote_phase, update_phase = message("Score"), message("Update")
    captions = Captions(_opening, _vote, update=_update, skimmed=_skimmed, instead=_closing)
    # Only on a square is w drawn at right angles to its line.
    needs_square_plane = True

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        mistakes = trace.mistakes_after

        def draw(t: int) -> Drawing:
            state = trace.state_after(t)
            assert isinstance(state, WeightVector)
            return LineDrawing(scene, state)

        def is_quiet(t: int) -> bool:
            is_in_full = trace.rounds[t].mistake and mistakes[t] < _UPDATES_IN_FULL
            return not (is_in_full or _loses_the_separator(trace.survivors_after, t))

        return Plan(
            kept(draw),
            is_quiet,
            stretches=lambda quiet: 1 if mistakes[quiet.start] == mistakes[quiet.stop] else 4,
            values={"margin": margins_of(trace).after},
            closing="End" if trace.bound is None else "Margin",
            update_seconds=1.4,
        )

    def picture(self, run: Run, at: Moment, plane: Plane) -> Picture:
        margin = _margin(run) if run.is_closing and "bound" not in at.hidden else None
        vectors = VectorPicture(run, at, plane, margin)
        return Picture([*vectors.background()], vectors.keys(), [*vectors.arrows()])

    def evidence(self, run: Run, at: Moment) -> Blocks:
        middle = evidence.introduction(run, at, r"w \leftarrow w + (2 y_t - 1) \, z_t")
        if evidence.has_chart(run):
            middle = _chart(run, "bound" not in at.hidden)
        return [update_table(run, at), middle, _figures(run, at), _formula(run, at)]

    def placeholders(self, run: Run) -> dict[str, str]:
        margin, none = _margin(run), say_in("margin", "none")
        return {
            "weights": in_brackets(run.hypotheses.shape, weights_after(run, run.settled).w),
            "margin": words.decimal(margin.gamma, ".3g") if margin else none,
            "radius": words.decimal(margin.radius, ".3g") if margin else none,
        }
