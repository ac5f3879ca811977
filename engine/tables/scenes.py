"""Makes a lesson from a table's points, on axes with round ends."""

import math
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.axes import AxisSpec, Space
from engine.hypotheses.conjunctions import Conjunctions
from engine.lesson.schema import FORMAT, Lesson
from engine.model import MAX_CELLS, LessonError
from engine.progress import Progress
from engine.setups.plane import Point
from engine.tables.choices import AmbiguousTable
from engine.tables.points import TablePoints
from engine.words import counted

# Finer grids are tried only where a coarser one would blur a rectangle that fits.
_GRIDS = (100, 256, MAX_CELLS)
_SAMPLE_SIZE = 30
# A run of more rounds than this plays its first in full, and the rest in at most so many steps.
_MOST_STEPS = 20
_WITHOUT_A_FIT = "The lesson opens on ERM, and its online scene uses Weighted Majority."
# Noisy data open on labelled points, and go on to the best rectangle for them.
_NOISY_STEPS = ["sample", "fit", "sample-error", "truth", "true-error", "repeats"]


class ImportResult(NamedTuple):
    points: TablePoints
    lesson: Lesson
    fits: bool
    # Whether the class can fit the data, and what follows from it.
    verdict: str


def _round_steps(least: Decimal) -> Iterator[Decimal]:
    """The numbers that are 1, 2 or 5 times a power of ten, from `least` upwards."""
    steps = (Decimal(d).scaleb(power) for power in count(least.adjusted()) for d in (1, 2, 5))
    return (step for step in steps if step >= least)


def _precision(values: Floats) -> Decimal:
    """The last decimal place in use, or 1 for whole numbers."""
    distinct = np.unique(values)
    some = distinct[:: max(1, len(distinct) // 1000)].tolist()
    places = (int(Decimal(repr(value)).normalize().as_tuple().exponent) for value in some)
    return Decimal(1).scaleb(min(0, *places))


def round_axis(name: str, unit: str, values: Floats, most_cells: int) -> AxisSpec:
    """An axis with round ends, whose cells have a round width no finer than the data."""
    low, high = Decimal(repr(float(values.min()))), Decimal(repr(float(values.max())))
    # A lesson refuses an axis whose length is tiny compared with its end values.
    finest = max(_precision(values), max(abs(low), abs(high), Decimal("1e-80")) / 10**8)
    margin = next(_round_steps(max((high - low) / 12, finest)))
    for width in _round_steps(max((high - low) / most_cells, finest)):
        step = next(step for step in _round_steps(margin) if step % width == 0)
        first, last = math.floor(low / step) * step, math.ceil(high / step) * step
        # A value on the upper end would otherwise share the cell of the value below it.
        if last == high and (width == finest or low == high):
            last += step
        if (cells := int((last - first) / width)) <= most_cells:
            break
    return AxisSpec(name=name, unit=unit, min=float(first), max=float(last), cells=cells)


def _negatives_inside(places: Floats | Ints, labels: Ints) -> int:
    """Counts the negative points in the smallest rectangle around the positive ones."""
    positives, negatives = places[labels == 1], places[labels == 0]
    if not len(positives):
        return 0
    inside = (negatives >= positives.min(axis=0)) & (negatives <= positives.max(axis=0))
    return int(inside.all(axis=1).sum())


def _space(points: TablePoints, most_cells: int) -> Space:
    x, y = points.columns.x, points.columns.y
    return Space(
        x=round_axis(x.name, x.unit, points.places[:, 0], most_cells),
        y=round_axis(y.name, y.unit, points.places[:, 1], most_cells),
    )


def _fitting_space(points: TablePoints) -> Space | None:
    for most_cells in _GRIDS:
        space = _space(points, most_cells)
        if not _negatives_inside(space.grid.cells_of(*points.places.T), points.labels):
            return space
    return None


def _verdict(points: TablePoints, fits: bool) -> str:
    if points.labels.min() == points.labels.max():
        return "All points have the same label, so a rectangle fits them and little is to learn."
    if fits:
        return "A rectangle fits these data, so the online scene uses Halving."
    cause = "the labels lie too close together for the finest grid"
    if count := _negatives_inside(points.places, points.labels):
        cause = f"the smallest one around the positives holds {counted(count, 'negative point')}"
    return f"No rectangle fits these data: {cause}. {_WITHOUT_A_FIT}"


class _Plan(NamedTuple):
    space: Space
    kind: str
    fits: bool
    verdict: str


def _with_rectangles(points: TablePoints) -> _Plan:
    fitting = _fitting_space(points)
    space, fits = fitting or _space(points, _GRIDS[0]), fitting is not None
    return _Plan(space, "rectangles", fits, _verdict(points, fits))


def _with_conjunctions(points: TablePoints, space: Space) -> _Plan:
    try:
        H = Conjunctions(kind="conjunctions").on(space.grid)
    except LessonError:
        columns, rows = space.grid.shape
        raise AmbiguousTable(
            f"{len(space.attributes)} attributes with {columns * rows:,} combinations give more "
            "conjunctions than can be listed; choose fewer columns",
            "x",
        ) from None
    left = H.agreeing_with(space.grid.cells_of(*points.places.T), points.labels).size
    verdict = (
        f"Of {H.size:,} conjunctions, {left:,} {'fits' if left == 1 else 'fit'} these data, "
        "so the online scene uses Halving."
        if left
        else f"No conjunction fits these data. {_WITHOUT_A_FIT}"
    )
    return _Plan(space, "conjunctions", left > 0, verdict)


def make_lesson(points: TablePoints, title: str, progress: Progress) -> ImportResult:
    listed: list[Point] = []
    rows = zip(points.places.tolist(), points.labels.tolist(), points.groups, strict=True)
    for (x, y), label, group in rows:
        if len(listed) % 2000 == 0:
            progress(len(listed) / len(points.labels))
        listed.append(
            Point(x=x, y=y, label=label, group=group) if group else Point(x=x, y=y, label=label)
        )
    given = points.columns.space
    space, kind, fits, verdict = (
        _with_conjunctions(points, given) if given else _with_rectangles(points)
    )
    shared = {
        "space": space,
        "names": points.names,
        "hypotheses": {"kind": kind},
        "points": listed,
    }
    online = shared | {
        "view": "online",
        "title": f"{title}: one point at a time",
        "learner": {"kind": "halving" if fits else "weighted-majority"},
        "environment": {"kind": "points"},
    }
    if len(listed) > _MOST_STEPS:
        online["stride"] = math.ceil(len(listed) / _MOST_STEPS)
    batch = shared | {
        "view": "erm",
        "title": f"{title}: learning from a sample",
        "world": {"distribution": {"kind": "table"}},
        "sample": {"kind": "iid", "size": _SAMPLE_SIZE},
    }
    scenes = [online, batch]
    if not fits:
        # With noise, the bounds ask for thousands of points or allow more mistakes than guessing.
        unbounded = {"hide": ["bound"]}
        scenes = [batch | unbounded | {"steps": _NOISY_STEPS}, online | unbounded]
    lesson = Lesson.model_validate({"format": FORMAT, "title": title, "scenes": scenes})
    return ImportResult(points, lesson, fits, verdict)
