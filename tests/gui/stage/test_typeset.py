"""Formulas as outlines."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from engine.model import LessonError
from gui.frames import column, markup, prose
from gui.frames.column import Block
from gui.frames.layout import SMALLEST_TEXT, WIDESCREEN
from gui.frames.parts import Ink
from gui.stage import legibility, svg_shapes, typeset, typesetter
from gui.stage.pages import Look, Page
from gui.stage.paint_prose import text_faults
from gui.stage.paragraphs import outline_of
from gui.theme import THEMES
from resources import mathjax
from tests.gui.views.scenes import scene

pytestmark = pytest.mark.usefixtures("qapp")
MACROS, _LINES = Path(__file__).with_name("formulas.tex").read_text("utf-8").split("\n\n")
FORMULAS = [line for line in _LINES.splitlines() if not line.startswith("%")]


def points(outline):
    """Every point of every path, with its colour, to a hundredth of a unit."""
    return sorted(
        (colour, round(point.x, 2), round(point.y, 2))
        for path, colour, _ in outline.layers
        for point in map(path.elementAt, range(path.elementCount()))
    )


def drawn(text, macros=""):
    return [points(outline_of(span)) for span in markup.read(text, macros).spans() if span.typed]


def afresh(tex):
    return typeset._joined(typeset._drawing(tex, False, ""))


def test_the_formulas_of_slides_have_no_fault():
    assert len(FORMULAS) > 200
    assert [fault for tex in FORMULAS for fault in text_faults(f"\\[{tex}\\]", MACROS)] == []
    assert all(any(drawn(f"\\[{tex}\\]", MACROS)) for tex in FORMULAS)


@pytest.mark.parametrize(
    ("typed", "plainly"),
    [
        ("$$r = p % a & b {\n + s$$", "$$r = p + s$$"),
        (r"$\mathbb R \mathbbm{1} \mathds 1$", r"$\mathbb{R} \mathbb{1} \mathbb{1}$"),
        (r"$p \not= q$", r"$p \ne q$"),
        (r"$ m \ge 10 $", r"$m \ge 10$"),
        (r"$\text{if $x$} \$$", r"\(\text{if }x\$\)"),
        (r"$$\text{if $x$}$$", r"\[\text{if }x\]"),
        (r"$\text{a--b}$", r"$\text{a–b}$"),
        (r"$\frac1m\ln x$", r"$\mathord{\frac1m}\ln x$"),
        (r"$\alert{a} \pause + \pause[3] b$", r"$\textcolor{red}{a} + b$"),
        (r"$\only<1>{a}\only<2->{b}\alt<2>{c}{d}\alt<1>{e}{f}$", "$bcf$"),
        (r"$a \onslide<2->{\le b} \onslide<3-> c$", r"$a \le b c$"),
        (r"$\color{red!50!black} a$", r"$\color[HTML]{800000} a$"),
        (r"$$\tag{2} a \label{b}$$", r"$$a$$ $$\qquad\text{(2)}$$"),
        (r"$$\begin{aligned}[t] a \\[-2pt] \uncover<2->{&= b \\} \end{aligned}$$", r"$$a\\&=b$$"),
        (r"\begin{alignat*}{2} a &= b \end{alignat*}", "$$a &= b$$"),
        (r"\newcommand*{\pt}[1][j]{z^#1} $\pt \pt[5]$", "$z^j z^5$"),
        (r"\newcommand{\la}{\langle} $\left\la \frac ab \right.$", r"$\left<\frac ab\right.$"),
        (r"\let\old\phi \renewcommand{\phi}{\old_1} $\phi$", r"$\phi_1$"),
        (r"\def\a{x} \providecommand{\a}{y} \def\b{\nothing} $\a$", "$x$"),
        (r"\DeclareMathOperator*{\am}{am} $$\am_x$$", r"$$\mathop{\mathrm{am}}\limits_x$$"),
        (r"\DeclarePairedDelimiter\abs\lvert\rvert $\abs{x}$", r"$\lvert x\rvert$"),
        (
            r"\DeclarePairedDelimiter{\abs}{\lvert}{\rvert} \[\abs*{\frac{a}{b}}^2\]",
            r"\[\left\lvert\frac{a}{b}\right\rvert^2\]",
        ),
        (r"$\text{na\"ive na\"{\i}ve \'i \^\i}$", r"$\text{naïve naïve í î}$"),
        (r"\newcommand{\zero}{0} $\hspace{1em}\zero$", r"$\quad 0$"),
        ("$k\n\\le n$ and $\n  w_1\n  = 0\n$.", r"$k \le n$ and $w_1 = 0$."),
        (r"\global\long\def\a{x} $\a$", "$x$"),
        (r"$$\allowdisplaybreaks[2] a \vspace*{1ex} \hspace*{1em} b$$", r"$$a \quad b$$"),
        (r"$$\smashoperator[r]{\sum_{i<j}} a$$", r"$$\sum_{i<j} a$$"),
        (r"$\mbox{{\sc Soa} errs}$", r"$\mbox{{\textsc{Soa}} errs}$"),
        (r"$\textbf{\emph{x}}$ $\textit{\textbf{x}}$", r"$\bm{x}$ $\bm{x}$"),
        (r"$\textbf{\textrm{x}}$ $\textit{\emph{x}}$", r"$\textbf{x}$ $\text{x}$"),
        (
            r"\begin{align}a&=b\\ \intertext{as $x$ is} &=c\end{align}",
            "$$a&=b$$ as $x$ is $$&=c$$",
        ),
        (
            r"\begin{eqnarray}a&\overset{(1)}{\le}&\begin{cases}1&b\\0&c\end{cases}\end{eqnarray}",
            r"$$a&\overset{(1)}{\le}\begin{cases}1&b\\0&c\end{cases}$$",
        ),
        (r"\begin{eqnarray}a&=&b\\ \uncover<2->{&=&c}\end{eqnarray}", r"$$a&=b\\&=c$$"),
        (r"$\ifmmode a\else b\fi^2 \text{\ifmmode c\else d\fi}$", r"$a^2 \text{d}$"),
        (r"$\textbf{\textit{12}}$ $\mathbf{\sum}$", r"$\textbf{12}$ $\sum$"),
        (r"$$a \tag{$*$}\label{a}$$ $\text{\eqref{a}}$", r"$$a \tag{$*$}$$ $\text{($*$)}$"),
        (r"$\val{no_such}$", r"$\text{no\_such}$"),
    ],
)
def test_a_formula_is_drawn_as_its_plain_spelling(typed, plainly):
    assert drawn(typed) == drawn(plainly) != []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"\mathbb{1}", "1"),
        (r"\bm\ell", r"\ell"),
        (r"\mathcal{H}", "H"),
        (r"\bm\sum", r"\sum"),
        (r"\bm\int", r"\int"),
    ],
)
def test_a_font_changes_its_letter(one, other):
    assert drawn(f"${one}$") != drawn(f"${other}$")


def test_a_lesson_has_macros_and_a_text_may_replace_them():
    macros = "\\newcommand{\\n}[1]{\\|#1\\|}\\def\\e{\\varepsilon}\n% \\def\\e{old}"
    assert drawn(r"$\n{\e x}$", macros) == drawn(r"$\|\varepsilon x\|$")
    assert drawn(r"\renewcommand{\e}{E} $\e$", macros) == drawn("$E$")


def test_a_definition_does_not_reach_the_next_formula():
    assert typeset.fault(r"\color{own}\own", macros=r"\def\own{x}\colorlet{own}{red}") is None
    assert typeset.fault(r"\own") == r"\own is not a known command"
    assert typeset.fault(r"\color{own}x") == "own is not a known colour"


@pytest.mark.parametrize("value", ["−3.5%", "∞", "1\u202f000", "a_b & 5% {c} ^ #", "Größe"])
def test_any_result_can_stand_in_a_formula(value):
    assert list(text_faults(prose.filled(r"$x = \val{v}$", {"v": value}))) == []


@pytest.mark.parametrize(
    ("tex", "fault"),
    [
        ("a < b > c", None),
        (r"\alfa + 1", r"\alfa is not a known command"),
        (r"\frac{1}{2", "its braces do not match"),
        (r"\frac{1}", r"\frac lacks an argument"),
        ("x^", "missing superscript or subscript argument"),
        ("50% of m", r"% makes the rest of it a comment. Write \% for the sign"),
        (r"\begin{tikzcd}a\end{tikzcd}", "unknown environment 'tikzcd'"),
        (r"\eqref{a}", r"\eqref{a} needs a \label with a \tag in this text"),
        (r"\href{a}{b}", r"\href is not a known command"),
        (r"\require{html}", r"\require is not a known command"),
        ("\\text{\U0002fffd}", "no font on this computer has all of “\U0002fffd”"),
        (r"\enclose{circle}{x}", "it needs SVG's <ellipse>, which the stage cannot draw"),
    ],
)
def test_a_bad_formula_is_pointed_out(tex, fault):
    assert typeset.fault(tex) == fault


@pytest.mark.parametrize(
    "tex",
    [
        r"25{,}023{,}330 \le 1{,}082{,}146{,}817 \,/\, 2^{3}",
        r"M \le ⌊\log_2 \, 20⌋ = 4",
        r"M \le \frac{\ln |\mathcal{H}| + k \ln(1/\beta)}{\ln(2/(1+\beta))} \le 575.2",
        r"\hat{y}_{12} = 1, \quad y_{12} = 0",
        r"x_7^4 + \sqrt[3]{9} + \mathbf{5} \hspace{2em} \phantom{6} 8",
    ],
)
def test_putting_in_digits_gives_the_typeset_formula(tex):
    quick, slow = (
        [value for path, *_ in outline.layers for value in _coordinates(path)]
        for outline in (typeset.outline(tex, inline=False), afresh(tex))
    )
    assert quick == pytest.approx(slow, abs=0.6)


def _coordinates(path):
    for point in map(path.elementAt, range(path.elementCount())):
        yield from (point.x, point.y)


def test_a_changing_number_is_not_typeset_again(monkeypatch):
    typeset.outline(r"\frac{100}{m} \le 2^{10}")
    monkeypatch.delattr(typesetter, "to_svg")
    widths = {typeset.outline(rf"\frac{{{n}}}{{m}} \le 2^{{{n // 10}}}").width for n in (123, 987)}
    assert len(widths) == 1


def _is_inked(outline, x, y):
    return any(layer.path.contains(QPointF(x, y)) for layer in outline.layers)


@pytest.mark.parametrize("sign", ["|", r"\|", r"\{", "(", "[", r"\lceil"])
def test_a_tall_bracket_has_its_middle_and_no_more(sign):
    outline = typeset.outline(rf"\left{sign} \vphantom{{\rule[-6em]{{1pt}}{{12.5em}}}} \right.")
    inked = outline.inked
    assert inked.height() == pytest.approx(12.5 * typeset.SIZE, rel=0.1)
    across = [inked.left() + step / 4 for step in range(int(4 * inked.width()))]
    for y in range(int(inked.top()) + 2, int(inked.bottom()) - 2):
        assert any(_is_inked(outline, x, y) for x in across)


def test_a_box_is_hollow():
    outline = typeset.outline(r"\boxed{\phantom{M}}")
    assert not _is_inked(outline, outline.inked.center().x(), outline.inked.center().y())
    assert _is_inked(outline, outline.inked.left() + 0.5, outline.inked.center().y())


@pytest.mark.parametrize("rules", list(product(range(3), repeat=3)))
@pytest.mark.parametrize("columns", ["c", "|c|"])
def test_each_rule_of_an_array_is_drawn(columns, rules):
    body = r"\phantom{M}\\".join(r"\hline" * count for count in rules)
    outline = typeset.outline(rf"x\begin{{array}}{{{columns}}}{body}\end{{array}}")
    x = outline.width - 0.8 * typeset.SIZE
    inked = [_is_inked(outline, x, step / 4) for step in range(-240, 240)]
    assert sum(now and not before for before, now in pairwise(inked)) == sum(rules)


def test_a_letter_stands_on_the_baseline():
    inked = typeset.outline(r"\mathrm{H}").inked
    assert inked.bottom() == pytest.approx(0, abs=0.01)
    # The capitals of the text are 0.73 of its size.
    assert inked.height() * typeset.BESIDE_TEXT / typeset.SIZE == pytest.approx(0.73, abs=0.05)


@pytest.mark.parametrize("sign", "éжᾶɐ↜⨳■𝔄𝒜")
def test_a_rare_sign_comes_from_the_mathematical_font(sign):
    assert [shape.kind for shape in typeset._drawing(sign, True, "").shapes] == ["glyph"]


def test_an_unknown_shape_is_never_skipped():
    with pytest.raises(LessonError, match="<image>"):
        list(svg_shapes.shapes(("g", {}, [("image", {}, [])]), QTransform()))


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_colour_is_legible_on_every_background(theme):
    colours = ["#" + "".join(parts) for parts in product(["00", "80", "ff"], repeat=3)]
    paper = theme[Ink.PAPER].name()
    grounds = [legibility.as_background(colour, paper) for colour in colours]
    grounds += (theme[ink] for ink in (Ink.PAPER, Ink.BAND, Ink.CARD))
    for colour, ground in product(colours, grounds):
        assert legibility.contrast(legibility.as_ink(colour, paper), ground) >= 4.5


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_red_is_painted_red_and_black_as_the_text(theme):
    def painted(colour):
        image = QImage(9, 9, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.translate(-5, 15)
            square = typeset.outline(rf"\color{{{colour}}}\rule{{1em}}{{1em}}")
            square.paint(painter, theme[Ink.TEXT], theme[Ink.PAPER])
        return image.pixelColor(4, 4)

    assert painted("red").hue() == QColor("red").hue()
    assert painted("black") == theme[Ink.TEXT]


def test_threads_typeset_at_once():
    formulas = [rf"\mathfrak{{{letter}}} + \text{{错{letter}}}" for letter in "abcdefghijkl"]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(afresh, formulas))
    assert list(map(points, together)) == [points(afresh(tex)) for tex in formulas]


def test_a_formula_has_mathml():
    root = ElementTree.fromstring(typesetter.to_mathml(r"\frac{a}{2}", inline=True))
    assert [re.sub("{.*}", "", node.tag) for node in root.iter()] == ["math", "mfrac", "mi", "mn"]


def test_a_stale_bundle_is_not_used(monkeypatch, tmp_path):
    (changed := tmp_path / "packages.js").write_text("// changed")
    monkeypatch.setattr(mathjax, "sources", lambda: [changed])
    with pytest.raises(LessonError, match=r"not built\. Start the app with \./run"):
        typesetter._mathjax.__wrapped__()


@pytest.mark.parametrize("form", ["So ${}$ holds.", "$${}$$"])
def test_no_formula_is_cut_while_the_column_has_room(form):
    def is_cut(formula):
        own = scene(text=form.format(formula))
        ((part, _),) = column.stack(WIDESCREEN, own, (), [Block("chart", 200, 200, lambda _: [])])
        document = markup.read(part.text, MACROS)
        return Page(document, part.area.width, part.area.height, Look(SMALLEST_TEXT)).overflows

    assert [*filter(is_cut, FORMULAS)] == []


@pytest.mark.parametrize("length", ["9" * 400 + "pt", "9" * 30 + "pt", "99999em"], ids=len)
@pytest.mark.parametrize(
    "form",
    [
        r"\sqrt{\rule{0pt}{@}}",
        r"\overbrace{\hspace{@}}^{x}",
        r"\colorbox{red}{$\kern@ y$}",
        r"\rule[-@]{1em}{1em}",
        r"x\hspace{-@}y",
    ],
)
def test_a_huge_or_endless_length_is_named(form, length):
    assert typeset.fault(form.replace("@", length)) == "it is far larger than the stage"
