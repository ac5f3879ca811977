"""Axes of attributes, conjunctions over them, and edits of the attributes."""

import json
import math
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import edits
from engine.axes import Space
from engine.edits.remedies import nearest_working
from engine.edits.what_ifs import change_grid, scaled_shape
from engine.hypotheses.box import Box
from engine.hypotheses.conjunctions import Conjunctions
from engine.lesson import files
from engine.model import LessonError
from engine.topics.online import result as online
from tests.engine.attribute_scenes import ENJOY_SPORT, axis, days, enjoy_sport
from tests.engine.building import RAINY_CORNER, points_of, scene_data, scene_of

CONJUNCTIONS = Conjunctions(kind="conjunctions")
SIZES = st.lists(st.integers(2, 3), min_size=1, max_size=2)


def parsed(x):
    lesson = {"format": 1, "scenes": [scene_data(space=ENJOY_SPORT | {"x": x})]}
    return files.parse(json.dumps(lesson).encode())


@pytest.mark.parametrize("given", [ENJOY_SPORT["x"], ENJOY_SPORT["x"] | {"name": "Air"}])
def test_an_axis_is_saved_as_it_was_given(given):
    assert json.loads(files.serialise(parsed(given)))["scenes"][0]["space"]["x"] == given


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (axis(A="a b") | {"cells": 5}, "x: .* takes no “cells”"),
        (axis(A="a b a"), r"attributes\[0\]: the value “a” is there twice"),
        (axis(A="a ?"), "stands for any value"),
        (axis(A=""), r"attributes\[0\].values: it needs at least 1"),
        ({"attributes": axis(A="a")["attributes"] * 2}, "the attribute “A” is there twice"),
        (axis(**dict.fromkeys("ABCD", "a b c d e")), "5 × 5 × 5 × 5 = 625 combinations"),
        ({"attributes": 3}, "attributes: should be a list"),
    ],
)
def test_a_faulty_axis_is_refused_with_its_cause(given, message):
    with pytest.raises(LessonError, match=message):
        parsed(given)


def test_a_place_is_found_by_its_values_and_an_unknown_one_is_named():
    x = enjoy_sport().space.x
    assert [x.place_of(x.values_at(cell)) for cell in range(12)] == [c + 0.5 for c in range(12)]
    assert (x.place_of(["rainy", " Cold", "HIGH"]), x.rounded(12), x.rounded(3)) == (
        11.5,
        11.5,
        3.5,
    )
    with pytest.raises(LessonError, match="Sky has no value “Foggy”; it has Sunny, Cloudy, Rainy"):
        x.place_of(["Foggy", "Cold", "High"])


@settings(max_examples=15)
@given(SIZES, SIZES)
def test_each_conjunction_says_what_its_name_says(across, up):
    x, y = (
        axis(**{f"{name}{i}": " ".join("abc"[:size]) for i, size in enumerate(sizes)})
        for name, sizes in (("x", across), ("y", up))
    )
    space = Space(x=x, y=y)
    *members, never = CONJUNCTIONS.build(space.grid).members()
    assert len(members) == math.prod(size + 1 for size in across + up)
    assert (never.conditions(space), never.mask(space.grid.shape).any()) == (("∅",), False)
    instances = list(product(*(each.values for each in space.attributes)))
    for member in members:
        wanted = member.conditions(space)[0].strip("⟨⟩").split(", ")
        says = [all(w in ("?", v) for w, v in zip(wanted, each, strict=True)) for each in instances]
        assert member.mask(space.grid.shape).ravel().tolist() == says


def test_enjoy_sport_falls_from_973_to_6_and_its_table_names_the_values():
    data, text = online.report(enjoy_sport())
    assert [data["hypotheses"], *(r["survivors"] for r in data["rounds"])] == [973, 64, 32, 28, 6]
    assert " ".join(text.splitlines()[3].split()[:7]) == "3 Rainy Cold High Strong Warm Change"


@pytest.mark.parametrize(
    ("box", "conditions"),
    [
        (Box(4, 7, 0, 7), ("Sky = Cloudy",)),
        (Box(6, 11, 0, 3), ("Sky/AirTemp ≥ Cloudy/Cold", "Wind = Strong")),
        (Box(2, 5, 0, 7), ("Sunny/Cold ≤ Sky/AirTemp ≤ Cloudy/Warm",)),
    ],
)
def test_a_box_is_named_by_values(box, conditions):
    assert box.conditions(enjoy_sport().space) == conditions


def test_conjunctions_refuse_numbers_with_an_offer_that_keeps_the_points():
    before = scene_of(points=points_of([((0, 7), 1), ((5, 2), 0)]), world=RAINY_CORNER)
    failed = edits.change_class(before, "conjunctions")
    with pytest.raises(LessonError, match="Conjunctions need attributes") as refusal:
        online.report(failed)
    mended = nearest_working(failed, before, refusal.value.remedy)
    assert days(mended) == ["0–2 6–8 1", "4–6 2–4 0"]
    assert online.report(mended).data["hypotheses"] == 26


def test_too_many_conjunctions_are_counted_and_a_coarser_grid_drops_attributes():
    x, y = (axis(**dict.fromkeys(names, "a b")) for names in ("ABCDE", "FGHIJ"))
    scene = enjoy_sport(space={"x": x, "y": y})
    with pytest.raises(LessonError, match="59,050 conjunctions"):
        online.report(scene)
    coarser = edits.coarsen(scene)
    assert (coarser.space.grid.shape, len(coarser.points)) == ((16, 16), 4)


@pytest.mark.parametrize(
    ("index", "change", "first", "kept"),
    [
        (0, {"values": ("Rainy", "Foggy", "Sunny", "Cloudy")}, "Sunny Warm Normal", 4),
        (0, {"values": ("Clear", "Cloudy", "Rainy")}, "Clear Warm Normal", 4),
        (0, {"values": ("Cloudy", "Sunny")}, "Sunny Warm Normal", 3),
        (2, {"name": "Air"}, "Sunny Warm Normal", 4),
        (1, {"name": ""}, "Sunny Normal", 4),
    ],
)
def test_points_and_the_truth_keep_their_values_through_an_edit(index, change, first, kept):
    scene = enjoy_sport(world={"target": {"kind": "box", "x": [0, 4], "y": [0, 4]}})
    after = edits.change_attribute(scene, "x", index, **change)
    assert (days(after)[0], len(after.points)) == (f"{first} Strong Warm Same 1", kept)
    grid = after.space.grid
    truth = after.world.target.truth(grid)
    assert all(truth[grid.cell_of(p.x, p.y)] == p.label for p in after.points)


def test_another_grid_changes_only_an_axis_of_numbers():
    scene = edits.switch_axis(enjoy_sport(hypotheses={"kind": "rectangles"}), "y", False)
    finer = change_grid(scene, scaled_shape(scene, 2))
    assert (finer.space.grid.shape, finer.points) == ((12, 16), enjoy_sport().points)
