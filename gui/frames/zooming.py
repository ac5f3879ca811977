"""Showing a part of the plane, enlarged."""

from dataclasses import replace

from gui.frames.frame import Frame, Layer
from gui.frames.geometry import WHOLE, Window
from gui.frames.parts import OnPlane
from gui.frames.plane_parts import Callout, Tag

# How much a notch of the wheel enlarges.
A_NOTCH = 1.25
# How far a key moves what is in sight, as shares of its width and height.
PANS = {"Left": (-0.2, 0), "Right": (0.2, 0), "Down": (0, -0.2), "Up": (0, 0.2)}


def zoomed(frame: Frame, window: Window) -> Frame:
    """The frame with only a window of each plane in sight."""
    if window == WHOLE:
        return frame
    layers = []
    for part, opacity in frame.layers:
        if isinstance(part, OnPlane):
            part = replace(part, plane=replace(part.plane, window=window))
        # A tag's place suits only the whole plane, and words need their point.
        lost = isinstance(part, Callout) and not part.plane.area.holds(
            *part.plane.to_stage(part.x, part.y)
        )
        if not (lost or isinstance(part, Tag)):
            layers.append(Layer(part, opacity))
    return replace(frame, layers=tuple(layers))
