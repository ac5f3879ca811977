"""A newcomer's first clicks, by mouse, from the lesson that the app opens with."""

from fractions import Fraction

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QSlider, QToolButton

import resources
from engine.lesson.points import played_points
from engine.topics.erm.result import ErmResult
from engine.words import percent
from gui import app
from gui.frames.layout import Layout
from gui.stage.canvas import Canvas
from gui.stage.stage import Stage
from gui.theme import LIGHT
from tests.gui.export.dialogs import answering
from tests.gui.lecturer import LEFT


@pytest.fixture
def user(lecturer):
    made = lecturer(app._FIRST_EXAMPLE)
    made.window.commands.view.inspector.setChecked(False)
    made.qtbot.wait(1)
    return made


def push(user, *texts, within=None):
    for text in texts:
        user.qtbot.wait(1)
        buttons = (within or user.window).findChildren(QToolButton)
        (found,) = (each for each in buttons if each.text() == text and each.isVisible())
        user.push(found)


def slide(user, name, share, within=None):
    user.qtbot.wait(1)
    sliders = (within or user.window.beside_stage).findChildren(QSlider)
    (found,) = (each for each in sliders if each.accessibleName() == name and each.isVisible())
    user.qtbot.mouseClick(found, LEFT, pos=QPoint(round(share * (found.width() - 1)), 10))
    user.settle()


def errors(user):
    """The sample error and the true error, which must both be on stage."""
    assert user.session.playback.step.name == "true-error"
    fit = ErmResult(user.scene).fit.chosen
    return fit.empirical_risk, fit.true_risk


def test_one_click_gives_a_vote_and_a_second_a_misled_erm(user):
    user.click(72, 20)
    (trace,) = user.session.show.slides.traces
    assert len(trace.rounds) == 1
    assert "Vote" in [step.name for step in user.session.show.steps]
    assert user.session.playback.index == user.session.playback.last
    push(user, "ERM")
    # The truth begins at 45 and the fit at 70: five columns of nineteen.
    assert errors(user) == (0, Fraction(5, 19))


def test_a_reopened_erm_lesson_is_still_labelled_by_its_truth(user, lecturer, tmp_path):
    user.click(72, 20)
    push(user, "ERM")
    user.session.document.save(path := tmp_path / "mine.vslab")
    user.window.file_commands.new()
    user.window.file_commands.open(path)
    for each in user, lecturer(str(path)):
        each.settle()
        each.click(21, 20)
        assert [point.label for point in each.scene.points] == [1, 0]


def test_a_right_click_that_the_truth_overrules_says_so(user):
    user.click(72, 20)
    push(user, "ERM")
    user.click(21, 20, right=True)
    assert user.window.hint.property("role") != "notice"
    user.click(88, 20, right=True)
    assert [point.label for point in user.scene.points] == [1, 0, 1]
    assert "here it says rain" in user.window.hint.text.text()


def test_the_guide_gives_the_numbers_of_its_clicks(user):
    guide, session = " ".join(resources.TUTORIAL.read_text("utf-8").split()), user.session
    for x, right in (72, False), (32, True):
        user.click(x, 20, right)
        assert f"humidity of about {x}" in guide
        assert (
            "{survivors} survive".format(**session.show.results_so_far(session.playback.index))
            in guide
        )
    push(user, "ERM")
    assert f"true error is {percent(errors(user)[1])}" in guide
    user.click(57, 30)
    assert f"falls to {percent(errors(user)[1])}" in guide
    push(user, "Drought")
    assert f"wrong on {percent(errors(user)[1])} of all days" in guide


def test_the_fit_follows_each_click_into_a_corner(user):
    push(user, "ERM")
    for x, label, columns in (12, 0, 10), (92, 1, 9), (82, 1, 7):
        user.click(x, 35)
        assert user.labels[-1] == label
        assert errors(user) == (0, Fraction(columns, 19))
    push(user, "Clear")
    assert errors(user) == (None, Fraction(10, 19))


def test_the_first_truth_agrees_with_the_clicked_points(user):
    user.click(22, 20)
    user.click(7, 10, right=True)
    push(user, "ERM")
    result = ErmResult(user.scene)
    assert not result.sample.wrong_by(result.world.truth).any()


def test_labels_that_contradict_the_truth_are_counted(user):
    user.click(22, 20)
    user.click(72, 20, right=True)
    push(user, "ERM")
    assert user.session.frame().caption.endswith("2 clicked labels contradict the truth.")


def test_drought_fair_and_flood_keep_the_clicked_points(user):
    user.click(72, 20)
    clicked = user.scene.points
    push(user, "ERM", "Drought")
    assert {point.label for point in played_points(user.scene)} == {0}
    assert errors(user) == (0, Fraction(10, 19))
    slide(user, "Bias", 1)
    assert {point.label for point in played_points(user.scene)} == {1}
    push(user, "The largest")
    assert errors(user) == (0, Fraction(9, 19))
    push(user, "Fair")
    slide(user, "Sample size", 1)
    assert (user.scene.sample.kind, len(played_points(user.scene))) == ("iid", 1000)
    push(user, "My points")
    assert played_points(user.scene) == clicked


def test_a_click_on_a_drawn_sample_keeps_both(user):
    user.click(72, 20)
    (clicked,) = user.scene.points
    push(user, "ERM", "Drought")
    drawn = played_points(user.scene)
    user.click(90, 5)
    assert user.scene.points[:-1] == (*drawn, clicked)


@pytest.mark.parametrize("has_points", [False, True])
def test_nothing_is_lost_there_and_back(user, has_points):
    if has_points:
        user.click(72, 20)
    push(user, "ERM", "Drought")
    user.session.edit("choose", lambda scene: scene.revised(steps=("fit", "true-error")))
    left = user.scene
    push(user, "Voting")
    assert played_points(user.scene) == (left.points or played_points(left))
    push(user, "ERM")
    assert user.scene == left
    push(user, "Voting", "Rectangles", "ERM")
    assert user.scene == left.revised(hypotheses={"kind": "rectangles"})
    push(user, "Voting")
    user.click(92, 20)
    voted_on = user.scene.points
    push(user, "ERM")
    assert (played_points(user.scene), user.scene.steps) == (voted_on, left.steps)


def test_the_truth_is_hidden_shown_and_drawn(user):
    push(user, "ERM", "Show")
    assert user.session.playback.step.name == "sample-error"
    push(user, "Show", "Draw")
    user.drag((1, 1), (49, 19))
    assert errors(user) == (None, Fraction(10 * 4, 19 * 8))


def test_real_data_get_no_made_up_truth_and_are_the_world_of_a_drawn_sample(lecturer):
    user = lecturer("penguins")
    birds = user.scene.points
    push(user, "ERM")
    assert user.scene.world is None
    assert "needs a truth" in user.window.hint.text.text()
    push(user, "Only other")
    share = Fraction(sum(bird.label for bird in birds), len(birds))
    assert (ErmResult(user.scene).fit.chosen.true_risk, user.scene.points) == (share, birds)


def test_its_gif_takes_three_more_clicks(user, tmp_path):
    user.click(72, 20)
    push(user, "ERM")
    path = tmp_path / "misled.gif"

    def take_gif(dialog):
        user.qtbot.mouseClick(dialog.gif, LEFT)
        return True

    answering(lambda: push(user, "Export"), take_gif, path)
    user.qtbot.waitUntil(lambda: not user.window.exporting.running, timeout=120_000)
    with Image.open(path) as gif:
        assert gif.n_frames > len(user.session.show.steps)


def test_the_what_if_panel_has_the_sliders(user):
    push(user, "ERM")
    user.window.present()
    presenter = user.window.presenter
    user.qtbot.waitUntil(presenter.screens.front.isActiveWindow)
    user.qtbot.keyClick(presenter.screens.front.windowHandle(), "w")
    slide(user, "Bias", 0, presenter.panel)
    user.qtbot.waitUntil(lambda: not presenter.session.jobs.busy)
    slide(user, "Sample size", 1, presenter.panel)
    sample = presenter.session.scene.sample
    assert (sample.kind, sample.label, sample.bias, sample.size) == ("label", 0, 1, 1000)


def test_the_window_fits_a_small_screen_at_150_percent(user):
    push(user, "ERM")
    user.window.resize(910, 512)
    user.qtbot.wait(10)
    assert user.window.size().toTuple() == (910, 512)
    assert user.window.beside_stage.verticalScrollBar().maximum() == 0
    assert user.window.view.width() > 680
    for each in user.window.toolbar.findChildren(QToolButton):
        assert each.isVisible() or not each.defaultAction()


def test_the_sliders_say_what_they_would_do_to_clicked_points(user):
    def headings():
        return {label.text() for label in user.window.beside_stage.findChildren(QLabel)}

    user.click(72, 20)
    push(user, "ERM")
    assert {"Sample size: slide to draw", "Bias: slide to draw"} <= headings()
    slide(user, "Sample size", 1)
    assert not any("slide to draw" in heading for heading in headings())


def test_a_new_lesson_starts_as_the_app_does(user):
    first = user.scene
    user.press("Ctrl+N")
    assert user.session.lesson.title == ""
    assert (user.scene.space, user.scene.hypotheses) == (first.space, first.hypotheses)


def test_the_scenes_button_keeps_its_name(lecturer):
    user = lecturer("lecture-pac")
    count = len(user.session.lesson.scenes)
    assert user.window.commands.view.scene_list.iconText() == f"Scenes 1/{count}"


@pytest.mark.parametrize("shape", [(4, 3), (5, 4), (8, 7), (1, 1)])
def test_every_threshold_has_its_name_on_a_narrow_stage(user, monkeypatch, shape):
    written = []
    monkeypatch.setattr(Canvas, "text", lambda self, area, text, *_, **__: written.append(text))
    frame = user.session.show.frame(0, layout=Layout.filling(*shape))
    Stage(LIGHT).picture(frame, 400, 300)
    assert {"always", "≥ 20", "never"} <= set(written)
