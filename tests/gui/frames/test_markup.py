"""How a lecturer's text is read."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from engine import tex
from gui.frames import markup, prose
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.parts import Prose, Title
from tests.gui.views.legibility import faults


def styled(text, macros=""):
    """Each line, with bold words in capitals, italics between slashes and formulas in ⟨ ⟩."""

    def written(span):
        words = span.text.upper() if span.bold else span.text
        return f"⟨{span.text}⟩" if span.typed else f"/{words}/" if span.italic else words

    return [
        " ".join([*filter(None, [line.marker]), *("".join(map(written, c)) for c in line.cells)])
        for line in markup.read(text, macros).lines
    ]


@pytest.mark.parametrize(
    "text",
    [
        "One test costs $5 and another costs $8, so 50% of #1 is <b>spent</b> & gone.",
        "Is h* still h*? Then 2*3*4 = 24, and (h*) or w*·z and w*.",
        "# of mistakes > 5 &amp; `code` [a](http://b) ![c](d.png) <script>x</script>",
        "> 5, L_S and L_D, a * b * c, ~~gone~~",
        r"C:\Users\me and 42.",
        "42.",
        "===",
    ],
)
def test_what_is_no_markup_stays_as_typed(text):
    assert styled(text) == [text]
    assert markup.plain(text) == text


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("**Claim.** It makes *few* errors", ["CLAIM. It makes /few/ errors"]),
        (r"An \emph{unlucky \textbf{one}} has \$5", ["An /unlucky //ONE/ has $5"]),
        ("这是**ab：**内容", ["这是AB：内容"]),
        (r"Let \(m\): \[ a \] and $$b.$$", ["Let ⟨m⟩: ", "⟨a⟩", "and ", "⟨b.⟩"]),
        ("So $$\nx +\n1\n$$, for $5.", ["So ", "⟨x + 1⟩", ", for $5."]),
        ("$a * b * c_1 * d_2$", ["⟨a * b * c_1 * d_2⟩"]),
        ("Steps:\n1. One\n2. Two\nDone.", ["Steps:", "1. One", "2. Two", "Done."]),
        (r"\begin{enumerate}\item A \item B\end{enumerate}", ["1. A", "2. B"]),
        ("| a | b |\n|--|--|\n| $|H|$ | 2 |", ["A B", "⟨|H|⟩ 2"]),
        (
            "\\begin{align}\na &= b \\label{x} \\\\[2pt]\n&< c\n\\end{align}",
            ["⟨a⟩ ⟨{}= b⟩", " ⟨{}< c⟩"],
        ),
        (r"$\newcommand{\Hc}{\mathcal{H}}$ The $|\Hc|$", [r"The ⟨|\Hc|⟩"]),
    ],
)
def test_markup_is_read(text, lines):
    assert styled(text) == lines


@pytest.mark.parametrize(
    ("macros", "typed", "plain"),
    [
        (
            r"\def\H{\mathcal{H}}\newcommand{\n}[1]{|#1|}",
            r"\n\H + \n{\Hat x}",
            r"|\mathcal{H}| + |\Hat x|",
        ),
        (r"\newcommand{\pt}[2][j]{#2^#1}", r"\pt z \pt[5]{w}", "z^j w^5"),
        (r"\def\e{\eta}\def\f#1{#1t}", r"\f\e", r"\eta t"),
        (r"\DeclareMathOperator*{\err}{err}", r"\err_S", r"\operatorname{err}_S"),
        (r"\let\e=\eta", r"\e_t", r"\eta_t"),
        (r"\def\a{x\a}", r"\a", r"\a"),
        (r"\def\a#1{\a{#1#1}}", r"\a x", r"\a x"),
    ],
)
def test_plain_text_needs_no_macros(macros, typed, plain):
    assert markup.plain(f"So ${typed}$", macros) == f"So ${plain}$"


def test_a_macro_outside_a_formula_is_pointed_out():
    assert markup.read(r"\open x in C:\Users", r"\def\open{\langle}").faults == (
        r"\open is not known outside a formula, and shows as typed.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "It is $5.\nIf a = b, 6 $.",
        "5 $\nx_1 in $.",
        "$ ls a_b\n$ ls",
        "In US$\na_b, A$.",
        "$a_1\n\nb$",
    ],
)
def test_dollar_signs_on_two_lines_need_not_be_a_formula(text):
    assert not any(span.typed for span in markup.read(text).spans())


def test_a_blank_line_makes_a_wider_gap_and_a_list_indents():
    lines = markup.read("One\nTwo\n\n- a\n  - b\nThree").lines
    assert [(line.gap, line.depth) for line in lines[1:]] == [(1, 0), (2, 1), (1, 2), (1, 0)]


@pytest.mark.parametrize(
    "text",
    ["From $5 to $ 10", "5 $ or 6 $", "$ 5 and $ 6", "$5 + $ 10", "in US$ (x = 1) or A$5"],
)
def test_dollar_signs_beside_spaces_may_be_money(text):
    assert styled(text) == [text]


@pytest.mark.parametrize(
    "formula", [r"a \not= b", r"\color{red} a = b", r"\alert<2>{a} = b", r"a := \text{$b$}"]
)
def test_a_long_formula_is_not_cut_where_that_would_change_it(formula):
    assert list(tex.breakable(formula)) == [(formula, False)]


def test_a_proof_comes_line_by_line_and_a_cue_replaces_the_click():
    document = markup.read(
        "\\begin{theorem}[$T$]\nA\nB\n\\end{theorem}\n\\begin{proof}\nC $$d$$\n\\from{label 3}\nE\n"
        "\\[f &= g \\\\ &= h\\]\\end{proof}\\pause\\pause I\\pause"
    )
    assert [line.portion for line in document.lines] == [0, 0, 1, 1, 2, 3, 4, 5]
    assert [portion.round for portion in document.portions] == [None, None, 3, None, None, None]
    assert document.faults == ()


def test_a_box_that_is_not_closed_is_a_fault():
    assert markup.read(r"\begin{lemma} A \end{proof}").faults == (
        r"\end{proof} has no \begin.",
        r"\begin{lemma} has no \end.",
    )


def test_the_braces_of_a_command_hold_no_placeholder():
    text = r"\begin{proof}\emph{few} \textbf{{m}} $\frac{a}{b} \val{n}$ \from{fit} {k}\end{proof}"
    assert prose.placeholders(text) == ["m", "n", "k"]


@given(st.text("ab *_$\\|{}", min_size=1, max_size=12).map(lambda text: " ".join(text.split())))
def test_a_result_stays_text(value):
    assume(not prose.NAMED_FORMULA.search(value))
    assert styled(prose.filled("So {name} !", {"name": value}))[0].split() == [
        "So",
        *value.split(),
        "!",
    ]


def test_a_name_in_a_result_keeps_its_formula():
    assert styled(prose.filled("If {rule}.", {"rule": "$x_1$ < $5"})) == ["If ⟨x_1⟩ < $5."]


PIECES = [
    *[
        "$",
        "$$",
        "\\(",
        "\\)",
        "\\[",
        "\\]",
        "{",
        "}",
        "*",
        "**",
        "_",
        "|",
        "-",
        "1.",
        "&",
        "\\\\",
        "x",
        "ש",
        "中",
        "\ue001",
        "\\emph{",
        "\\pause",
        "\\item",
        "\\def\\x",
    ],
    *[
        r"\begin{proof}",
        r"\end{proof}",
        r"\begin{align}",
        r"\end{align}",
        r"\begin{itemize}",
        r"\end{itemize}",
    ],
    *(r"\begin{algorithmic}[1]", r"\end{algorithmic}", r"\begin{algorithm}", r"\end{algorithm}"),
    *(r"\State ", r"\If{", r"\EndIf", r"\Comment{x}", r"\caption{", r"\item<2->", r"\at{end}"),
    *("\n```\n", "\n# ", "\n\n    ", r"\begin{verbatim}", r"\end{verbatim}"),
    *("\n", "\n\n", " ", "\n|-|-|\n", "\r", "\t", "\x0c"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_can_be_read_and_painted(qapp, text):
    frame = Frame.of(Prose(Rect(20, 120, 900, 590), text), Title(Rect(20, 10, 1200, 90), text))
    assert not [fault for fault in faults(frame) if fault.startswith("tiny")]


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        ("\\begin{theorem}\\label{thm:a}\nSo.\\\\\n\\end{theorem}", "So."),
        (r"\noindent M\"uller, \'{e}, Gau\ss{} \dots", "Müller, é, Gauß …"),
        (r"``learnable'', e.g.\ this", "“learnable”, e.g. this"),
        (r"\subsection*{Setting}", "Setting"),
        ("For $x \\in\n\\mathbb{R}$, so", r"For $x \in \mathbb{R}$, so"),
        (r"C:\dotsfile and \\label{a}", r"C:\dotsfile and \label{a}"),
    ],
)
def test_latex_from_a_paper_shows_as_it_would_print(pasted, shown):
    document = markup.read(pasted)
    assert (document.words(), document.faults) == (shown, ())


def test_prices_on_two_lines_are_no_formula():
    assert not any(span.typed for span in markup.read("It costs $5\nor 6$ there").spans())


def test_a_line_after_a_table_keeps_its_distance():
    assert markup.read("| a |\n|---|\n| b |\n\\pause\nSo").lines[-1].gap == 2


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_any_line_end_is_read_like_a_newline(end):
    text = "One\n\n- two\n- $x$\n\nThree"
    assert markup.read(text.replace("\n", end)) == markup.read(text)
