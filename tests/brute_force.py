"""The classes written out from their definitions, sharing no code with the engine."""

from itertools import product

from hypothesis import strategies as st

from engine.hypotheses import cuts
from engine.hypotheses.listed import Listed
from engine.hypotheses.rectangles import Rectangles

NEVER = (0, -1, 0, -1)


def says(box, cell):
    left, right, bottom, top = box
    return int(left <= cell[0] <= right and bottom <= cell[1] <= top)


def area(box):
    return (box[1] - box[0] + 1) * (box[3] - box[2] + 1)


def all_cells(shape):
    return list(product(range(shape[0]), range(shape[1])))


def all_rectangles(shape):
    def spans(cells):
        return [(a, b) for a in range(cells) for b in range(a, cells)]

    return [(*x, *y) for x in spans(shape[0]) for y in spans(shape[1])]


def survivors(boxes, examples):
    return [box for box in boxes if all(says(box, cell) == label for cell, label in examples)]


@st.composite
def classes(draw, most=6):
    """A class of any kind, with its full sorted listing."""
    shape = nx, ny = draw(st.integers(1, most)), draw(st.integers(1, most))
    every = all_rectangles(shape)
    sides = st.sampled_from(["above", "below"])

    def touching(*edges):
        walls = {"left": 0, "right": nx - 1, "bottom": 0, "top": ny - 1}
        return {
            box
            for box in every
            if all(box[list(walls).index(edge)] == walls[edge] for edge in edges)
        } | {NEVER}

    wall = {"xabove": "right", "xbelow": "left", "yabove": "top", "ybelow": "bottom"}
    across = {"x": ("bottom", "top"), "y": ("left", "right")}
    kinds = ["rectangles"] * 4 + ["thresholds", "stumps", "corners", "listed"]
    match draw(st.sampled_from(kinds)):
        case "rectangles":
            empty = draw(st.booleans())
            space, boxes = Rectangles.all(shape, empty), {*every, *[NEVER] * empty}
        case "thresholds":
            axis, side = draw(st.sampled_from("xy")), draw(sides)
            space = cuts.thresholds(shape, axis, side)
            boxes = touching(wall[axis + side], *across[axis])
        case "stumps":
            space = cuts.stumps(shape)
            boxes = set().union(*(touching(edge, *across[key[0]]) for key, edge in wall.items()))
        case "corners":
            x, y = draw(sides), draw(sides)
            space, boxes = cuts.corners(shape, x, y), touching(wall["x" + x], wall["y" + y])
        case _:
            drawn = draw(st.lists(st.sampled_from([*every, NEVER]), min_size=1, max_size=8))
            space, boxes = Listed.of(shape, drawn), set(drawn)
    return space, sorted(boxes)


@st.composite
def classes_with_examples(draw, realizable=None):
    space, boxes = draw(classes())
    cells = draw(st.lists(st.sampled_from(all_cells(space.shape)), max_size=12))
    if realizable or draw(st.booleans()):
        truth = draw(st.sampled_from(boxes))
        labels = [says(truth, cell) for cell in cells]
    else:
        labels = [draw(st.sampled_from([0, 0, 0, 1])) for _ in cells]
    return space, boxes, list(zip(cells, labels, strict=True))
