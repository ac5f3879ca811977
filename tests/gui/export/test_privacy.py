"""An export holds what the audience sees, and nothing private beside it."""

import re
from base64 import b64decode, b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from pypdf import PdfReader

from gui.export.worksheets.folder import Request, write
from tests.gui.export.readers import last_picture
from tests.gui.picture_samples import SECRET, as_file, metadata, with_metadata


def with_picture(lesson, content, **keys):
    picture = {"data": b64encode(content).decode()}
    return lesson.revised(scenes=(lesson.scenes[0].revised(picture=picture, **keys),))


def pictures_in(path):
    match path.suffix:
        case ".html":
            return list(map(b64decode, re.findall(r'id="picture-\d+">([^<]+)', path.read_text())))
        case ".svg":
            return list(map(b64decode, re.findall(r'base64,([^"]+)', path.read_text())))
        case ".pdf":
            return [image.data for page in PdfReader(path).pages for image in page.images]
        case ".pptx":
            with ZipFile(path) as deck:
                return [deck.read(name) for name in deck.namelist() if name.endswith(".png")]
    return [path.read_bytes()]


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("suffix", [".html", ".svg", ".pdf", ".pptx", ".png"])
def test_the_metadata_of_a_lessons_picture_stays_behind(exported, lesson, suffix, kind):
    path = exported(with_picture(lesson, with_metadata(kind), view="text", questions=()), suffix)
    assert [metadata(picture) for picture in pictures_in(path)] == [{}]
    assert SECRET.encode() not in path.read_bytes()


def test_a_lessons_picture_keeps_the_colours_that_its_metadata_gave_it(exported, lesson):
    cyan = as_file(Image.new("CMYK", (60, 40), (255, 0, 0, 0)), "JPEG")
    for content, colour in (with_metadata("PNG"), [188] * 3), (cyan, [0, 255, 255]):
        path = exported(with_picture(lesson, content, view="text", questions=()), ".png")
        assert last_picture(path, (320, 180))[100, 160] == pytest.approx(colour, abs=2)


def test_what_was_erased_from_a_lessons_picture_stays_behind(exported, lesson):
    erased = as_file(Image.new("RGBA", (6, 4), (10, 20, 30, 0)), "PNG")
    path = exported(with_picture(lesson, erased, view="text", questions=()), ".svg")
    (picture,) = pictures_in(path)
    assert Image.open(BytesIO(picture)).getpixel((0, 0)) == (0, 0, 0, 0)


def test_a_worksheets_lesson_has_no_picture_and_no_notes(qapp, lesson, tmp_path):
    write(with_picture(lesson, with_metadata("PNG"), notes=SECRET), tmp_path, Request(variants=1))
    (solution,) = tmp_path.glob("*.vslab")
    assert not re.search(f'"picture"|{SECRET}', solution.read_text("utf-8"))
