"""The settings of a scene."""

from collections.abc import Callable
from typing import Any

from engine.hypotheses.cuts import AxisName
from engine.lesson import edits
from engine.lesson.schema import Scene
from gui.panels.fields import Choice, CountField, Field, NumberField, TextField, Tick
from gui.panels.form import Binding, Condition, Form, key
from gui.state.session import Session

_CLASSES = {
    "thresholds": "Thresholds",
    "stumps": "Stumps",
    "corners": "Corners",
    "rectangles": "Rectangles",
    "listed": "Drawn by you",
}
_LEARNERS = {"halving": "Halving", "consistent": "Consistent"}
_PICKS = {
    "smallest": "Smallest survivor",
    "largest": "Largest survivor",
    "random": "Random survivor",
}
_SOURCES = {"points": "Clicked in", "world": "Drawn i.i.d."}


def _is(option: str, *kinds: str) -> Condition:
    return lambda scene: getattr(scene, option).kind in kinds


def _sides(axis: Callable[[Scene], str]) -> Callable[[Scene], dict[str, str]]:
    def options(scene: Scene) -> dict[str, str]:
        name = getattr(scene.space, axis(scene)).name
        return {"above": f"High {name}", "below": f"Low {name}"}

    return options


def scene_form(session: Session) -> Form:
    form = Form(session)
    _hypotheses(form)
    _learner(form)
    _source(form)
    form.refresh()
    return form


def space_form(session: Session) -> Form:
    form = Form(session)
    _axis(form, "x", "Horizontal axis")
    _axis(form, "y", "Vertical axis")
    form.section("Words")
    form.row("Title", key("Title", TextField(), "title"))
    form.row("Label 1", key("Name of label 1", TextField(), "names.positive"))
    form.row("Label 0", key("Name of label 0", TextField(), "names.negative"))
    form.row("A point", key("Name of a point", TextField(), "names.point"))
    form.refresh()
    return form


def _hypotheses(form: Form) -> None:
    form.section("Hypothesis class")
    kind = Binding("Class", Choice(_CLASSES), lambda s: s.hypotheses.kind, edits.change_class)
    form.row("Class", kind)
    thresholds, corners = _is("hypotheses", "thresholds"), _is("hypotheses", "corners")

    def axes(scene: Scene) -> dict[str, str]:
        return {"x": scene.space.x.name, "y": scene.space.y.name}

    form.row("Axis", key("Threshold axis", Choice(), "hypotheses.axis", axes), when=thresholds)
    side = _sides(lambda scene: getattr(scene.hypotheses, "axis", "x"))
    form.row(
        "Says 1 at", key("Threshold side", Choice(), "hypotheses.positive", side), when=thresholds
    )
    across = key("Horizontal side", Choice(), "hypotheses.x", _sides(lambda scene: "x"))
    up = key("Vertical side", Choice(), "hypotheses.y", _sides(lambda scene: "y"))
    form.row("Says 1 at", across, when=corners)
    form.row("and", up, when=corners)
    empty = key("Empty rectangle", Tick("With the empty one"), "hypotheses.empty")
    form.row("", empty, when=_is("hypotheses", "rectangles"))
    form.note(lambda scene: f"|H| = {scene.hypotheses.on(scene.space.grid).size:,}")


def _learner(form: Form) -> None:
    form.section("Learner")
    form.row(
        "Learner",
        Binding(
            "Learner",
            Choice(_LEARNERS),
            lambda scene: scene.learner.kind,
            lambda scene, kind: scene.revised(learner={"kind": kind}),
        ),
    )

    def labels(scene: Scene) -> dict[int, str]:
        return {1: scene.names.positive, 0: scene.names.negative}

    form.row(
        "A tie gives", key("Tie", Choice(), "learner.tie", labels), when=_is("learner", "halving")
    )
    form.row(
        "Follows", key("Pick", Choice(_PICKS), "learner.pick"), when=_is("learner", "consistent")
    )


def _source(form: Form) -> None:
    form.section("Source of points")
    form.row(
        "Points",
        Binding(
            "Source of points",
            Choice(_SOURCES),
            lambda scene: scene.environment.kind,
            lambda scene, kind: edits.change_environment(scene, kind=kind),
        ),
    )
    labels = key(
        "Source of labels", Choice({"given": "You", "target": "A hidden h*"}), "environment.labels"
    )
    form.row(
        "Labels from",
        labels._replace(
            write=lambda scene, source: edits.change_environment(
                scene, kind="points", labels=source
            )
        ),
        when=_is("environment", "points"),
    )
    rounds = key("Rounds", CountField(), "environment.rounds")
    form.row("Rounds", rounds, when=_is("environment", "world"))
    noise = key("Label noise", NumberField(), "world.noise")
    form.row("Noise", noise, when=lambda scene: scene.labelled_by_world)
    form.row("Seed", key("Seed", CountField(), "seed"))


def _axis(form: Form, axis: AxisName, title: str) -> None:
    def bound(name: str, field: Field, setting: str) -> Binding:
        def write(scene: Scene, value: Any) -> Scene:
            return edits.change_axis(scene, axis, **{setting: value})

        return key(f"{title} {name}", field, f"space.{axis}.{setting}")._replace(write=write)

    form.section(title)
    form.row("Name", bound("name", TextField(), "name"))
    form.row("Unit", bound("unit", TextField(), "unit"))
    form.row(
        "Range", bound("minimum", NumberField(), "min"), bound("maximum", NumberField(), "max")
    )
    form.row("Cells", bound("cells", CountField(), "cells"))
