"""A PowerPoint file, put together from titles, notes, pictures and videos."""

import io
from datetime import UTC, datetime
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.oxml.xmlchemy import OxmlElement
from pptx.parts.image import Image, ImagePart
from pptx.parts.media import MediaPart
from pptx.util import Emu, Pt
from PySide6.QtGui import QColor, QImage

from gui.export.job import as_png
from gui.export.slide_timing import timing
from gui.frames.geometry import Rect

# 13⅓ inches in English Metric Units, and the heights that PowerPoint accepts.
_WIDTH = 12_192_000
_HEIGHTS = (914_400, 51_206_400)
_TITLE_ONLY = 5
# The template already holds a theme with the number 1.
_FIRST_FREE_NUMBER = 2
_LONGEST_PROPERTY = 255
# Every computer has it or its like, and it runs narrower than the stage's font.
_FONT = "Arial"


def _name_parts_by_counting(package: Any) -> None:
    """Numbers new parts with a counter. python-pptx would search the whole deck for each name."""
    numbers = count(_FIRST_FREE_NUMBER)
    package.next_partname = lambda template: PackURI(template % next(numbers))
    package.next_image_partname = lambda kind: PackURI(f"/ppt/media/image{next(numbers)}.{kind}")
    package.next_media_partname = lambda kind: PackURI(f"/ppt/media/media{next(numbers)}.{kind}")
    package.get_or_add_media_part = lambda media: MediaPart.new(package, media)  # type: ignore[no-untyped-call]
    # A picture that a deck uses twice is stored once.
    image_part = cache(lambda content: ImagePart.new(package, Image.from_blob(content)))
    package.get_or_add_image_part = lambda file: image_part(file.getvalue())


def _reshape(deck: Any, width: int, height: int) -> None:
    """Gives the deck its size, and moves the template's placeholders to suit it."""
    across, down = width / deck.slide_width, height / deck.slide_height
    for template in deck.slide_master, *deck.slide_layouts:
        for place in template.element.xpath(".//p:sp/p:spPr/a:xfrm"):
            place.x, place.cx = round(place.x * across), round(place.cx * across)
            place.y, place.cy = round(place.y * down), round(place.cy * down)
    deck.slide_width, deck.slide_height = width, height


def _mend_for_keynote(deck: Any) -> None:
    """Lists the notes master, and drops the template's 4:3 mark. python-pptx does neither."""
    root = deck.element
    del root.sldSz.attrib["type"]
    master = OxmlElement("p:notesMasterId")
    master.set(
        qn("r:id"), deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    )
    (masters := OxmlElement("p:notesMasterIdLst")).append(master)
    root.sldMasterIdLst.addnext(masters)  # The schema fixes the order.


class Words(NamedTuple):
    title: str
    # The alternative text of the picture or the video.
    description: str
    notes: str


def _describe(shape: Any, description: str) -> None:
    # python-pptx has no property for alternative text.
    shape.element.xpath(".//p:cNvPr")[0].set("descr", description)


def _animate(slide: Any, xml: str) -> None:
    """Replaces python-pptx's timing, which has no main sequence, and so ignores a clicker."""
    (own,) = slide.element.xpath("p:timing")
    slide.element.replace(own, parse_xml(xml))


class Film(NamedTuple):
    path: Path
    poster: Path
    milliseconds: int
    # The share of the slide's height that it leaves free at the top.
    top: float = 0


class Heading(NamedTuple):
    """A title that the slide program sets, in place of a painted one."""

    # As shares of the slide's width and height, and the size as a share of its height.
    area: Rect
    size: float
    colour: QColor
    is_centred: bool
    # The share of the spare height that goes above it.
    drop: float


class Deck:
    """A presentation whose media stay on disk until it is saved.

    python-pptx holds all media in memory, so it gets tiny placeholders, which `save` replaces.
    """

    def __init__(self, title: str, size: tuple[int, int]) -> None:
        self._deck = pptx.Presentation()
        _name_parts_by_counting(self._deck.part.package)
        height = min(max(_WIDTH * size[1] // size[0], _HEIGHTS[0]), _HEIGHTS[1])
        self._place = Emu(0), Emu(0), Emu(_WIDTH), Emu(height)
        _reshape(self._deck, _WIDTH, height)
        properties = self._deck.core_properties
        properties.title = title[:_LONGEST_PROPERTY]
        properties.author = properties.last_modified_by = properties.comments = ""
        properties.created = properties.modified = datetime.now(UTC)
        self._files: dict[bytes, Path] = {}

    def add_step(
        self, words: Words, picture: Path, heading: Heading | None, motion: Film | None
    ) -> None:
        """Without a heading, the title lies behind the picture, which shows it."""
        slide = self._new_slide(words)
        shapes = slide.shapes
        shape = shapes.add_picture(self._placeholder(picture), *self._place)
        if motion:
            _describe(shape, "")
            clip = self._add_film(slide, motion, "")
            # It comes on top again, for the editor, for printing, and for when the clip is over.
            shape = shapes.add_picture(self._placeholder(picture), *self._place)
            _animate(slide, timing(clip, motion.milliseconds, False, shape.shape_id))
        _describe(shape, words.description)
        if heading:
            self._set_title(shapes.title, heading)
            shape.element.addnext(shapes.title.element)

    def add_scene(self, words: Words, film: Film) -> None:
        """The title lies behind the video, since LibreOffice draws nothing over one."""
        slide = self._new_slide(words)
        _animate(
            slide, timing(self._add_film(slide, film, words.description), film.milliseconds, True)
        )

    def _add_film(self, slide: Any, film: Film, description: str) -> int:
        width, height = self._place[2:]
        top = round(film.top * height)
        movie, poster = self._placeholder(film.path), self._placeholder(film.poster)
        shape = slide.shapes.add_movie(movie, 0, top, width, height - top, poster, "video/mp4")
        _describe(shape, description)
        return shape.shape_id

    def _new_slide(self, words: Words) -> Any:
        slide: Any = self._deck.slides.add_slide(self._deck.slide_layouts[_TITLE_ONLY])
        slide.shapes.title.text = words.title
        if words.notes:
            slide.notes_slide.notes_text_frame.text = words.notes
        return slide

    def _set_title(self, shape: Any, heading: Heading) -> None:
        width, height = self._place[2:]
        shape.left, shape.top, shape.width, shape.height = (
            round(share * side)
            for share, side in zip(heading.area, (width, height) * 2, strict=True)
        )
        colour = RGBColor.from_string(heading.colour.name()[1:])  # type: ignore[no-untyped-call]
        box = shape.text_frame
        box.margin_left = box.margin_top = box.margin_right = box.margin_bottom = 0
        anchors = MSO_ANCHOR.TOP, MSO_ANCHOR.MIDDLE, MSO_ANCHOR.BOTTOM
        box.vertical_anchor = anchors[round(2 * heading.drop)]
        for paragraph in box.paragraphs:
            paragraph.alignment = PP_ALIGN.CENTER if heading.is_centred else PP_ALIGN.LEFT
            for run in paragraph.runs:
                run.font.name, run.font.bold = _FONT, True
                run.font.size = max(Emu(round(heading.size * height)), Pt(1))
                run.font.color.rgb = colour

    def save(self, path: Path) -> None:
        _mend_for_keynote(self._deck)
        self._deck.save(skeleton := io.BytesIO())
        with ZipFile(skeleton) as source, ZipFile(path, "w", ZIP_DEFLATED) as target:
            for name in source.namelist():
                if (content := source.read(name)) in self._files:
                    target.write(self._files[content], name, ZIP_STORED)
                else:
                    target.writestr(name, content)

    def _placeholder(self, path: Path) -> io.BytesIO:
        pixel = QImage(1, 1, QImage.Format.Format_RGB32)
        pixel.fill(0)
        content = as_png(pixel) + path.name.encode()
        self._files[content] = path
        return io.BytesIO(content)
