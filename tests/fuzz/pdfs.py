"""Damaged PDFs, as slides and as a figure."""

import re
import zlib
from functools import cache
from random import Random

from PIL import Image

from engine.model import LessonError
from engine.pdf import reading, scenes
from engine.progress import no_progress
from gui.state import picture_files
from tests.fuzz import figures
from tests.fuzz.damaging import damaged
from tests.gui import picture_samples
from tests.pdf_samples import pdf, stream

_PAGE_KEYS = (
    *(b"", b"", b"/Rotate 90", b"/Rotate 45", b"/UserUnit 75000", b"/CropBox[20 10 300 170]"),
    *(b"/MediaBox[0 0 14400 3]", b"/MediaBox[0 0 0.001 900000]", b"/MediaBox[9 9 -9 -9]"),
    *(b"/CropBox[400 400 500 500]", b"/MediaBox[0 0 0.00001 0.00001]", b"/Contents[7 0 R 7 0 R]"),
    b"/Annots[<</Subtype/Square/Rect[240 135 320 180]/AP<</N 8 0 R>>>>]",
    b"/Group<</S/Transparency/CS/DeviceCMYK>>",
)
_RESOURCES = (
    b"/Contents 7 0 R/Resources<</XObject<</X 8 0 R/I 9 0 R/J 10 0 R>>/Font<</T 11 0 R/F<</Type"
    b"/Font/Subtype/Type1/BaseFont/Times-Roman/ToUnicode 13 0 R>>>>/Pattern<</P 14 0 R>>"
    b"/ExtGState<</G<</ca 0.5/BM/Multiply/SMask<</S/Luminosity/G 8 0 R>>>>>>/Shading<</S<<"
    b"/ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 99 0]/Function<</FunctionType 2/N 1"
    b"/Domain[0 1]>>>>>>>>"
)
_DRAWING = (
    b"q 40 0 0 30 10 10 cm /I Do Q\nq 40 0 0 30 60 10 cm /J Do Q\nq /G gs /X Do Q\n"
    b"BT /F 16 Tf 20 150 Td (Halving) Tj 0 -30 Td /T 12 Tf (aa) Tj ET\n"
    b"q 200 9 50 50 re W n /S sh Q\n/Pattern cs /P scn 120 9 50 50 re f\n"
    b"2 w [3 1] 0 d 9 90 m 50 120 90 60 200 90 c S\n"
)
_IMAGE = b"/Subtype/Image/Width 8/Height 8/BitsPerComponent 8/ColorSpace/DeviceGray"


@cache
def _objects():
    """Numbers 8 to 14: a form, two images, a font with its glyph, a map to Unicode, a pattern."""
    jpeg = picture_samples.as_file(Image.new("L", (8, 8), 90), "JPEG", comment="Mine")
    return (
        stream(b"1 0 0 rg 0 0 80 45 re f", b"/Subtype/Form/BBox[0 0 80 45]/Matrix[1 0 0 1 9 9]"),
        stream(bytes(range(64)), _IMAGE),
        stream(jpeg, _IMAGE + b"/Filter/DCTDecode/SMask 9 0 R"),
        b"<</Type/Font/Subtype/Type3/FontBBox[0 0 9 9]/FontMatrix[0.1 0 0 0.1 0 0]/FirstChar 97"
        b"/LastChar 97/Widths[9]/Encoding<</Differences[97/a]>>/CharProcs<</a 12 0 R>>>>",
        stream(b"9 0 d0 0 0 8 8 re f"),
        stream(
            b"1 begincodespacerange <00> <FF> endcodespacerange\n2 beginbfchar\n"
            b"<48> <D835DC3B>\n<61> <03B1>\nendbfchar"
        ),
        stream(
            b"0 0 2 2 re f",
            b"/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 4 4]/XStep 4/YStep 4/Resources<<>>",
        ),
    )


def _relinked(content, random):
    """One reference leads to another object, which makes loops and objects of the wrong kind."""
    start, stop = random.choice(list(re.finditer(rb"\d+(?= 0 R)", content))).span()
    return content[:start] + b"%d" % random.randrange(1, 20) + content[stop:]


def make(random):
    """The damage mostly goes inside one object, and the table of objects is right."""
    parts = [_DRAWING, random.choice(_PAGE_KEYS), _RESOURCES, *_objects()]
    (index,) = random.choices(range(len(parts)), [4, 1, 3, *[1] * len(_objects())])
    parts[index] = damaged(parts[index], random)
    drawing, keys, resources, *objects = parts
    first = stream(zlib.compress(drawing), b"/Filter/FlateDecode")
    keys = random.choice([resources, resources, resources, b""]) + keys
    pages = ["One: first words", drawing][: random.choice([1, 1, 2])]
    content = pdf(*pages, page_keys=keys, more=[first, *objects])
    if random.random() < 0.2:
        content = _relinked(content, random)
    return damaged(content, random, random.random() < 0.5) if random.random() < 0.2 else content


def use(content):
    random = Random(content)
    if random.random() < 0.1:
        return figures.within_a_lesson(content)
    with figures.as_file(content, "talk.pdf", random) as path:
        try:
            if random.random() < 0.3:
                lesson = figures.with_figure(picture_files.read(path))
            else:
                pages = reading.read_file(path, None, no_progress)
                lesson = scenes.replace(scenes.new_lesson(pages), pages).lesson
        except LessonError as error:
            return figures.refused(error, path.name)
    return figures.opened(lesson)
