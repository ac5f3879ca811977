"""A point that is clicked in plays as a round of its own, and gives no answer away."""

import pytest

from engine.lesson.points import played_points
from gui.frames.plane_parts import Axes, Spot
from tests.gui.driving import RIGHT, click, lesson_of, online, present, press, settle

# Humid days are rainy. The first two settle the threshold, and the others eliminate nobody.
DAYS = [(30, 5, 0), (50, 5, 1), *((5 + 90 * (n % 2), n / 2, n % 2) for n in range(70))]
QUESTION = {"ask": "How many?", "answer": "Only so many."}


def right_click(view, session, x, y):
    plane = session.frame().parts(Axes)[0].plane
    click(view, view.mapFromScene(*plane.to_stage(x, y)), RIGHT)
    settle(session)


def pressed(session, *keys):
    for key in keys:
        press(key)
        settle(session)


def rounds_on_stage(session):
    step = session.playback.step
    return step.first_round + 1, step.anchor.round + 1


def in_lecture(window, number):
    presenter = present(window("lecture-halving"))
    pressed(presenter.session, *str(number), "Return")
    return presenter, presenter.session, presenter.projection.view


@pytest.mark.parametrize(
    ("number", "steps", "place", "stride"), [(13, 1, (21, 180), 114), (12, 3, (5, 35), 7)]
)
def test_a_click_in_a_stride_of_the_lecture_plays_one_round(window, number, steps, place, stride):
    _, live, view = in_lecture(window, number)
    pressed(live, *["PgDown"] * steps)
    _, played = rounds_on_stage(live)
    right_click(view, live, *place)
    assert rounds_on_stage(live) == (played + 1, played + 1)
    assert live.playback.step.name == "Eliminate"
    pressed(live, "PgDown")
    assert rounds_on_stage(live) == (played + 2, played + 1 + stride)


@pytest.mark.parametrize("is_live", [False, True], ids=["editor", "presenter"])
@pytest.mark.parametrize("pace", [{}, {"stride": 9}], ids=["skimmed", "strided"])
@pytest.mark.parametrize("kind", ["online", "race"])
def test_each_click_plays_its_own_round_in_any_quick_run(window, kind, pace, is_live):
    opened = window(lesson_of(online("", *DAYS, view=kind, **pace)))
    session, view = opened.session, opened.view
    if is_live:
        presenter = present(opened)
        session, view = presenter.session, presenter.projection.view
    while session.playback.step.rounds < 2:
        pressed(session, "Right")
    _, played = rounds_on_stage(session)
    for number, y in enumerate((38, 20), played + 1):
        right_click(view, session, 18, y)
        assert rounds_on_stage(session) == (number, number)
        marked = [(round(spot.x), round(spot.y)) for spot in session.frame().parts(Spot)]
        assert marked == [(18, y)] * len(session.scene.learners)
    if kind == "online":
        own = [step.name for step in session.show.steps if step.first_round == played]
        assert own == ["Point", "Vote", "Predict", "Label", "Eliminate"]
    session.playback.seek(0)
    right_click(view, session, 18, 10)
    assert session.scene.in_full == (1, played + 2, played + 3)


def test_a_click_in_a_run_that_is_played_in_full_stores_no_round(lecturer):
    she = lecturer(online("", *DAYS[:4]))
    she.click(18, 38, right=True)
    assert (len(she.labels), "in_full" in she.scene.model_fields_set) == (5, False)


def test_erasing_keeps_the_others_rounds_and_a_new_stride_takes_in_all(lecturer):
    she = lecturer(online("", *DAYS, stride=9, in_full=[1, 12]))
    she.press("End", "Shift+F")
    she.click(*DAYS[0][:2])
    assert she.scene.in_full == (11,)
    she.type("Rounds in one step", "5")
    assert she.scene.in_full == ()


@pytest.mark.parametrize("keys", [[], ["PgDown"]], ids=["before the question", "during it"])
def test_a_question_waits_for_its_own_point(window, keys):
    _, live, view = in_lecture(window, 12)
    pressed(live, *keys)
    right_click(view, live, 5, 35)
    position = live.show.script[live.playback.index]
    assert (rounds_on_stage(live), position.question) == ((1, 1), None)
    assert live.frame().caption == live.show.slide(live.playback.index).caption
    pressed(live, "PgDown")
    assert live.frame().caption.endswith("how many mistakes now?")
    pressed(live, "PgDown")
    assert live.frame().caption == live.slide.caption


@pytest.mark.parametrize(
    "scene",
    [
        online("", questions=[QUESTION | {"before": "point"}], steps=["eliminate"]),
        online("", *DAYS[:4], view="race", questions=[QUESTION | {"before": "rounds"}]),
    ],
    ids=["about the clicked point", "about a race"],
)
def test_a_question_on_the_way_is_asked_first(window, scene):
    presenter = present(window(lesson_of(scene)))
    live = presenter.session
    right_click(presenter.projection.view, live, 18, 38)
    assert live.frame().caption == "How many?"
    pressed(live, "PgDown")
    assert (live.frame().caption, rounds_on_stage(live)) == (live.slide.caption, (1, 1))


def test_a_run_that_is_cut_short_stops_before_its_last_question(window):
    days = (30, 5, 0), (50, 5, 1), (90, 30, 1), (70, 20, 1), (10, 20, 0)
    presenter = present(window(lesson_of(online("", *days, questions=[QUESTION]))))
    live, view = presenter.session, presenter.projection.view
    pressed(live, *["Shift+Right"] * 4)
    right_click(view, live, 80, 35)
    assert live.frame().caption.startswith("No hypothesis fits")
    pressed(live, "PgDown")
    assert live.frame().caption == "How many?"


@pytest.mark.parametrize(
    ("number", "place", "mark"),
    [
        (13, (21, 180), "points changed, another order"),
        (12, (5, 35), "another order, points set by hand"),
    ],
)
def test_a_shuffle_after_a_click_says_so_and_keeps_the_point(window, number, place, mark):
    presenter, live, view = in_lecture(window, number)
    right_click(view, live, *place)
    clicked, *others = played_points(live.scene)
    pressed(live, "S")
    first, *mixed = played_points(live.scene)
    assert (first, set(mixed), rounds_on_stage(live)) == (clicked, set(others), (1, 1))
    assert mixed != others
    assert presenter.frames.mark == f"Off script – {mark}"


def test_a_click_after_a_new_draw_still_names_the_draw(window):
    presenter, live, view = in_lecture(window, 12)
    pressed(live, "S")
    right_click(view, live, 5, 35)
    assert presenter.frames.mark == "Off script – points set by hand, another draw"
