"""The controls of a selection scene: its classes, its sample and the two ways to choose."""

import re
from collections.abc import Iterator

from engine.hypotheses.histograms import fitting_blocks
from engine.language import message
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.setups.view import View
from engine.topics.selection.result import blocks_of
from gui.show.steps import anchor_of
from gui.views.controls.experiments import TRIALS, experiments
from gui.views.controls.items import (
    Control,
    Named,
    Remark,
    Section,
    ViewControls,
    WhatIf,
    group,
    key,
    main,
    row,
)
from gui.views.controls.sample import SAMPLE
from gui.views.controls.what_ifs import grids, of_world, shown_in, slider
from gui.views.controls.world import WORLD
from gui.views.selection.known import name_of

_SIZES = 5, 10, 20, 30, 50, 100, 200, 500, 1000
_MOST_OFFERED = 9


def _listed(blocks: list[int]) -> str:
    return ", ".join(map(str, blocks))


def _type_blocks(scene: Scene, typed: str) -> Scene:
    if not re.fullmatch(r"[\s,;]*([0-9]{1,9}([\s,;]+|$))*", typed):
        raise LessonError("Give the blocks a side as whole numbers, such as 1, 2, 4, 8.")
    return scene.revised(blocks=sorted(set(map(int, re.findall("[0-9]+", typed)))) or None)


def _toggle(scene: Scene, k: int) -> Scene:
    if not (blocks := sorted({*blocks_of(scene)} ^ {k})):
        raise LessonError("One class has to stay. Add another before you take this one out.")
    return scene.revised(blocks=blocks)


def _left_out(scene: Scene) -> str:
    if scene.world is None:
        return "Without a world there is no true error and no validation set."
    if scene.sample.kind == "points":
        return "Clicked points cannot be drawn again, so nothing is repeated."
    return ""


_BLOCKS = Control("Blocks of the classes", "text", lambda s: _listed(blocks_of(s)), _type_blocks)
_VALIDATION = key("Validation size", "count", "selection.validation")
_DELTA = key("Delta", "number", "delta")
_FACTOR = key("Factor of more data", "count", "selection.factor")
_CLASSES = main(
    row("Blocks a side", _BLOCKS, about="Each number k is a class of k × k blocks."),
    Remark(lambda scene: f"These divide the grid: {_listed(fitting_blocks(scene.space.grid))}."),
)
_CHOOSING = group(
    Section("Choosing"),
    row("Validation set", _VALIDATION, about="How many fresh points judge the fits."),
    row("Penalty’s δ", _DELTA, about="The chance that the penalty is too small."),
    row("More data ×", _FACTOR, about="How many times larger each further sample is."),
)


def _of_classes(scene: Scene) -> Iterator[WhatIf]:
    chosen = blocks_of(scene)
    offered = sorted({*fitting_blocks(scene.space.grid)[:_MOST_OFFERED], *chosen})
    options, phrase = {k: name_of(k) for k in offered}, message("{value} blocks")
    yield WhatIf("Blocks", "C", options, chosen, _toggle, toggles=True, phrase=phrase)
    if scene.world:
        size, phrase = scene.selection.validation, message("{value} points for validation")
        sizes = slider("Validation set", "V", _SIZES, size, _VALIDATION.write, phrase=phrase)
        yield shown_in(sizes, scene, "validation", "optimism")
    yield grids(scene, (0.5, 1, 2, 4))


_STEPS = {
    "sample": Named("The sample", "The points that every class is fitted to."),
    "fits": Named("The fits", "The best hypothesis of each class."),
    "sample-error": Named("Sample errors", "They fall as the classes grow."),
    "validation": Named("Choose by validation", "Each fit’s error on fresh points."),
    "penalty": Named("Choose by a penalty", "Larger classes pay for their size."),
    "true-error": Named("True errors", "Which class was really the best."),
    "split": Named("Split the error", "Approximation and estimation error."),
    "more-data": Named("More data", "The true errors for two larger samples."),
    "mean": Named("Many samples", "The mean errors of each class."),
    "optimism": Named("The winner’s optimism", "Its validation error is too low on average."),
}


def controls(view: View) -> ViewControls:
    return ViewControls(
        (_CLASSES, SAMPLE, _CHOOSING, experiments(view, _left_out, steps=_STEPS), TRIALS, WORLD),
        ("positive", "negative", "brush", "flip", "erase", "truth"),
        first_step=anchor_of(view, "sample-error"),
        what_ifs=(_of_classes, of_world),
        steps=_STEPS,
    )
