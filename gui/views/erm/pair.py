"""Two planes side by side: two results that differ in one thing, or D beside Q."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import message, say, say_n
from engine.words import percent
from gui.frames import points
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import AXIS_BELOW, AXIS_LEFT, Layout
from gui.frames.parts import Figure, Figures, Ink, Legend, Packed, Part, Swatch, Text
from gui.frames.plane_parts import NO_VOTE, Axes, DensePoints, Density, Shading
from gui.frames.points import ShownSample
from gui.show.slide import Moment, Slide
from gui.views.common.plane import Keys, label_keys, point_rows
from gui.views.erm import captions, evidence, plane, weights, wording
from gui.views.erm.known import Known

STEPS = ("world", "sample", "weights", "guess", "fit", "sample-error", "truth", "true-error")
_NAME, _FIGURES = 42, 72
_FITS = {
    "smallest": message("the smallest fit"),
    "largest": message("the largest fit"),
    "worst": message("the worst fit"),
    "random": message("the random fit"),
}
_ERRORS = {
    "guess": message("The guess’s sample error is {one} for {first}, and {other} for {second}."),
    "sample-error": message("The sample error is {one} for {first}, and {other} for {second}."),
    "true-error": message("The true error is {one} for {first}, and {other} for {second}."),
}
_WEIGHTED = _ERRORS | {
    "sample-error": message("The weighted error is {one} for {first}, and {other} for {second}.")
}
_COSTS = {
    "sample-error": message("The sample’s cost is {one} for {first}, and {other} for {second}."),
    "true-error": message("The true cost is {one} for {first}, and {other} for {second}."),
}


class _Half(NamedTuple):
    name: str
    picture: Callable[[Plane], Iterable[Part | Layer]]
    figures: tuple[Figure, ...]


def slide(known: Known, at: Moment) -> Slide:
    """A fair or unweighted sample stands first. Otherwise the scene's own result does."""
    assert known.beside
    assert known.scene.beside
    difference = known.scene.beside.kind
    sides = [replace(side, plain_fit=None) for side in (known, known.beside)]
    if difference in ("fair", "unweighted"):
        sides.reverse()
    keys = [key for side in sides for key in plane.keys(side, at)]
    names = [_name(side, difference) for side in sides]
    return Slide(
        _comparison(sides[0], sides[1], names, at) or captions.caption(known, at),
        _side_by_side([_half(side, difference, at) for side in sides], keys, at),
        layout=replace(at.layout, evidence_place="nowhere"),
        samples=[ShownSample(side.scene, side.points) for side in sides],
    )


def on_second_side(sample: str, layout: Layout) -> str:
    if _is_upright(layout):
        return say("Below: {sample}", sample=sample)
    return say("Right: {sample}", sample=sample)


def _name(side: Known, difference: str) -> str:
    scene = side.scene
    if difference == "class":
        return scene.hypotheses.title()
    if difference == "pick":
        return say(_FITS[scene.erm.pick])
    if difference == "unweighted":
        return wording.weights(scene)
    if difference == "size":
        return scene.names.counted(side.sample_size)
    if side.is_fair:
        return say("a fair sample")
    return say("a biased sample") if side.is_drawn else say("your sample")


def _title(side: Known, difference: str) -> str:
    name = words.opening(_name(side, difference))
    if difference != "class" or not side.class_size:
        return name
    return say_n(
        "{name}: {count} hypothesis",
        "{name}: {count} hypotheses",
        min(side.class_size, 10**15),
        name=name,
        count=words.count(side.class_size),
    )


def _half(side: Known, difference: str, at: Moment) -> _Half:
    figures = tuple(evidence.error_figures(side, at)) if side.sample else ()
    return _Half(_title(side, difference), partial(plane.layers, side, at), figures)


def _comparison(first: Known, second: Known, names: Sequence[str], at: Moment) -> str:
    """The caption for both planes. It is empty where that of one plane will do."""
    if at.name == "sample" and first.origin != second.origin:
        sentence = message("Left: {first}. Right: {second}.")
        if _is_upright(at.layout):
            sentence = message("Above: {first}. Below: {second}.")
        repeated = say("Rows repeat.") if first.repeated_rows or second.repeated_rows else ""
        return words.sentences(say(sentence, first=first.origin, second=second.origin), repeated)
    if at.name == "fit" and not (first.class_size and second.class_size):
        return say(
            "Each side learns a rule from its sample. A tree or nearest neighbours is not ERM."
        )
    if at.name == "fit" and (first.points.weights or second.points.weights):
        return say("Each side takes the hypothesis whose errors count least on its sample.")
    if at.name == "fit":
        return say("Each side takes a hypothesis with the fewest errors on its sample.")
    is_same_guess = at.name == "guess" and first.scene.sample == second.scene.sample
    sentences = _ERRORS if first.scene.erm.weights == "none" else _WEIGHTED
    if not first.scene.costs.are_plain:
        sentences = _COSTS
    is_told_alone = second.scene.erm.weights != first.scene.erm.weights
    if at.name not in sentences or is_same_guess or is_told_alone:
        return ""
    risks = (s.true_error if at.name == "true-error" else s.sample_error for s in (first, second))
    one, other = (
        say("undefined") if risk is None else wording.risk(first.scene, risk) for risk in risks
    )
    told = say(sentences[at.name], one=one, first=names[0], other=other, second=names[1])
    if second.scene.erm.weights == "importance" and second.bias and second.bias.uncovered:
        return words.sentences(told, say("No weight reaches what is never drawn."))
    return told


def distributions(known: Known, at: Moment) -> Slide:
    """D and Q on one scale of shades, and the sample on Q."""
    assert known.bias
    assert known.chances is not None
    bias, sample, (outside, inside) = known.bias, known.points, weights.parts_of_the_world(known)
    is_table = known.scene.world_is_table
    titles = say("The world, D"), say("The sample’s source, Q")

    def side(index: int, levels: Floats) -> _Half:
        def picture(plane: Plane) -> Iterator[Part | Layer]:
            yield from (Shading(plane, NO_VOTE), Axes(plane))
            yield from _shaded(plane, levels, known.population.places)
            if index and not is_table:
                yield from points.dots(plane, point_rows(sample), points.radius_for(sample.size))

        share = bias.shares[index]
        shown = Figure(percent(share), inside), Figure(percent(1 - share), outside)
        return _Half(titles[index], picture, shown)

    caption = say("The sample is drawn from Q, but its fit will be judged on D.")
    sides = [side(*each) for each in enumerate(known.chances / known.chances.max())]
    keys = [*label_keys(known.scene.names), (Swatch(Ink.FAINT), say("more likely"))]
    if is_table:
        keys = [(Swatch(Ink.MUTED), say("larger: more likely"))]
    layout = replace(at.layout, evidence_place="nowhere")
    picture = _side_by_side(sides, keys, at)
    return Slide(caption, picture, layout=layout, subject="distributions")


def _shaded(plane: Plane, levels: Floats, places: Floats | None) -> Iterator[Part | Layer]:
    """A level from 0 to 1 for each cell, as a shade, or for each row of a table, as an area."""
    if places is not None:
        for level in np.unique(levels[levels > 0]).tolist():
            width = 2 * points.radius_for(len(places)) * math.sqrt(level)
            rows = DensePoints(plane, Packed.of(places[levels == level]), Ink.MUTED, width)
            yield Layer(rows, 0.6)
        return
    # A density is smoothed, and so would blur the edges of coarse cells.
    cells = levels.reshape(shape := plane.space.grid.shape)
    fine = np.kron(cells, np.ones([max(256 // side, 1) for side in shape]))
    yield Density(plane, Packed.of(np.rint(255 * fine).astype(np.uint8)))


def _is_upright(layout: Layout) -> bool:
    return layout.height > 1.5 * layout.width


def _rooms(layout: Layout, room: Rect) -> tuple[Rect, Rect]:
    """The room of each plane, with its name, axes and figures."""
    if _is_upright(layout):
        height = room.height / 2
        return room.row(0, height), room.row(height, height)
    width = room.width / 2 - 12
    return room.column(0, width), room.column(room.width - width, width)


def _side_by_side(halves: Sequence[_Half], keys: Keys, at: Moment) -> Iterator[Part | Layer]:
    """Two planes, each under a name and over its figures."""
    layout, has_figures = at.layout, "figures" not in at.hidden
    legend = layout.legend_under(layout.body)
    rooms = _rooms(layout, layout.body.inset(0, 0, 0, layout.body.bottom - legend.top))
    below = AXIS_BELOW + (_FIGURES if has_figures else 0)
    for half, room in zip(halves, rooms, strict=True):
        area = room.inset(AXIS_LEFT - layout.body.left, _NAME, 10, below)
        # Under and over a narrow plane, words take the room of its axis too.
        lines = area if area.width > 440 else room
        above = lines._replace(top=room.top + 4, height=30)
        yield Text(above, half.name, 24, bold=True, role="plane")
        yield from half.picture(Plane(area, at.scene.space))
        if has_figures and half.figures:
            under = lines._replace(top=room.bottom - 68, height=66)
            yield Figures(under, half.figures, role="plane")
    yield Legend(legend, tuple(dict.fromkeys(keys)), role="plane")
