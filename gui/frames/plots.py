"""Charts that are declared by their marks. The scales, the legend and the looks follow."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from engine.arrays import Floats
from engine.language import say
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.marks import Band, Histogram, Mark, Rule, Series
from gui.frames.parts import Formula, Ink, Key, Legend, Part, Placed
from gui.frames.scales import Axis, Scale
from gui.frames.titles import TITLE, legend_height, title, title_and_room, titled
from gui.frames.widths import width_of

_FORMULA_WIDTH, _BESIDE_AXIS = 170, 60
# What the ticks and the title of the horizontal axis take, and a line of words beside a rule.
_UNDER_AXIS, _RULE_WORDS = 44, 24


@dataclass(frozen=True)
class Chart(Placed):
    x: Scale
    y: Scale
    series: tuple[Series, ...]
    with_axes: bool = True
    # What it was made from, with every number, for those who explore it or cannot see it.
    title: str = field(default="", compare=False)
    marks: Sequence[Mark] = field(default=(), compare=False, repr=False)

    @cached_property
    def plot(self) -> Rect:
        """The area within the axes. Ticks are digits, so their length tells their width."""
        margin = 11.5 * max((len(text) for _, text in self.y.ticks), default=0) + 11
        overhang = 5.5 * len(self.x.ticks[-1][1]) + 2 if self.x.ticks else 2
        return self.area.inset(margin, 8, overhang, _UNDER_AXIS)

    @property
    def axis_notes(self) -> tuple[str, str]:
        """The words under the upright and the horizontal axis, which say if it is logarithmic."""
        if self.x.log and self.y.log:
            return "", say("{axis} (log scales)", axis=self.x.title)
        if self.x.log:
            return "", say("{axis} (log scale)", axis=self.x.title)
        return "↑ " + say("log scale") if self.y.log else "", self.x.title


def plot(
    heading: str,
    *marks: Mark | None,
    x: Axis,
    y: Axis = Axis(),  # noqa: B008
    tex: str = "",
    content: str = "",
    heights: tuple[float, float] = (220, 480),
    is_subject: bool = True,
) -> Block:
    """A chart, as a block of evidence or as a slide's picture.

    The marks come in the order of the legend, and the first is on top. Any that is None is left
    out. `tex` is a formula beside the heading. A chart stays on stage from step to step while its
    heading stays the same, or else its `content`.
    """
    # A view that keeps the block from frame to frame does not lay the chart out again.
    parts = lru_cache(maxsize=2)(
        lambda area: [*_parts(heading, tex, [mark for mark in marks if mark], x, y, area)]
    )
    return Block("chart", *heights, parts, content or heading, is_subject)


def _parts(
    heading: str, tex: str, marks: Sequence[Mark], x: Axis, y: Axis, area: Rect
) -> Iterator[Part]:
    keys = {mark.name: mark.key for mark in marks if mark.name and mark.shown}
    head, room = _head(area, heading, tex, [(key, name) for name, key in keys.items()])
    yield from head
    across, up = _scales(marks, x, y, room)
    bands = [mark for mark in marks if isinstance(mark, Band)]
    others = [mark for mark in reversed(marks) if not isinstance(mark, Band | Rule)]
    drawn = [*bands, *others, *_staggered(marks, room)]
    series = tuple(each for mark in drawn if mark.shown for each in mark.series(across, up))
    yield Chart(room, across, up, series, title=heading, marks=marks)


def _head(
    area: Rect, heading: str, tex: str, keys: Sequence[tuple[Key, str]]
) -> tuple[list[Part], Rect]:
    """What stands above a chart, and the room that it leaves."""
    parts: list[Part] = []
    if tex:
        named, beside = title_and_room(area, heading, _FORMULA_WIDTH)
        parts = [named, Formula(beside, tex, 21, Ink.MUTED, "right")]
        area = area.inset(0, TITLE + 6, 0, 0)
    elif heading and keys:
        return titled(area, heading, keys)
    elif heading:
        parts, area = [title(area, heading)], area.inset(0, TITLE + 6, 0, 0)
    if not keys:
        return parts, area
    legend = area.row(0, max(legend_height(keys, area.width), TITLE))
    return [*parts, Legend(legend, tuple(keys))], area.inset(0, legend.height + 4, 0, 0)


def _scales(marks: Sequence[Mark], x: Axis, y: Axis, room: Rect) -> tuple[Scale, Scale]:
    xs, ys = ([mark.extent[side] for mark in marks] for side in (0, 1))
    (left, right), (bottom, top) = _ends(xs, x.log), _ends(ys, y.log)
    if any(isinstance(mark, Histogram) for mark in marks):
        # Its values need not lie near 0, and the words of its rules need room above it.
        margin = (right - left) / 40
        x = x._replace(
            low=left - margin if x.low is None else x.low,
            high=right + margin if x.high is None else x.high,
        )
        top *= 1 + 0.1 * sum(isinstance(mark, Rule) for mark in marks)
    gaps_across = 5 if room.width < 600 else 7
    gaps_up = 3 if room.height < 180 else 5 if room.height < 400 else 6
    across, up = x.scale(left, right, gaps_across), y.scale(bottom, top, gaps_up)
    if x.names:
        # Where the names of the categories would touch, only some of them stand.
        pitch = (room.width - _BESIDE_AXIS) / len(x.names)
        widest = max(width_of(name, SMALLEST_TEXT) for name in x.names) + 3
        across = across._replace(ticks=across.ticks[:: math.ceil(widest / pitch)])
    if any(at == across.low and len(text) > 1 for at, text in across.ticks):
        # A wide number in the corner would run into that of the other axis.
        up = up._replace(ticks=tuple(tick for tick in up.ticks if tick[0] != up.low))
    return across, up


def _ends(arrays: Sequence[Floats], is_log: bool) -> tuple[float, float]:
    """The least and the greatest value that a scale can show."""
    values = np.concatenate([np.empty(0), *(array.ravel() for array in arrays)])
    values = values[np.isfinite(values) & (values > 0 if is_log else True)]
    return (float(values.min()), float(values.max())) if len(values) else (0, 0)


def _staggered(marks: Sequence[Mark], room: Rect) -> Iterator[Rule]:
    """The rules. Words stand on their right, so the leftmost gets the highest place."""
    rules = [mark for mark in marks if isinstance(mark, Rule)]
    line = _RULE_WORDS / max(room.height - _UNDER_AXIS - 8, _RULE_WORDS)
    yield from (rule for rule in rules if rule.height is not None)
    free = sorted((rule for rule in rules if rule.height is None), key=lambda rule: rule.x)
    for place, rule in enumerate(free):
        yield replace(rule, height=max(1 - (place + 0.4) * line, 0.1))
