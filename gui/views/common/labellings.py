"""What the views that count labellings share: their sentences, and why one is impossible."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from engine import words
from engine.arrays import Ints
from engine.language import message, say, say_n
from engine.lesson.schema import Scene
from engine.online.dimensions import Between
from engine.topics.shatter.reasons import Reason, Tie
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.parts import Ink, Key, Note, Packed, Stroke, Swatch
from gui.frames.plane_parts import Lines, Region
from gui.frames.widths import line_count
from gui.views.common.plane import Keys, label_keys

_FORCED, _TIED = Stroke(Ink.ERROR, 3, dashed=True), Stroke(Ink.CHOSEN, 2)
# {one} is the number of a point, and {others} are the numbers of those with the other label.
_REASONS = {
    "cell": message("Points {others} and {one} lie in one cell, and so get the same label."),
    "past": message(
        "Point {one} lies past point {others}. A threshold that includes {others} must "
        "include {one}."
    ),
    "between": message(
        "Point {one} lies between {others}: an interval that includes both must include {one}."
    ),
    "box": message(
        "Point {one} lies in the box around {others}. A box that includes both must include {one}."
    ),
    "forced": message(
        "A hypothesis that includes {others} must include the dashed region, and so point {one}."
    ),
    "segment": message("Point {one} lies between {others}, so no line separates it from both."),
    "triangle": message(
        "Point {one} lies in the triangle of {others}, so no line separates it from all three."
    ),
}
_TIES = {
    "cell": message("Points {points} share a cell, which rules out some labellings."),
    "column": message("Points {points} share a column, which rules out some labellings."),
    "row": message("Points {points} share a row, which rules out some labellings."),
    "line": message("Points {points} lie on one line, which rules out some labellings."),
}


def between(dimension: Between) -> str:
    low, high = dimension
    return str(low) if low == high else say("{low} to {high}", low=low, high=high)


def written(number: int | None) -> str:
    """A number that a search may have failed to find."""
    return say("unknown") if number is None else words.count(number)


def verdict(is_shattered: bool) -> str:
    return say("shattered") if is_shattered else say("not shattered")


def points(count: int, is_cut_short: bool) -> str:
    total = words.count(2**count)
    if is_cut_short:
        return say_n(
            "The first {n} point can be labelled in {total} ways.",
            "The first {n} points can be labelled in {total} ways.",
            count,
            total=total,
        )
    return say_n(
        "{n} point can be labelled in {total} ways.",
        "{n} points can be labelled in {total} ways.",
        count,
        total=total,
    )


def all_possible(count: int) -> str:
    return say("The class gives all {total} labellings, so this set is shattered.", total=2**count)


def numbers(indices: Sequence[int]) -> str:
    if len(indices) > 4 and indices[-1] - indices[0] == len(indices) - 1:
        return say("{low} to {high}", low=indices[0] + 1, high=indices[-1] + 1)
    return words.listing([index + 1 for index in indices])


def explanation(reason: Reason) -> str:
    negatives, positives = reason.labelled(0), reason.labelled(1)
    if reason.kind == "none":
        return say(
            "Every hypothesis errs on at least one of these points: {points}.",
            points=words.series([str(index + 1) for index in sorted(reason.labels)]),
        )
    if reason.kind == "crossing":
        first, second = (f"{a + 1}–{b + 1}" for a, b in sorted([negatives, positives]))
        return say(
            "The segments {first} and {second} cross, so no line has one on each side.",
            first=first,
            second=second,
        )
    one, others = sorted([negatives, positives], key=len)
    return say(_REASONS[reason.kind], one=numbers(one), others=numbers(others))


def notes(reason: Reason | None, tie: Tie | None) -> list[Block]:
    """The blocks of evidence that say it in words."""
    texts = [(explanation(reason), Ink.ERROR)] if reason else []
    if tie and not (reason and reason.kind == tie.shared):
        texts.append((say(_TIES[tie.shared], points=numbers(tie.points)), Ink.CHOSEN))
    return [_block(text, ink) for text, ink in texts]


def _block(text: str, ink: Ink) -> Block:
    def height_at(width: float) -> float:
        return 25 * line_count(text, width - 30, 19) + 2

    def parts(area: Rect) -> list[Note]:
        return [Note(area, text, ink)]

    return Block("figures", 0, 0, parts, ink.name, is_note=True, height_at=height_at)


def tie_line(plane: Plane, cells: Ints, tie: Tie) -> Lines:
    """The outline of the cell, column or row that some points share, or the line through them."""
    tied = cells[list(tie.points)]
    if tie.shared == "line":
        first, *_, last = sorted((tied + 0.5).tolist())
        return Lines(plane, ((_TIED, Packed.of([first + last])),))
    (left, bottom), (right, top) = tied.min(axis=0).tolist(), (tied.max(axis=0) + 1).tolist()
    columns, rows = plane.space.grid.shape
    left, right = (0, columns) if tie.shared == "row" else (left, right)
    bottom, top = (0, rows) if tie.shared == "column" else (bottom, top)
    sides = [(x, bottom, x, top) for x in (left, right)]
    sides += [(left, y, right, y) for y in (bottom, top)]
    return Lines(plane, ((_TIED, Packed.of(sides)),))


def _has_hulls(scene: Scene, reason: Reason) -> bool:
    return scene.hypotheses.has_lines and reason.kind != "cell"


def drawing(
    scene: Scene, plane: Plane, cells: Ints, reason: Reason, opacity: float
) -> Iterator[Layer]:
    """What goes under the points of an impossible labelling."""
    if reason.forced:
        yield Layer(Region(plane, reason.forced, _FORCED), opacity)
    elif _has_hulls(scene, reason):
        # The segments between the centres of the cells with one label span its hull.
        pairs = [pair for label in (0, 1) for pair in combinations(reason.labelled(label), 2)]
        ends = np.reshape(cells[np.array(pairs)] + 0.5, (-1, 4))
        yield Layer(Lines(plane, ((_FORCED, Packed.of(ends)),)), opacity)


def keys(scene: Scene, reason: Reason) -> Keys:
    key: tuple[Key, str] = Swatch(Ink.ERROR, "ring"), say("an impossible labelling")
    if reason.forced:
        key = _FORCED, say("must be {label} too", label=scene.names.of(1))
    elif _has_hulls(scene, reason):
        key = _FORCED, say("joins equal labels")
    return [*label_keys(scene.names), key]
