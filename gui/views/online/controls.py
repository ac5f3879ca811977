"""The controls of the online view and of the mistake tree."""

from collections.abc import Iterator

from engine.edits.what_ifs import with_fixed_points
from engine.language import message, say
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.setups.view import View
from engine.topics.online import orders
from engine.topics.online.regret import left_out
from gui.views.controls.classes import CLASS
from gui.views.controls.experiments import experiments
from gui.views.controls.games import GAME, of_game
from gui.views.controls.items import Named, ViewControls, WhatIf, group, key, only, row
from gui.views.controls.rounds import BOUNDARIES, LEARNER, SOURCE
from gui.views.controls.what_ifs import (
    of_class,
    of_concepts,
    of_first_classes,
    of_learner,
    of_world,
)
from gui.views.controls.world import WORLD
from gui.views.online.display_table import DISPLAYS
from gui.views.online.steps import study_step

_RUNS = key("Runs with fresh coins", "count", "trials")


def _phases(scene: Scene) -> tuple[str, ...]:
    return DISPLAYS[scene.learner.display].phase_names


def _reasons(scene: Scene) -> str:
    return " ".join(left_out(scene).values())


_STEPS = {
    "point": Named("A new point", "It arrives without its label."),
    "vote": Named("The vote", "What the hypotheses say about it."),
    "predict": Named("The prediction", "The learner commits to a label."),
    "label": Named("The true label", "It shows whether that was a mistake."),
    "eliminate": Named("The update", "The learner learns from the label."),
    "spread": Named("Many runs", "The mistakes with fresh coins on the same labels."),
    "regret": Named("Regret over time", "The regret of ever longer runs, under its bound."),
    "rates": Named("Every learning rate", "The regret for small and large η."),
    "orders": Named("Many orders", "The mistakes on the same points in other orders."),
}


def _of_orders(scene: Scene) -> Iterator[WhatIf]:
    def write(scene: Scene, is_shown: bool) -> Scene:
        steps = [step for step in scene.chosen_steps if step != "orders"]
        if not is_shown:
            return scene.revised(steps=steps or None)
        if reason := orders.obstacle(scene := with_fixed_points(scene)):
            raise LessonError(reason)
        return scene.revised(steps=[*steps, "orders"])

    options, chosen = {True: say("Show"), False: say("Hide")}, ["orders" in scene.chosen_steps]
    told = {True: message("other orders"), False: message("one order")}
    study = study_step("orders").anchor
    yield WhatIf("Many orders", "Shift+Z", options, chosen, write, lambda _: study, phrase=told)


def controls(view: View) -> ViewControls:
    what_ifs = of_learner, of_class, of_world, of_concepts, of_game, _of_orders
    shared = ViewControls((), what_ifs=what_ifs, stage_names=_phases, steps=_STEPS)
    if view.walks_tree:
        hint = "The adversary picks the points. Space plays; choose a learner at the side."
        return shared._replace(groups=(CLASS, LEARNER, BOUNDARIES, WORLD, GAME), hint=hint)
    tools = "positive", "negative", "ask", "brush", "flip", "erase", "hypothesis", "truth"
    studies = group(
        experiments(view, _reasons, lambda view, name: study_step(name).anchor, steps=_STEPS),
        only(
            lambda scene: "spread" in scene.chosen_steps,
            row("Runs", _RUNS, about="How often the run is repeated with fresh coins."),
        ),
    )
    groups = CLASS, LEARNER, BOUNDARIES, SOURCE, WORLD, GAME, studies
    return shared._replace(groups=groups, tools=tools, beside_stage=(of_first_classes,))
