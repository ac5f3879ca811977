"""Where a lecturer's words, formulas and pictures come out on stage."""

import base64
import struct
import zlib

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from gui.export.job import as_bytes
from gui.frames.geometry import Rect
from gui.frames.parts import Photo, Prose, Text, Title
from gui.stage import pictures, typeset
from gui.stage.canvas import Canvas
from gui.stage.painters import paint_part
from gui.stage.stage import Stage
from gui.theme import LIGHT
from gui.views.shows import show_of
from tests.gui.views.legibility import faults
from tests.gui.views.scenes import scene

pytestmark = pytest.mark.usefixtures("qapp")
AREA = Rect(0, 0, 600, 500)


def written(part):
    picture = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        paint_part(part, canvas := Canvas(painter, LIGHT))
    return canvas.written


def rows(part):
    return len({round(text.area.bottom() / 20) for text in written(part)})


def from_the_left(text):
    pieces = sorted(written(Prose(AREA, text)), key=lambda piece: piece.area.left())
    return [word for piece in pieces for word in [piece.text.strip()] if word]


def test_a_long_title_takes_two_lines_and_is_typeset():
    title = r"Why $M \le \log_2 |H|$ holds for every realizable sequence, however it is ordered"
    for view in "text", "online":
        frame = show_of(scene(view, title=title * (1 + (view == "text")), text="A")).frame(0)
        first, formula, *_, last = written(frame.parts(Title)[0])
        assert (formula.text, faults(frame)) == (r"M \le \log_2 |H|", [])
        assert last.area.top() > first.area.bottom()


def test_displayed_lines_are_centred_and_meet_at_their_signs():
    lone, left, upper, lower = written(Prose(AREA, r"$$x$$ \[abc &\le d \\ &\le efgh\]"))
    assert lone.area.center().x() == pytest.approx(300, abs=1)
    assert upper.area.left() == pytest.approx(lower.area.left())
    assert left.area.left() == pytest.approx(600 - lower.area.right(), abs=1)


@pytest.mark.parametrize("name", ["pmatrix", "bmatrix", "vmatrix", "Bmatrix", "cases"])
def test_brackets_are_as_tall_as_what_they_hold(name):
    whole = typeset.outline(rf"\begin{{{name}}} 3 \\ 1 \\ 2 \end{{{name}}}")
    parts = (part for layer in whole.layers for part in layer.path.toSubpathPolygons())
    areas = [area for part in parts if (area := part.boundingRect()).left() < 0.5 * typeset.SIZE]
    height = max(area.bottom() for area in areas) - min(area.top() for area in areas)
    inside = typeset.outline(r"\begin{matrix} 3 \\ 1 \\ 2 \end{matrix}").inked
    assert height >= 0.9 * inside.height()


def test_hebrew_runs_from_the_right_and_a_formula_or_a_number_from_the_left():
    assert from_the_left("אחת $a < b$ שתיים 20 שלוש") == ["שלוש", "20", "שתיים", "a < b", "אחת"]
    assert max(text.area.right() for text in written(Prose(AREA, "אחת"))) == pytest.approx(600)
    assert from_the_left("- אחת") == ["אחת", "•"]
    assert from_the_left("one אחת two") == ["one", "אחת", "two"]


@pytest.mark.parametrize("text", ["假设" * 30, rf"$\text{{{'假设' * 30}}} \le 4$"])
def test_chinese_wraps_without_spaces(text):
    part = Prose(AREA, text)
    assert rows(part) == 3
    assert all(piece.size >= 22 and piece.area.right() <= 601 for piece in written(part))


def test_letters_that_the_mathematical_font_lacks_are_drawn():
    one, other = (typeset.outline(rf"\text{{{letter}}}").layers[0].path for letter in "错误")
    assert one != other
    assert not one.isEmpty()


def test_a_long_formula_breaks_at_its_signs():
    part = Prose(AREA, "$" + " = ".join(["a + b + c"] * 12) + "$")
    assert rows(part) > 1
    assert min(piece.size for piece in written(part)) > 22


def test_a_bad_formula_stays_as_typed():
    assert from_the_left(r"So \(\alfa\)") == ["So", r"\(\alfa\)"]


def test_an_axis_may_have_a_formula_but_prices_are_none():
    def width(text):
        return written(Text(AREA, text))[0].area.width()

    assert width("$x_{1}$") < width("$x_{1}") / 2
    assert width("Price ($) or cost ($)") > width("Price () or cost ()")


def png(width=4, height=2):
    image = QImage(4, 2, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    content = as_bytes(image)
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def slide(content):
    data = content if isinstance(content, str) else base64.b64encode(content).decode()
    return show_of(scene("text", title="A", picture={"data": data, "caption": "*B*"})).frame(0)


def test_a_picture_keeps_its_shape():
    frame = slide(png())
    image, area = Stage(LIGHT).picture(frame, 1280, 720), frame.parts(Photo)[0].area
    across = sum(image.pixelColor(x, 350) == QColor("red") for x in range(1280))
    down = sum(image.pixelColor(640, y) == QColor("red") for y in range(720))
    assert across == pytest.approx(2 * down, abs=4)
    assert down > 0.85 * area.height


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "", "is missing"),
        (lambda: "not base64 ü", "is damaged"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "is damaged"),
        (lambda: png()[:45], "is damaged"),
        (lambda: png(30_000, 30_000), "has more than 25 million pixels"),
    ],
)
@pytest.mark.qt_log_ignore("libpng", extend=True)
def test_a_bad_picture_says_why_and_leaves_the_rest(content, cause):
    (part,) = slide(content()).parts(Photo)
    assert pictures.fault(part.data).startswith(f"The picture {cause}")
    assert [text.text for text in written(part)] == [pictures.fault(part.data), "B"]
