"""The controls of a race."""

from engine.lesson.schema import Scene
from engine.online.learners.table import RACERS
from engine.setups.view import View
from engine.topics.race.result import left_out
from gui.views.controls.classes import CLASS
from gui.views.controls.experiments import TRIALS, experiments
from gui.views.controls.games import GAME, of_game
from gui.views.controls.items import (
    Group,
    Named,
    Section,
    ViewControls,
    group,
    key,
    kind,
    main,
    only,
    row,
)
from gui.views.controls.rounds import BOUNDARIES, SOURCE, menu_of
from gui.views.controls.settings import settings
from gui.views.controls.what_ifs import of_class, of_concepts, of_racers, of_world
from gui.views.controls.world import WORLD
from gui.views.race.lanes import EXPERIMENTS


def _racer(index: int, place: str) -> Group:
    path, name = f"race.learners.{index}", f"{place} learner"
    choice = kind(name, path, menu_of(RACERS) | ({None: "Nobody"} if index else {}))
    return group(
        main(row(name, choice, about="It plays the same points as the others.")),
        *settings(RACERS, path, f" of the {name.lower()}"),
    )


def _reasons(scene: Scene) -> str:
    return " ".join(left_out(scene).values())


_ORACLE = key("Oracle", "tick", "race.oracle", "With the oracle")
_ERM = key("ERM in the race", "tick", "race.erm", "With ERM’s fit")
_LEARNERS = only(
    lambda scene: not scene.has_queries,
    Section("Learners"),
    *(_racer(index, place) for index, place in enumerate(("First", "Second", "Third"))),
    row(None, _ORACLE, about="Adds a forecaster that knows the truth."),
    row(None, _ERM, about="Adds ERM, which fits all the points so far."),
)
_STEPS = {
    "rounds": Named("The race", "The learners play the same rounds."),
    "spread": Named("Many races", "Their mistakes on many random sequences."),
    "scaling": Named("Ever larger classes", "Their mistakes as the class grows."),
}


def controls(view: View) -> ViewControls:
    charts = experiments(view, _reasons, lambda view, name: EXPERIMENTS[name].anchor, steps=_STEPS)
    tools = "positive", "negative", "brush", "flip", "erase", "hypothesis", "truth"
    return ViewControls(
        (CLASS, _LEARNERS, BOUNDARIES, SOURCE, charts, TRIALS, WORLD, GAME),
        tools,
        what_ifs=(of_racers, of_class, of_world, of_concepts, of_game),
        steps=_STEPS,
    )
