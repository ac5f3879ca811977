"""Painting the parts that are mostly words."""

import textwrap

from gui.frames.geometry import Rect
from gui.frames.parts import Caption, Figures, Formula, Ink, Legend, Pills, Stroke, Text
from gui.stage.canvas import SMALLEST_TEXT, Canvas, fitting_size, text_width


def text(part: Text, canvas: Canvas) -> None:
    canvas.text(part.area, part.text, part.size, part.ink, part.bold, part.align)


def caption(part: Caption, canvas: Canvas) -> None:
    area = part.area.inset(30, 6, 30, 6)
    if text_width(part.text, 21) <= area.width:
        canvas.text(area, part.text, 24, part.ink, align="centre")
        return
    first, *rest = textwrap.wrap(part.text, len(part.text) // 2 + 12) or [""]
    lines = first, " ".join(rest)
    size = min(fitting_size(line, area.width, 21) for line in lines)
    for index, line in enumerate(lines):
        row = area.row(index * area.height / 2, area.height / 2)
        canvas.text(row, line, size, part.ink, align="centre")


def formula(part: Formula, canvas: Canvas) -> None:
    covered = canvas.formula(part.area, part.tex, part.size, part.ink, part.align)
    if part.struck:
        middle = covered.centre[1]
        canvas.line(covered.left, middle, covered.right, middle, Stroke(Ink.ERROR, 2.5))


def pills(part: Pills, canvas: Canvas) -> None:
    gap = 6
    widths = [text_width(name, 18, bold=True) for name in part.names]
    padding = (part.area.width - sum(widths) - gap * (len(widths) - 1)) / len(widths)
    offset = 0.0
    for index, (name, width) in enumerate(zip(part.names, widths, strict=True)):
        pill = part.area.column(offset, width + padding)
        active = index == part.active
        passed = part.active is not None and index < part.active
        canvas.box(pill, Ink.TEXT if active else Ink.BAND, radius=pill.height / 2)
        ink = Ink.PAPER if active else Ink.TEXT if passed else Ink.MUTED
        canvas.text(pill.inset(4, 0, 4, 0), name, 18, ink, active, "centre")
        offset += pill.width + gap


def figures(part: Figures, canvas: Canvas) -> None:
    area, count = part.area, len(part.figures)
    if part.stacked:
        cells = [area.row(i * area.height / count, area.height / count - 6) for i in range(count)]
    else:
        # Columns share the room in proportion to need, so that a long number stays large.
        needs = [max(text_width(f.value, 30, bold=True), 140) + 18 for f in part.figures]
        widths = [need * (area.width + 18) / sum(needs) for need in needs]
        cells = [area.column(sum(widths[:i]), widths[i] - 18) for i in range(count)]
    for cell, figure in zip(cells, part.figures, strict=True):
        value = cell.row(0, cell.height * 0.62)
        canvas.text(value, figure.value, 30 if part.stacked else 38, figure.ink, bold=True)
        canvas.text(cell.inset(0, value.height, 0, 0), figure.meaning, 17, Ink.MUTED)


def legend(part: Legend, canvas: Canvas) -> None:
    keys = [20 if isinstance(key, int) else 30 for key, _ in part.entries]
    gap = 16
    room = part.area.width - sum(keys) - gap * (len(keys) - 1)
    size = fitting_size("".join(name for _, name in part.entries), room, 17)
    widths = [text_width(name, size) for _, name in part.entries]
    while size == SMALLEST_TEXT and sum(widths) > room + 1:
        widths[widths.index(max(widths))] *= 0.95
    left, middle = part.area.left + (room - sum(widths)) / 2, part.area.centre[1]
    for (key, name), key_width, width in zip(part.entries, keys, widths, strict=True):
        if isinstance(key, int):
            canvas.symbol(left + 7, middle, key, 6.5, halo=False)
        else:
            canvas.line(left, middle, left + 22, middle, key)
        canvas.text(
            Rect(left + key_width, part.area.top, width, part.area.height), name, size, Ink.MUTED
        )
        left += key_width + width + gap
