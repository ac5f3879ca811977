"""SVG and PDF, painted by the same code as the screen."""

import re
from itertools import accumulate

from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from gui.export.bookmarks import add_bookmarks
from gui.export.job import Job
from gui.export.letters import draw_emoji, shaped
from gui.export.pdf import pdf_pages
from gui.frames.frame import Frame
from gui.frames.parts import Ink
from gui.stage.canvas import Canvas
from gui.stage.painters import paint_frame, paint_ground
from gui.stage.stage import fitted

# 13⅓ inches, the width of a slide, at 96 units to the inch.
_PAGE_WIDTH = 1280


class _OutlinedCanvas(Canvas):
    """Draws letters as outlines, as a reader may lack the font, under invisible searchable text."""

    def write(self, text: str, font: QFont, ink: Ink, baseline: QPointF) -> None:
        outline = QPainterPath()
        outline.setFillRule(Qt.FillRule.WindingFill)
        runs, start = shaped(text, font)
        for run in runs:
            for index, at in zip(run.glyphIndexes(), run.positions(), strict=True):
                outline.addPath(run.rawFont().pathForGlyph(index).translated(baseline + at - start))
        self.painter.fillPath(outline, self.theme[ink])
        draw_emoji(self.painter, text, font, baseline)
        self.painter.setFont(font)
        self.painter.setPen(QColor(0, 0, 0, 0))
        self.painter.drawText(baseline, text)


def _paint_page(frame: Frame, canvas: Canvas, width: float, height: float) -> None:
    painter = canvas.painter
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.save()
    fit = fitted(frame.viewport, width, height)
    painter.setTransform(fit)
    page = fit.inverted()[0].mapRect(QRectF(-1, -1, width + 2, height + 2))
    paint_ground(frame, painter, canvas.theme, page)
    paint_frame(frame, canvas)
    painter.restore()


def write_svg(job: Job) -> None:
    shot, buffer = job.sequence.shots[-1], QBuffer()
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(QSize(*job.size))
    svg.setViewBox(QRect(0, 0, *job.size))
    svg.setTitle(shot.title)
    svg.setDescription(job.sequence.description(shot))
    with QPainter(svg) as painter:
        _paint_page(job.sequence.frame(shot), _OutlinedCanvas(painter, job.theme), *job.size)
    # Qt gives the size in rounded millimetres, which readers turn into one pixel too many.
    size = b'width="%d" height="%d"' % tuple(job.size)
    content = re.sub(rb'width="\S+mm" height="\S+mm"', size, buffer.data().data(), count=1)
    job.file.write_bytes(content)


def write_pdf(job: Job) -> None:
    width, height = _PAGE_WIDTH, round(_PAGE_WIDTH * job.size[1] / job.size[0])
    path = job.file
    with pdf_pages(path, job.sequence.title, QSizeF(width, height) / 96, 96) as next_page:
        for _, frame in job.sequence.stills(job.progress):
            _paint_page(frame, next_page(job.theme), width, height)
    scenes = job.sequence.by_scene()
    starts = accumulate((len(scene.shots) for scene in scenes), initial=0)
    add_bookmarks(path, [(scene.shots[0].title, next(starts)) for scene in scenes])
