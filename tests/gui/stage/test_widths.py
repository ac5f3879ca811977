"""The widths by which frames are laid out are those that the painter finds."""

import pytest

from gui.frames.document import LEADING, Span
from gui.frames.widths import line_count, width_of
from gui.stage.canvas import text_width
from gui.stage.paragraphs import paragraph

pytestmark = pytest.mark.usefixtures("qapp")
SENTENCE = "The labels are not realizable, so the bound is withdrawn. "


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("size", [16, 22, 56])
@pytest.mark.parametrize("text", ["", "illicit", "WWW", "AVATAR -> 1,024", "Größe ε ≤ δ", SENTENCE])
def test_a_width_is_the_painters(text, size, bold):
    assert width_of(text, size, bold) == pytest.approx(text_width(text, size, bold), rel=0.005)


@pytest.mark.parametrize("text", [SENTENCE * 5, "i " * 200, "WWWWWWW " * 20, "x" * 150])
@pytest.mark.parametrize("width", [322, 384, 496, 672])
def test_a_text_takes_as_many_lines_as_the_painter_gives_it(text, width):
    assert line_count(text, width, 19) == paragraph([Span(text)], width, 19, LEADING).line_count


def test_letters_that_the_font_lacks_take_room_and_wrap_without_spaces():
    assert 40 <= width_of("假设", 20) <= 45
    assert line_count("假设" * 30, 600, 22) == 3
