"""Ink as parts of a frame, each tied to the part that it was drawn on."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product

import numpy as np

from engine.axes import Space
from engine.setups.ink import InkStroke, Surface, read_points
from gui.frames.frame import Frame, Layer
from gui.frames.geometry import Rect
from gui.frames.parts import Caption, OnPlane, Part, PdfPage, Photo, Placed, Prose, Title
from gui.frames.plane_parts import Axes
from gui.frames.plots import Chart

Strokes = tuple[InkStroke, ...]
_Hosts = dict[tuple[Surface, int], Part]
_ON_WORDS = "text", "title", "caption"
_SURFACES: dict[type, Surface] = {
    Axes: "plane",
    Chart: "chart",
    PdfPage: "page",
    Photo: "picture",
    Prose: "text",
    Title: "title",
    Caption: "caption",
}
# Strokes that start near each other share a part, so that a new one repaints only a few others.
_TILES, _STROKES_A_PART = 8, 12
# More than half the width of the widest stroke.
_MARGIN = 14


@dataclass(frozen=True)
class PlaneInk(OnPlane):
    strokes: Strokes = field(hash=False, repr=False)
    # Of the strokes, in the axes' units.
    extent: Rect
    stage: Rect

    @property
    def bounds(self) -> Rect:
        corners = (self.plane.to_stage(*self.extent.at(share, share)) for share in (0, 1))
        return Rect.holding(*corners).grown(_MARGIN).within(self.stage)


@dataclass(frozen=True)
class PlacedInk(Placed):
    strokes: Strokes = field(hash=False, repr=False)
    # What they were drawn on. For the bare stage, that is a part with only an area.
    host: Placed = field(hash=False, repr=False)


@dataclass(frozen=True)
class Cover(Placed):
    """Shade around a spotlight or, without one, the black of a blanked projector."""

    spotlight: tuple[float, float] | None = None


def surfaces(frame: Frame) -> _Hosts:
    """What ink can be tied to, by its kind and its number among those."""
    found: dict[Surface, list[Part]] = defaultdict(list, {"stage": [Placed(frame.viewport)]})
    for part, opacity in frame.layers:
        if opacity < 0.5 or isinstance(part, PlacedInk):
            continue
        if kind := _SURFACES.get(type(part), "evidence" if part.role == "evidence" else None):
            found[kind].append(part)
    return {(kind, n): part for kind, parts in found.items() for n, part in enumerate(parts)}


def ink_of(frame: Frame) -> list[PlaneInk | PlacedInk]:
    return [part for part, _ in frame.layers if isinstance(part, PlaneInk | PlacedInk)]


def without_ink(frame: Frame) -> Frame:
    return frame.without(PlaneInk, PlacedInk)


class StepInk:
    """The strokes that are on stage together. Keep it, since sorting many of them takes time."""

    def __init__(self, strokes: Strokes, space: Space) -> None:
        self.strokes = strokes
        on_plane = space.x.max - space.x.min, space.y.max - space.y.min
        tiles: dict[tuple[object, ...], list[InkStroke]] = defaultdict(list)
        for stroke in strokes:
            on, size = stroke.on, stroke.size
            key = stroke.colour == "highlighter", on, stroke.number, size
            whole = on_plane if on == "plane" else size
            tiles[key, None if on in _ON_WORDS else _tile(stroke.points, whole)].append(stroke)
        groups = [
            tuple(tile[start : start + _STROKES_A_PART])
            # The highlighter goes under the pens.
            for tile in sorted(tiles.values(), key=lambda tile: tile[0].colour != "highlighter")
            for start in range(0, len(tile), _STROKES_A_PART)
        ]
        self._groups = [(group, _extent(tuple(s.points for s in group))) for group in groups]
        # The parts for the latest hosts. While a stroke is drawn, these stay the same.
        self._placed: tuple[_Hosts, list[Part]] = {}, []

    def over(self, frame: Frame, opacity: float = 1) -> Frame:
        """The frame with the ink on top. Ink on something that the frame lacks is left out."""
        if not self.strokes:
            return frame
        if (hosts := surfaces(frame)) != self._placed[0]:
            self._placed = hosts, list(self._parts(hosts, frame.viewport))
        return frame.under(*(Layer(part, opacity) for part in self._placed[1]))

    def _parts(self, hosts: _Hosts, stage: Rect) -> Iterator[Part]:
        for strokes, extent in self._groups:
            first = strokes[0]
            host = hosts.get((first.on, first.number))
            if isinstance(host, OnPlane):
                yield PlaneInk(host.plane, strokes, extent, stage)
            elif host:
                area = stage if first.on in _ON_WORDS else _reach(extent, first.size, host.area)
                yield PlacedInk(area.within(stage), strokes, host, role=host.role)


@lru_cache(maxsize=1000)
def _reach(extent: Rect, size: tuple[float, float], area: Rect) -> Rect:
    """Where strokes can lie, whether what they are on follows its area's width or its height."""
    (width, height), (x, y) = size, area.centre
    scales = area.width / width, area.height / height
    xs = [x + (at - width / 2) * by for at, by in product((extent.left, extent.right), scales)]
    ys = [y + (at - height / 2) * by for at, by in product((extent.top, extent.bottom), scales)]
    return Rect.holding(*zip(xs, ys, strict=True)).grown(_MARGIN)


@lru_cache(maxsize=10_000)
def _tile(points: str, size: tuple[float, float]) -> tuple[float, ...]:
    return tuple((_TILES * read_points(points)[0, :2] // size).tolist())


@lru_cache(maxsize=1000)
def _extent(points: tuple[str, ...]) -> Rect:
    places = np.vstack([read_points(each) for each in points])[:, :2]
    return Rect(*places.min(axis=0).tolist(), *np.ptp(places, axis=0).tolist())


def written_on(frame: Frame, ink: StepInk, is_board: bool) -> Frame:
    """The frame with other ink in place of its own, or a blank board with that ink."""
    return ink.over(replace(frame, layers=()) if is_board else without_ink(frame))
