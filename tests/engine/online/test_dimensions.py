from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.hypotheses.box_list import BoxList
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.online import dimensions, littlestone
from engine.online.littlestone import Littlestone
from engine.progress import Cancelled
from engine.topics.shatter.result import measure
from tests import brute_force as brute
from tests.engine.building import sample_of, scene_of

irregular = st.sets(st.sampled_from(brute.all_rectangles((4, 4))), min_size=1, max_size=18).map(
    lambda boxes: (BoxList.of((4, 4), list(boxes)), sorted(boxes))
)


@settings(max_examples=70)
@given(brute.classes(most=3) | irregular)
def test_both_dimensions_equal_their_definitions(case):
    H, boxes = case
    assert dimensions.littlestone_dimension(H).exact == brute.littlestone(tuple(boxes), H.shape)
    assert dimensions.vc_dimension(H) == brute.vc(boxes, H.shape)


@pytest.mark.parametrize("empty", [False, True])
def test_the_littlestone_dimension_of_square_grids(empty):
    classes = (CountedRectangles.all((n, n), empty) for n in range(2, 10))
    found = [dimensions.littlestone_dimension(H).exact for H in classes]
    assert found == [3, 4, 6, 7, 7, 8, 9, 10]


def test_the_tree_is_complete_and_every_leaf_is_realizable():
    H = CountedRectangles.all((4, 4))
    search = Littlestone(H)

    def leaves(survivors, boxes, depth):
        if depth == 0:
            return int(bool(boxes))
        split = search.root(survivors, depth)
        pairs = zip(split.sides, brute.sides(boxes, split.question.cell), strict=True)
        return sum(leaves(bits, side, depth - 1) for bits, side in pairs)

    assert leaves(search.game.everyone, H.members(), search.class_dimension()) == 2**6


def test_a_solved_class_answers_long_after_its_job_and_its_budget(monkeypatch):
    monkeypatch.setattr(littlestone, "WORK", 1500)
    cancelled = False

    def progress(share):
        if cancelled:
            raise Cancelled

    search = Littlestone(CountedRectangles.all((4, 4)), progress)
    search.class_dimension()
    cancelled = True
    boxes = brute.all_rectangles((4, 4))
    for a, b in product(brute.all_cells((4, 4)), repeat=2):
        both = search.depths.dimension(search.game.ones(a) & search.game.ones(b))
        assert both == brute.littlestone(tuple(brute.survivors(boxes, [(a, 1), (b, 1)])), (4, 4))


@given(brute.classes_with_examples(most=3))
def test_the_dimension_of_any_survivors_is_that_of_the_definition(case):
    H, boxes, examples = case
    search, examples = Littlestone(H), examples[:2]
    survivors = search.game.bits(H.agreeing_with(*sample_of(examples)[1:3]))
    expected = brute.littlestone(tuple(brute.survivors(boxes, examples)), H.shape)
    assert search.depths.dimension(survivors) == expected


def test_the_quick_search_agrees_with_the_search_for_trees_on_deep_classes():
    search = Littlestone(CountedRectangles.all((7, 7)))
    for cell in brute.all_cells((4, 4)):
        for side in (ones := search.game.ones(cell)), search.game.everyone ^ ones:
            depth = search.depths.dimension(side)
            assert search.root(side, depth)
            assert not search.root(side, depth + 1)


def test_past_the_budget_the_bounds_enclose_the_truth(monkeypatch):
    monkeypatch.setattr(littlestone, "WORK", 2000)
    low, high = found = dimensions.littlestone_dimension(CountedRectangles.all((8, 8)))
    assert found.exact is None
    assert 1 < low <= 9 <= high == 10


@pytest.mark.parametrize(
    ("kind", "cells", "measures"),
    [
        ("thresholds", (19, 8), (20, 1, (4, 4))),
        ("thresholds", (512, 512), (513, 1, (9, 9))),
        ("rectangles", (3, 3), (37, 4, (4, 4))),
        ("rectangles", (256, 256), (1_082_146_817, 4, (28, 30))),
        ("memoriser", (4, 3), (4096, 12, (12, 12))),
    ],
)
def test_known_measures(kind, cells, measures):
    assert measure(scene_of("erm", cells, hypotheses={"kind": kind})) == measures


@settings(max_examples=30)
@given(brute.classes(most=4), st.data())
def test_each_labelling_gets_its_smallest_member_or_none(case, data):
    H, boxes = case
    cells = data.draw(st.lists(st.sampled_from(brute.all_cells(H.shape)), max_size=4))
    expected = {
        labels: min(
            brute.survivors(boxes, list(zip(cells, labels, strict=True))),
            key=brute.area,
            default=None,
        )
        for labels in product((0, 1), repeat=len(cells))
    }
    assert dimensions.labellings(H, np.array(cells, dtype=np.int64).reshape(-1, 2)) == expected
