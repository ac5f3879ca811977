"""Histograms answer as a full listing does, and work where no listing could."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

from engine import edits
from engine.batch.erm import SearchingErm
from engine.batch.world import World
from engine.hypotheses.bit_matrix import BitMatrix
from engine.hypotheses.histograms import Histograms
from engine.hypotheses.hypothesis import CellSet
from engine.lesson import reports
from engine.model import LessonError
from engine.randomness import RandomStream, Stream
from engine.topics.erm.result import ErmResult
from engine.topics.shatter.result import measure
from tests.contracts.registered import as_arrays, randoms, some_examples
from tests.contracts.test_classes import assert_holds_exactly
from tests.engine.building import grid_of, sample_of, scene_of


def blocks(k):
    return Histograms(kind="histograms", blocks=k)


def counted_and_listed(random):
    k, block = random.randint(1, 3), (random.randint(1, 2), random.randint(1, 2))
    grid = grid_of((k * block[0], k * block[1]))
    patterns = (np.reshape(bits[::-1], (k, k)) for bits in product((0, 1), repeat=k * k))
    members = [CellSet.of(np.kron(pattern, np.ones(block)) > 0) for pattern in patterns]
    return grid, blocks(k).build(grid), BitMatrix.of(grid.shape, members)


@settings(max_examples=25)
@given(random=randoms)
def test_it_keeps_exactly_the_members_that_agree(random):
    _, H, listed = counted_and_listed(random)
    examples = some_examples(H, random, random.randint(0, 6), random.choice([0, 0.3]))
    fitting, V = listed.agreeing_with(*as_arrays(examples)).members(), H
    for example in examples:
        V = V.after(*example)
    for survivors in V, H.agreeing_with(*as_arrays(examples)):
        assert_holds_exactly(survivors, fitting, random)


@settings(max_examples=25)
@given(random=randoms)
def test_its_erm_is_that_of_the_listing_for_every_pick(random):
    grid, H, listed = counted_and_listed(random)
    mass, truth = np.reshape(random.choices([1, 2, 9], k=2 * np.prod(H.shape)), (2, *H.shape))
    world = World.of_cells(grid, mass, truth > 1, 0.1)
    sample = sample_of(some_examples(H, random, random.choice([0, 4, 20]), 0.3))
    for pick in "smallest", "largest", "random", "worst":
        own, plain = (SearchingErm(each, pick, world, seed=1) for each in (H, listed))
        ours, theirs = own.fit(sample), plain.fit(sample)
        assert ours.chosen.hypothesis == theirs.chosen.hypothesis
        assert (*ours[1:], own.least_risk) == (*theirs[1:], plain.least_risk)


def test_with_a_block_for_each_cell_every_unseen_cell_is_a_tie():
    V = blocks(16).build(grid_of((16, 16))).after((3, 4), 1).after((0, 0), 0)
    votes = V.vote_map()
    assert (V.size, votes[3, 4], votes[0, 0], (votes == 2**253).sum()) == (2**254, 2**254, 0, 254)
    drawn = V.random_member(RandomStream(0, Stream.ILLUSTRATION, 0)).mask((16, 16))
    assert (drawn[3, 4], drawn[0, 0]) == (True, False)
    assert 40 < drawn[8:].sum() < 88


def test_erm_counts_the_ties_of_a_huge_class():
    point = {"x": 0, "y": 0, "label": 1}
    scene = scene_of("erm", (16, 16), hypotheses=blocks(16), points=[point], erm={"pick": "random"})
    data = reports.of_scene(scene).data
    assert (data["hypotheses"], data["minimisers"]) == ("2^256", "2^255")
    assert ErmResult(scene).fit.chosen.errors == 0
    assert measure(scene) == (2**256, 256, (256, 256))


@pytest.mark.parametrize(
    ("view", "k", "learner", "cause", "mended"),
    [
        ("erm", 7, "halving", "7 blocks a side do not divide a grid of 16 × 16", 8),
        ("online", 8, "halving", "2⁶⁴ histograms, too many to count", 4),
        ("online", 4, "soa", "too many to search for mistake trees", 2),
        ("online", 5, "weighted-majority", "do not divide", 4),
    ],
)
def test_a_refusal_names_its_cause_and_its_offer_works(view, k, learner, cause, mended):
    scene = scene_of(view, (16, 16), hypotheses=blocks(k), learner={"kind": learner})
    with pytest.raises(LessonError, match=cause) as refusal:
        reports.of_scene(scene)
    assert refusal.value.remedy == "blocks"
    assert edits.fit_blocks(scene).hypotheses.blocks == mended
    assert reports.of_scene(edits.fit_blocks(scene)).data["view"] == view


def test_a_learner_that_needs_a_list_is_refused_when_it_is_too_long():
    scene = scene_of("online", (6, 6), hypotheses=blocks(6), learner={"kind": "weighted-majority"})
    with pytest.raises(LessonError, match="needs a list of all hypotheses, and 6 × 6 blocks"):
        reports.of_scene(scene)
    assert edits.fit_blocks(scene).hypotheses.blocks == 3
