"""Two ERM results side by side that differ in one thing."""

from collections.abc import Iterator

from engine import words
from engine.language import message, say, say_n
from engine.topics.erm.result import ErmResult
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import AXIS_BELOW, AXIS_LEFT, Layout
from gui.frames.parts import Caption, Figures, Legend, Part, Text
from gui.views.erm import captions, evidence, plane
from gui.views.erm.moment import Moment

STEPS = ("world", "sample", "guess", "fit", "sample-error", "truth", "true-error")
_NAME, _FIGURES = 42, 72
_FITS = {
    "smallest": message("the smallest fit"),
    "largest": message("the largest fit"),
    "worst": message("the worst fit"),
    "random": message("the random fit"),
}


def _name(result: ErmResult, difference: str) -> str:
    scene = result.scene
    if difference == "class":
        return scene.hypotheses.title()
    if difference == "pick":
        return say(_FITS[scene.erm.pick])
    if difference == "size":
        return scene.names.counted(result.sample.size)
    if result.fair:
        return say("a fair sample")
    return say("a biased sample") if result.sampler else say("your sample")


def sides(layout: Layout) -> tuple[str, str]:
    """The words for where the two planes stand."""
    return (say("Above"), say("Below")) if _is_upright(layout) else (say("Left"), say("Right"))


def _is_upright(layout: Layout) -> bool:
    return layout.height > 1.5 * layout.width


def _halves(layout: Layout, room: Rect) -> tuple[Rect, Rect]:
    """The room of each plane, with its name, axes and figures."""
    if _is_upright(layout):
        height = room.height / 2
        return room.row(0, height), room.row(height, height)
    width = room.width / 2 - 12
    return room.column(0, width), room.column(room.width - width, width)


def parts(layout: Layout, moments: tuple[Moment, Moment], own: Moment) -> Iterator[Part | Layer]:
    assert own.scene.beside
    difference, hidden = own.scene.beside.kind, own.hidden
    names = _name(moments[0].result, difference), _name(moments[1].result, difference)
    legend = layout.legend_under(layout.body)
    halves = _halves(layout, layout.body.inset(0, 0, 0, layout.body.bottom - legend.top))
    below = AXIS_BELOW + _FIGURES * ("figures" not in hidden)
    for moment, name, half in zip(moments, names, halves, strict=True):
        area = half.inset(AXIS_LEFT - layout.body.left, _NAME, 10, below)
        # Under and over a narrow plane, words take the room of its axis too.
        lines = area if area.width > 440 else half
        title = words.opening(name)
        if difference == "class":
            size = moment.result.erm.size
            title = say_n(
                "{name}: {count} hypothesis",
                "{name}: {count} hypotheses",
                min(size, 10**15),
                name=title,
                count=words.count(size),
            )
        yield Text(lines._replace(top=half.top + 4, height=30), title, 24, bold=True, role="plane")
        yield from plane.layers(moment, Plane(area, own.scene.space))
        if "figures" not in hidden and (figures := evidence.figures(moment)):
            place = lines._replace(top=half.bottom - 68, height=66)
            yield Figures(place, figures, role="plane")
    keys = dict.fromkeys(key for moment in moments for key in plane.keys(moment))
    yield Legend(legend, tuple(keys), role="plane")
    yield Caption(
        layout.caption,
        captions.compared(*moments, names, sides(layout)) or captions.PLAIN[own.name](own),
    )
