"""The weights of a sample on stage: what each point weighs, what none reaches, and the price."""

import math

import numpy as np

from engine import words
from engine.arrays import Floats, Ints
from engine.batch.weighting import effective_share
from engine.language import message, say
from engine.space import as_typed
from engine.words import percent
from gui.frames import points
from gui.frames.blocks import Row, derivation, figures, table
from gui.frames.column import Block
from gui.frames.geometry import Plane
from gui.frames.marks import Dots, Line
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Packed, Part
from gui.frames.plane_parts import DensePoints, Hatch
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.frames.weighted_points import WeightedPoints
from gui.show.slide import Moment
from gui.views.erm import wording
from gui.views.erm.known import Known

_LARGEST, _SMALLEST = 24, 2.5
# The radius of one disc with the area that the heaviest points share.
_TOGETHER = 70
_BIASES = [as_typed(step / 100) for step in range(100)]


def are_shown(known: Known, at: Moment) -> bool:
    return known.scene.erm.weights != "none" and at.has_reached("weights") and known.points.size > 0


def swollen(known: Known, at: Moment, plane: Plane, rows: Floats, chosen: Ints) -> Part:
    """Some of the sample's points, by their numbers, with areas in proportion to their weights."""
    weights, even = known.points.point_weights, points.radius_for(known.points.size)
    radii = np.sqrt(weights.each / weights.each.mean())
    # Many heavy points swell less than a few, or they would cover the plane.
    heaviest = np.count_nonzero(radii == radii.max())
    largest = np.clip(_TOGETHER / math.sqrt(heaviest), 2 * even, _LARGEST)
    radii *= min(even, largest / radii.max())
    radii = even + eased(at.arrival("weights")) * (radii[chosen] - even)
    notes = []
    if at.name == "weights" and at.progress == 1:
        # The point of each group that is nearest to the middle tells its weight.
        away = np.hypot(*(np.column_stack(plane.to_stage(*rows.T[:2])) - plane.area.centre).T)
        groups, firsts = np.unique(weights.groups[chosen][away.argsort()], return_index=True)
        for group, row in zip(groups.tolist(), away.argsort()[firsts].tolist(), strict=True):
            notes.append((row, "× " + wording.figure(weights.by_group[group], 3)))
    return WeightedPoints(plane, Packed.of(rows), _SMALLEST, Packed.of(radii), tuple(notes))


def never_drawn(known: Known, plane: Plane) -> Part:
    """The cells or rows that D has and Q lacks. They are not grey, which means “more likely”."""
    assert known.chances is not None
    is_missed, places = (known.chances[0] > 0) & (known.chances[1] == 0), known.population.places
    if places is None:
        return Hatch(plane, Packed.of(is_missed.reshape(plane.space.grid.shape)), Ink.CHOSEN)
    width = 2 * points.radius_for(len(places))
    return DensePoints(plane, Packed.of(places[is_missed]), Ink.CHOSEN, width)


def parts_of_the_world(known: Known) -> tuple[str, str]:
    """The names of what lies outside the sample's focus, and inside."""
    spec, names = known.scene.sample, known.scene.names
    if spec.kind == "label":
        return names.of(1 - spec.label), names.of(spec.label)
    if spec.kind == "group":
        return say("all others"), spec.group
    return say("outside the window"), say("in the window")


def size_figure(known: Known) -> Figure:
    size = float(known.points.point_weights.effective_size)
    return Figure(words.decimal(round(size, 1), ".15g"), say("effective size"))


def evidence(known: Known, at: Moment) -> list[Block | None]:
    """The sample's size beside its effective size, and how each weight comes about."""
    sample, bias = known.points, known.bias
    sizes = figures(Figure(words.count(sample.size), say("sample size m")), size_figure(known))
    weights, rows = sample.point_weights, []
    if known.scene.erm.weights == "balanced":
        header, tex = [known.scene.names.noun(), "w"], r"w = m \,/\, (2\,m_y)"
        for label in 1, 0:
            count = int((sample.labels == label).sum())
            weight = wording.figure(weights.by_group[label], 3) if count else "–"
            rows.append(Row(known.scene.names.of(label), [words.count(count), weight]))
    elif bias:
        header, tex = ["D", "Q", "w"], r"w = D \,/\, Q"
        outside, inside = parts_of_the_world(known)
        for name, (true, drawn) in (inside, bias.shares), (outside, [1 - s for s in bias.shares]):
            weight = wording.figure(true / drawn, 3) if drawn else "–"
            rows.append(Row(name, [percent(true), percent(drawn), weight]))
    else:
        return [sizes]
    each = table(say("Weights"), *rows, header=header, room_for="100.0 %")
    if at.name == "uncovered" and bias:
        return [figures(Figure(percent(bias.uncovered), say("never drawn"), Ink.CHOSEN)), each]
    effective = r"\text{" + say("effective size") + r"} = (\Sigma w)^2 / \Sigma w^2"
    return [sizes, each, derivation(tex, effective, name="figures")]


def caption(known: Known, at: Moment) -> str:
    sample, names = known.points, known.scene.names
    if known.scene.erm.weights == "balanced":
        if len(np.unique(sample.labels)) < 2:
            return say("The sample lacks a label, so there is nothing to balance.")
        return say(
            "Balanced weights give {positive} and {negative} the same total weight.",
            positive=names.of(1),
            negative=names.of(0),
        )
    if known.bias is None:
        return say("This sample is drawn from D itself, so every weight is 1.")
    if known.bias.uncovered:
        return say("All these points get the same weight, so the weights change nothing.")
    return say("Points that are drawn too rarely count for more, and the others count for less.")


def uncovered_caption(known: Known, at: Moment) -> str:
    assert known.bias
    return say(
        "{share} of all {plural} can never be in this sample. No weight can make up for them.",
        share=percent(known.bias.uncovered),
        plural=known.scene.names.noun(),
    )


def price_caption(known: Known, at: Moment) -> str:
    sentence = message(
        "Unequal weights have a price: these {points} have an effective size of {size}."
    )
    if known.bias and known.bias.uncovered:
        sentence = message(
            "At full bias all weights are equal. The effective size of {size} then hides that "
            "part of the world is missing."
        )
    counted = known.scene.names.counted(known.points.size)
    return say(sentence, points=counted, size=size_figure(known).value)


def price_chart(known: Known, at: Moment) -> Block:
    assert known.bias
    shares = [float(effective_share(known.bias.shares[0], bias)) for bias in _BIASES]
    own = float(known.points.point_weights.effective_size) / (known.points.size or 1)
    return plot(
        say("Effective size, as a share of m"),
        Dots([known.bias.strength], [own], name=say("this sample"), role="chosen", radius=7),
        Line(_BIASES, shares, name=say("for large m"), shown=at.progress),
        x=Axis(say("bias"), "percent", 0, 1),
        y=Axis(unit="percent", high=1),
    )
