"""Painting the vote: the bar and the cards."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import LABEL_INKS, LABEL_TINTS, Card, Cards, Ink, Stroke, VoteBar
from gui.stage.canvas import Canvas, fitting_size, text_width
from gui.stage.paint_cells import small_picture

_WORDS_HEIGHT = 25


def vote_bar(part: VoteBar, canvas: Canvas) -> None:
    """The counts stand above the bar, so that nothing covers its lengths."""
    area = part.area.inset(0, _WORDS_HEIGHT + 3, 0, 0)
    canvas.box(area, Ink.BAND, radius=5)
    share = part.share
    # A side with any vote keeps a visible sliver.
    sliver = 2 / area.width
    share = share if share in (0, 1) else min(max(share, sliver), 1 - sliver)
    negative, positive = (1 - share) * part.grown * area.width, share * part.grown * area.width
    sides = area.column(0, negative), area.column(area.width - positive, positive)

    outline = QPainterPath()
    outline.addRoundedRect(QRectF(*area), 5, 5)
    canvas.painter.save()
    canvas.painter.setClipPath(outline)
    for label, side in enumerate(sides):
        canvas.box(side, (LABEL_TINTS if label == part.faded else LABEL_INKS)[label])
    canvas.painter.restore()

    words = [f"{part.counts[label]} {part.names.of(label)}" for label in (0, 1)]
    room = area.width / 2 - 28
    if any(text_width(text, SMALLEST_TEXT, bold=True) > room for text in words):
        words = list(part.counts)
    size = min(fitting_size(text, room, 20, True) for text in words)
    line = part.area.row(0, _WORDS_HEIGHT)
    for label, text in enumerate(words):
        ink = Ink.MUTED if label == part.faded else LABEL_INKS[label]
        x = line.right - 8 if label else line.left + 8
        canvas.symbol(x, line.centre[1] + (not label), label, 7, ink, halo=False)
        half = line.column(line.width / 2 + 6 if label else 22, room)
        canvas.text(half, text, size, ink, True, "right" if label else "left")

    middle = area.right - part.tie * area.width
    canvas.line(middle, area.top - 3, middle, area.bottom + 3, Stroke(Ink.PAPER, 4))
    canvas.line(middle, area.top - 3, middle, area.bottom + 3, Stroke(Ink.TEXT, 1.6))


def cards(part: Cards, canvas: Canvas) -> None:
    for card in sorted(part.cards, key=lambda card: card.chosen):
        _card(card, part.shape, canvas)
        if card.opacity < 1:
            # A veil, because translucent tints would mix into mud.
            canvas.box(card.area.grown(2.5), Ink.PAPER, alpha=1 - card.opacity)


def _card(card: Card, shape: tuple[int, int], canvas: Canvas) -> None:
    area = card.area
    if card.chosen:
        border = Stroke(Ink.CHOSEN, 4.5)
    elif card.side is None or card.struck:
        border = Stroke(Ink.FAINT, 1)
    else:
        border = Stroke(LABEL_INKS[card.side], 2.2)
    small_picture(canvas, card.hypothesis, area, shape, border)
    room = area.inset(1, 0, 1, 0)
    # A name that is a little too wide, as "always" is among numbers, is set in narrower letters.
    stretch = min(room.width / (text_width(card.name, SMALLEST_TEXT) + 1), 1)
    if stretch >= 0.7 and room.height >= SMALLEST_TEXT + 2:
        size = min(max(area.height * 0.56, SMALLEST_TEXT), 21)
        canvas.painter.save()
        canvas.painter.scale(stretch, 1)
        wider = Rect(room.left / stretch, room.top, room.width / stretch, room.height)
        canvas.text(wider, card.name, size, align="centre")
        canvas.painter.restore()
    if card.struck:
        start = area.inset(5, 5, 5, 5)
        x, y = start.at(card.struck, card.struck)
        canvas.line(start.left, start.bottom, x, y, Stroke(Ink.ERROR, 2.2))
