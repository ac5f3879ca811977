"""Numbers as people type them."""

import pytest

from engine.model import LessonError
from gui.panels.widgets.numerals import parse_number


@pytest.mark.parametrize(("text", "value"), [("0,125", 0.125), ("1,25", 1.25), ("1.125", 1.125)])
def test_a_decimal_comma_or_point_is_read(text, value):
    assert parse_number(text) == value


def test_a_comma_that_may_mark_thousands_is_refused():
    with pytest.raises(LessonError, match=r"two ways; type 25000 or 25\.000"):
        parse_number("25,000")
