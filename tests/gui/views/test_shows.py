"""What the views say, as data."""

import numpy as np
import pytest

from engine import words
from engine.model import LessonError
from engine.topics.erm.result import ErmResult
from gui.frames.parts import (
    Cards,
    Figures,
    Formula,
    Gallery,
    Ink,
    Legend,
    Pills,
    Prose,
    Text,
    Tree,
    VoteBar,
)
from gui.frames.plane_parts import Callout, Points, Shading
from gui.frames.plots import Chart
from gui.show.rounds import end_of
from gui.views.shows import show_of
from tests.gui.views.legibility import faults
from tests.gui.views.scenes import TRUTH, at, built_in, figures, points, scene, study

THRESHOLDS = {"cells": (19, 4), "hypotheses": {"kind": "thresholds"}}
ADVERSARY = {"kind": "adversary"}


def captions(show):
    return [show.frame(index).caption for index in range(len(show.steps))]


def test_the_first_round_is_told_with_its_numbers():
    assert captions(built_in("twenty-thresholds"))[1:6] == [
        "A new day: Humidity 72 %, Temperature 12 °C.",
        "All 20 survivors vote: 15 say rain, 5 say dry.",
        "Halving follows the majority, 15 to 5, and predicts rain.",
        "The label is dry, but the prediction was rain: mistake number 1.",
        "The majority was wrong. All 15 that said rain are eliminated, and 5 remain.",
    ]


def test_a_label_that_is_a_negation_is_not_negated_again():
    names = {"positive": "Passed", "negative": "not Passed"}
    show = show_of(scene(names=names, points=points((5, 5, 1), (90, 5, 0)), **THRESHOLDS))
    assert [caption for caption in captions(show) if caption.startswith("The label")] == [
        "The label is Passed, but the prediction was not Passed: mistake number 1.",
        "The label is not Passed, but the prediction was Passed: mistake number 2.",
    ]


def test_a_contradiction_names_its_rounds_and_withdraws_the_bound():
    show = show_of(scene(points=points((10, 10, 1), (5, 35, 0), (90, 30, 1), (50, 20, 0))))
    frame = at(show, "Eliminate")
    assert frame.caption.startswith("No hypothesis fits rounds 1, 3 and 4 together.")
    assert [formula.struck for formula in frame.parts(Formula)].count(True) == 1


def test_skimming_and_striding_end_on_the_same_numbers():
    penguins = built_in("penguins").scene
    shows = [show_of(penguins.revised(**k)) for k in ({}, {"skim": False}, {"stride": 100})]
    assert [len(show.steps) for show in shows[1:]] == [1 + 5 * 342, 1 + 5 + 4]
    assert [figures(show.frame(len(show.steps) - 1))["survivors"] for show in shows] == ["224"] * 3


def test_a_step_for_several_phases_passes_through_each():
    show = show_of(built_in("twenty-thresholds").scene.revised(steps=["eliminate"]))
    phases = [show.frame(1, share / 50).parts(Pills)[0].active for share in range(51)]
    assert (phases, {*phases}) == (sorted(phases), set(range(5)))


def test_soa_shows_dimensions_in_place_of_the_vote():
    show = show_of(scene(**THRESHOLDS, learner={"kind": "soa"}, points=points((76, 9, 0))))
    # 15 and 5 thresholds, which bisection tells apart in 3 and 2 rounds.
    assert at(show, "Vote").parts(VoteBar)[0].counts == ("Ldim 2:", "Ldim 3:")


def test_weighted_cards_dim_and_none_leaves():
    weighted = {"kind": "weighted-majority"}
    show = show_of(scene(**THRESHOLDS, learner=weighted, points=points((76, 9, 0), (76, 9, 0))))
    (cards,) = at(show, "Eliminate").parts(Cards)
    assert sorted(card.opacity < 1 for card in cards.cards) == [False] * 5 + [True] * 15
    assert not any(card.struck for card in cards.cards)


@pytest.mark.parametrize("keys", [THRESHOLDS, {"cells": (5, 5)}])
def test_the_run_walks_down_the_tree_that_is_drawn(keys):
    show = show_of(scene("tree", **keys, learner={"kind": "consistent"}))
    assert len(show.slides.trace.rounds) == (4 if "hypotheses" in keys else 7)
    for t, played in enumerate(show.slides.trace.rounds):
        (tree,) = show.frame(1 + 5 * t).parts(Tree)
        node = tree.levels[len(tree.path)][int("".join(map(str, (0, *tree.path))), 2)]
        x, y, _ = played.question.point
        if node.place:
            assert node.place == pytest.approx((x / 100, y / 40))
        else:
            assert float(node.text) == pytest.approx(x, abs=0.05)


def test_each_picture_of_a_labelling_gives_it():
    places = (10, 10, None), (50, 20, None), (90, 30, None)
    shatter = scene("shatter", points=points(*places))
    (gallery,) = at(show_of(shatter), "labellings").parts(Gallery)
    assert [labels for labels, box in gallery.pictures if box is None] == [(1, 0, 1)]
    cells = [shatter.space.grid.cell_of(x, y) for x, y, _ in places]
    assert all(tuple(map(box.says, cells)) == labels for labels, box in gallery.pictures if box)


@pytest.mark.parametrize("epsilon", [0.1, 0.0625, 0.033])
def test_the_bars_beyond_the_line_are_exactly_the_failures(epsilon):
    chosen = study(sample={"kind": "iid", "size": 20}, epsilon=epsilon, trials=500)
    bars, rule = at(show_of(chosen), "repeats").parts(Chart)[0].series
    left, _, heights = bars.values.array.T
    assert rule.values.array[0, 0] == epsilon
    assert heights.sum() == 500
    assert heights[left >= epsilon - 1e-12].sum() == ErmResult(chosen).repeated(500).failures > 0


def test_a_growing_sample_keeps_its_earlier_points():
    show = show_of(study(steps=["growth"]))
    early, late = (
        np.vstack([part.rows.array[:, :3] for part in show.frame(0, share).parts(Points)])
        for share in (0.5, 1)
    )
    assert len(early) < len(late)
    assert np.array_equal(early, late[: len(early)])


def test_a_guess_grows_before_the_fit_does():
    show = show_of(study(steps=["fit", "growth"], guess={"x": [0, 50], "y": [0, 40]}))
    assert [figures(show.frame(i))["true error"] for i in (1, 2)] == ["81.25%", "0%"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"sample": {"kind": "region", "x": [0, 1], "y": [0, 1]}}, "holds no probability"),
        (
            {"world": {"target": TRUTH | {"x": [0, 1]}}, "sample": {"kind": "label", "label": 1}},
            "never gives",
        ),
    ],
)
def test_a_sample_that_cannot_be_drawn_is_explained(keys, cause):
    with pytest.raises(LessonError, match=cause):
        show_of(study(**keys))


def test_an_empty_sample_is_explained():
    assert "empty" in at(show_of(study(sample={"kind": "iid", "size": 0})), "sample").caption


def test_an_answer_follows_an_edit_and_leaves_other_braces():
    question = {
        "ask": "How many of {0, 1}?",
        "answer": "{remaining} {unknown}",
        "before": "eliminate",
    }
    for label, remaining in (0, 5), (1, 15):
        show = show_of(scene(**THRESHOLDS, points=points((76, 9, label)), questions=[question]))
        assert captions(show)[-2:] == ["How many of {0, 1}?", f"{remaining} {{unknown}}"]
        assert show.answer(len(show.steps) - 2) == captions(show)[-1]


def test_own_text_gets_a_step_where_there_is_no_column():
    beside = show_of(study(text="Look.", beside={"kind": "fair"}))
    assert [bool(beside.frame(index).parts(Prose)) for index in (0, 5, 6)] == [False, False, True]
    assert show_of(study(text="Look.")).frame(3).parts(Prose)


def test_a_rounded_bound_stays_true():
    assert [words.at_most(bound) for bound in (4, 7.01, 1234.5)] == ["4", "7.1", "1,234.5"]


def test_plane_only_keeps_what_names_the_planes_and_nothing_of_the_column():
    pair = built_in("drought").frame(0).plane_only()
    assert [text.text for text in pair.parts(Text)] == ["A fair sample", "A biased sample"]
    repeats = at(built_in("drought"), "repeats").plane_only()
    assert (len(repeats.parts(Legend)), repeats.parts(Text), figures(repeats)) == (1, [], {})


def test_tall_formulas_get_their_room_in_a_text_and_in_a_question(qapp):
    tall = r"$\Pr_{x \sim D}[h(x) \ne y]$ and $\dfrac{1}{m} \sum_{i=1}^{m} x_i$"
    question = {"ask": r"Is $L_{m}$ = {m}?", "answer": tall}
    show = show_of(study(text=f"True risk: {tall}, or\n{tall}", questions=[question]))
    asking, answering = (show.frame(index) for index in range(len(show.steps))[-2:])
    assert asking.caption == "Is $L_{m}$ = 30?"
    assert faults(asking) == faults(answering) == []


def test_one_label_for_close_conflicting_points_stands_beside_them_all():
    close = points((10, 20, 1), (18, 20, 1), (14, 20, 0))
    (label,) = at(show_of(scene(cells=(50, 8), points=close)), "Eliminate").parts(Callout)
    assert (label.lines, label.x, label.on_left) == (("1: rain", "2: rain", "3: dry"), 18, False)


def test_a_race_that_cannot_be_repeated_keeps_its_rounds():
    race = scene("race", (4, 4), environment={"kind": "adversary"}, steps=["rounds", "spread"])
    assert show_of(race).steps == show_of(race.revised(steps=["rounds"])).steps


@pytest.mark.parametrize("progress", [0.1, 0.5, 0.99, 1])
def test_a_skim_shows_the_weights_of_a_round_just_played(progress):
    keys = {"world": {"target": TRUTH, "noise": 0.2}, "learner": {"kind": "weighted-majority"}}
    skimmed = scene(environment={"kind": "world", "rounds": 241}, **keys)
    show, in_full = show_of(skimmed), show_of(skimmed.revised(skim=False))
    index = len(show.steps) - 3
    played = show.steps[index].rounds_skimmed(progress)
    recent = range(played - 9 * (progress < 1), played + 1)
    maps = [in_full.frame(in_full.locate(end_of(t - 1))).parts(Shading) for t in recent]
    assert show.steps[index].rounds == 60
    assert show.frame(index, progress).parts(Shading) in maps


def test_the_labels_of_two_close_conflicting_points_face_away_from_each_other():
    show = show_of(scene(cells=(16, 8), points=points((46, 22, 0), (30, 3, 1), (59, 25, 1))))
    sides = {part.lines: part.on_left for part in show.frame(len(show.steps) - 1).parts(Callout)}
    assert (sides["1: dry",], sides["3: rain",]) == (True, False)


def test_a_true_error_is_marked_only_beyond_the_best_plus_epsilon():
    def mark(epsilon):
        noisy = study(world={"target": TRUTH, "noise": 0.2}, epsilon=epsilon)
        (shown,) = at(show_of(noisy.revised(steps=["true-error"])), "true-error").parts(Figures)
        return shown.figures[1].ink, ErmResult(noisy).fit.chosen.true_risk

    excess = float(mark(0.1)[1]) - 0.2
    assert (mark(excess + 0.01)[0], mark(excess - 0.01)[0]) == (Ink.TEXT, Ink.ERROR)


def test_a_contradiction_within_one_cell_names_the_grid():
    show = show_of(scene(points=points((51, 21, 1), (10, 10, 0), (60, 24, 0))))
    assert "rounds 1 and 3, which share a cell of the grid" in show.frame(show.poster).caption


def test_words_between_two_points_move_out_of_their_row():
    show = show_of(scene(points=points((35, 20, 0), (65, 20, 0), (50, 20, 1))))
    (words,) = at(show, "Label").parts(Callout)
    assert abs(words.drop) >= 36


@pytest.mark.parametrize("steps", [["sample", "guess", "fit"], ["sample", "search", "fit"]])
def test_the_fits_sample_error_is_unknown_until_the_fit_is_on_stage(steps):
    show = show_of(study(steps=steps, guess={"x": [0, 50], "y": [0, 20]}, cells=(4, 4)))
    values = {
        step.name: show.results_so_far(i)["sample_error"] for i, step in enumerate(show.steps)
    }
    assert (values["sample"], values.get("guess", "?")) == ("?", "?")
    assert values["fit"].endswith("%")
