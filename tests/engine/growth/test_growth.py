"""Labellings, reasons and ties, against a listing of the class and the known values."""

from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings

from engine.hypotheses.version_space import VersionSpace
from engine.lesson import reports
from engine.progress import no_progress
from engine.topics.growth.result import GrowthResult, finer_grids
from engine.topics.shatter.labellings import Labellings, codes_of
from engine.topics.shatter.reasons import costly_tie, reason_for
from tests.contracts.registered import each_class, randoms, some_grid, space_for
from tests.engine.building import class_of, scene_of
from tests.gui.views.scenes import points

FEW = settings(max_examples=25)


def growth(kind, cells, shape=(8, 8), **keys):
    places = points(*((column + 0.5, row + 0.5, None) for column, row in cells))
    return scene_of("growth", shape, hypotheses={"kind": kind}, points=places, **keys)


def some_cells(random, shape, most=7):
    count = random.randint(1, most)
    return np.array([[random.randrange(side) for side in shape] for _ in range(count)])


def built(spec, random):
    grid = some_grid(spec, random) if spec.most_shattered else space_for(spec, (5, 5)).grid
    return grid, spec.on(grid)


def listed(H, cells):
    return {tuple(h.says(tuple(cell)) for cell in cells.tolist()) for h in H.members()}


def fitted(rows, labels):
    return any(all(row[index] == label for index, label in labels.items()) for row in rows)


@each_class
@FEW
@given(randoms)
def test_the_labellings_are_those_of_a_listing(spec, random):
    _, H = built(spec, random)
    cells = some_cells(random, H.shape)
    rows, found = listed(H, cells), Labellings(H, cells)
    assert found.codes.tolist() == sorted(int("".join(map(str, row)), 2) for row in rows)
    assert found.counts() == [len({row[:m] for row in rows}) for m in range(1, len(cells) + 1)]
    by_splitting = codes_of.dispatch(VersionSpace)(H, cells, no_progress)
    assert sorted(by_splitting) == found.codes.tolist()
    missing = found.first_missing()
    assert (missing is None) == (len(rows) == 2 ** len(cells))
    assert not (missing and fitted(rows, missing))


@each_class
@FEW
@given(randoms)
def test_a_reason_is_minimal_and_its_geometry_is_true(spec, random):
    grid, H = built(spec, random)
    cells = some_cells(random, H.shape, 5)
    rows, found = listed(H, cells), Labellings(H, cells)
    impossible = sorted(set(product((0, 1), repeat=len(cells))) - rows)
    for labels in random.sample(impossible, min(len(impossible), 4)):
        reason = reason_for(spec, grid, cells, found, dict(enumerate(labels)))
        assert all(labels[index] == label for index, label in reason.labels.items())
        assert not fitted(rows, reason.labels)
        for left_out in reason.labels:
            assert fitted(rows, {i: y for i, y in reason.labels.items() if i != left_out})
        negatives, positives = (cells[reason.labelled(label)] for label in (0, 1))
        sizes = {"cell": 2, "past": 2, "between": 3, "box": 3, "segment": 3, "triangle": 4}
        assert len(reason.labels) == (sizes | {"crossing": 4}).get(reason.kind, len(reason.labels))
        if reason.forced:
            assert reason.forced.says(tuple(negatives[0]))
            holding = H.agreeing_with(positives, np.ones(len(positives), dtype=np.int64))
            assert (holding.vote_map()[reason.forced.slices] == holding.size).all()
        if spec.kind in ("thresholds", "intervals", "rectangles", "half-planes") and len(positives):
            assert reason.kind != "none"


@pytest.mark.parametrize(("kind", "vc"), [("rectangles", 4), ("half-planes", 3)])
@settings(max_examples=60)
@given(randoms)
def test_a_tie_is_named_exactly_if_the_slightest_move_gains_labellings(kind, vc, random):
    # These two classes are counted from the points alone, so the cells may lie off the grid.
    scene = growth(kind, [])
    H, cells = scene.hypotheses.on(scene.space.grid), some_cells(random, (5, 5), 5)
    found = Labellings(H, cells)
    gains = False
    for index, step in product(range(len(cells)), [(1, 0), (-1, 0), (0, 1), (0, -1)]):
        moved = 100 * cells
        moved[index] += step
        gains |= len(Labellings(H, moved).codes) > len(found.codes)
    assert bool(costly_tie(scene.hypotheses, cells, found, vc)) == gains


@pytest.mark.parametrize(
    ("kind", "cells", "tie"),
    [
        ("thresholds", [(1, 1), (4, 1)], None),
        ("thresholds", [(1, 1), (3, 3), (1, 5)], ("column", (0, 2))),
        ("intervals", [(1, 1), (3, 1), (5, 1)], None),
        ("corners", [(1, 1), (3, 1)], ("row", (0, 1))),
        ("rectangles", [(1, 1), (3, 1)], None),
        ("rectangles", [(1, 1), (2, 2), (3, 3)], None),
        ("rectangles", [(1, 1), (3, 1), (6, 6), (5, 1)], ("row", (0, 1, 3))),
        ("half-planes", [(0, 0), (2, 1), (7, 7), (6, 3)], ("line", (0, 1, 3))),
        ("half-planes", [(2, 2), (0, 5), (2, 2)], ("cell", (0, 2))),
    ],
)
def test_only_a_tie_that_costs_labellings_is_named(kind, cells, tie):
    assert GrowthResult(growth(kind, cells)).tie == tie


def test_the_report_gives_the_known_values():
    scene = growth("rectangles", [(0, 3), (1, 1), (2, 4), (3, 0), (4, 2)])
    assert reports.of_scene(scene).data == {
        "view": "growth",
        "labellings": [2, 4, 8, 14, 28],
        "sauer": [2, 4, 8, 16, 31],
        "vc_dimension": 4,
    }


def test_the_growth_function_of_rectangles():
    H = class_of("rectangles", (8, 8))
    # A tie never gains a labelling, so the best placing is among those without one.
    orders = (order for order in permutations(range(7)) if order[0] < order[-1])
    counts = [Labellings(H, np.array(list(enumerate(order)))).counts() for order in orders]
    assert np.max(counts, axis=0).tolist() == [2, 4, 8, 16, 28, 49, 77]


def test_twenty_points_in_general_position_on_fine_grids():
    # No three points of a parabola lie on a line, modulo a prime either.
    cells, sizes = [(i, i * i % 61) for i in range(20)], range(1, 21)
    lines = GrowthResult(growth("half-planes", cells, (20, 61)))
    assert (lines.counts, lines.tie) == ([m * m - m + 2 for m in sizes], None)
    runs = GrowthResult(growth("intervals", cells, (512, 61)))
    assert runs.counts == runs.bounds == [m * (m + 1) // 2 + 1 for m in sizes]
    boxes = [GrowthResult(growth("rectangles", cells, (n, n))).counts for n in (64, 512)]
    assert boxes[0] == boxes[1]


def test_points_after_the_twentieth_are_left_out():
    assert len(GrowthResult(growth("rectangles", list(np.ndindex(5, 5)))).counts) == 20


def test_finer_grids_raise_the_littlestone_dimension_but_not_the_vc_dimension():
    found = [grid.measures for grid in finer_grids(growth("rectangles", [], growth={"finest": 9}))]
    assert found == [(10, 2, (3, 3)), (101, 4, (6, 6)), (1297, 4, (9, 9))]
    found = [grid.measures for grid in finer_grids(growth("intervals", [], growth={"finest": 128}))]
    assert [measures.littlestone for measures in found[-2:]] == [(10, 10), (10, 13)]
