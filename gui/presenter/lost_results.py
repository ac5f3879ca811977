"""Placeholders that a scene could fill as it was rehearsed, and cannot after a live change."""

from collections.abc import Callable, Collection
from dataclasses import replace

from gui.frames import prose
from gui.frames.frame import Frame, Layer
from gui.views.common.placeholders import NO_VALUE


def with_dashes(frame: Frame, known: Callable[[], Collection[str]]) -> Frame:
    """The frame with a dash for each placeholder that is left in it, and that `known` names."""

    def dashed(layer: Layer) -> Layer:
        text = getattr(layer.part, "text", None)
        if not (isinstance(text, str) and "{" in text and prose.placeholders(text)):
            return layer
        filled = prose.filled(text, dict.fromkeys(known(), NO_VALUE))
        return layer._replace(part=replace(layer.part, text=filled))  # type: ignore[call-arg]

    return replace(frame, layers=tuple(map(dashed, frame.layers)))
