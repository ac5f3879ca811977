"""A table of words imports as axes of attributes."""

import pytest

from engine.model import LessonError
from engine.tables.importing import Request, import_table
from tests.engine.attribute_scenes import days

TEA = """\
Leaf,Water,Milk,Cup,Tasty
black,hot,none,china,yes
black,hot,oat,china,yes
green,warm,oat,paper,no
black,hot,oat,paper,yes
white,hot,none,china,no
"""
DAYS = TEA.replace(",yes", ",1").replace(",no\n", ",0\n").replace(",", " ").splitlines()[1:]


def imported(text=TEA, x=None, y=None, label="Tasty"):
    return import_table(text, Request(x, y, label))


@pytest.mark.parametrize(
    "text",
    [
        TEA,
        *(TEA.replace(",", mark) for mark in (";", "\t", " | ", " ", "   ")),
        f"Tasting\nRoom 12, 2024, 5\n\n{TEA}\nSource:,the kitchen\n",
        TEA.replace("green", "Leaf,Water,Milk,Cup,Tasty\n\ngreen"),
        TEA.replace("black,hot,oat", "Black\x1b , HOT.,oat"),
    ],
)
def test_untidy_forms_give_the_same_points(text):
    scene = imported(text).lesson.scenes[0]
    assert (days(scene), scene.hypotheses.kind) == (DAYS, "conjunctions")
    assert (scene.space.x.name, scene.space.y.name) == ("Leaf, Water", "Milk, Cup")


def test_a_table_without_a_header_keeps_its_first_row():
    assert days(imported(TEA.split("\n", 1)[1], label="5").lesson.scenes[0]) == DAYS


@pytest.mark.parametrize(
    ("x", "y", "remarks"),
    [
        ("cup, 1", "Milk", ["Across: Cup, Leaf.", "Up: Milk.", "Not used: Water."]),
        ("Leaf", "Cup", ["Across: Leaf.", "Up: Cup.", "Not used: Water, Milk."]),
        (None, "Leaf", ["Across: Water, Milk, Cup.", "Up: Leaf."]),
    ],
)
def test_the_columns_can_be_chosen(x, y, remarks):
    assert imported(x=x, y=y).points.remarks() == remarks


def test_a_gap_is_reported_with_its_own_column():
    points = imported(TEA.replace("warm", "?")).points
    assert points.remarks()[0] == "Skipped 1 row for a gap: line 4 (Water)."


def test_data_that_no_conjunction_fits_open_on_erm():
    result = imported(TEA + "black,hot,none,china,no\n")
    assert (result.fits, result.lesson.scenes[0].view) == (False, "erm")


WIDE = "A,B,C,Tasty\n" + "".join(f"a{i},b{i},c{i % 2},yes\n" for i in range(30))


@pytest.mark.parametrize(
    ("text", "x", "y", "message"),
    [
        (TEA, "Leaf,Pot", "Cup", "no column “Pot”"),
        (TEA, "Leaf,Cup", "Cup", "“Cup” is chosen twice"),
        (WIDE, "A,B", "C", "900 combinations"),
        ("A,B,Tasty\n1.5,2,yes\n3,4,no\n", None, None, "choose the columns"),
        ("A,B,Tasty\n1.5,red,yes\n3,blue,no\n5,tan,no\n7,red,no", "A", "B", "holds no numbers"),
    ],
)
def test_a_refusal_names_its_cause(text, x, y, message):
    with pytest.raises(LessonError, match=message):
        imported(text, x, y)
