from fractions import Fraction

import pytest

from engine.batch.erm import Memoriser, SearchingErm
from engine.batch.sampling import Sampler
from engine.model import LessonError
from tests.engine.building import class_of, sample_of, uniform_world

ONE_CELL = sample_of([((0, 0), 1), ((0, 0), 1), ((0, 0), 0)])


def test_importance_weights_repair_a_sample_that_is_biased_towards_dry_days():
    world = uniform_world((8, 8), (4, 7, 0, 4))
    sample = Sampler.given_label(world, 0, 0.5).sample(seed=0, size=4000)
    weighted = sample.weighted([Fraction(2) if y else Fraction(22, 27) for y in sample.labels])
    erm = SearchingErm(class_of("thresholds", (8, 8)), "smallest", world, seed=0)
    plain, repaired = erm.choose(sample), erm.choose(weighted)
    assert (plain.true_risk, repaired.true_risk) == (Fraction(5, 16), Fraction(3, 16))
    assert repaired.empirical_risk == pytest.approx(3 / 16, abs=0.02)


def test_the_memoriser_follows_the_heavier_label():
    sample = ONE_CELL.weighted([Fraction(1, 2), Fraction(1, 2), Fraction(3, 2)])
    erm = Memoriser((1, 1), uniform_world((1, 1), (0, 0, 0, 0)))
    fit = erm.choose(sample)
    assert (fit.says_one.any(), fit.errors, fit.empirical_risk) == (False, 2, Fraction(1, 3))
    assert erm.costs(sample.cells[None], sample.labels[None], [0], sample.weights[None]) == [0]


def test_the_first_points_keep_their_weights():
    first = ONE_CELL.weighted([Fraction(1, 2), Fraction(1, 3), Fraction(7)]).first(2)
    assert first.risk(first.labels == 1) == Fraction(5, 12)


@pytest.mark.parametrize(
    ("weight", "cause"), [(Fraction(0), "must be positive"), (Fraction(1, 2**60), "many digits")]
)
def test_a_weight_that_cannot_be_used_is_refused(weight, cause):
    with pytest.raises(LessonError, match=cause):
        ONE_CELL.weighted([Fraction(1), Fraction(1), weight])
