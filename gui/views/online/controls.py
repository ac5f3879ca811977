"""The controls of the online view and of the mistake tree."""

from engine.lesson.schema import Scene
from engine.setups.view import View
from engine.topics.online.regret import left_out
from gui.views.controls.classes import CLASS
from gui.views.controls.experiments import experiments
from gui.views.controls.items import ViewControls, key, only, row
from gui.views.controls.rounds import BOUNDARIES, LEARNER, SOURCE
from gui.views.controls.what_ifs import of_class, of_concepts, of_learner, of_world
from gui.views.controls.world import WORLD
from gui.views.online.steps import study_step

_RUNS = key("Runs with fresh coins", "count", "trials")


def _reasons(scene: Scene) -> str:
    return " ".join(left_out(scene).values())


def controls(view: View) -> ViewControls:
    what_ifs = of_learner, of_class, of_world, of_concepts
    if view.walks_tree:
        hint = "The adversary picks the points. Space plays; choose a learner at the side."
        return ViewControls((CLASS, LEARNER, BOUNDARIES, WORLD), hint=hint, what_ifs=what_ifs)
    tools = "positive", "negative", "ask", "brush", "flip", "erase", "hypothesis", "truth"
    studies = only(
        lambda scene: bool(scene.learner.studies or left_out(scene)),
        experiments(view, _reasons, lambda view, name: study_step(name).anchor),
        only(lambda scene: "spread" in scene.chosen_steps, row("Runs", _RUNS)),
    )
    groups = CLASS, LEARNER, BOUNDARIES, SOURCE, WORLD, studies
    return ViewControls(groups, tools, what_ifs=what_ifs)
