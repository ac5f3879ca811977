"""A part for a strip of the plane whose edges need not follow the cells."""

from dataclasses import dataclass

from engine.topics.pac.strips import Strip
from gui.frames.parts import OnPlane, Stroke


@dataclass(frozen=True)
class ShadedStrip(OnPlane):
    strip: Strip
    stroke: Stroke
