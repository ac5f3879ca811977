"""Writing a PDF page by page, with only one page in memory."""

from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from engine import worker
from engine.arrays import Floats
from engine.model import LessonError
from gui.frames.parts import Stroke
from gui.stage.canvas import Canvas
from gui.theme import Theme


class PdfCanvas(Canvas):
    def __init__(self, painter: QPainter, theme: Theme) -> None:
        super().__init__(painter, theme)
        # Pages of other PDFs, which Qt cannot write, each with its place in shares of this page.
        self.figures: list[tuple[tuple[float, ...], tuple[str, ...]]] = []

    def draw_pdf(self, pieces: tuple[str, ...], place: QRectF, image: QImage) -> None:
        if b"/OCProperties" in b64decode(pieces[-1]):  # As a figure, it would show hidden layers.
            super().draw_pdf(pieces, place, image)
            return
        self.painter.fillRect(place, "white")
        area, page = self.painter.transform().mapRect(place), self.painter.window()
        width, height = page.width(), page.height()
        shares = area.x() / width, area.y() / height, area.width() / width, area.height() / height
        self.figures.append((shares, pieces))

    def segments(self, xs: Floats, ys: Floats, stroke: Stroke) -> None:
        """Leaves out segments of no length, which Qt writes in a way that PDF readers reject."""
        xs, ys = xs.reshape(-1, 2), ys.reshape(-1, 2)
        has_length = (xs[:, 0] != xs[:, 1]) | (ys[:, 0] != ys[:, 1])
        super().segments(xs[has_length], ys[has_length], stroke)


@contextmanager
def pdf_pages(
    path: Path, title: str, inches: QSizeF, units_an_inch: int
) -> Iterator[Callable[[Theme], PdfCanvas]]:
    """Gives a function that starts the next page, and returns its canvas."""
    buffer, pages = QBuffer(), list[PdfCanvas]()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(units_an_inch)
    pdf.setPageSize(
        QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    pdf.setTitle(title)
    pdf.setCreator("Version Space Lab")
    with path.open("wb") as file:
        with QPainter(pdf) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)

            def next_page(theme: Theme) -> PdfCanvas:
                if pages:
                    pages[-1].written.clear()
                    pdf.newPage()
                    file.write(_drained(buffer))
                pages.append(PdfCanvas(painter, theme))
                return pages[-1]

            yield next_page
        file.write(_drained(buffer))
    if figures := [(index, *each) for index, page in enumerate(pages) for each in page.figures]:
        try:
            content = worker.result("engine.pdf.tasks:overlay", str(path), figures)
        except worker.Refusal as refusal:
            raise LessonError(f"a PDF in the lesson cannot be exported: {refusal}") from None
        path.write_bytes(content)


def _drained(buffer: QBuffer) -> bytes:
    """Empties the buffer. Python writes the pages, since Qt would ignore a failed write."""
    content = bytes(buffer.data().data())
    buffer.close()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)
    return content
