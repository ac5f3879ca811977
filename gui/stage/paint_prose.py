"""Painting a lecturer's own words: text, titles, captions, and notes on the plane."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from engine.language import say, spoken
from gui.frames import markup
from gui.frames.document import Document
from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import Caption, Ink, Part, Prose, Stroke, Title
from gui.frames.plane_parts import Remark
from gui.frames.prose import MAX_FORMULAS, MAX_TEXT_LENGTH
from gui.stage import typeset
from gui.stage.canvas import Canvas, text_width
from gui.stage.pages import CUT_NOTICE, Look, Page, fitted
from gui.stage.paragraphs import Piece, extent, fault_of, outline_of
from gui.theme import stage_font

_NOTICE_HEIGHT, _LOWEST_WITH_NOTICE, _MARK_WIDTH = 24, 110, 36
_REMARK_WIDTH = 300
_LONGEST_QUOTE = 60
_TIGHT = 1.2
_REMARK = Stroke(Ink.CHOSEN, 3)
_MARK, _RING = Stroke(Ink.CHOSEN, 4), 23
_LIT = Stroke(Ink.CHOSEN, 2.5)
_EVERY_PORTION = range(10**6)


def text_faults(text: str, macros: str = "") -> Iterator[str]:
    """A sentence if the text is past a limit, and one for each box or formula that is faulty."""
    document = markup.read(text, macros)
    if document.is_cut:
        yield (
            f"The stage shows at most {MAX_TEXT_LENGTH:,} characters and {MAX_FORMULAS} formulas "
            "of a text. The rest is cut off there, and stays in the lesson."
        )
    yield from document.faults
    for typed, fault in dict.fromkeys((span.typed, fault_of(span)) for span in document.spans()):
        if fault:
            quote = f"{typed[: _LONGEST_QUOTE + 1]}…$" if typed[_LONGEST_QUOTE + 2 :] else typed
            yield f"{quote} cannot be typeset: {fault}."


def typeset_ahead(part: Part) -> Iterator[object]:
    """Typesets a text's formulas one by one. Together they can take several frames."""
    if isinstance(part, Prose):
        yield from map(fault_of, markup.read(part.text, part.macros).spans())


def _page(document: Document, area: Rect, look: Look, scale: float = 1) -> Page:
    look = look._replace(size=round(look.size * scale))
    return fitted(document, round(area.width, 1), round(area.height, 1), look, spoken())


def paint_piece(piece: Piece, ink: Ink, canvas: Canvas) -> None:
    span, left, baseline, width, size, is_backwards = piece
    if span.typed:
        formula, origin = outline_of(span), QPointF(left - extent(span, size).left(), baseline)
        canvas.outline(span.text, formula, origin, size * typeset.BESIDE_TEXT, ink, span.bold)
    elif span.text.strip(" \u200b"):
        # The order has been settled for the whole line, and must hold for this part of it too.
        words = f"\u202e{span.text}\u202c" if is_backwards else span.text
        font = stage_font(round(size), span.bold, span.italic, span.mono)
        canvas.write(words, font, Ink.ERROR if span.fault else ink, QPointF(left, baseline))
        canvas.note(span.text, QRectF(left, baseline - 0.73 * size, width, 0.93 * size), size)


def _paint(part: Prose, document: Document, look: Look, canvas: Canvas) -> None:
    """The document as the part places it, with the part's portions, and its cue's lines lit."""
    area = part.area
    page = _page(document, area, look, canvas.theme.text_scale)
    if not page.overflows:
        below = area.inset(0, max(area.height - page.height, 0) * part.drop, 0, 0)
        _paint_above(math.inf, page, below, part, canvas)
        return
    # The lines that fit, and a notice under them. In a low area, a mark beside them instead.
    if area.height >= _LOWEST_WITH_NOTICE:
        room, notice = area.inset(0, 0, 0, _NOTICE_HEIGHT), say(CUT_NOTICE)
        place = area.row(room.height, _NOTICE_HEIGHT)
    else:
        room, notice = area.inset(0, 0, _MARK_WIDTH, 0), "[…]"
        place = area.inset(room.width, area.height - _NOTICE_HEIGHT, 0, 0)
    page = _page(document, room, look._replace(size=SMALLEST_TEXT, least_on_one_line=None))
    lost = [(p.baseline, portion) for p, portion, _ in page.pieces if _bottom(p) > room.height]
    # The lines that were never set come after the last piece.
    limit, portion = min(lost, default=(page.height, page.pieces[-1][1] if page.pieces else 0))
    _paint_above(limit, page, room, part, canvas)
    if portion in _EVERY_PORTION[part.first : part.stop]:
        canvas.text(place, notice, 17, Ink.ERROR, align="right", is_cut=True)


def _paint_above(limit: float, page: Page, area: Rect, part: Prose, canvas: Canvas) -> None:
    """The lines whose baselines lie above a limit."""
    portions, cue = _EVERY_PORTION[part.first : part.stop], part.cue
    for patch in page.patches:
        if patch.portion in portions and not (patch.ends_proof and patch.area.bottom > limit - 1):
            canvas.box(patch.area.moved(area.left, area.top).within(area), patch.ink)
    for line, lit in page.tied:
        is_lit = any(cue and step == cue[0] and t in (None, cue[1]) for step, t in line.cues)
        if is_lit and line.portion in portions and lit.centre[1] < limit:
            canvas.box(lit.moved(area.left, area.top).within(area), Ink.CARD, _LIT, radius=5)
    for piece, portion, own_ink in page.pieces:
        if portion in portions and piece.baseline < limit:
            paint_piece(piece.moved(area.left, area.top), own_ink or part.ink, canvas)


def _bottom(piece: Piece) -> float:
    depth = extent(piece.span, piece.size).bottom() if piece.span.typed else 0.25 * piece.size
    return piece.baseline + depth


def prose(part: Prose, canvas: Canvas) -> None:
    look = Look(round(part.size), is_centred=part.centred)
    _paint(part, markup.read(part.text, part.macros), look, canvas)


def prose_height(part: Prose, canvas: Canvas) -> float:
    """How much of its area's height a text takes."""
    look = Look(round(part.size), is_centred=part.centred)
    page = _page(markup.read(part.text, part.macros), part.area, look, canvas.theme.text_scale)
    return min(page.height, part.area.height)


def title(part: Title, canvas: Canvas) -> None:
    look = Look(round(part.size), True, part.align == "centre", 1.14, round(0.73 * part.size))
    placed = Prose(part.area, part.text, ink=part.ink, drop=part.drop)
    _paint(placed, markup.read_line(part.text, part.macros), look, canvas)


def caption(part: Caption, canvas: Canvas) -> None:
    area, size = part.area.inset(24, 6, 24, 6), 28 if part.bold else 24
    least = round(21 * canvas.theme.text_scale)
    if part.typed:
        placed = Prose(area.inset(0, -3, 0, -3), part.text, ink=part.ink, drop=0.5)
        look = Look(size, part.bold, True, _TIGHT, least)
        _paint(placed, markup.read_line(part.text, part.macros), look, canvas)
    elif text_width(part.text, least, part.bold) <= area.width:
        canvas.text(area, part.text, size, part.ink, part.bold, "centre")
    else:
        canvas.paragraph(area, part.text, 22, part.ink, part.bold, "centre")


def _lit_shape(part: Remark, canvas: Canvas) -> complex:
    """Paints a note's box, segment or ring, and gives the place of its words."""
    start, end = (complex(*part.plane.to_stage(*at)) for at in (part.at, part.to or part.at))
    if part.shape == "arrow":
        return start
    if part.shape == "ring":
        canvas.circle(start.real, start.imag, _RING, None, _MARK)
        is_at_top = start.imag - part.plane.area.top < _RING + 46
        return start + (_RING + 22) * (1j if is_at_top else -1j)
    if part.shape == "segment":
        canvas.line(start.real, start.imag, end.real, end.imag, _MARK)
    else:
        box = Rect.holding((start.real, start.imag), (end.real, end.imag))
        canvas.box(box, Ink.CHOSEN, _MARK, alpha=0.16)
    return (start + end) / 2


def remark(part: Remark, canvas: Canvas) -> None:
    room, tail = part.plane.area.grown(-6), _lit_shape(part, canvas)
    document, bubble = markup.read(part.text, part.macros), Rect(tail.real, tail.imag, 0, 0)
    if document.lines:
        look = Look(20, is_centred=True, leading=_TIGHT)
        # A long note spreads over the plane before it loses a line.
        for most in _REMARK_WIDTH, room.width:
            widest = Rect(0, 0, min(room.width - 24, most), room.height - 12)
            page = _page(document, widest, look, canvas.theme.text_scale)
            if not page.overflows:
                break
        width = (widest.width if page.overflows else page.width) + 22
        height = min(page.height, widest.height) + 12
        bubble = Rect(
            min(max(tail.real - width / 2, room.left), room.right - width),
            min(max(tail.imag - height / 2, room.top), room.bottom - height),
            width,
            height,
        )
    if part.to and part.shape == "arrow":
        tip, middle = complex(*part.plane.to_stage(*part.to)), complex(*bubble.centre)
        # It stops short, so that a point at its tip stays in sight.
        canvas.arrow(middle, tip, _REMARK, gap=9)
    if document.lines:
        canvas.box(bubble, Ink.CARD, Stroke(Ink.CHOSEN, 1.6), radius=7)
        place = widest._replace(left=bubble.centre[0] - widest.width / 2, top=bubble.top + 6)
        _paint(Prose(place, part.text, ink=Ink.CHOSEN), document, look, canvas)


PAINTERS: dict[type, Callable[[Any, Canvas], None]] = {Prose: prose, Title: title, Caption: caption}
