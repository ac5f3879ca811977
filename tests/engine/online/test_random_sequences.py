"""On random points there is no exponential gap."""

import random

import numpy as np
import pytest

from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.progress import no_progress
from engine.topics.race.counting import MistakeCounter
from tests import brute_force as brute
from tests.engine.building import learner_of


def test_mean_mistakes_on_eight_by_eight():
    learners = [
        learner_of("halving"),
        learner_of("consistent", pick="smallest"),
        learner_of("consistent", pick="random"),
        learner_of("consistent", pick="largest"),
    ]
    counter, chance = (
        MistakeCounter(CountedRectangles.all((8, 8), empty=False), learners, no_progress),
        random.Random(0),
    )
    boxes, cells, runs = brute.all_rectangles((8, 8)), brute.all_cells((8, 8)), []
    for seed in range(800):
        truth = chance.choice(boxes)
        examples = [(cell, brute.says(truth, cell)) for cell in chance.choices(cells, k=60)]
        runs.append(counter.mistakes(examples, seed, no_progress))
    mistakes = np.array(runs)
    assert mistakes.mean(axis=0) == pytest.approx([2.9, 3.4, 4.1, 7.7], rel=0.06)
    assert (mistakes[:, 0] > mistakes[:, 2]).mean() == pytest.approx(0.17, abs=0.04)
