from fractions import Fraction

import pytest

from engine.model import LessonError
from engine.topics.erm.result import ErmResult
from tests.engine.building import RAINY_CORNER, points_of, scene_of

IID = {"kind": "iid", "size": 12}
TABLE = {"distribution": {"kind": "table"}}
ROWS = [
    {"x": 1, "y": 1, "label": 1, "group": "May"},
    {"x": 2, "y": 2, "label": 1, "group": "May"},
    {"x": 5, "y": 5, "label": 1, "group": "June"},
    {"x": 1, "y": 1, "label": 0, "group": "June"},
    {"x": 7, "y": 7, "label": 0, "group": "June"},
    {"x": 3, "y": 3, "label": None, "group": "May"},
]


def study(**keys):
    return ErmResult(scene_of("erm", **{"world": RAINY_CORNER} | keys))


def test_the_bound_follows_whether_the_world_is_realizable():
    clean, noisy = study(), study(world=RAINY_CORNER | {"noise": 0.1})
    assert (clean.realizable, clean.needed_size) == (True, 102)
    assert (noisy.realizable, noisy.needed_size) == (False, 2172)
    assert noisy.erm.least_risk == Fraction(1, 10)


def test_a_truth_outside_the_class_is_realizable_where_it_differs_without_mass():
    narrow = {"kind": "gaussians", "climates": [{"centre": [4, 4], "spread": [0.2, 0.2]}]}
    disc = {"target": {"kind": "ellipse", "x": [0, 8], "y": [0, 8]}}
    assert not study(world=disc).realizable
    assert study(world=disc | {"distribution": narrow}).realizable


def test_a_group_is_taken_whole_and_judged_on_every_labelled_row():
    may = study(world=TABLE, points=ROWS, sample={"kind": "group", "group": "May"})
    assert may.sample.places.tolist() == [[1, 1], [2, 2]]
    assert (may.fit.chosen.errors, may.fit.chosen.true_risk) == (0, Fraction(2, 5))
    assert (may.erm.least_risk, may.fair) == (Fraction(1, 5), False)


def test_a_window_gives_only_points_within_it():
    window = study(sample={"kind": "region", "x": [0, 3], "y": [2, 4], "size": 200})
    cells = {tuple(cell) for cell in window.sample.cells.tolist()}
    assert cells == {(column, row) for column in (0, 1, 2) for row in (2, 3)}


def test_a_draw_opens_the_trial_with_its_number():
    keys = {"sample": IID, "erm": {"pick": "random"}, "seed": 3}
    risks = study(**keys).repeated(6).true_risks.tolist()
    assert risks == [study(draw=draw, **keys).fit.chosen.true_risk for draw in range(6)]
    assert len(set(risks)) > 1


def test_a_guess_is_judged_like_a_fit():
    guessing = study(points=points_of([((4, 0), 1), ((7, 4), 1)]), guess={"x": [4, 6], "y": [0, 5]})
    guess = guessing.guessed(guessing.sample)
    assert (guess.wrong.tolist(), guess.true_risk) == ([False, True], Fraction(10, 64))


def test_the_study_beside_differs_in_one_thing():
    drought = {"kind": "label", "label": 0, "size": 12}
    fair = study(sample=drought, beside={"kind": "fair"}).other
    assert fair.fair
    assert (fair.sample.places == study(sample=IID).sample.places).all()
    more = study(sample=drought, beside={"kind": "size", "size": 40}).other
    assert (more.sample.size, more.sample.labels.sum()) == (40, 0)
    assert (more.sample.places[:12] == study(sample=drought).sample.places).all()
    stumps = study(sample=IID, beside={"kind": "class", "hypotheses": {"kind": "stumps"}}).other
    assert stumps.erm.size == 30
    assert study(beside={"kind": "pick", "pick": "largest"}).other.fit.chosen.hypothesis == (
        0,
        7,
        0,
        7,
    )


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"sample": {"kind": "region", "x": [0, 0.1], "y": [0, 8]}}, "holds no probability"),
        ({"sample": {"kind": "group", "group": "May"}}, "No row .* “May”"),
        ({"world": TABLE}, "no labelled points"),
        ({"world": None, "erm": {"pick": "worst"}}, "needs a world"),
        (
            {"world": TABLE, "points": ROWS[:2], "sample": {"kind": "label", "label": 0}},
            "never gives the label dry",
        ),
    ],
)
def test_an_impossible_fit_is_explained(keys, cause):
    with pytest.raises(LessonError, match=cause):
        _ = study(**keys).fit
