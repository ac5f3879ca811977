"""No text or formula hangs the stage. The tests count work, since time depends on the machine."""

import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QLabel

from engine.lesson import files
from gui.frames import prose
from gui.frames.parts import Caption, Prose, Title
from gui.stage import paint_prose, typeset, typesetter
from gui.stage.canvas import Canvas
from gui.stage.painters import paint_part
from gui.theme import LIGHT
from gui.views.shows import show_of
from tests.gui.driving import lesson_of, named, online, press, settle, type_text

NESTINGS = {
    "fractions": (r"\frac{1}{1+", "}"),
    "brackets": (r"\left(a+", r"\right)^2"),
    "powers": ("x^{", "}"),
    "roots": (r"\sqrt{1+", "}"),
    "matrices": (r"\begin{pmatrix}a&", r"\\b&c\end{pmatrix}"),
    "lines": (r"{\left(a\right)\\ ", "}"),
    "sums": (r"\sum_{\binom{n}{k}", "}"),
}
each_nesting = pytest.mark.parametrize("nesting", NESTINGS.values(), ids=NESTINGS)
MEGABYTE = "word " * 200_000


def nested(nesting, depth):
    return nesting[0] * depth + "x" + nesting[1] * depth


def written(scene, kind):
    picture = QImage(1, 1, QImage.Format.Format_RGB32)
    show = show_of(lesson_of(scene).scenes[0])
    with QPainter(picture) as painter:
        paint_part(show.frame(len(show.steps) - 1).parts(kind)[0], canvas := Canvas(painter, LIGHT))
    return [text.text for text in canvas.written]


@each_nesting
def test_twice_the_depth_takes_about_twice_the_work(nesting, monkeypatch):
    rows, lay_out = [], typesetter._lay_out
    monkeypatch.setattr(
        typesetter, "_lay_out", lambda *row, **more: rows.append(lay_out(*row, **more))
    )

    def work(depth):
        rows.clear()
        typeset.formula_path.__wrapped__(nested(nesting, depth))
        return len(rows)

    assert 0 < work(10) < 3 * work(5)


@each_nesting
def test_the_short_cuts_change_no_outline(nesting, monkeypatch):
    tex = rf"\left[{nested(nesting, 3)}\right] + {nested(nesting, 2)}"
    quick = typeset.formula_path.__wrapped__(tex)
    monkeypatch.setattr(typesetter.Mrow, "_get_height_nostretch", typesetter._measure)
    monkeypatch.setattr(typesetter.Mrow, "_setup_single_line", typesetter._lay_out)
    assert quick == typeset.formula_path.__wrapped__(tex)


@pytest.mark.parametrize(
    ("tex", "fault"),
    [
        (nested(NESTINGS["fractions"], 12), None),
        (nested(NESTINGS["fractions"], 13), "it is nested more than 12 levels deep"),
        (nested(("{", "}"), 490), "it is nested more than 12 levels deep"),
        ("x+" * 499 + "xx", None),
        ("x+" * 500 + "x", "it is longer than 1,000 characters"),
        (r"\newcommand{\Hc}{\mathcal{H}} \Hc + |\Hc|", None),
        (r"\def\a#1{#1#1#1}" + nested((r"\a{", "}"), 30), "its macros expand too far"),
        (r"\left(\rule{1pt}{999999999pt}\right)", "it is far larger than the stage"),
    ],
    ids=range(8),
)
def test_a_formula_past_a_limit_is_faulty(tex, fault):
    assert typeset.fault(tex) == fault


@pytest.mark.parametrize(
    ("within", "more"),
    [("ab " * 3333 + "c", "d"), ("$x$ " * 200, "$y$"), ("$$x$$ " * 200, "$y$")],
    ids=["characters", "formulas", "doubled dollars"],
)
def test_a_text_is_cut_just_past_a_limit(within, more):
    assert prose.filled(within, {}) == within
    cut = prose.filled(within + more, {})
    assert cut == prose.within_limits(cut) == within + prose.CUT


@pytest.mark.parametrize(
    "text",
    [MEGABYTE, "x" * 10**6, "a\n" * 10**6, "$x$ " * 10**4, "$$" + " " * 10**6 + "x"],
    ids=["words", "one word", "lines", "formulas", "spaces"],
)
def test_the_stage_says_that_it_cut_a_text(qapp, text):
    assert "(The rest of this text is cut off.)" in written(
        online("Long", view="text", text=text), Prose
    )
    assert next(paint_prose.text_faults(text)).startswith("The stage shows at most 10,000")


def test_a_huge_title_or_answer_is_marked_as_cut(qapp):
    question = {"ask": "Why?", "answer": MEGABYTE}
    assert written(online(MEGABYTE), Title)[-1] == "[…]"
    assert written(online("Long", questions=[question]), Caption)[-1] == "[…]"


def test_a_huge_text_is_pointed_out_and_keeps_every_character(window, tmp_path):
    text, title = "$" + "x+" * 2000 + "x$ " + "y" * 10**6, "t" * 40_000
    opened = window(lesson_of(online(title, view="text", text=text)))
    opened.tabs.setCurrentIndex(2)
    warnings = "\n".join(label.text() for label in opened.tabs.findChildren(QLabel))
    assert "at most 10,000 characters" in warnings
    assert "x+…$ cannot be typeset: it is longer than 1,000 characters" in warnings
    for name in "Title", "Text on stage":
        named(opened, name).setFocus()
        press("Ctrl+End" if name != "Title" else "End")
        type_text("!")
        press("Tab")
        settle(opened.session)
    opened.session.document.save(path := tmp_path / "long.vslab")
    saved = files.load(path).scenes[0]
    assert (saved.title == title + "!", saved.text == text + "!") == (True, True)


def test_a_pasted_megabyte_is_kept(window):
    opened = window(lesson_of(online("Slide", view="text")))
    opened.tabs.setCurrentIndex(2)
    named(opened, "Text on stage").setFocus()
    QApplication.clipboard().setText("y" * 10**6)
    press("Ctrl+V", "Tab")
    QApplication.clipboard().clear()
    assert len(opened.session.scene.text) == 10**6
