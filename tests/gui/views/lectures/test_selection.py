"""The lecture on selection shows what its questions and notes claim."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

from engine.topics.selection.result import SelectionResult, draws, least
from tests.gui.views.lectures.reading import says
from tests.gui.views.scenes import lesson

NAME = "lecture-selection"


def studied(title):
    return SelectionResult(next(s for s in lesson(NAME).scenes if s.title == title))


def trend(values):
    return "".join("+" if b > a else "-" if b < a else "=" for a, b in pairwise(values))


def test_the_sample_error_falls_and_the_true_error_makes_a_u():
    result = studied("One sample, five classes")
    assert (trend(result.fits.sample_errors), trend(result.fits.true_risks)) == ("----", "--++")
    assert result.fits.each[-1].errors == 1
    assert says(result.scene, "only 1 of the 60")


def test_three_blocks_fit_worse_than_two():
    errors = [fit.errors for fit in studied("More blocks need not be nested").fits.each]
    assert [count > 0 for count in errors] == [False, True, False, False]


def test_approximation_falls_to_the_noise_and_estimation_spoils_the_richest():
    result = studied("Two sources of error")
    assert (trend(result.best_risks), result.best_risks[-1]) == ("----", Fraction(1, 10))
    assert result.fits.true_risks[-1] > 3 * result.best_risks[-1]


def test_more_data_moves_the_bottom():
    result = studied("More data moves the bottom")
    assert [result.blocks[least(fits.true_risks)] for fits in result.grown] == [4, 8, 16]
    assert result.sizes == [60, 300, 1500]


def test_one_draw_has_two_dips_and_the_mean_one():
    result = studied("The U holds on average")
    assert (trend(result.fits.true_risks), trend(draws(result.scene, 60).means)) == ("-+-+", "--++")


def test_validation_chooses_well_and_flatters():
    result = studied("Choosing by a validation set")
    errors, risks = result.validated.sample_errors, result.fits.true_risks
    assert (least(errors), min(errors)) == (least(risks), Fraction(1, 10))
    assert min(risks) > 0.2
    assert says(result.scene, "shows 10%", "above 20%")


def test_only_the_winners_score_is_optimistic():
    scene = studied("The winner’s score is optimistic").scene
    many = draws(scene, 60)
    gaps = many.true_risks - many.validation_errors
    assert gaps.mean(axis=1) == pytest.approx(np.zeros(5), abs=0.012)
    assert many.of_winners(gaps).mean() > 0.04
    assert many.wrong_choices > scene.trials / 3


def test_the_penalty_is_right_once_and_then_too_cautious():
    first, second = studied("Choosing by a penalty"), studied("A penalty is cautious")
    assert least(first.penalised) == least(first.fits.true_risks) == least(second.penalised) == 2
    assert trend(second.fits.true_risks) == "----"
    assert all(np.less(second.fits.true_risks, second.penalised))
