"""A lecturer's own words on the stage."""

from gui.frames.parts import Figures, Prose, Text
from gui.frames.plane_parts import Axes
from gui.views.shows import show_of
from tests.gui.views.scenes import points, scene


def prose(frame):
    return [part.text for part in frame.parts(Prose)]


def test_a_slide_has_its_words_and_no_plane():
    show = show_of(
        scene("text", title="Halving", text="It errs $M$ times.", points=points((5, 5, 1)))
    )
    (_,) = show.steps
    frame = show.frame(0)
    assert (prose(frame), frame.parts(Axes)) == (["It errs $M$ times."], [])
    assert frame.parts(Text)[0].text == "Halving"


def test_a_title_alone_is_set_large_in_the_middle():
    (title,) = show_of(scene("text", title="Lecture 5")).frame(0).parts(Text)
    assert (title.text, title.align, title.area.centre[0]) == ("Lecture 5", "centre", 640)
    assert title.size > 50


def test_a_slide_can_ask():
    show = show_of(scene("text", text="A proof.", questions=[{"ask": "Why?", "answer": "So."}]))
    assert [show.frame(index).caption for index in range(len(show.steps))] == ["", "Why?", "So."]


def test_the_text_names_results_outside_its_formulas():
    text = r"At most {bound} of {hypotheses}, {unknown}: $\frac{1}{bound}$"
    assert prose(show_of(scene(text=text)).frame(0)) == [
        r"At most 10 of 1,297, {unknown}: $\frac{1}{bound}$"
    ]


def test_a_bound_that_is_withdrawn_does_not_read_as_zero():
    show = show_of(scene(text="At most {bound}.", points=points((5, 5, 1), (5, 5, 0))))
    assert prose(show.frame(len(show.steps) - 1)) == ["At most ∞."]


def test_one_round_is_not_plural():
    show = show_of(scene(hide=["bound"], points=points((5, 5, 1))))
    (figures,) = show.frame(len(show.steps) - 1).parts(Figures)
    assert ("1", "round so far, T") in [figure[:2] for figure in figures.figures]
