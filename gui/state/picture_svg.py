"""Turns an SVG into a PDF, in the worker's process. What Qt would leave out is refused."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgRenderer

from engine.pdf.worker import Refusal

_SVG = "{http://www.w3.org/2000/svg}"
_LONGEST_SIDE, _COMPARED_SIDE = 3000, 800
_DRAWN = re.compile(
    "g|a|switch|defs|use|symbol|style|path|rect|circle|ellipse|line|polyline|polygon|image"
    "|text|tspan|(linear|radial)Gradient|stop|marker|pattern|mask|clipPath|filter"
    "|fe(Blend|ColorMatrix|Composite|Flood|GaussianBlur|Merge|MergeNode|Offset)"
    "|font|font-face|glyph|missing-glyph"
)
# These, like the elements of other programs, are no part of a still picture.
_DROPPED = re.compile(r"\{.*|metadata|title|desc|script|view|set|animate.*")
_OWN_LINK = re.compile(r"#|data:image/\w+;base64,\s*(iVBOR|/9j/)")
_OUTSIDE = re.compile(r"""@import|url\(\s*+["']?+(?!#)""", re.IGNORECASE)
_CLIP = re.compile(r"clip-path\s*:\s*(url\([^)]*\))")
_SHIFTS = "dx", "dy", "rotate", "baseline-shift"


def _cannot_draw(what: str) -> Refusal:
    return Refusal(f"it has {what}, which cannot be drawn; save it as a PDF instead")


def _clean(element: Element) -> None:
    """Drops what draws nothing, and refuses what is outside the file or beyond Qt."""
    if element.tag == "style":
        element.text = re.sub(r"@font-face\s*\{[^}]*\}", "", element.text or "")
        if "clip-path" in element.text:
            raise _cannot_draw("clipping in a style sheet")
    for key in [key for key in element.attrib if key.endswith("href")]:
        link = element.attrib.pop(key)
        if element.tag != "a" and not _OWN_LINK.match(link):
            raise Refusal("it refers to another file; embed that as a PNG or JPEG")
        element.set("xlink:href", link if element.tag != "a" else "")
    styles = element.text if element.tag == "style" else ""
    if _OUTSIDE.search(" ".join([styles or "", *element.attrib.values()])):
        raise Refusal("it refers to another file; embed that in it")
    for child in list(element):
        child.tag = child.tag.removeprefix(_SVG)
        has_fallback = element.tag == "switch" and child is not element[-1]
        if _DROPPED.fullmatch(child.tag) or (child.tag == "foreignObject" and has_fallback):
            element.text = (element.text or "") + (child.tail or "")
            element.remove(child)
        elif _DRAWN.fullmatch(child.tag):
            _clean(child)
        else:
            raise _cannot_draw(f"an inner <{child.tag}>")
    if element.tag == "text":
        _split_lines(element)


def _split_lines(text: Element) -> None:
    """Qt ignores the place of a span, so each placed line becomes a text of its own."""
    is_bare = not "".join([text.text or "", *(span.tail or "" for span in text)]).strip()
    if is_bare and all("x" in span.attrib and "y" in span.attrib for span in text):
        for span in text:
            span.tag = "text"
        text.tag = "g"
    for part in text.iter():
        places = [part.get(key, "").replace(",", " ").split() for key in "xy"]
        is_shifted = any(re.search("[1-9a-z]", part.get(key, "")) for key in _SHIFTS)
        is_raised = re.search(r"baseline-shift\s*:\s*su", part.get("style", ""))
        if is_shifted or is_raised or max(map(len, places)) > (part.tag != "tspan"):
            raise _cannot_draw("letters that are placed one by one")


def _clips_to_masks(root: Element) -> None:
    """Qt ignores clipping, but knows masks."""
    for clip in list(root.iter("clipPath")):
        clip.tag, (group := Element("g", transform=clip.get("transform", "")))[:] = "mask", clip
        for shape in group:
            shape.set("style", "fill:#fff;stroke:none;opacity:1;fill-opacity:1")
        clip[:] = [group]
        clip.attrib = {
            "id": clip.get("id", ""),
            "maskContentUnits": clip.get("clipPathUnits", "userSpaceOnUse"),
            "maskUnits": "userSpaceOnUse",
            **{"x": "-1e5", "y": "-1e5", "width": "2e5", "height": "2e5"},
        }
    for element in root.iter():
        styled = _CLIP.search(element.get("style", ""))
        if (link := styled[1] if styled else element.get("clip-path", "none")) != "none":
            if "mask" in element.attrib:
                raise _cannot_draw("a part that is both masked and clipped")
            element.set("mask", link)


def _renderer(root: Element) -> QSvgRenderer:
    renderer = QSvgRenderer(ElementTree.tostring(root))
    if not renderer.isValid() or renderer.defaultSize().isEmpty():
        raise Refusal("it is damaged, or empty")
    return renderer


def _size(renderer: QSvgRenderer, side: int) -> QSize:
    size = renderer.viewBoxF().size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
    return size.toSize().expandedTo(QSize(1, 1))


def _image(renderer: QSvgRenderer, side: int) -> QImage:
    (image := QImage(_size(renderer, side), QImage.Format.Format_RGB32)).fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        renderer.render(painter)
    return image


def _differ(one: QSvgRenderer, other: QSvgRenderer) -> bool:
    images = _image(one, _COMPARED_SIDE), _image(other, _COMPARED_SIDE)
    first, second = (np.array(image.constBits(), np.int16) for image in images)
    return int(np.count_nonzero(abs(first - second) > 24)) > 12


def as_pdf(content: bytes) -> Iterator[bytes]:
    try:
        root = ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        raise Refusal(f"it is damaged ({error})") from None
    root.tag = root.tag.removeprefix(_SVG)
    if root.tag != "svg":
        raise Refusal("it is not an SVG")
    _clean(root)
    application, warnings = QGuiApplication(["vslab", "-platform", "offscreen"]), list[str]()
    qInstallMessageHandler(
        lambda _, origin, text: warnings.append(text) if "svg" in origin.category else None
    )
    has_effects = any(element.tag in ("mask", "filter", "pattern") for element in root.iter())
    unclipped = _renderer(root)
    _clips_to_masks(root)
    clipped = _renderer(root)

    size = _size(clipped, _LONGEST_SIDE)
    (buffer := QBuffer(application)).open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(72)
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    pdf.setPageSize(QPageSize(QSizeF(size), QPageSize.Unit.Point, "", exactly))
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        # Qt draws masks and filters only as pixels.
        if has_effects or _differ(unclipped, clipped):
            painter.drawImage(0, 0, _image(clipped, _LONGEST_SIDE))
        else:
            unclipped.render(painter, QRectF(0, 0, size.width(), size.height()))
    if warnings:
        raise _cannot_draw(f"a faulty part ({warnings[0][:100]})")
    yield bytes(buffer.data().data())
