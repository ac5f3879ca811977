"""Tying a stroke to what lies under it, and finding its place on a stage of any shape."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtGui import QPainter, QPicture

from engine.arrays import Floats
from engine.language import speaking, spoken
from engine.setups.ink import InkStroke, read_points, written_points
from gui.frames.frame import Frame
from gui.frames.geometry import WHOLE, Rect
from gui.frames.ink import PlacedInk, PlaneInk, ink_of, surfaces
from gui.frames.parts import Caption, OnPlane, PdfPage, Photo, Placed, Prose, Title
from gui.stage import paint_prose, pictures
from gui.stage.canvas import Canvas
from gui.theme import Theme

# In stage units.
_FAR, _ERASER_REACH = 1e5, 12


def tied(
    points: Floats, frame: Frame, theme: Theme, beside: InkStroke | None, **keys: Any
) -> InkStroke:
    """The stroke through points on the stage. It may go on from the one `beside` it."""
    hosts, places = surfaces(frame), points[:, :2]
    across, down = (places.min(axis=0) + places.max(axis=0)) / 2
    stroke = InkStroke(points="0,0", **keys, **_surface_at(across, down, frame, theme, beside))
    host, decimals = hosts[stroke.on, stroke.number], (1, 1)
    if isinstance(host, OnPlane):
        x, y, whole = host.plane.space.x, host.plane.space.y, host.plane.whole
        unit = (x.max - x.min) / whole.width, (y.min - y.max) / whole.height
        places = (places - (whole.left, whole.bottom)) * unit + (x.min, y.min)
        of_x, of_y = (math.ceil(-math.log10(abs(length) / 5)) for length in unit)
        decimals = of_x, of_y
    else:
        with speaking(frame.language):
            area = _area_now(stroke, host, theme, 0) or host.area
        places = (places - area[:2]) / area[2:] * stroke.size
    return stroke.revised(points=written_points(np.column_stack([places, points[:, 2]]), decimals))


def _surface_at(
    x: float, y: float, frame: Frame, theme: Theme, beside: InkStroke | None
) -> dict[str, Any]:
    hosts = surfaces(frame)
    for (on, number), host in hosts.items():
        if isinstance(host, OnPlane) and host.plane.area.holds(x, y):
            return {"on": on, "number": number}
    for (on, number), host in hosts.items():
        if isinstance(host, Prose | Title | Caption):
            xs, ys, sizes = letters(host, theme, frame.language).T
            distances = np.hypot(xs - x, ys - y) / sizes
            if distances.min(initial=math.inf) < 1.2:
                size = round(sizes[letter := int(distances.argmin())], 1)
                return {"on": on, "number": number, "letter": letter, "size": (size, size)}
    # The strokes of a handwritten word stay together, unless a zoomed plane would cut them off.
    earlier = hosts.get((beside.on, beside.number)) if beside else None
    is_zoomed = isinstance(earlier, OnPlane) and earlier.plane.window != WHOLE
    if beside and earlier and not is_zoomed:
        return beside.model_dump(include={"on", "number", "letter", "size"}, exclude_unset=True)
    under = {
        key: host.area
        for key, host in hosts.items()
        if key[0] in ("page", "picture", "chart", "evidence")
        and isinstance(host, Placed)
        and host.area.holds(x, y)
        and min(host.area[2:]) >= 1
    }
    on, number = min(under, key=lambda key: math.prod(under[key][2:]), default=("stage", 0))
    width, height = under.get((on, number), frame.viewport)[2:]
    return {"on": on, "number": number, "size": (round(width, 1), round(height, 1))}


def touched(
    frame: Frame, theme: Theme, start: tuple[float, float], end: tuple[float, float]
) -> Iterator[InkStroke]:
    """The strokes that an eraser meets on its way between two places."""
    way = np.linspace(complex(*start), complex(*end), 2 + int(math.dist(start, end) / 8))
    for part in ink_of(frame):
        area = part.bounds
        if isinstance(part, PlaneInk) and part.plane.window != WHOLE:
            area = area.within(part.plane.area)
        near = np.array([at for at in way if area.holds(at.real, at.imag)])[:, None]
        with speaking(frame.language):
            strokes = list(on_stage(part, theme, 0)) if len(near) else []
        for stroke, places in strokes:
            corners = places @ (1, 1j)
            legs = np.diff(corners, append=corners[-1] + 0.01)
            along = ((near - corners) * legs.conj()).real / np.maximum(abs(legs) ** 2, 1e-9)
            if abs(corners + along.clip(0, 1) * legs - near).min() <= _ERASER_REACH:
                yield stroke


def on_stage(
    part: PlaneInk | PlacedInk, theme: Theme, patience: float | None
) -> Iterator[tuple[InkStroke, Floats]]:
    """Each stroke with the places of its points on the stage."""
    for stroke in part.strokes:
        places = read_points(stroke.points)[:, :2]
        if isinstance(part, PlaneInk):
            places = np.column_stack(part.plane.to_stage(*places.T))
        elif area := _area_now(stroke, part.host, theme, patience):
            places = places / stroke.size * area[2:] + area[:2]
        else:
            continue
        yield stroke, places.clip(-_FAR, _FAR)


def _area_now(stroke: InkStroke, host: Placed, theme: Theme, patience: float | None) -> Rect | None:
    """What has become of the area that a stroke's points are measured in."""
    if isinstance(host, Prose | Title | Caption):
        for x, y, size in letters(host, theme, spoken())[stroke.letter :][:1]:
            return Rect(x, y, size, size)
        return None
    (width, height), area = stroke.size, host.area
    if stroke.on in ("chart", "evidence") or np.allclose(area[2:], stroke.size, atol=0.1):
        return area
    shape = pictures.shape(host, patience) if isinstance(host, PdfPage | Photo) else None
    across, down = shape or stroke.size
    scale = min(area.width / across, area.height / down) / min(width / across, height / down)
    return Rect.centred(*area.centre, scale * width, scale * height)


@lru_cache(maxsize=16)
def letters(part: Prose | Title | Caption, theme: Theme, language: str) -> Floats:
    """A row of x, y and the type's size for about the middle of each letter that a part shows."""
    picture = QPicture()
    with QPainter(picture) as painter:
        paint_prose.PAINTERS[type(part)](part, canvas := Canvas(painter, theme))
    rows = [
        (area.left() + area.width() * (index + 0.5) / len(text), area.center().y(), size)
        for text, area, size, _ in canvas.written
        for index, letter in enumerate(text)
        if not letter.isspace()
    ]
    return np.array(rows).reshape(-1, 3)
