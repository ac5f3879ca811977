"""Where the rows of a displayed formula and the items of a list stand in their column."""

import pytest

from gui.frames import markup
from gui.stage.pages import Look, Page

WIDTH, SIZE = 900, 24


def edges(text):
    """The left and the right edge of each piece, by its words."""
    page = Page(markup.read(text), WIDTH, 600, Look(SIZE))
    return {p.span.text.removeprefix("{}"): (p.left, p.left + p.width) for p, *_ in page.pieces}


def test_an_empty_column_keeps_the_gap_between_pairs(qapp):
    at = edges(r"\begin{align*}a&\le b+c && M\\&=d && J\end{align*}")
    assert at["M"][0] == at["J"][0] >= at[r"\le b+c"][1] + SIZE


def test_tags_stand_at_the_right_and_leave_the_formula_centred(qapp):
    at = edges(r"\begin{align}a&=b+c+d\tag{1}\\&=e\tag{22}\end{align}")
    assert [at[r"\tag{1}"][1], at[r"\tag{22}"][1]] == pytest.approx([WIDTH, WIDTH])
    assert at["a"][0] + at["=b+c+d"][1] == pytest.approx(WIDTH)


def test_a_long_row_makes_room_for_its_tag(qapp):
    row = "+".join("x" * 20)
    at = edges(rf"\[{row}\tag{{1}}\]")
    assert at[row][0] >= -0.01
    assert at[row][1] <= at[r"\tag{1}"][0] + 0.01


def test_multline_goes_from_the_left_to_the_right(qapp):
    at = edges(r"\begin{multline*}a\\b\\c\end{multline*}")
    assert [at["a"][0], sum(at["b"]), at["c"][1]] == pytest.approx([SIZE, WIDTH, WIDTH - SIZE])


def test_a_further_row_of_multline_spaces_its_first_sign(qapp):
    left, right = edges(r"\begin{multline*}a\\+b\end{multline*}")["+b"]
    start, end = edges(r"\[a&+b\]")["+b"]
    assert right - left == pytest.approx(end - start)


def test_an_item_with_an_arrow_starts_where_its_siblings_do(qapp):
    at = edges(r"\begin{itemize}\item A \item[$\Rightarrow$] B\end{itemize}")
    assert at[r"\Rightarrow"][1] < at["B"][0] == at["A"][0]
