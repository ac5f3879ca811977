"""Macros that define others or hold formulas, and references to tags."""

import pytest

from gui.frames import markup
from gui.frames.macros import written_out
from gui.proofreading.texts import faults, macro_faults
from gui.views.shows import show_of
from tests.gui.driving import lesson_of, online

MACROS = r"""
\newcommand{\rows}[1]{
    \begin{align*} #1 \end{align*}
}
\def\bq{\begin{equation}} \def\eq{\end{equation}}
\def\open{\[} \def\shut{\]}
\newcommand{\Reals}{\ensuremath{\mathbb{R}}\xspace}
\newcommand{\greedy}[1][\epsilon]{$#1$-greedy}
\newcommand{\method}{the \greedy{} rule}
\newcommand{\sign}[2]{\newcommand{#1}{{\ifmmode #2\else$#2$\fi}}}
\sign{\risk}{L_D}
\newcommand{\function}[2]{\newcommand{#1}[1]{#2(##1)}}
\function{\size}{s}
\def\letters#1{\ifx\letters#1\else\letter{#1}\expandafter\letters\fi}
\def\letter#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}}
\letters ABH\letters
\def\letter#1{\expandafter\newcommand\csname v#1\endcsname{\bm{\csname #1\endcsname}}}
\letters {mu}{pi}\letters
"""


def read(text, macros=""):
    document = markup.read(text, macros)
    assert document.faults == ()
    return [line.kind for line in document.lines], "".join(document.words().split())


@pytest.mark.parametrize(
    ("typed", "plainly"),
    [
        (r"So \rows{a &= b \\ &= c} holds", r"So $$a &= b \\ &= c$$ holds"),
        (r"\bq a \eq or \bq b \end{equation} or \[c\shut", "$$a$$ or $$b$$ or $$c$$"),
        (r"\open a \shut and \open b \shut", "$$a$$ and $$b$$"),
        (r"In \Reals\ or \ensuremath{x^2}", r"In $\mathbb{R}$ or $x^2$"),
        (r"\method, \greedy[p]", r"the $\epsilon$-greedy rule, $p$-greedy"),
        (r"\risk2", r"\(L_D\)2"),
        (r"$\size{\cH} \cA \vmu$", r"$s(\mathcal{H}) \mathcal{A} \bm{\mu}$"),
        (r"\function{\own}{f} $\own x$", "$f(x)$"),
        (r"\def\greedy{$g$} \greedy", "$g$"),
        (r"$$a \tag{A}\label{a}$$ By~\eqref{a}, \ref{a}", r"$$a \tag{A}$$ By (A), A"),
        (
            r"$\eqref{b}$ \rows{a \tag{1} \\ \label{b} b \tag{2}}",
            r"$\textup{(2)}$ $$a \tag{1} \\ b \tag{2}$$",
        ),
    ],
)
def test_a_text_reads_as_its_plain_spelling(typed, plainly):
    assert read(typed, MACROS) == read(MACROS + typed) == read(plainly)


def test_the_check_passes_such_macros_and_their_formulas(qapp):
    assert list(macro_faults(MACROS)) == []
    assert list(faults(r"\bq \frac{\risk}{m} \in \Reals^\vpi \eq", MACROS, known=())) == []


def test_a_label_does_not_take_the_tag_of_another_row(qapp):
    [fault] = faults(r"$$a \tag{1} \\ b \label{b}$$ $\ref{b}$", "", known=())
    assert fault.message.endswith(r"\ref{b} needs a \label with a \tag in this text.")


def test_an_unfinished_definition_loses_no_words():
    assert markup.plain(r"\def\a{$x$ and so") == r"\def\a{$x$ and so"


def test_code_keeps_its_macros():
    text = "```\n\\bq a \\eq \\Reals\n```"
    assert written_out(text, MACROS) == text


@pytest.mark.parametrize("macros", [r"\def\a{$x$\a}", r"\def\a{\[\a\a}", r"\def\a{\def\b{}\a}"])
def test_a_macro_that_uses_itself_is_pointed_out(macros):
    assert markup.read(r"\a", macros).faults == (
        r"\a is not known outside a formula, and shows as typed.",
    )


def test_braces_in_such_a_formula_are_no_placeholder(qapp):
    def text_on_stage(text):
        show = show_of(lesson_of(online("One", (1, 1, 1), text=text, macros=MACROS)).scenes[0])
        parts = (layer.part for layer in show.frame(len(show.steps) - 1).layers)
        return next(part.text for part in parts if "frac" in getattr(part, "text", ""))

    formula = r"\frac{\val{rounds}}{rounds}"
    assert text_on_stage(rf"\open{formula}\shut") == text_on_stage(rf"\[{formula}\]")
