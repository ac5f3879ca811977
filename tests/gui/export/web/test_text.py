"""The text of the exported web page, and its layout for a phone, without a browser."""

import html
import re
from collections import Counter

import pytest
from PySide6.QtGui import QImage, QPainter

from engine.language import speaking
from engine.model import LessonError
from gui.export.options import Options
from gui.export.sequence import FrameSequence
from gui.export.web import phone
from gui.export.web.mathml import mathml
from gui.export.web.passages import passages
from gui.export.web.prose import Writer
from gui.frames import chart_data, markup
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import Caption, Formula, Meters, Omission, Pills, Prose, Title
from gui.frames.plane_parts import Axes, Remark
from gui.frames.plots import Chart
from gui.stage.canvas import Canvas
from gui.stage.painters import paint_part
from gui.theme import THEMES
from tests.gui.export.readers import one_scene_of_each_kind

PAPER = "#ffffff"
WRITER = Writer(PAPER, "en", "en")


def letters(text):
    return re.sub(r"\s", "", text)


def words_of(written):
    return html.unescape(re.sub(r"<[^>]*>", "", written))


def written_by(part):
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_part(part, canvas := Canvas(painter, THEMES["light"]))
    return canvas.written


def some_steps(whole, number):
    sequence = FrameSequence.of(whole, Options(scene=number))
    shots = sequence.shots
    return [(sequence, shot) for shot in {shots[len(shots) // 2], shots[-1]}]


@pytest.mark.parametrize(("whole", "number"), one_scene_of_each_kind())
def test_all_that_is_painted_is_in_the_text(qapp, whole, number):
    for sequence, shot in some_steps(whole, number):
        frame = sequence.frame(shot)
        text = letters(words_of("".join(each.html for each in passages(frame, WRITER))))
        assert not re.search(r"[$\\]", text)
        for part, _ in frame.layers:
            if isinstance(part, Formula):
                wanted = [words_of(mathml(part.tex, False, PAPER))]
            elif isinstance(part, Chart):
                wanted = [each.name for each in chart_data.series_of(part)[:8]]
            elif isinstance(part, Prose | Title | Caption | Remark):
                lines = markup.read(part.text, part.macros).lines
                stop = getattr(part, "stop", None) or len(lines) + 1
                cells = (cell for line in lines if line.portion < stop for cell in line.cells)
                wanted = [span.text for cell in cells for span in cell if not span.typed]
            elif isinstance(part, Meters):
                wanted = [meter.name + meter.value for meter in part.meters]
            elif not isinstance(part, Axes | Pills | Omission):
                wanted = [each.text for each in written_by(part)]
            else:
                continue
            for words in wanted:
                assert "$" in words or letters(words) in text


@pytest.mark.parametrize(("whole", "number"), one_scene_of_each_kind())
def test_a_phone_leaves_nothing_out_and_cuts_no_word(qapp, whole, number):
    def kinds(*frames):
        shown = (part for frame in frames for part, _ in frame.layers)
        return Counter(type(part) for part in shown if part.role in ("plane", "evidence"))

    for sequence, shot in some_steps(whole, number):
        frame = phone.frame_of(sequence, shot)
        panels = phone.panels(frame, frame)
        assert set(kinds(sequence.frame(shot)) - kinds(*panels)) <= {Prose, Omission}
        for panel in panels:
            for written in (each for part, _ in panel.layers for each in written_by(part)):
                assert not written.cut, written
                assert written.size >= SMALLEST_TEXT - 0.1, written
                for corner in written.area.topLeft(), written.area.bottomRight():
                    assert panel.viewport.grown(1).holds(*corner.toTuple()), written


@pytest.mark.parametrize(
    ("tex", "wanted"),
    [
        (r"\mathbb{R} \mathcal{D} \mathfrak{R} \mathbf{w} \boldsymbol{\alpha}", "ℝ𝒟ℜ𝐰𝜶"),
        (r"a < b", "a<b"),
    ],
)
def test_a_formula_keeps_the_styles_of_its_letters(tex, wanted):
    assert words_of(mathml(tex, False, PAPER)) == wanted


@pytest.mark.parametrize(
    ("tex", "wanted"),
    [(r"k \ln x", "k_ln_x"), (r"1 + \ln(x)", "1+ln(x)"), (r"(a) \log_2 x", "(a)_log2_x")],
)
def test_the_name_of_a_function_is_set_apart(tex, wanted):
    spaced = re.sub("<mspace[^>]*>", "_", mathml(tex, False, PAPER))
    assert re.sub("<[^>]*>|\N{FUNCTION APPLICATION}", "", spaced) == wanted


def test_only_a_long_formula_may_be_broken_and_only_after_a_relation():
    assert "<wbr>" not in mathml(r"M \le 4", False, PAPER)
    pieces = mathml(r"a + b + c + d \le \frac{x = y}{2} = 1000", False, PAPER).split("<wbr>")
    assert list(map(words_of, pieces)) == ["a+b+c+d≤", "x=y2=", "1000"]


def test_a_box_has_its_heading_once_and_a_faulty_formula_stays_as_typed(qapp):
    text = "\\begin{proof}[of 1]\nOne $\\nosuch$\nTwo\n\\end{proof}"
    with speaking("de"):
        found = list(WRITER.passages(markup.read(text)))
    said = [" ".join(words_of(each.html).split()) for each in found]
    assert said == ["Beweis (of 1) One $\\nosuch$", "Two"]
    assert '<span lang="de"><b>Beweis' in found[0].html


def test_the_text_keeps_the_lines_and_the_depth_of_an_algorithm(qapp):
    text = r"\begin{algorithmic}\Loop \State a < b \pause \State c \EndLoop\end{algorithmic}"
    found = [each.html.split("\n") for each in WRITER.passages(markup.read(text))]
    lines = [[(line.count("indented"), words_of(line)) for line in each] for each in found]
    assert lines == [[(0, "loop"), (1, "a < b")], [(1, "c"), (0, "end loop")]]


def test_each_passage_has_its_own_language(exported, lesson):
    scene = lesson.scenes[0].revised(text="My words", captions=[{"step": "end", "text": "Mine"}])
    mixed = lesson.revised(scenes=(scene, scene.revised(language="fr", title="", text="Mes mots")))
    page = exported(mixed, ".html", fps=1, language="de").read_text("utf-8")
    assert '<html lang="de"' in page
    assert 'aria-label="Nächster Schritt"' in page
    found = re.findall(r'<div class="passage (\w+)" lang="(\w+)">(.*?)</div>', page, re.DOTALL)
    languages = {words_of(words): language for _, language, words in found}
    assert [languages[words] for words in ("First", "My words", "Mes mots")] == ["en", "en", "fr"]
    assert {language for place, language, _ in found if place == "title"} == {"en", "de"}
    assert {language for _, language, words in found if "Mine" in words} == {"en", "fr"}
    assert {language for place, language, _ in found if place in ("facts", "picture")} == {"de"}


def test_notes_go_in_only_on_request(exported, lesson):
    assert b"Then wait" not in exported(lesson, ".html", step=1).read_bytes()
    assert b"Then wait" in exported(lesson, ".html", step=1, notes=True).read_bytes()
    with pytest.raises(LessonError, match=r"--notes goes only with a \.pptx file or a \.html"):
        exported(lesson, ".svg", notes=True)


def test_a_page_of_one_step_holds_no_later_line(exported, lesson):
    slide = lesson.scenes[0].revised(view="text", text="Sooner\n\\pause\nLater on")
    page = exported(lesson.revised(scenes=(slide,)), ".html", step=1).read_text("utf-8")
    assert (page.count("Sooner"), page.count("Later on")) == (2, 0)
