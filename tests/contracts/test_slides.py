"""Every view's slides keep the contract of the one show."""

import inspect
from dataclasses import fields, is_dataclass

import pytest

from engine import cache
from engine.lesson.schema import Scene
from engine.lesson.views import VIEWS
from engine.online.trace import Trace
from gui.frames.plots import Chart
from gui.show import composing
from gui.show.message import MessageShow
from gui.show.rounds import STUDY_ROUND
from gui.show.slides import Slides
from gui.views.shows import show_of
from tests.contracts.registered import DEFAULT_CLASSES, DEFAULT_LEARNERS
from tests.contracts.test_views import staged

each_view = pytest.mark.parametrize("view", VIEWS)


def whole_show(view):
    return show_of(staged(view, DEFAULT_CLASSES[0], DEFAULT_LEARNERS[0]))


def held(value):
    """A value, and all that its fields and entries hold."""
    yield value
    if isinstance(value, Scene | Trace):
        return
    if is_dataclass(value) and not isinstance(value, type):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from held(each)


@each_view
def test_a_slide_is_static_and_is_given_neither_its_view_nor_rounds_to_come(view, monkeypatch):
    show, slide_at, given = whole_show(view), composing.slide_at, []
    assert isinstance(inspect.getattr_static(show.slides, "slide"), staticmethod)

    def noting(slides, at, kept):
        given.append((at, slides.known(at)))
        return slide_at(slides, at, kept)

    monkeypatch.setattr(composing, "slide_at", noting)
    for index in range(len(show.steps)):
        show.frame(index, 0.5)
    assert given or show.slides.is_page
    for at, known in given:
        for value in held(known):
            assert not isinstance(value, Slides)
            if isinstance(value, Trace) and at.step.anchor.round < STUDY_ROUND:
                assert len(value.rounds) <= at.step.anchor.round + 1, at.step


@pytest.mark.parametrize("learner", DEFAULT_LEARNERS, ids=lambda learner: learner.kind)
def test_frames_do_not_depend_on_whether_rounds_were_reused(learner):
    (spec,) = (c for c in DEFAULT_CLASSES if c.kind == (learner.needs_class or "thresholds"))
    given = staged("online", spec, learner).revised(environment={"kind": "points"})

    def frames(scene):
        show = show_of(scene)
        return [show.frame(index, 0.8) for index in range(len(show.steps))]

    # Either label comes first, so that some learners begin with a right prediction.
    for points in given.points, given.points[1:]:
        cache.clear()
        assert frames(given.revised(points=points)) == frames(given.revised(points=points))


@each_view
def test_a_placeholder_is_a_question_mark_until_its_step(view):
    show = whole_show(view)
    first, last = show.results_so_far(0), len(show.steps) - 1
    names, reveals = [step.name.lower() for step in show.steps], show.slides.reveals
    revealed_at = {name: at for at, step in enumerate(names) for name in reveals.get(step, ())}
    for name in revealed_at.keys() & show.results(last).keys() - {*reveals.get(names[0], ())}:
        assert first[name] == "?" != show.results_so_far(revealed_at[name])[name], name


@each_view
def test_every_chart_is_made_from_marks(qapp, view):
    show = whole_show(view)
    for index in range(len(show.steps)):
        assert all(chart.marks for chart in show.frame(index).parts(Chart))


@each_view
def test_the_kept_slide_before_gives_the_same_frame_again(view):
    show = whole_show(view)
    for index in range(len(show.steps)):
        assert show.frame(index, 0.1) == show.frame(index, 0.1)


def test_a_refused_scene_shows_only_its_reason_even_if_it_has_a_question():
    asking = staged("online", DEFAULT_CLASSES[0], DEFAULT_LEARNERS[0]).revised(
        questions=[{"ask": "Which?", "before": "label"}]
    )
    show = MessageShow(asking, "The reason.")
    assert [show.frame(index).caption for index in range(len(show.steps))] == ["The reason."]


def test_the_coin_is_the_same_whether_or_not_the_weights_were_rebuilt():
    days = [{"x": 3.6, "y": 37.4, "label": 1}, {"x": 4.9, "y": 23.5, "label": None}]
    x, y = {"min": 0, "max": 100, "cells": 25}, {"min": 0, "max": 50, "cells": 40}
    space = {"x": x | {"name": "x"}, "y": y | {"name": "y"}}
    keys = {"hypotheses": {"kind": "rectangles"}, "learner": {"kind": "hedge"}}
    given = Scene.model_validate({"view": "online", "space": space, "points": days, **keys})
    first, again = (show_of(given).frame(8) for _ in range(2))
    assert first == again
