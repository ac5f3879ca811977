"""The what-ifs that views offer while presenting, made from the tables of classes and learners."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, repeat, zip_longest
from typing import Any

from engine import edits, words
from engine.edits import what_ifs as changes
from engine.language import message, say
from engine.lesson.schema import Scene
from engine.online.learners.contract import Learner
from engine.online.learners.table import LEARNERS, RACERS
from engine.options import Option
from gui.show.rounds import end_of
from gui.show.steps import Anchor, anchor_of
from gui.views.controls.classes import classes_for
from gui.views.controls.items import WhatIf, key
from gui.views.controls.rounds import change_source, keeps_survivors

_NOISES = 0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5
_TRUTHS = {"box": "A box", "half-plane": "A line", "ellipse": "An ellipse", "cells": "Painted"}
TRUTH = "Truth"
_SETTING_KEYS = "J", "Shift+J", "Ctrl+J"
_Write = Callable[[Scene, Any], Scene]


def _names(learners: Mapping[str, type[Learner]]) -> dict[str, str]:
    return {kind: learner.brief_name() for kind, learner in learners.items()}


def of_settings(scene: Scene, option: Option, path: str, *shortcuts: str) -> Iterator[WhatIf]:
    """The settings of a class or learner that have choices or stops. The first get the keys."""
    for (name, setting), shortcut in zip(
        option.settings().items(), chain(shortcuts, repeat("")), strict=False
    ):
        write, value = key(setting.name, "choice", f"{path}.{name}").write, getattr(option, name)
        if setting.choices:
            options = setting.choices(option, scene.space, scene.names)
            if setting.stops:
                named = {each: text for each, text in options.items() if isinstance(each, str)}
                numbers = sorted({*setting.stops, value} - named.keys())
                options = named | {number: words.number(number) for number in numbers}
            made = WhatIf(setting.label, shortcut, options, [value], write, phrase=setting.phrase)
            yield made._replace(is_slider=bool(setting.stops))
        elif setting.stops:
            yield slider(
                setting.label, shortcut, setting.stops, value, write, phrase=setting.phrase
            )


def slider(
    name: str,
    shortcut: str,
    stops: Iterable[float],
    value: float,
    write: _Write,
    worded: Callable[[Any], str] = words.number,
    phrase: str = "",
) -> WhatIf:
    options = {stop: worded(stop) for stop in sorted({*stops, value})}
    return WhatIf(name, shortcut, options, [value], write, is_slider=True, phrase=phrase)


def shown_in(what_if: WhatIf, scene: Scene, step: str, *others: str) -> WhatIf:
    """A what-if that shows only in some steps. A scene with none of them gets the first."""
    if {step, *others} & set(scene.chosen_steps):
        return what_if

    def write(scene: Scene, value: Any) -> Scene:
        steps = tuple(dict.fromkeys((*scene.chosen_steps, step)))
        return what_if.write(scene, value).revised(steps=steps)

    return what_if._replace(write=write, after=lambda _: anchor_of(scene.traits, step))


def of_learner(scene: Scene) -> Iterator[WhatIf]:
    def switch(scene: Scene, kind: str) -> Scene:
        return changes.switch_learner(scene, {"kind": kind})

    def finished_round(anchor: Anchor) -> Anchor:
        return anchor if anchor >= end_of(anchor.round) else end_of(anchor.round - 1)

    yield WhatIf("Learner", "M", _names(LEARNERS), [scene.learner.kind], switch)
    for setting in of_settings(scene, scene.learner, "learner", *_SETTING_KEYS):
        yield setting._replace(write=partial(changes.on_same_points, setting.write))
    if not scene.learner.is_played_live:
        yield WhatIf("Compare with", "V", _rivals(scene), [], changes.race_against, finished_round)


def _rivals(scene: Scene) -> dict[str, str]:
    """Those that can race under the scene's rules."""
    able = {kind: racer for kind, racer in RACERS.items() if scene.feedback in racer.feedbacks}
    if scene.has_adversary and scene.traits.runs == "several":
        return _names(able)
    return _names(able) | {"erm": say("ERM")}


def of_racers(scene: Scene) -> Iterator[WhatIf]:
    if scene.has_queries:
        return
    racers = scene.race.learners
    yield WhatIf(
        "Learners",
        "M",
        _rivals(scene),
        [*(r.kind for r in racers), *(["erm"] if scene.race.erm else [])],
        changes.toggle_racer,
        toggles=True,
    )
    by_racer = (
        [
            setting._replace(name=f"{setting.name} ({index + 1}. {racer.brief_name()})")
            for setting in of_settings(scene, racer, f"race.learners.{index}")
        ]
        for index, racer in enumerate(racers)
    )
    # Each racer's first setting gets a key before any second one does.
    shortcuts = iter(_SETTING_KEYS)
    for setting in filter(None, chain.from_iterable(zip_longest(*by_racer))):
        yield setting._replace(key=next(shortcuts, ""))


def of_class(scene: Scene) -> Iterator[WhatIf]:
    classes = classes_for(scene)
    yield WhatIf("Hypotheses", "C", classes, [scene.hypotheses.kind], edits.change_class)
    yield from of_settings(scene, scene.hypotheses, "hypotheses", "Shift+C")
    if not (scene.space.x.attributes and scene.space.y.attributes):
        yield grids(scene, (0.25, 0.5, 1, 2, 4))


def of_first_classes(scene: Scene) -> Iterator[WhatIf]:
    """Thresholds and rectangles, and the scene's own class if it is neither."""
    own, classes = scene.hypotheses.kind, classes_for(scene)
    options = {kind: classes[kind] for kind in ("thresholds", "rectangles", own)}
    yield WhatIf("Hypotheses", "", options, [own], edits.change_class)


def grids(scene: Scene, factors: Iterable[float]) -> WhatIf:
    """The choice among grids with so many times the cells on each axis."""
    shapes = (changes.scaled_shape(scene, factor) for factor in factors)
    options = {shape: "{} × {}".format(*shape) for shape in shapes}
    phrase = message("{value} cells")
    return WhatIf(
        "Grid", "G", options, [scene.space.grid.shape], changes.change_grid, phrase=phrase
    )


def of_world(scene: Scene) -> Iterator[WhatIf]:
    if (noise := changes.noise_of(scene)) is not None:
        phrase = message("{value} noise")
        yield slider("Noise", "D", _NOISES, noise, changes.change_noise, words.percent, phrase)
    if not (scene.world_is_table or scene.has_adversary):
        target = scene.world and scene.world.target
        is_used = target and scene.uses_world
        chosen, phrase = [target.kind] if target and is_used else [], message("another truth")
        yield WhatIf(TRUTH, "H", _TRUTHS, chosen, edits.change_target, phrase=phrase)


def of_concepts(scene: Scene) -> Iterator[WhatIf]:
    if keeps_survivors(scene):
        write = key("Boundaries", "tick", "boundaries").write
        options = {False: "Hidden", True: "S and G"}
        told = {False: message("without S and G"), True: message("with S and G")}
        yield WhatIf("Boundaries", "Shift+B", options, [scene.boundaries], write, phrase=told)
    if scene.labelled_by_world and not scene.world_is_table:
        sources, kind = {"world": "At random", "queries": "Queries"}, scene.environment.kind
        chosen = [kind] if kind in sources else []
        asked = {"world": message("random points"), "queries": message("the learner asks")}
        yield WhatIf("Points", "Shift+A", sources, chosen, change_source, phrase=asked)
