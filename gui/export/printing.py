"""Printed pages: blocks of text and pictures, flowed onto A4 or Letter, and written as a PDF.

A unit is half a point, so the stage's smallest text prints at 8 points.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from engine.language import ENGLISH, speaking
from engine.progress import Progress, no_progress
from gui.export.options import PAPERS
from gui.export.pdf import pdf_pages
from gui.frames.document import Document
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.parts import Ink, Stroke
from gui.stage.canvas import Canvas
from gui.stage.pages import Look, Page
from gui.stage.paint_prose import paint_piece
from gui.stage.painters import paint_frame
from gui.stage.paragraphs import Piece, extent
from gui.stage.pdf_images import PATIENCE
from gui.stage.stage import fitted
from gui.theme import THEMES, Theme

UNITS_AN_INCH = 144
TEXT_SIZE = 21
_MARGIN, _HEAD, _FOOT = 90, 124, 104
# A text up to this height stays on one page.
_UNBROKEN = 420

# On white, with inks and tints that differ in lightness too, for a black and white printer.
PRINT = Theme(
    "print",
    THEMES["high-contrast"].colours
    | {
        Ink.BAND: "#eeeeee",
        Ink.MUTED: "#3d3d3d",
        Ink.FAINT: "#9a9a9a",
        Ink.POSITIVE: "#00337f",
        Ink.NEGATIVE: "#b85c00",
        Ink.CHOSEN: "#9257dd",
        Ink.POSITIVE_TINT: "#98c2ec",
        Ink.NEGATIVE_TINT: "#ffefd6",
    },
)


class Paper(NamedTuple):
    width: float
    height: float

    @classmethod
    def named(cls, name: str | None) -> "Paper":
        """One of `PAPERS`, by default the first."""
        inches = PAPERS[name or next(iter(PAPERS))]
        return cls(*(side * UNITS_AN_INCH for side in inches))

    @property
    def body(self) -> Rect:
        """All within the margins, under the header and above the page number."""
        return Rect(0, 0, *self).inset(_MARGIN, _HEAD, _MARGIN, _FOOT)


class Block(NamedTuple):
    """Something as wide as the paper's body that is never split between pages."""

    height: float
    paint: Callable[[Canvas, Rect], None]
    # The space above it, except at the top of a page.
    gap: float = 0
    keeps_with_next: bool = False
    starts_page: bool = False
    bookmark: str = ""
    # How much of its height it gives up, if that lets more onto its page.
    spare: float = 0


PrintedPage = list[tuple[Block, Rect]]


def text_blocks(
    document: Document,
    width: float,
    size: int = TEXT_SIZE,
    *,
    ink: Ink = Ink.TEXT,
    bold: bool = False,
    gap: float = 0,
    keeps_with_next: bool = False,
) -> list[Block]:
    """A text, in the language being spoken. A long one is a block for each of its lines."""
    if not document.lines:
        return []
    page = Page(document, width, float("inf"), Look(size, bold))
    cuts = [0, *(_line_breaks(page) if page.height > _UNBROKEN else ()), page.height]

    def between(top: float, bottom: float) -> Block:
        def paint(canvas: Canvas, area: Rect) -> None:
            for patch in page.patches:
                start, end = max(patch.area.top, top), min(patch.area.bottom, bottom + 0.5)
                if start < end:
                    left = area.left + patch.area.left
                    place = Rect(left, area.top + start - top, patch.area.width, end - start)
                    canvas.box(place, patch.ink)
            for piece, _, own_ink in page.pieces:
                if top < piece.baseline <= bottom:
                    paint_piece(piece.moved(area.left, area.top - top), own_ink or ink, canvas)

        return Block(bottom - top, paint, 0 if top else gap, keeps_with_next and bottom == cuts[-1])

    return [between(top, bottom) for top, bottom in pairwise(cuts)]


def _line_breaks(page: Page) -> Iterator[float]:
    """The heights at which a cut meets no letter."""

    def reach(piece: Piece) -> tuple[float, float]:
        above, below = -0.8 * piece.size, 0.25 * piece.size
        if piece.span.typed:
            inked = extent(piece.span, piece.size)
            above, below = min(above, inked.top()), max(below, inked.bottom())
        return piece.baseline + above, piece.baseline + below

    lowest = None
    for top, bottom in sorted(reach(piece) for piece, *_ in page.pieces):
        if lowest is not None and top >= lowest:
            yield (lowest + top) / 2
        lowest = max(lowest or 0, bottom)


def frame_block(frame: Frame, width: float, gap: float = 0) -> Block:
    """A frame's viewport at that width, in the middle of the page."""
    height = width * frame.viewport.height / frame.viewport.width
    return Block(height, partial(_place_frame, frame), gap)


def _place_frame(frame: Frame, canvas: Canvas, area: Rect) -> None:
    """Paints a frame without its ground, as large as fits in an area."""
    fit = fitted(frame.viewport, area.width, area.height)
    canvas.painter.save()
    canvas.painter.setTransform(fit * QTransform.fromTranslate(area.left, area.top), True)
    paint_frame(frame, canvas)
    canvas.painter.restore()


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.gap + block.height for block in blocks)


def paint_blocks(blocks: Iterable[Block], canvas: Canvas, area: Rect) -> None:
    """Paints them one under another, from the top of an area."""
    top = 0.0
    for block in blocks:
        block.paint(canvas, area.row(top + block.gap, block.height))
        top += block.gap + block.height


def flowed(blocks: Iterable[Block], paper: Paper) -> list[PrintedPage]:
    """Fills page after page. Blocks that keep together do so if one page can hold them."""
    body = paper.body
    pages: list[list[Block]] = [[]]
    for group in _groups(blocks):
        is_whole = _least_height(group) <= body.height
        for blocks_at_once in [group] if is_whole else [[block] for block in group]:
            is_full = _least_height(pages[-1] + blocks_at_once) > body.height
            if pages[-1] and (is_full or blocks_at_once[0].starts_page):
                pages.append([])
            pages[-1] += blocks_at_once
    return [list(_placed(page, body)) for page in pages]


def _least_height(blocks: Sequence[Block]) -> float:
    return sum(b.gap + b.height - b.spare for b in blocks) - sum(b.gap for b in blocks[:1])


def _placed(page: Sequence[Block], body: Rect) -> Iterator[tuple[Block, Rect]]:
    spare = sum(block.spare for block in page)
    kept = min(max(body.height - _least_height(page), 0) / spare, 1) if spare else 1
    top = -sum(block.gap for block in page[:1])
    for block in page:
        height = block.height - (1 - kept) * block.spare
        yield block, body.row(top + block.gap, height)
        top += block.gap + height


def _groups(blocks: Iterable[Block]) -> list[list[Block]]:
    """The runs of blocks that keep together."""
    groups: list[list[Block]] = []
    for block in blocks:
        if block.starts_page or not (groups and groups[-1][-1].keeps_with_next):
            groups.append([])
        groups[-1].append(block)
    return groups


@dataclass(frozen=True)
class Printout:
    """Pages that are laid out, and painted only when they are written or previewed."""

    title: str
    paper: Paper
    pages: Sequence[PrintedPage]
    language: str = ENGLISH
    theme: Theme = PRINT
    # Whether the first page, which often has the title in large letters, repeats it in a header.
    heads_first_page: bool = False

    def paint(self, index: int, canvas: Canvas) -> None:
        body = self.paper.body
        with speaking(self.language):
            if index or self.heads_first_page:
                canvas.text(body.row(-56, 24), self.title, 17, Ink.MUTED)
                rule = body.top - 26
                canvas.line(body.left, rule, body.right, rule, Stroke(Ink.FAINT, 1))
            for block, area in self.pages[index]:
                block.paint(canvas, area)
            number = f"{index + 1} / {len(self.pages)}"
            canvas.text(body.row(body.height + 22, 24), number, 17, Ink.MUTED, align="centre")

    def picture(self, index: int, room: QSize) -> QImage:
        """A page as large as fits in a number of pixels."""
        size = QSizeF(*self.paper).scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio)
        image = QImage(size.toSize(), QImage.Format.Format_RGB32)
        image.fill(self.theme[Ink.PAPER])
        with QPainter(image) as painter:
            painter.scale(*[size.width() / self.paper.width] * 2)
            self.paint(index, Canvas(painter, self.theme, PATIENCE))
        return image

    def write(self, path: Path, progress: Progress = no_progress) -> None:
        inches = QSizeF(*self.paper) / UNITS_AN_INCH
        with pdf_pages(path, self.title, inches, UNITS_AN_INCH) as next_page:
            for index in range(len(self.pages)):
                progress(index / len(self.pages))
                self.paint(index, next_page(self.theme))
        marks = [
            (block.bookmark, index)
            for index, page in enumerate(self.pages)
            for block, _ in page
            if block.bookmark
        ]
        if marks:
            # Only now, since the window would otherwise load pypdf for a preview.
            from gui.export.bookmarks import add_bookmarks

            add_bookmarks(path, marks)
