"""Moving the words beside a point to where they have room."""

import math
from collections.abc import Sequence
from dataclasses import replace

from engine.arrays import Floats
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.plane_parts import Callout, Remark, Tag
from gui.frames.widths import letters

# Of a wide letter at the smallest size, since frames know no fonts.
_LETTER_WIDTH = 9.5
_DROPS = 0, 16, -16, 30, -30, 44, -44


def _extent(words: Callout) -> Rect:
    width = _LETTER_WIDTH * max(map(letters, words.lines)) + 20
    return words.bubble(min(width, words.plane.area.width - 8))


def with_room(words: Callout) -> Callout:
    """Words that have no room beside their point move above or below it."""
    area, extent = words.plane.area.grown(-4), _extent(words)
    excess = max(area.left - extent.left, extent.right - area.right)
    if excess <= 0:
        return words
    _, y = words.plane.to_stage(words.x, words.y)
    clear = 23 + extent.height / 2
    return replace(words, gap=words.gap - excess, drop=clear if y < area.centre[1] else -clear)


def distance(words: Callout, x: float, y: float) -> float:
    """How far a place on the plane is from the box of the words, on the stage."""
    box, (across, down) = _extent(words), words.plane.to_stage(x, y)
    return math.hypot(
        max(box.left - across, 0, across - box.right), max(box.top - down, 0, down - box.bottom)
    )


def clearest(sides: Sequence[Callout], others: Sequence[Callout], rivals: Floats) -> Callout:
    """The words on one of their sides, if possible where they cover none of the others, and are
    nearer to their own point than to the rivals, which are rows of x and y."""

    def faults(moved: Callout) -> tuple[int, int]:
        own = _extent(moved).grown(4)
        covered = sum(min(own.within(_extent(other))[2:]) > 0 for other in others)
        reach = distance(moved, moved.x, moved.y)
        return covered, sum(distance(moved, x, y) <= reach for x, y in rivals.tolist())

    places = [replace(words, drop=drop) for drop in _DROPS for words in sides]
    # The middle one of a row has room only above or below.
    _, _, width, height = _extent(sides[0])
    places += [replace(sides[0], gap=-width / 2, drop=way * (23 + height / 2)) for way in (-1, 1)]
    return min(map(with_room, places), key=faults)


def with_words_on_top(frame: Frame) -> Frame:
    """The frame with the words on its plane above any marks that were added to it."""
    layers = sorted(frame.layers, key=lambda layer: isinstance(layer.part, Callout | Remark | Tag))
    return replace(frame, layers=tuple(layers))
