"""A frame, which is one picture of the stage, and its heading."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from engine import words
from engine.language import spoken
from gui.frames import markup
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.parts import Caption, Ink, OnPlane, Part, PdfPage, Prose, Text, Title
from gui.frames.plane_parts import Axes

P = TypeVar("P", bound=Part)


class Layer(NamedTuple):
    part: Part
    opacity: float = 1


def _visible(items: Iterable[Part | Layer]) -> tuple[Layer, ...]:
    layers = [item if isinstance(item, Layer) else Layer(item) for item in items]
    return tuple(layer for layer in layers if layer.opacity > 0)


@dataclass(frozen=True)
class Frame:
    """One picture of the stage, as layers from back to front."""

    layers: tuple[Layer, ...]
    viewport: Rect = WIDESCREEN.stage
    # Of the numbers that the painters write, such as ticks.
    language: str = field(default_factory=spoken)

    @classmethod
    def of(cls, *items: Part | Layer) -> "Frame":
        return cls(_visible(items))

    @classmethod
    def on(cls, layout: Layout, *items: Part | Layer) -> "Frame":
        return cls(_visible(items), layout.stage)

    def under(self, *items: Part | Layer) -> "Frame":
        return replace(self, layers=self.layers + _visible(items))

    def parts(self, kind: type[P]) -> list[P]:
        return [layer.part for layer in self.layers if isinstance(layer.part, kind)]

    def without(self, *kinds: type[Part]) -> "Frame":
        return replace(self, layers=tuple(x for x in self.layers if not isinstance(x.part, kinds)))

    def without_caption(self) -> "Frame":
        return replace(self, layers=tuple(x for x in self.layers if x.part.role != "caption"))

    def plane_only(self) -> "Frame":
        """The planes with their names and legend. Without a plane, all but the caption."""
        areas = [axes.bounds for axes in self.parts(Axes)]
        if not areas:
            return self.without_caption()
        layers = tuple(layer for layer in self.layers if layer.part.role == "plane")
        areas += (part.bounds for part, _ in layers if not isinstance(part, OnPlane))
        corners = (corner for area in areas for corner in (area[:2], (area.right, area.bottom)))
        return replace(self, layers=layers, viewport=Rect.holding(*corners))

    @property
    def planes(self) -> list[Plane]:
        return [axes.plane for axes in self.parts(Axes)]

    def plane_near(self, x: float, y: float) -> Plane | None:
        return min(self.planes, key=lambda p: math.dist(p.area.centre, (x, y)), default=None)

    @property
    def caption(self) -> str:
        captions = self.parts(Caption)
        return " ".join(markup.plain(c.text, c.macros) if c.typed else c.text for c in captions)

    @property
    def band(self) -> Rect | None:
        """The area that is tinted behind the caption. An empty caption leaves bare paper."""
        return next((part.area for part in self.parts(Caption) if part.text.strip()), None)

    @property
    def title(self) -> str:
        typed = " ".join(markup.plain(part.text, part.macros) for part in self.parts(Title))
        return typed or " ".join(part.page.title for part in self.parts(PdfPage))

    @property
    def page_text(self) -> str:
        """The words on a page of a PDF."""
        return " ".join(part.page.text for part in self.parts(PdfPage))

    @property
    def text(self) -> str:
        """The lecturer's text, as far as it has come on stage."""
        shown = (markup.read(p.text, p.macros).words(p.first, p.stop) for p in self.parts(Prose))
        return " ".join(filter(None, [self.page_text, *shown]))


def heading(layout: Layout, title: str, *facts: str, with_pills: bool = False) -> list[Part]:
    line = words.opening("  ·  ".join(filter(None, facts)))
    area = layout.title_beside_pills if with_pills else layout.title
    return [
        # Two lines reach into the margin above.
        Title(area.inset(0, -8, 0, -2), title, size=33, bold=True, drop=0.7),
        Text(layout.facts, line, ink=Ink.MUTED, wraps=True, role="heading"),
    ]
