"""Code blocks and headings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui.frames import markup, prose
from gui.proofreading.texts import formula_spans

CODE = "for day in days:\n    if  wrong(day):\n\n        drop(day)\nreport()"


def code_of(text):
    lines = markup.read(text).lines
    return "\n".join(line.cells[0][0].text for line in lines if line.kind == "code")


def indented(text, spaces):
    return "\n".join(" " * spaces + line for line in text.split("\n"))


@pytest.mark.parametrize(
    "text",
    [
        f"```python\n{CODE}\n```",
        f"So:\n~~~~\n{CODE}\n~~~~~\nDone",
        f"```\n{CODE}",
        f"```\n{CODE}\n```".replace("\n", "\r\n"),
        f"```\n{CODE}\n```".replace("    ", "\t"),
        indented(CODE, 4),
        f"So:\n\n{indented(CODE, 4)}\nDone",
        f"1. So:\n\n{indented(CODE, 7)}",
        f"- So:\n  ```\n{indented(CODE, 2)}\n  ```",
        f"\\begin{{itemize}}\n  \\item a\n    ```\n{indented(CODE, 4)}\n    ```\n\\end{{itemize}}",
        f"\\begin{{verbatim}}\n{CODE}\n\\end{{verbatim}}",
        f"\\begin{{lstlisting}}[language={{[x]y}}]\n{indented(CODE, 6)}\n  \\end{{lstlisting}}",
        f"\\begin{{minted}}[linenos]{{python}}\n{CODE}\n\\end{{minted}}",
    ],
)
def test_code_keeps_its_indentation(text):
    assert code_of(text) == CODE
    assert f"\n{CODE}\n" in f"\n{markup.read(text).words()}\n"
    assert markup.read(text).faults == ()


SIGNS = ["$x$", "$", "{m}", r"\val{m}", "**", r"\pause", r"\from{a}", r"\item", r"\cite{a}", "```"]
SIGNS += [r"\begin{proof}", r"\def\a{b}", "\n# a", "\n- a", "\n% a", r"\\", r"\"u", "|"]


@pytest.mark.parametrize("fences", ["````\n{}\n````", "\\begin{{verbatim}}\n{}\n\\end{{verbatim}}"])
@given(code=st.lists(st.sampled_from(SIGNS), max_size=8).map(lambda s: ".".join(["a", *s])))
def test_nothing_in_code_is_read(fences, code):
    text = "{m} $y$\n" + fences.format(code) + "\n$z$"
    document = markup.read(prose.filled(text, {"m": "3"}))
    assert document.words() == f"3 $y$\n{code}\n$z$"
    assert (document.faults, len(document.portions)) == ((), 1)
    assert (prose.placeholders(text), prose.cues(text)) == (["m"], [])
    assert len(formula_spans(text)) == 2


@pytest.mark.parametrize(
    "text",
    [
        "One\n    two",
        "- One\n\n    two",
        "So\n\n    $$x$$",
        "$$\n\n    x\n$$",
        "\\begin{lemma}\n\n    Words\n\\end{lemma}",
        "    \\begin{itemize}\n    \\item a\n\n      b\n    \\end{itemize}",
        "Use ```this``` or ~~that~~",
    ],
)
def test_other_indentation_is_no_code(text):
    assert code_of(text) == ""


def test_a_listing_has_its_caption_and_needs_its_end():
    document = markup.read("\\begin{lstlisting}[caption={A, b}, frame=single]\nx")
    assert document.words() == "A, b\nx"
    assert document.faults == (r"\begin{lstlisting} has no \end.",)


def test_headings_have_levels_styles_and_formulas():
    document = markup.read("# One\nSo\n## *Two* $x$ ##\n###### Six")
    levels = [(line.kind, line.depth) for line in document.lines]
    assert levels == [("heading", 0), ("words", 0), ("heading", 1), ("heading", 2)]
    assert document.words() == "One So Two $x$ Six"


@pytest.mark.parametrize("text", ["#1 wins", "# of mistakes", "#", "####### a", "Total\n==="])
def test_other_number_signs_make_no_heading(text):
    document = markup.read(text)
    assert {line.kind for line in document.lines} == {"words"}
    assert document.words() == text.replace("\n", " ")


@pytest.mark.parametrize("name", ["# wet days", "~~~", "```"])
def test_a_result_starts_no_block(name):
    assert markup.read(prose.filled("{name}\nSo", {"name": name})).words() == f"{name} So"
