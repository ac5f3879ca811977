"""The Perceptron's line on the plane, and the widest separator with its margin."""

import numpy as np

from engine.arrays import Floats, Mask
from engine.hypotheses.half_plane import chord
from engine.online.learners.perceptron import Margin
from engine.space import Shape
from gui.frames.geometry import Plane
from gui.frames.parts import Ink, Packed, Stroke
from gui.frames.plane_parts import Lines, Shading

LINE = Stroke(Ink.TEXT, 3)
WIDEST = Stroke(Ink.ERROR, 3)
MARGIN = Stroke(Ink.ERROR, 1.6, dashed=True)


def level_lines(shape: Shape, w: Floats, *levels: float) -> Packed:
    """Where w·z has each of these values."""
    across, up = 2 * w[:2] / shape
    found = (chord((across, up, w[2] - w[0] - w[1] - level), shape) for level in levels)
    return Packed.of(np.reshape([ends for each in found for ends in each], (-1, 4)))


def says_one(shape: Shape, w: Floats) -> Mask:
    """The cells with w·z ≥ 0, for a w that may be on its way between two updates."""
    across, up = ((2 * np.arange(cells) + 1) / cells - 1 for cells in shape)
    # The allowance is less than any score but 0, which rounding must not make negative.
    return np.add.outer(w[0] * across, w[1] * up) + w[2] >= -0.1 / (shape[0] * shape[1]) ** 2


def shading(plane: Plane, ones: Mask) -> Shading:
    """Paler than a unanimous vote, so that the arrows stand out."""
    return Shading(plane, Packed.of(np.where(ones, 204, 20).astype(np.uint8)))


def margin_band(plane: Plane, margin: Margin) -> Lines:
    shape, widest, gamma = plane.space.grid.shape, np.array(margin.separator), margin.gamma
    edges, middle = level_lines(shape, widest, -gamma, gamma), level_lines(shape, widest, 0)
    return Lines(plane, ((MARGIN, edges), (WIDEST, middle)))
