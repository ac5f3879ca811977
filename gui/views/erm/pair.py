"""Two ERM results side by side that differ in one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine import words
from engine.language import message, say, say_n
from engine.words import percent
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import AXIS_BELOW, AXIS_LEFT, Layout
from gui.frames.parts import Figures, Legend, Part, Text
from gui.frames.points import ShownSample
from gui.show.slide import Moment, Slide
from gui.views.erm import captions, evidence, plane
from gui.views.erm.known import Known

STEPS = ("world", "sample", "guess", "fit", "sample-error", "truth", "true-error")
_NAME, _FIGURES = 42, 72
_FITS = {
    "smallest": message("the smallest fit"),
    "largest": message("the largest fit"),
    "worst": message("the worst fit"),
    "random": message("the random fit"),
}
_ERRORS = {
    "guess": message("The guess’s sample error: {one} for {first}, and {other} for {second}."),
    "sample-error": message("Sample error: {one} for {first}, and {other} for {second}."),
    "true-error": message("True error: {one} for {first}, and {other} for {second}."),
}


def slide(known: Known, at: Moment) -> Slide:
    """A fair sample stands first. Otherwise the scene's own result does."""
    assert known.beside
    assert known.scene.beside
    difference = known.scene.beside.kind
    sides = (known.beside, known) if difference == "fair" else (known, known.beside)
    names = [_name(side, difference) for side in sides]
    return Slide(
        _comparison(*sides, names, at) or captions.caption(known, at),
        _planes(sides, difference, at),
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
    if difference == "size":
        return scene.names.counted(side.sample_size)
    if side.is_fair:
        return say("a fair sample")
    return say("a biased sample") if side.is_drawn else say("your sample")


def _title(side: Known, difference: str) -> str:
    name = words.opening(_name(side, difference))
    if difference != "class":
        return name
    return say_n(
        "{name}: {count} hypothesis",
        "{name}: {count} hypotheses",
        min(side.class_size, 10**15),
        name=name,
        count=words.count(side.class_size),
    )


def _is_upright(layout: Layout) -> bool:
    return layout.height > 1.5 * layout.width


def _halves(layout: Layout, room: Rect) -> tuple[Rect, Rect]:
    """The room of each plane, with its name, axes and figures."""
    if _is_upright(layout):
        height = room.height / 2
        return room.row(0, height), room.row(height, height)
    width = room.width / 2 - 12
    return room.column(0, width), room.column(room.width - width, width)


def _planes(sides: Sequence[Known], difference: str, at: Moment) -> Iterator[Part | Layer]:
    layout, has_figures = at.layout, "figures" not in at.hidden
    legend = layout.legend_under(layout.body)
    halves = _halves(layout, layout.body.inset(0, 0, 0, layout.body.bottom - legend.top))
    below = AXIS_BELOW + (_FIGURES if has_figures else 0)
    for side, half in zip(sides, halves, strict=True):
        area = half.inset(AXIS_LEFT - layout.body.left, _NAME, 10, below)
        # Under and over a narrow plane, words take the room of its axis too.
        lines = area if area.width > 440 else half
        above = lines._replace(top=half.top + 4, height=30)
        yield Text(above, _title(side, difference), 24, bold=True, role="plane")
        yield from plane.layers(side, at, Plane(area, at.scene.space))
        if has_figures and side.sample:
            under = lines._replace(top=half.bottom - 68, height=66)
            yield Figures(under, tuple(evidence.error_figures(side, at)), role="plane")
    keys = dict.fromkeys(key for side in sides for key in plane.keys(side, at))
    yield Legend(legend, tuple(keys), role="plane")


def _comparison(first: Known, second: Known, names: Sequence[str], at: Moment) -> str:
    """The caption for both planes. It is empty where that of one plane will do."""
    if at.name == "sample" and first.origin != second.origin:
        sentence = message("Left: {first}. Right: {second}.")
        if _is_upright(at.layout):
            sentence = message("Above: {first}. Below: {second}.")
        repeated = say("Rows repeat.") if first.repeated_rows or second.repeated_rows else ""
        return words.sentences(say(sentence, first=first.origin, second=second.origin), repeated)
    if at.name == "fit":
        return say("Each side takes a hypothesis with the fewest errors on its sample.")
    is_same_guess = at.name == "guess" and first.scene.sample == second.scene.sample
    if at.name not in _ERRORS or is_same_guess:
        return ""
    risks = (s.true_error if at.name == "true-error" else s.sample_error for s in (first, second))
    one, other = (say("undefined") if risk is None else percent(risk) for risk in risks)
    return say(_ERRORS[at.name], one=one, first=names[0], other=other, second=names[1])
