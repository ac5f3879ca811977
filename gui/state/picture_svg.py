"""Turns an SVG into a PDF, in the worker's process.

Qt writes vectors, but gets much of SVG wrong in silence. resvg gets it right, but only as pixels.
So the vectors are kept only if they look like those pixels.
"""

import math
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
import resvg_py
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgRenderer

import resources
from engine.worker import Refusal

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWN = re.compile(
    "svg|g|a|switch|defs|use|symbol|style|path|rect|circle|ellipse|line|polyline|polygon|image"
    "|text|tspan|textPath|(linear|radial)Gradient|stop|marker|pattern|mask|clipPath|filter|fe.*"
)
# These, like the elements of other programs, are no part of a still picture.
_DROPPED = re.compile(r"\{.*|metadata|title|desc|script|view|set|animate.*")
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g);base64,\s*((?:iVBOR|/9j/).*)", re.DOTALL)
_OUTSIDE = re.compile(r"""@import|url\(\s*+["']?+(?!#)""", re.IGNORECASE)
_WIDTH, _HEIGHT = 3840, 2160
_ONE_PIXEL = QSize(1, 1)
_FAMILIES = "font", "serif", "sans_serif", "cursive", "fantasy", "monospace"
# Of 255, how much smoother edges change a pixel of a reduced picture: as a rule, and in a few.
_NOISE, _MOST_NOISE, _FEW = 40, 96, 8


def _clean(element: Element) -> None:
    """Drops what draws nothing, and refuses what is outside the file or cannot be drawn."""
    styles = ""
    if element.tag == "style":
        styles = element.text = re.sub(r"@font-face\s*\{[^}]*\}", "", "".join(element.itertext()))
    for key in [key for key in element.attrib if key.endswith("href")]:
        link = element.attrib.pop(key)
        if element.tag == "a":
            continue
        if embedded := _EMBEDDED.match(link):
            if QImage.fromData(b64decode(embedded[1])).isNull():
                raise Refusal("a picture inside it is damaged")
        elif not link.startswith("#") or element.tag == "image":
            raise Refusal("it refers to another file; embed that as a PNG or JPEG")
        element.set("xlink:href", link)
    if _OUTSIDE.search(" ".join([styles, *element.attrib.values()])):
        raise Refusal("it refers to another file; embed that in it")
    for child in list(element):
        child.tag = child.tag.removeprefix(f"{{{_SVG}}}")
        has_fallback = element.tag == "switch" and child is not element[-1]
        if _DROPPED.fullmatch(child.tag) or (child.tag == "foreignObject" and has_fallback):
            child.tag, child.text, child.attrib, child[:] = "desc", "", {}, []
        elif _DRAWN.fullmatch(child.tag):
            _clean(child)
        else:
            raise Refusal(f"its <{child.tag}> cannot be drawn; save it as a PDF instead")


def _size_of(view_box: list[str]) -> QSizeF:
    with suppress(ValueError):
        _, _, width, height = map(float, view_box)
        if 0 < width < math.inf and 0 < height < math.inf:
            return QSizeF(width, height)
    raise Refusal("its viewBox gives no width and height")


def _cleaned(content: bytes) -> str:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # or an odd encoding
        raise Refusal(f"it is damaged ({error})") from None
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise Refusal("it is not an SVG")
    _clean(root)
    root.tag = "svg"
    root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
    if box := root.get("viewBox", "").replace(",", " ").split():
        # In whole pixels, since the two libraries round any other size differently.
        size = _size_of(box).scaled(_WIDTH, _HEIGHT, Qt.AspectRatioMode.KeepAspectRatio)
        pixels = size.toSize().expandedTo(_ONE_PIXEL)
        root.attrib |= {"width": str(pixels.width()), "height": str(pixels.height())}
        root.set("preserveAspectRatio", "none")
    return ElementTree.tostring(root, "unicode")


def _pixels(svg: str) -> QImage:
    """For a 4K screen. Words in a font that this computer lacks are set in the app's own."""
    settings: dict[str, Any] = {f"{family}_family": "Inter" for family in _FAMILIES}
    png = resvg_py.svg_to_bytes(
        svg,
        background="white",
        width=_WIDTH,
        height=_HEIGHT,
        dpi=96,
        font_dirs=[str(resources.FONTS)],
        **settings,
    )
    return QImage.fromData(png).convertToFormat(QImage.Format.Format_RGB32)


def _draws_it_right(renderer: QSvgRenderer, right: QImage) -> bool:
    (own := QImage(right.size(), right.format())).fill(Qt.GlobalColor.white)
    with QPainter(own) as painter:
        renderer.render(painter)
    smoothly = Qt.TransformationMode.SmoothTransformation
    size = (right.size() / 4).expandedTo(_ONE_PIXEL)
    reduced = [image.scaled(size, mode=smoothly) for image in (own, right)]
    first, second = (np.array(image.constBits(), np.int16) for image in reduced)
    apart = abs(first - second).reshape(-1, 4).max(axis=1)
    return bool(apart.max() <= _MOST_NOISE and np.count_nonzero(apart > _NOISE) <= _FEW)


def as_pdf(content: bytes) -> Iterator[bytes]:
    """The PDF is the last item. An empty one after each slow part renews the limit on time."""
    application = QGuiApplication.instance() or QGuiApplication(["vslab", "-platform", "offscreen"])
    image = _pixels(svg := _cleaned(content))
    yield b""
    # Qt writes masks, filters and patterns as coarse pixels.
    renderer = None if re.search("<(mask|filter|pattern)", svg) else QSvgRenderer(svg.encode())
    if renderer and not _draws_it_right(renderer, image):
        renderer = None
    yield b""
    (buffer := QBuffer(application)).open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(72)
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    pdf.setPageSize(QPageSize(QSizeF(image.size()), QPageSize.Unit.Point, "", exactly))
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        if renderer:
            renderer.render(painter, QRectF(image.rect()))
        else:
            painter.drawImage(0, 0, image)
    yield bytes(buffer.data().data())
