"""The blocks of evidence that the arguments share, and how they write a chance."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_HALF_EVEN, Context, Decimal
from functools import partial

from engine import words
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.parts import Figure, Formula, Ink, Packed, Part, Stroke, Text
from gui.frames.titles import TITLE, title
from gui.frames.widths import width_of

_TINY = 0.00001


def chance(value: float, is_bound: bool = False) -> str:
    """Three digits. A bound is rounded up, so that it stays true.

    >>> chance(0.084189), chance(23.71, is_bound=True), chance(1e-9), chance(0)
    ('0.0842', '23.8', '<0.00001', '0')
    """
    if 0 < value < _TINY:
        return "<" + words.decimal(_TINY, ".5f")
    context = Context(prec=3, rounding=ROUND_CEILING if is_bound else ROUND_HALF_EVEN)
    return words.decimal(context.normalize(Decimal(f"{value:.12g}")), ",f")


def chart(content: str, parts: Callable[[Rect], Iterable[Part]]) -> Block:
    return Block("chart", 220, 460, parts, content, is_subject=True)


def formula(tex: str) -> Block:
    return Block("bound", 46, 54, lambda area: [Formula(area, tex)], tex)


def warning(text: str) -> Block:
    """Why a bound or a step does not apply."""
    words = partial(Text, text=text, size=21, ink=Ink.ERROR, wraps=True)
    return Block("figures", 84, 100, lambda area: [words(area)], "warning", is_note=True)


def note(text: str) -> Block:
    """What a step means. It gives way to the lecturer's own text."""
    return Block("cards", 84, 112, lambda area: [Text(area, text, 21, Ink.MUTED, wraps=True)], text)


def table(heading: str, rows: Sequence[Figure], formulas: Sequence[str] = ()) -> Block:
    """Named numbers, one under another, each over its formula where there is room for that."""

    def parts(area: Rect) -> Iterator[Part]:
        yield title(area, heading)
        pitch = (area.height - TITLE) / len(rows)
        has_formulas = bool(formulas) and pitch >= 76
        size, height = 21 if pitch < 44 else 27, 40 if has_formulas else pitch
        for index, (value, meaning, ink) in enumerate(rows):
            row, width = area.row(TITLE + index * pitch, height), width_of(value, size, True) + 8
            named = row.inset(0, 0, width + 6, 0)
            yield Text(named, meaning, 19, ink, wraps=height >= 40)
            yield Text(row.column(row.width - width, width), value, size, ink, True, "right")
            if has_formulas:
                yield Formula(row.row(height, 36).inset(18, 0, 0, 0), formulas[index], 23, ink)

    least, most = (TITLE + len(rows) * pitch for pitch in (28, 96 if formulas else 62))
    return Block("figures", least, most, parts, heading, True)


def size_mark(size: int, top: float) -> Series:
    """The upright line that marks the scene's own sample size on a chart."""
    text = f"m = {words.count(size)}"
    return Series("rule", Packed.of([(size, top)]), Stroke(Ink.MUTED, 1.2), text=text)
