"""Selection against known values and a full listing."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import edits
from engine.hypotheses.histograms import Histograms
from engine.lesson import reports
from engine.model import LessonError
from engine.topics.selection.result import SelectionResult, blocks_of, draws
from tests.engine.building import scene_of

AXIS = {"name": "x", "min": 0, "max": 16, "cells": 16}
DIAGONAL = {"kind": "cells", "rows": ["#" * j + "." * (16 - j) for j in range(15, -1, -1)]}


def drawn(cells=(16, 16), size=25, **keys):
    world, sample = {"target": DIAGONAL, "noise": 0.2}, {"kind": "iid", "size": size}
    return scene_of("selection", cells, world=world, sample=sample, **keys)


def test_the_known_values():
    cells = [(i, j) for i, j in np.ndindex(16, 16) if (3 * i + 5 * j) % 7 == 0]
    scene = scene_of("selection").revised(
        space={"x": AXIS, "y": AXIS},
        world={"target": DIAGONAL},
        blocks=[1, 2, 4, 8, 16],
        points=[{"x": i + 0.5, "y": j + 0.5, "label": int(j > i)} for i, j in cells],
    )
    rows = reports.of_scene(scene).data["classes"]
    assert [row["blocks"] for row in rows] == [1, 2, 4, 8, 16]
    assert [row["empirical_risk"] for row in rows] == [n / 37 for n in (17, 8, 3, 0, 0)]
    assert [256 * row["true_risk"] for row in rows] == [120, 56, 24, 58, 103]
    assert [256 * row["best_risk"] for row in rows] == [120, 56, 24, 8, 0]


@settings(max_examples=15)
@given(seed=st.integers(0, 999), size=st.integers(0, 40))
def test_each_fit_is_the_smallest_minimiser_of_a_full_listing(seed, size):
    result = SelectionResult(scene := drawn((6, 12), size, seed=seed, blocks=[1, 2, 3]))
    sample, grid = result.fits.sample, scene.space.grid
    for k, fit, best in zip(result.blocks, result.fits.each, result.best_risks, strict=True):
        members = Histograms(kind="histograms", blocks=k).build(grid).members()
        masks = [member.mask(grid.shape) for member in members]
        wanted = min(masks, key=lambda m: ((m[*sample.cells.T] != sample.labels).sum(), m.sum()))
        assert (fit.says_one == wanted).all()
        assert best == min(map(result.world.risk, masks))


def test_many_draws_are_the_single_draws():
    scene = drawn(trials=6, seed=2)
    many, singles = draws(scene, 25), [SelectionResult(scene.revised(draw=n)) for n in range(6)]
    risks = np.array([each.fits.true_risks for each in singles], dtype=float)
    errors = np.array([each.validated.sample_errors for each in singles], dtype=float)
    assert many.true_risks == pytest.approx(risks.T)
    assert many.validation_errors == pytest.approx(errors.T)
    chosen = [row[held.argmin()] for row, held in zip(risks, errors, strict=True)]
    assert many.of_winners(many.true_risks) == pytest.approx(chosen)
    assert many.wrong_choices == (chosen > risks.min(axis=1)).sum()


def test_the_penalties_use_up_delta_exactly():
    result = SelectionResult(drawn(delta=0.1))
    penalties = np.subtract(result.penalised, np.array(result.fits.sample_errors, dtype=float))
    pairs = zip(result.blocks, penalties, strict=True)
    assert sum(2 ** (k * k) * 2 * math.exp(-50 * e**2) for k, e in pairs) == pytest.approx(0.1)


def test_validation_points_are_fresh_and_fair_even_beside_a_biased_sample():
    scene = drawn(selection={"validation": 200}).revised(sample={"kind": "label", "label": 0})
    result = SelectionResult(scene)
    assert not result.fits.sample.labels.any()
    assert Fraction(3, 10) < result.validated.sample.labels.mean() < Fraction(7, 10)


def test_the_default_sizes_are_nested_and_others_are_mended():
    assert blocks_of(drawn((12, 24))) == [1, 2, 4, 12]
    scene = drawn(blocks=[2, 7])
    with pytest.raises(LessonError, match="7 blocks a side do not divide a grid of 16 × 16"):
        SelectionResult(scene)
    assert SelectionResult(edits.fit_blocks(scene)).blocks == [2, 8]
