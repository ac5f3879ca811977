"""The everyday text of a Beamer slide."""

import pytest

from gui.frames import markup, prose


def read(text):
    document = markup.read(text)
    assert (document.faults, prose.placeholders(text)) == ((), [])
    return document


@pytest.mark.parametrize("kind", ["block", "alertblock", "exampleblock"])
def test_a_block_is_a_box_with_its_title(kind):
    document = read(rf"\begin{{{kind}}}{{idea}} Vote. \end{{{kind}}}")
    assert [(span.text, span.bold) for span in document.boxes[0].heading()] == [("idea", True)]
    assert (document.words(), document.lines[0].box) == ("Vote.", 0)


def test_a_tabular_is_a_table():
    text = r"""\begin{center}
    \begin{tabular}{lcr} \hline
      Class & $|H|$ & a|b \\ \hline % The head
      R\&D & 5\% \\[2pt]
    \end{tabular}
    \end{center}"""
    rows = read(text).lines
    cells = [["".join(span.text for span in cell) for cell in row.cells] for row in rows]
    assert cells == [["Class", "|H|", "a|b"], ["R&D", "5%", ""]]
    assert rows[1].aligns == ("left", "center", "right")


def test_only_the_lines_within_center_are_centred():
    lines = read("A\n\\begin{center}\nB\n\\end{center}\nC").lines
    assert [line.aligns for line in lines] == [(), ("center",), ()]


def test_sizes_are_left_to_the_stage():
    assert read(r"{\small A \emph{b}} and \Large c").words() == "A b and c"


def test_an_overlay_of_whole_lines_comes_with_its_click():
    document = read("A\n\\only<3->{late}\n\\uncover<2->{B\nC}\nD")
    assert [line.portion for line in document.lines] == [0, 2, 1, 1, 0]


@pytest.mark.parametrize(
    ("text", "words", "fault"),
    [
        (r"\textcolor{red}{few}", "few", r"\textcolor shows as bold"),
        (r"{\color{red} few}", "few", r"\color shows as bold"),
        (r"\underline{few}", "few", r"\underline shows as italics"),
        (r"A \only<2>{few}", r"A \only<2>{few}", r"\only must hold whole lines"),
    ],
)
def test_what_the_stage_lacks_is_reported(text, words, fault):
    document = markup.read(text)
    assert (document.words(), prose.placeholders(text)) == (words, [])
    assert [each[: len(fault)] for each in document.faults] == [fault]


def test_an_item_loses_its_comment_and_keeps_its_per_cent_sign():
    items = "\\item Two % comment \\item Gone\n\\item 5% or 6 % or 7\\% (%)\n"
    text = f"\\begin{{itemize}}\n{items}\\end{{itemize}}\nIn % of all\n"
    assert read(text).words() == "• Two • 5% or 6 % or 7% (%) In % of all"


@pytest.mark.parametrize(
    ("item", "words", "is_reported"),
    [
        ("At most 5 % note", "At most 5 % note", True),
        ("At most 5 %note", "At most 5 %note", True),
        ("At most 5 %% note", "At most 5", False),
        ("At most 5  % note", "At most 5", False),
        (r"At most 5 \% of 6% or 7 %.", "At most 5 % of 6% or 7 %.", False),
    ],
)
def test_what_may_be_a_comment_after_a_number_never_shows_in_silence(item, words, is_reported):
    document = markup.read(f"\\begin{{itemize}}\n\\item {item}\n\\end{{itemize}}\nSo 5 % fail")
    assert document.words() == f"• {words} So 5 % fail"
    assert [fault.startswith("% after a number") for fault in document.faults] == (
        [True] if is_reported else []
    )
