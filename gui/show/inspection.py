"""The answers to "Which point would tell us most?" and "Why did that one go?", over a frame."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from engine import words
from engine.arrays import Floats, Ints
from engine.batch.sampling import Sample
from engine.hypotheses.hypothesis import Hypothesis, rule
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say, say_n, speaking
from engine.lesson.schema import Scene
from engine.online.learners.exp4 import Exp4State
from engine.online.learners.weighted_majority import WeightedState
from engine.online.trace import Trace
from engine.results import inspection
from engine.space import Cell
from engine.topics.online.weighted_votes import weighted_vote
from engine.words import sentences
from gui.frames import outlines, points
from gui.frames.callouts import with_room
from gui.frames.frame import Frame, Layer
from gui.frames.geometry import Plane
from gui.frames.parts import Caption, Ink, OnPlane, Packed, Part, Stroke
from gui.frames.plane_parts import Axes, Callout, Hatch, Lines, Points, Region, Shading, Spot
from gui.show.show import Show

_ASKED = Stroke(Ink.CHOSEN, 4.5)
_LOSER = Stroke(Ink.ERROR, 1.8, dashed=True)
_MOST_OUTLINED, _MOST_NAMED = 12, 2
# What is drawn on the plane, and the sentence.
_Answer = tuple[list[Part], str]


@dataclass(frozen=True)
class Inquiry:
    """What the lecturer asks about. It changes nothing in the scene."""

    # The plane, by its place among those of the frame.
    plane: int = 0
    hypothesis: Hypothesis | None = None
    # A point, by its place in the plane's evidence.
    point: int | None = None
    shows_even_cells: bool = False
    # The pointer on the stage, for the vote under it.
    hover: tuple[float, float] | None = None


class _Evidence(NamedTuple):
    """The points that one plane has shown, and the run that they come from, if any."""

    scene: Scene
    sample: Sample
    rounds: int
    trace: Trace | None


def with_answers(frame: Frame, show: Show, index: int, inquiry: Inquiry) -> Frame:
    if inquiry == Inquiry():
        return frame
    with speaking(show.scene.language):
        return _answered(frame, show, index, inquiry)


def _answered(frame: Frame, show: Show, index: int, inquiry: Inquiry) -> Frame:
    traces = chain(show.slides.traces, repeat(None))
    shown = zip(frame.planes, show.slide(index).samples, traces, strict=False)
    known = [(plane, _Evidence(*sample, trace)) for plane, sample, trace in shown]
    if not known:
        return frame
    plane, evidence = known[min(inquiry.plane, len(known) - 1)]
    parts, sentence = list[Part](), ""
    if inquiry.hypothesis is not None:
        parts, sentence = _hypothesis(plane, evidence, inquiry.hypothesis)
    elif inquiry.point is not None and inquiry.point < evidence.sample.size:
        parts, sentence = _point(plane, evidence, inquiry.point)
    elif inquiry.shows_even_cells and evidence.trace:
        parts = [part for each in known for part in _even_cells(*each)]
        sentence = _even_vote(evidence)
    for plane, evidence in known if inquiry.hover else ():
        if inquiry.hover and evidence.trace and plane.area.holds(*inquiry.hover):
            x, y = plane.from_stage(*inquiry.hover)
            parts.append(with_room(Callout(plane, x, y, _outcomes(evidence, x, y), gap=22)))
    layers = (_made_way(layer, sentence) for layer in frame.layers) if sentence else frame.layers
    return replace(frame, layers=tuple(layer for layer in layers if layer.opacity)).under(*parts)


def _made_way(layer: Layer, sentence: str) -> Layer:
    """The answer takes the caption's place, and what else is drawn on the plane recedes."""
    part = layer.part
    if isinstance(part, Caption):
        return Layer(replace(part, text=sentence, ink=Ink.CHOSEN, bold=False, typed=False))
    if isinstance(part, Callout):
        return Layer(part, 0)
    recedes = isinstance(part, OnPlane) and not isinstance(part, Axes | Shading | Points | Spot)
    return Layer(part, 0.3 * layer.opacity) if recedes else layer


def _spot(plane: Plane, sample: Sample, index: int, ink: Ink) -> Spot:
    x, y = sample.places[index].tolist()
    return Spot(plane, x, y, int(sample.labels[index]), ring=ink)


def _hypothesis(plane: Plane, evidence: _Evidence, hypothesis: Hypothesis) -> _Answer:
    scene, sample, rounds, trace = evidence
    names = scene.names
    wrong = np.flatnonzero(sample.wrong_by(hypothesis.mask(scene.space.grid.shape)))
    rows = np.column_stack([sample.places[wrong], sample.labels[wrong], np.ones(len(wrong))])
    parts: list[Part] = [Region(plane, hypothesis, _ASKED)]
    parts += points.dots(plane, rows, points.radius_for(sample.size))
    fields = {
        "rule": words.opening(rule(hypothesis, scene.space, names.of(1))),
        "points": names.counted(sample.size),
    }
    if not len(wrong) and trace:
        # Translators: {points} is a number with the lecturer's noun, which cannot be inflected.
        return parts, say("{rule}: no error in {points}, so it survives.", **fields)
    if not len(wrong):
        return parts, say("{rule}: no error in {points}.", **fields)
    errors = say("{rule}: wrong on {wrong} of {points}.", wrong=len(wrong), **fields)
    if trace is None:
        return parts, errors
    first = int(wrong[0])
    if trace.learner.needs_survivors and (trace.game.is_one_sided or trace.restarts):
        known = trace.remembered(rounds)
        says = hypothesis.mask(scene.space.grid.shape)[tuple(trace.cells[known].T)]
        if not len(fatal := known[says != trace.labels[known]]):
            survives = say("It survives, as it fits all that the learner knows.")
            return parts, sentences(errors, survives)
        first = int(fatal[0])
        places = np.array([played.question.point[:2] for played in trace.rounds])
        sample = Sample(places, trace.cells, trace.labels)
    parts.append(_spot(plane, sample, first, Ink.ERROR))
    fate = message("Round {round} was its first error: it said {label} there.")
    if trace.learner.needs_survivors:
        fate = message("Round {round} eliminated it: it said {label} there.")
    said = names.of(1 - sample.labels[first])
    return parts, sentences(errors, say(fate, round=first + 1, label=said))


def _point(plane: Plane, evidence: _Evidence, index: int) -> _Answer:
    scene, sample, _, trace = evidence
    said, spot = scene.names.of(1 - sample.labels[index]), _spot(plane, sample, index, Ink.CHOSEN)
    if trace and not trace.rounds[index].is_seen:
        return [spot], say("The learner never saw the label of round {round}.", round=index + 1)
    if trace and isinstance(trace.start, Exp4State) and sample.labels[index]:
        return [spot], say("Round {round} had no loss, and changed no weight.", round=index + 1)
    if trace and (shares := trace.rounds[index].question.shares):
        return [spot], say(
            "Round {round} dimmed all that said {label} here: {share} of the weight.",
            round=index + 1,
            label=said,
            share=words.percent(shares[1 - sample.labels[index]]),
        )
    if scene.hypotheses.is_direct_fit:
        return [spot], say("This fit has no class of hypotheses that could be counted.")
    if scene.hypotheses.is_unrestricted:
        half = say("Half of all functions say {label} here, and get this point wrong.", label=said)
        return [spot], half
    V = _survivors(trace, index) if trace else scene.hypotheses.on(scene.space.grid)
    if V.size >= 10**15:
        half = say("Half of the class says {label} here, and gets this point wrong.", label=said)
        return [spot], half
    count, shown = _wrong_members(V, tuple(sample.cells[index].tolist()), int(sample.labels[index]))
    parts: list[Part] = [Lines(plane, ((_LOSER, outlines.of_members(scene, shown)),)), spot]
    if trace and not count:
        return parts, say(
            "Round {round} eliminated nobody: no survivor said {label} here.",
            round=index + 1,
            label=said,
        )
    which = say("Here are {count} of them.", count=len(shown)) if count > len(shown) else ""
    if 0 < count <= _MOST_NAMED:
        named = (words.all_of(each.conditions(scene.space)) for each in shown)
        which = say("{hypotheses}.", hypotheses="; ".join(named))
    if trace is None:
        wrong = say_n(
            "{n} of {total} hypotheses says {label} here, and is wrong.",
            "{n} of {total} hypotheses say {label} here, and are wrong.",
            count,
            total=V.size,
            label=said,
        )
        return parts, sentences(wrong, which)
    fell = say_n(
        "Round {round} eliminated the {n} of {total} that said {label} here.",
        "Round {round} eliminated the {n} of {total} that said {label} here.",
        count,
        round=index + 1,
        total=V.size,
        label=said,
    )
    return parts, sentences(fell, words.opening(which))


# Each move of the pointer asks again.
@lru_cache(maxsize=4)
def _survivors(trace: Trace, t: int) -> VersionSpace:
    return trace.version_space_after(t)


@lru_cache(maxsize=4)
def _wrong_members(V: VersionSpace, cell: Cell, label: int) -> inspection.WrongMembers:
    return inspection.wrong_members(V, cell, label, _MOST_OUTLINED)


@lru_cache(maxsize=4)
def _votes(trace: Trace, t: int) -> tuple[Ints | Floats, int]:
    """The map of votes for 1, and all votes. Weights count as shares of 1."""
    if isinstance(trace.start, WeightedState | Exp4State):
        return weighted_vote(trace, t).shares, 1
    return _survivors(trace, t).vote_map(), _survivors(trace, t).size


def _even_cells(plane: Plane, evidence: _Evidence) -> Iterator[Part]:
    assert evidence.trace
    cells = inspection.most_even(*_votes(evidence.trace, evidence.rounds))
    yield Hatch(plane, Packed.of(cells))
    yield Lines(plane, outlines.legible((Stroke(Ink.ERROR, 3.5), outlines.of_mask(cells))))


def _even_vote(evidence: _Evidence) -> str:
    assert evidence.trace
    votes, total = _votes(evidence.trace, evidence.rounds)
    cells = inspection.most_even(votes, total)
    point = evidence.scene.names.noun(1)
    if not cells.any():
        # Translators: {point} is the lecturer's noun, of any gender. Give it no article.
        return say("No cell splits the vote, so no {point} could tell us more.", point=point)
    smaller = np.minimum(votes, total - votes)[cells][0].item()
    sides = smaller, total - smaller
    if isinstance(smaller, float):
        return say(
            "Any {point} in a hatched cell would tell us most: it splits the weight {split}.",
            point=point,
            split=" : ".join(map(words.percent, sides)),
        )
    return say(
        "Any {point} in a hatched cell would tell us most: it splits the survivors {split}.",
        point=point,
        split=" : ".join(map(words.count, sides)),
    )


def _outcomes(evidence: _Evidence, x: float, y: float) -> tuple[str, ...]:
    scene, _, rounds, trace = evidence
    assert trace
    votes, total = _votes(trace, rounds)
    for_1 = votes[scene.space.grid.cell_of(x, y)].item()
    sides = (scene.names.of(1), for_1), (scene.names.of(0), total - for_1)
    if isinstance(for_1, float):
        return tuple(
            say("{share} says {label}", share=words.percent(part), label=name)
            for name, part in sides
        )
    return tuple(say("{label} would leave {count}", label=name, count=n) for name, n in sides)
