"""S, G and the diagram, against a comparison of every pair of survivors."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import main
from engine.hypotheses import boundaries
from engine.hypotheses.bit_matrix import BitMatrix
from engine.hypotheses.box import Box
from engine.hypotheses.hypothesis import CellSet
from engine.lesson import files
from engine.results.runs import run_online
from engine.topics.online.result import name_of
from tests.engine.building import class_of

KINDS = [
    *((kind, {}) for kind in ("thresholds", "stumps", "corners", "intervals", "half-planes")),
    ("rectangles", {"empty": True}),
    ("rectangles", {"empty": False}),
    ("any sets", {}),
]


def cells_of(member, shape):
    return frozenset(np.flatnonzero(member.mask(shape)).tolist())


def build(kind, shape, keys):
    if kind != "any sets":
        return class_of(kind, shape, **keys)
    return BitMatrix.of(shape, map(CellSet.of, np.random.default_rng(0).random((60, *shape)) < 0.6))


@pytest.mark.parametrize(("kind", "keys"), KINDS)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(data=st.data())
def test_the_boundaries_and_the_diagram_are_those_of_a_full_listing(kind, keys, data):
    shape = data.draw(st.tuples(st.integers(1, 5), st.integers(1, 5)))
    cell = st.tuples(*(st.integers(0, cells - 1) for cells in shape))
    V = build(kind, shape, keys)
    for x, y in data.draw(st.lists(st.tuples(cell, st.sampled_from([0, 0, 1])), max_size=6)):
        V = V.after(x, y)
    sets = {cells_of(member, shape) for member in V.members()}
    for boundary, expected in (
        (boundaries.specific(V), [h for h in sets if not any(other < h for other in sets)]),
        (boundaries.general(V), [h for h in sets if not any(other > h for other in sets)]),
    ):
        found = [cells_of(member, shape) for member in boundary.members()]
        assert (len(found), set(found)) == (len(expected), set(expected))
        assert boundary.votes((0, 0)).positive == sum(0 in h for h in expected)
    if 0 < V.size <= 30:
        levels, edges = boundaries.diagram(V)
        covers = {(a, b) for a in sets for b in sets if a < b and not any(a < c < b for c in sets)}
        assert {(cells_of(a, shape), cells_of(b, shape)) for a, b in edges} == covers
        depths = {member: depth for depth, level in enumerate(levels) for member in level}
        assert len(depths) == V.size
        assert all(depths[lower] > depths[upper] for lower, upper in edges)


def test_a_billion_rectangles_have_their_boundaries_without_a_listing():
    V = class_of("rectangles", (256, 256), empty=False).after((100, 50), 0)
    assert boundaries.specific(V).size == 256 * 256 - 1
    sides = Box(0, 99, 0, 255), Box(101, 255, 0, 255), Box(0, 255, 0, 49), Box(0, 255, 51, 255)
    assert set(boundaries.general(V).members()) == set(sides)


def test_enjoy_sport_ends_as_in_the_book():
    scene = files.load(files.find("enjoy-sport")).scene(1)
    trace = run_online(scene)
    assert trace.survivors_after.tolist() == [973, 64, 32, 28, 6]
    assert boundaries.general(trace.version_space_after(3)).size == 3
    V = trace.last_survivors
    specific, general = (
        {name_of(scene, member) for member in side(V).members()}
        for side in (boundaries.specific, boundaries.general)
    )
    assert specific == {"⟨Sunny, Warm, ?, Strong, ?, ?⟩"}
    assert general == {"⟨Sunny, ?, ?, ?, ?, ?⟩", "⟨?, Warm, ?, ?, ?, ?⟩"}
    assert list(map(len, boundaries.diagram(V).levels)) == [2, 3, 1]


def test_the_command_line_prints_the_boundaries_of_exercise_2_4(capsys):
    def picture(left, right, bottom, top):
        rows = range(10, -1, -1)
        return [
            "".join(".#"[left <= i <= right and bottom <= j <= top] for i in range(11))
            for j in rows
        ]

    assert main.main(["run", "lecture-concepts", "--boundaries", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["specific"] == [picture(4, 6, 3, 5)]
    assert data["general"] == [picture(2, 8, 2, 5), picture(3, 8, 2, 7)]
    main.main(["run", "lecture-concepts", "--json"])
    assert "general" not in json.loads(capsys.readouterr().out)
