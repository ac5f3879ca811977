"""Code and algorithms as they are painted: indentation, long lines, and the line that is lit."""

from string import ascii_letters

import pytest
from PySide6.QtGui import QFontInfo, QImage, QPainter

from gui.frames.document import CODE_WIDTH
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.parts import Ink, Prose
from gui.proofreading.scenes import in_timing
from gui.stage.canvas import Canvas
from gui.stage.painters import paint_part
from gui.theme import CODE_FAMILY, LIGHT, stage_font
from gui.views.shows import show_of
from tests.gui.views.legibility import faults
from tests.gui.views.scenes import points, scene

ALGORITHM = r"""\begin{algorithmic}
\State begin \at{start}
\Loop
  \State guess \at{vote, predict} \Comment{a remark that is far too long to stand beside its line}
  \State learn \at{eliminate 2}
\EndLoop
\end{algorithmic}"""


def painted(part):
    image = QImage(1280, 1280, QImage.Format.Format_RGB32)
    image.fill(LIGHT[Ink.PAPER])
    with QPainter(image) as painter:
        paint_part(part, canvas := Canvas(painter, LIGHT))
    return image, canvas.written


def lit(frame):
    """The words that stand on the ground of a lit line."""
    (part,) = frame.parts(Prose)
    image, written = painted(part)

    def is_lit(area):
        return image.pixelColor(round(area.left() - 3), round(area.center().y())) == LIGHT[Ink.CARD]

    return " ".join(text.text.strip() for text in written if is_lit(text.area))


def test_the_line_of_the_step_on_stage_is_lit_in_every_round(qapp):
    days = points((85, 10, 1), (20, 30, 0))
    show = show_of(scene(text=ALGORITHM, points=days, steps=["vote", "predict"]))
    firsts = [lit(show.frame(index)).partition(" ")[0] for index in range(len(show.steps))]
    names = [step.name for step in show.steps]
    found = [(name, word) for name, word in zip(names, firsts, strict=True) if word]
    a_round = [("Vote", "guess"), ("Predict", "guess")]
    assert found == [("Start", "begin"), *a_round, *a_round, ("Eliminate", "learn")]


def test_a_phase_without_a_step_lights_its_line_while_it_passes(qapp):
    text = ALGORITHM.replace("start", "point").replace("eliminate 2", "label")
    show = show_of(scene(text=text, points=points((85, 10, 1)), steps=["predict", "eliminate"]))
    moments = [(1, 0.1), (1, 1), (2, 0.1), (2, 1)]
    firsts = [lit(show.frame(*moment)).partition(" ")[0] for moment in moments]
    assert firsts == ["begin", "guess", "learn", ""]


def test_a_step_or_a_round_that_the_scene_lacks_is_reported():
    text = ALGORITHM.replace("start", "fit")
    show = show_of(scene(text=text, points=points((85, 10, 1)), steps=["predict", "label"]))
    commands = [problem.message.partition(":")[0] for problem in in_timing(show)]
    assert commands == [r"\at{fit}", r"\at{eliminate 2}"]


def test_blocks_are_indented_and_nothing_overlaps(qapp):
    part = Prose(Rect(0, 0, 420, 600), ALGORITHM)
    lefts = {text.text.strip(): text.area.left() for text in reversed(painted(part)[1])}
    assert lefts["begin"] == lefts["loop"] < lefts["guess"] == lefts["learn"]
    assert not faults(Frame.of(part))


def test_code_stands_in_columns(qapp):
    assert QFontInfo(stage_font(20, False, mono=True)).family() == CODE_FAMILY
    first, second = painted(Prose(Rect(0, 0, 900, 600), "```\nii  WW\n    mm\n```"))[1]
    assert second.area.left() - first.area.left() == pytest.approx(4 * CODE_WIDTH * first.size)
    assert second.area.right() == pytest.approx(first.area.right(), abs=0.2)


@pytest.mark.parametrize("line", [ascii_letters * 4, "word, " * 40, " " * 70 + "deep(inside)"])
def test_a_long_line_of_code_goes_on_underneath(qapp, line):
    part = Prose(Rect(0, 0, 380, 700), f"```\n{line}\n```")
    letters = "".join(text.text for text in painted(part)[1] if text.text != "↪")
    assert letters.replace(" ", "") == line.replace(" ", "")
    assert not faults(Frame.of(part))


def test_a_heading_is_larger_than_the_text(qapp):
    one, two, text = painted(Prose(Rect(0, 0, 900, 600), "# One\n## Two\nText"))[1]
    assert one.size > two.size > text.size
