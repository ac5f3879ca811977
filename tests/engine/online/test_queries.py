"""Queries, and the exact means over all truths."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from engine import edits
from engine.edits import what_ifs
from engine.lesson import reports
from engine.model import LessonError
from engine.progress import no_progress
from engine.results.runs import run_online
from engine.setups.worlds import CellsTarget
from engine.topics.race.identification import by_queries, by_random_points
from tests.engine.building import RAINY_CORNER, class_of, examples_of, points_of, scene_of

KINDS = "thresholds", "stumps", "corners", "rectangles", "half-planes"
ASKING = {"environment": {"kind": "queries"}, "world": RAINY_CORNER}


def asked_by_hand(masks, truth):
    examples = []
    while len(masks) > 1:
        votes = sum(mask.astype(int) for mask in masks)
        cell = min(np.ndindex(truth.shape), key=lambda x: (abs(2 * votes[x] - len(masks)), x))
        examples.append((cell, int(truth[cell])))
        masks = [mask for mask in masks if mask[cell] == truth[cell]]
    return examples


@pytest.mark.parametrize("kind", KINDS)
def test_the_queries_for_every_truth_are_those_of_a_full_listing(kind):
    H = class_of(kind, (4, 3))
    masks, counts = [member.mask(H.shape) for member in H.members()], []
    for truth in masks:
        keys = ASKING | {"world": {"target": CellsTarget.of(truth)}, "hypotheses": {"kind": kind}}
        examples = examples_of(run_online(scene_of("online", H.shape, **keys)))
        assert examples == asked_by_hand(masks, truth)
        counts.append(len(examples))
    assert sorted(by_queries(H, no_progress).counts) == sorted(counts)


@pytest.mark.parametrize("kind", KINDS)
def test_the_wait_for_random_points_is_that_of_the_markov_chain(kind):
    H, mass = class_of(kind, (3, 2)), np.array([[1, 2], [3, 1], [2, 5]])
    chances = {cell: Fraction(int(mass[cell]), 14) for cell in np.ndindex(3, 2)}

    def steps(truth, alive):
        for cell, chance in chances.items():
            yield chance, frozenset(h for h in alive if h.says(cell) == truth.says(cell))

    @cache
    def wait(truth, alive):
        moves = [(chance, left) for chance, left in steps(truth, alive) if left != alive]
        onwards = 1 + sum(chance * wait(truth, left) for chance, left in moves)
        return onwards / sum(chance for chance, _ in moves) if moves else 0

    @cache
    def done(truth, alive, m):
        if m == 0:
            return len(alive) == 1
        return sum(chance * done(truth, left, m - 1) for chance, left in steps(truth, alive))

    everyone, found = frozenset(H.members()), by_random_points(H, mass, no_progress)
    assert found.mean == sum(wait(truth, everyone) for truth in everyone) / H.size
    assert found.share_within(5) == sum(done(truth, everyone, 5) for truth in everyone) / H.size


def race(cells, **keys):
    return scene_of("race", cells, steps=["rounds", "spread"], **ASKING | keys)


def test_twenty_thresholds_take_4_4_queries_or_27_55_random_points():
    data = reports.of_scene(race((19, 8), hypotheses={"kind": "thresholds"})).data
    assert (data["queries_mean"], data["queries_most"], data["random_mean"]) == (4.4, 5, 27.55)


def test_means_that_cannot_be_computed_name_the_cause():
    with pytest.raises(LessonError, match=r"up to 2,000 hypotheses.* has 44,101"):
        reports.of_scene(race((20, 20)))
    with pytest.raises(LessonError, match="without noise"):
        reports.of_scene(race((8, 8), world=RAINY_CORNER | {"noise": 0.1}))
    with pytest.raises(LessonError, match="never identify"):
        by_random_points(class_of("thresholds", (3, 1)), np.array([[1], [0], [1]]), no_progress)


def test_queries_need_a_truth():
    with pytest.raises(ValueError, match="needs a “world”"):
        scene_of(environment={"kind": "queries"})
    with pytest.raises(ValueError, match="a table has no “target”"):
        scene_of(**ASKING | {"world": {"distribution": {"kind": "table"}}})


def test_queries_stop_at_their_limit_and_follow_the_points_only_if_told():
    scene = scene_of(points=points_of([((7, 0), 0)]), **ASKING)
    limited = scene.environment.revised(rounds=2)
    assert run_online(scene.revised(environment=limited)).cells.tolist()[0] == [3, 3]
    later = run_online(scene.revised(environment=limited.revised(after_points=True)))
    assert (len(later.rounds), examples_of(later)[0]) == (3, ((7, 0), 1))


def test_an_edit_of_a_query_writes_them_down_but_a_new_grid_asks_anew():
    scene = scene_of(**ASKING)
    shorter = edits.erase_points(scene, [0])
    assert examples_of(run_online(shorter)) == examples_of(run_online(scene))[1:]
    assert what_ifs.change_grid(scene, (16, 16)).has_queries
