"""The baseline for counted rectangles: every survivor in an array, which shrinks each round."""

import numpy as np


def all_boxes(cells):
    first, last = np.array(np.triu_indices(cells), dtype=np.int16)
    across, up = np.repeat([first, last], len(first), axis=1), np.tile([first, last], len(first))
    return np.vstack([across, up])


def play(boxes, cells, examples):
    """The vote map after each round."""
    maps, side = [], cells + 1
    for (column, row), label in examples:
        left, right, bottom, top = boxes
        say_one = (left <= column) & (column <= right) & (bottom <= row) & (row <= top)
        boxes = boxes.compress(say_one == bool(label), axis=1)
        left, right, bottom, top = boxes
        a, b, c, d = (
            np.bincount(x * side + y, minlength=side * side).reshape(side, side)
            for x in (left, right + 1)
            for y in (bottom, top + 1)
        )
        maps.append((a - b - c + d).cumsum(axis=0).cumsum(axis=1)[:-1, :-1])
    return maps
