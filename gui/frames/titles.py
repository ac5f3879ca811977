"""The titles of the blocks of evidence."""

from collections.abc import Sequence

from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import Ink, Key, Legend, Part, Text
from gui.frames.widths import width_of

TITLE = 28
_SIZE, _GAP = 20, 10
# What the widest key of a legend takes, with the gap before it.
_KEY = 44


def title(area: Rect, text: str, width: float | None = None) -> Text:
    return Text(Rect(area.left, area.top, width or area.width, TITLE), text, _SIZE, bold=True)


def title_and_room(area: Rect, text: str, wanted: float = 0) -> tuple[Text, Rect]:
    """A title, and the rest of its line. It shrinks where that would be narrower than wanted."""
    full, least = (width_of(text, size, bold=True) + 4 for size in (_SIZE, SMALLEST_TEXT))
    width = min(max(min(full, area.width - wanted - _GAP), least), 0.75 * area.width)
    return title(area, text, width), area.row(0, TITLE).inset(width + _GAP, 0, 0, 0)


def title_and_note(area: Rect, text: str, *notes: str) -> list[Part]:
    """A title, and at the right end of its line the first of the notes that has room there."""
    for note in notes:
        head, room = title_and_room(area, text, wanted := width_of(note, SMALLEST_TEXT))
        if wanted <= room.width + 1:
            break
    return [head, Text(room, note, 19, Ink.MUTED, align="right")]


def _legend_width(keys: Sequence[tuple[Key, str]], size: int) -> float:
    return sum(_KEY + width_of(name, size) for _, name in keys)


def legend_height(keys: Sequence[tuple[Key, str]], width: float) -> int:
    """That of one row, or of two where one may be too short."""
    return 42 if _legend_width(keys, SMALLEST_TEXT) > width else 26


def titled(area: Rect, text: str, keys: Sequence[tuple[Key, str]]) -> tuple[list[Part], Rect]:
    """A chart's title and legend, on two lines where needed, and the room that they leave it."""
    on_one_line = width_of(text, _SIZE, bold=True) + _GAP + _legend_width(keys, 17)
    if area.width > area.height and on_one_line <= area.width:
        head, beside = title_and_room(area, text)
        return [head, Legend(beside, tuple(keys))], area.inset(0, TITLE + 6, 0, 0)
    top = area.row(0, 40 if width_of(text, SMALLEST_TEXT, bold=True) > area.width else TITLE)
    legend = area.row(top.height + 2, legend_height(keys, area.width))
    parts: list[Part] = [Text(top, text, _SIZE, bold=True, wraps=True), Legend(legend, tuple(keys))]
    return parts, area.inset(0, legend.bottom - area.top + 6, 0, 0)
