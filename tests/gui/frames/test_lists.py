"""LaTeX's lists, within each other, among Markdown's, and with Beamer's overlays."""

import pytest

from gui.frames import markup


def outline(text):
    """Each line, after a dot for each level."""
    document = markup.read(text)
    assert document.faults == ()
    return [
        "." * line.depth + line.marker + "".join(span.text for span in line.cells[0]).rstrip()
        for line in document.lines
    ]


def test_lists_nest_and_an_item_goes_on_after_its_inner_list():
    text = r"""
    \begin{enumerate}
        \setlength{\itemsep}{1em}
        \item A long
              line \\
              and a new one
        \begin{itemize}
            \item B
            % \item Left out
            \begin{enumerate} \item C \item D \end{enumerate}
        \end{itemize}
        More
        \item \begin{description} \item[Regret] E \end{description}
        \item[(*)] F
        \item G
    \end{enumerate}
    H"""
    assert outline(text) == [
        ".1.A long line",
        ".and a new one",
        "..•B",
        "...(a)C",
        "...(b)D",
        ".More",
        ".2.",
        "..Regret\u2002E",
        ".(*)F",
        ".3.G",
        "H",
    ]


def test_markdown_lists_and_latex_lists_hold_each_other_across_a_pause():
    text = "- A\n  \\begin{enumerate}\n  \\item B\n    - C\n      - D\n  \\end{enumerate}\n"
    text += "\\pause\n  - E\n- F\n\\begin{itemize}\\item G\\end{itemize}"
    assert outline(text) == [".•A", "..1.B", "...•C", "....•D", "..•E", ".•F", ".•G"]


@pytest.mark.parametrize(
    ("options", "second"),
    [
        ("[(a)]", "(b)"),
        ("[I.]", "II."),
        (r"[label=\textbf{\roman*)}, leftmargin=1cm]", "ii)"),
        ("[start=9]", "10."),
        ("[<+->][Step 1:]", "Step 2:"),
        ("[noitemsep]", "2."),
    ],
)
def test_an_enumeration_counts_as_its_options_say(options, second):
    text = rf"\begin{{enumerate}}{options}\item x \item y\end{{enumerate}}"
    assert outline(text)[1] == f".{second}y"


@pytest.mark.parametrize(
    ("items", "clicks"),
    [
        (r"\item a \pause \item b \pause c", [0, 1, 2]),
        (r"\item<1-> a \item<3-> b \item<2-> c \item d", [0, 2, 1, 0]),
        (r"\item<2-> a \item<2-| alert@2> b \item<alert@3> c \item[x]<9> d", [1, 1, 0, 2]),
        (r"[<+->] \item a \item b \item<.-> c \item d", [0, 1, 1, 2]),
        (r"\item<2-> a \begin{itemize}\item b \item<3-> c\end{itemize} d", [1, 1, 2, 1]),
        (r"\item a \item<2-> b \begin{algorithmic}\State c\end{algorithmic}", [0, 1, 1]),
        (r"\item<2-> a \from{fit} \item b", [1, 2]),
    ],
)
def test_items_come_on_the_slides_that_beamer_gives_them(items, clicks):
    document = markup.read(rf"\begin{{itemize}}{items}\end{{itemize}}")
    assert [line.portion for line in document.lines] == clicks
    assert len(document.portions) == max(clicks) + 1
    assert "<" not in document.words()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (r"\begin{itemize}\item kept", r"\begin{itemize} has no \end."),
        (r"kept\end{enumerate}", r"\end{enumerate} has no \begin."),
        (r"\item kept", r"\item stands in no list"),
        (r"\begin{itemize}\item \only<2>{kept}\end{itemize}", r"\only must hold whole lines"),
    ],
)
def test_a_faulty_list_is_reported_and_keeps_its_words(text, fault):
    document = markup.read(text)
    assert [found[: len(fault)] for found in document.faults] == [fault]
    assert "kept" in document.words()
