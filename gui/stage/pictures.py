"""A picture that a lesson holds: decoding it, and painting it or the reason why it cannot be."""

import base64
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QPainter

from engine.language import message, say
from gui.frames.parts import Ink, Photo, Prose, Stroke
from gui.stage.canvas import Canvas
from gui.stage.paint_prose import prose, prose_height

MOST_MEGAPIXELS = 25
_LARGEST_KEPT = QSize(3000, 3000)
# A caption may take this height, or half of the area if that is more.
_CAPTION_HEIGHT = 46
# Only these, since Qt would also read an SVG, and the files that it names.
_SIGNATURES = {b"\x89PNG": b"png", b"\xff\xd8\xff": b"jpeg"}

_MISSING = message("The picture is missing.")
_DAMAGED = message("The picture is damaged, or neither PNG nor JPEG.")
_HUGE = message("The picture has more than {limit} million pixels.")


@lru_cache(maxsize=8)
def _decoded(data: str) -> QImage | str:
    """The picture, or the message that says why there is none."""
    if not data.strip():
        return _MISSING
    try:
        content = base64.b64decode(data)
    except ValueError:
        return _DAMAGED
    kind = next((kind for start, kind in _SIGNATURES.items() if content.startswith(start)), None)
    if kind is None:
        return _DAMAGED
    (buffer := QBuffer()).setData(content)
    reader = QImageReader(buffer, QByteArray(kind))
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_MEGAPIXELS * 10**6:
        return _HUGE
    if size.boundedTo(_LARGEST_KEPT) != size:
        reader.setScaledSize(size.scaled(_LARGEST_KEPT, Qt.AspectRatioMode.KeepAspectRatio))
    image = reader.read()
    return _DAMAGED if image.isNull() else _bare(image)


def _bare(image: QImage) -> QImage:
    """Only the pixels, in sRGB. Qt would copy an image's texts and colour profile into exports."""
    formats = QImage.Format
    kind = formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32
    if image.colorSpace().isValid():
        image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb), kind)
    (bare := QImage(image.size(), kind)).fill(Qt.GlobalColor.transparent)
    with QPainter(bare) as painter:
        painter.drawImage(0, 0, image)
    return bare


def fault(data: str) -> str | None:
    found = _decoded(data)
    return say(found, limit=MOST_MEGAPIXELS) if isinstance(found, str) else None


def photo(part: Photo, canvas: Canvas) -> None:
    most = part.area.row(0, max(_CAPTION_HEIGHT, part.area.height / 2))
    caption = Prose(most, part.caption, 19, Ink.MUTED, True, part.macros)
    below = prose_height(caption, canvas) + 4 if part.caption.strip() else 0
    room, image = part.area.inset(0, 0, 0, below), _decoded(part.data)
    if isinstance(image, str):
        canvas.box(room, Ink.BAND, Stroke(Ink.FAINT, 1, dashed=True), radius=6)
        canvas.paragraph(room.grown(-16), fault(part.data) or "", 22, Ink.ERROR, align="centre")
    else:
        scale = min(room.width / image.width(), room.height / image.height())
        width, height = scale * image.width(), scale * image.height()
        room = room.row((room.height - height) / 2, height)
        place = QRectF(*room.column((room.width - width) / 2, width))
        pixels = canvas.painter.deviceTransform().mapRect(place).size().toSize()
        if canvas.is_raster and 0 < pixels.width() < image.width():
            # The painter's own scaling skips pixels, which breaks thin lines.
            image = image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        # A drawing with a clear ground is made for white paper, whatever the theme.
        canvas.painter.fillRect(place, Qt.GlobalColor.white)
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        canvas.painter.drawImage(place, image)
    if below:
        prose(replace(caption, area=most._replace(top=room.bottom + 4)), canvas)
