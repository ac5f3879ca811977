"""What several views draw on the plane, and its entries in the legend."""

import numpy as np

from engine.arrays import Floats, Mask
from engine.axes import Names
from engine.batch.sampling import Sample
from engine.language import say
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.parts import HIDDEN, Ink, Key, Packed, Stroke, Swatch
from gui.frames.plane_parts import Hatch

# The entries of a legend.
Keys = list[tuple[Key, str]]
FIT = Stroke(Ink.POSITIVE, 4)
GUESS = Stroke(Ink.CHOSEN, 4)
TRUTH = Stroke(Ink.TEXT, 3, dashed=True)


def label_levels(says_one: Mask) -> Packed:
    """The shading of a hypothesis: each cell in the full colour of its label."""
    return Packed.of(says_one.astype(np.uint8) * 254)


def hatched(plane: Plane, wrong: Mask, opacity: float = 1) -> Layer:
    """The cells in which a hypothesis differs from the truth."""
    return Layer(Hatch(plane, Packed.of(wrong)), 0.75 * opacity)


def point_rows(sample: Sample, ringed: Mask | bool = False) -> Floats:
    """Rows of x, y, label and whether the point is ringed as an error."""
    return np.column_stack([sample.places, sample.labels, np.zeros(sample.size) + ringed])


def label_keys(names: Names) -> Keys:
    return [(1, names.of(1)), (0, names.of(0))]


def hidden_key() -> tuple[Key, str]:
    return 1 + HIDDEN, say("label not seen")


def hatched_key() -> tuple[Key, str]:
    return Swatch(Ink.ERROR, "hatched"), say("wrong")


def ringed_key() -> tuple[Key, str]:
    return Swatch(Ink.ERROR, "ring"), say("wrong")
