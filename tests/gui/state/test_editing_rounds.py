"""The views with rounds, through the mouse and the keys."""

import pytest

from engine.tables.importing import Request, import_table
from gui.frames.plane_parts import Callout, Region
from tests.gui.views.scenes import figures, points, scene

THRESHOLDS = {"cells": (19, 4), "hypotheses": {"kind": "thresholds"}}


def test_clicks_play_their_rounds_and_a_contradiction_undoes(lecturer):
    she = lecturer(scene(**THRESHOLDS))
    she.click(76, 10, right=True)
    assert figures(she.frame) == {"mistake so far": "1", "at most, ever": "4", "survivors": "5"}
    she.click(20, 30)
    assert she.frame.caption.startswith("No hypothesis fits rounds 1 and 2")
    she.press("Ctrl+Z")
    assert (she.labels, figures(she.frame)["survivors"]) == ([0], "5")
    she.press("Ctrl+Y")
    assert she.labels == [0, 1]


def test_one_click_turns_a_dead_end_into_weighted_majority(lecturer):
    she = lecturer(scene(cells=(64, 64), points=points((20, 20, 1), (20, 20, 0), (70, 9, 0))))
    assert not she.window.hint.offer.isVisible()
    she.press("End")
    she.push(she.window.hint.offer)
    she.press("End")
    assert she.scene.space.grid.shape == (64, 64)
    assert figures(she.frame)["best in hindsight, k"] == "1"


def test_a_class_too_large_to_search_offers_a_coarser_grid(lecturer):
    she = lecturer(scene(cells=(64, 64)))
    she.choose("Learner", "Standard Optimal (SOA)")
    assert "coarser grid" in she.frame.caption
    she.push(she.window.hint.offer)
    assert figures(she.frame)["at most, ever"] == "9"


def test_an_unlabelled_point_waits_for_the_class(lecturer):
    she = lecturer(scene(**THRESHOLDS))
    she.press("A")
    she.click(76, 10)
    assert she.frame.caption.endswith("What is the label?")
    she.press("Y")
    assert (she.labels, figures(she.frame)["survivors"]) == ([1], "15")


def test_drag_flip_erase_brush_and_clear_each_undo_in_one_step(lecturer):
    she = lecturer(scene(points=points((20, 10, 0), (70, 20, 1))))
    she.press("End")
    she.drag((20, 10), (30, 30))
    assert (she.scene.points[0].x, she.scene.points[0].y) == pytest.approx((30, 30), abs=0.5)
    she.press("F")
    she.click(30, 30)
    assert she.labels == [1, 1]
    she.press("Shift+F")
    she.click(70, 20)
    assert she.labels == [1]
    she.press("Shift+S")
    she.drag((40, 20), (90, 20))
    assert len(she.labels) > 10
    she.press("Ctrl+L")
    assert she.labels == []
    she.press(*["Ctrl+Z"] * 5)
    assert she.scene == scene(points=points((20, 10, 0), (70, 20, 1)))


def test_a_drawn_truth_gives_the_labels(lecturer):
    she = lecturer(scene(**THRESHOLDS))
    she.press("Shift+H")
    she.drag((60, 10), (70, 20))
    she.press("Shift+Y")
    she.click(20, 30)
    she.click(95, 35, right=True)
    assert [played.label for played in she.session.show.slides.trace.rounds] == [0, 1]


def test_drawn_hypotheses_become_the_class(lecturer):
    she = lecturer(scene())
    she.press("Shift+O")
    she.drag((5, 5), (45, 22))
    she.drag((30, 12), (95, 38))
    assert figures(she.frame)["survivors"] == "2"


def test_hovering_shows_the_vote(lecturer, qtbot):
    she = lecturer(scene(**THRESHOLDS))
    qtbot.mouseMove(she.window.view.viewport(), she.pixel(76, 10))
    assert she.frame.parts(Callout)[0].lines[1:] == ("15 rain", "5 dry")


def test_the_class_predicts_and_the_adversary_contradicts_it(lecturer):
    she = lecturer(scene(**THRESHOLDS, environment={"kind": "adversary"}))
    she.choose("Learner", "The audience")
    she.press("End")
    assert she.frame.caption.endswith("What does the audience predict?")
    she.press("Y", "N", "N", "Y", "End")
    assert she.session.show.slides.trace.labels.tolist() == [0, 1, 1, 0]
    shown = figures(she.frame)
    assert (shown["mistakes so far"], shown["by Halving"]) == ("4", "4")


def test_the_class_as_adversary_cannot_give_an_impossible_label(lecturer):
    she = lecturer(scene(**THRESHOLDS, environment={"kind": "points", "goal": 2}))
    she.click(76, 10, right=True)
    she.click(20, 10)
    assert "impossible" in she.window.hint.text.text()
    she.press("A")
    she.click(20, 10)
    assert "rain is impossible" in she.frame.parts(Callout)[0].lines
    she.press("Y")
    assert she.labels == [0, None]
    she.press("N")
    she.click(87, 10)
    she.press("Y")
    assert she.frame.caption.startswith("Goal reached")


def test_shattering_takes_six_points(lecturer):
    she = lecturer(scene("shatter"))
    for x in range(10, 80, 10):
        she.click(x, x / 3)
    assert len(she.labels) == 6
    assert "Erase one" in she.window.hint.text.text()


def test_numbers_take_a_comma_and_bad_ones_change_nothing(lecturer):
    she = lecturer(scene(points=points((20, 10, 0), (70, 20, 1))))
    she.type("Horizontal axis maximum", "50,5")
    assert (she.scene.space.x.max, she.labels) == (50.5, [0])
    assert she.window.hint.text.text().startswith("1 point fell outside")
    she.type("Vertical axis name", "Wind")
    assert she.scene.space.y.title == "Wind (°C)"
    she.type("Horizontal axis cells", "513")
    assert "at most 512" in she.window.hint.text.text()
    assert she.field("Horizontal axis cells").text() == "8"


def test_the_table_types_and_reorders_points(lecturer, qtbot):
    she = lecturer(scene(points=points((20, 10, 0), (70, 20, 1))))
    she.window.tabs.setCurrentWidget(she.window.points)
    table = she.field("Points")
    table.setFocus()
    table.setCurrentIndex(table.model().index(1, 0))
    qtbot.keyClick(table, "1")
    qtbot.keyClicks(table.focusWidget(), "2,5\r")
    qtbot.waitUntil(lambda: she.scene.points[1].x == 12.5)
    qtbot.keySequence(table, "Alt+Up")
    assert she.labels == [1, 0]


def test_an_undo_during_a_drag_leaves_no_box_behind(lecturer):
    she = lecturer(scene())
    she.click(20, 20)
    she.press("Shift+O")
    she.drag((5, 5), (45, 22), lambda: she.press("Ctrl+Z"))
    assert (she.scene, she.frame.parts(Region)) == (scene(), [])


def test_a_point_is_added_to_the_table_while_the_result_is_slow(lecturer, gate, qtbot):
    she = lecturer(scene(title="Slow", **THRESHOLDS))
    she.window.tabs.setCurrentWidget(she.window.points)
    (table := she.window.points.table).setFocus()
    gate.closed_to = {"Slow"}
    qtbot.keySequence(table, "Ins")
    gate.closed_to.clear()
    she.settle()
    assert len(she.scene.points) == table.model().rowCount() == 1


def test_copied_points_can_be_imported_again(lecturer, qtbot, qapp):
    names = {"positive": "=wet"}
    she = lecturer(scene(points=points((20.5, 10, 0), (70, 20, 1), (9, 9, None)), names=names))
    she.window.tabs.setCurrentWidget(she.window.points)
    table = she.window.points.table
    table.setFocus()
    for shortcut in "Ctrl+A", "Ctrl+C":
        qtbot.keySequence(table, shortcut)
    text = qapp.clipboard().text()
    assert text.splitlines()[0] == "Humidity (%)\tTemperature (°C)\t'=wet"
    imported = import_table(text, Request("1", "2", "3")).lesson.scenes[0]
    assert imported.points == she.scene.points[:2]


def test_the_calls_of_a_rehearsal_can_be_forgotten(lecturer):
    learner = {"kind": "audience", "predictions": [1]}
    she = lecturer(scene(points=points((20, 10, 0), (70, 20, 1)), learner=learner))
    she.push(she.field("Forget the calls"))
    assert (she.scene.learner.predictions, she.labels) == ((), [0, 1])


@pytest.mark.parametrize("tool", ["F", "Shift+Y"])
def test_the_adversarys_waiting_point_can_be_neither_flipped_nor_moved(lecturer, tool):
    live = {"learner": {"kind": "audience"}, "environment": {"kind": "adversary"}}
    she = lecturer(scene(**THRESHOLDS, **live))
    before = she.scene
    she.press("End", tool)
    she.drag(she.session.show.slides.places[0], (90, 5))
    assert she.scene is before
    assert "has not been played yet" in she.window.hint.text.text()
