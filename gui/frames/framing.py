"""Showing only some of a frame."""

from gui.frames import geometry
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.parts import Axes, Caption, Legend, OnPlane


def without_caption(frame: Frame) -> Frame:
    layers = tuple(layer for layer in frame.layers if not isinstance(layer.part, Caption))
    return Frame(layers, frame.viewport.row(0, geometry.CAPTION.top))


def plane_only(frame: Frame) -> Frame:
    """A frame without a plane keeps all but its caption."""
    if not frame.parts(Axes):
        return without_caption(frame)
    areas = [part.bounds for kind in (Axes, Legend) for part in frame.parts(kind)]
    left, top = min(area.left for area in areas), min(area.top for area in areas)
    right, bottom = max(area.right for area in areas), max(area.bottom for area in areas)
    layers = tuple(layer for layer in frame.layers if isinstance(layer.part, OnPlane | Legend))
    return Frame(layers, Rect(left, top, right - left, bottom - top))
