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
    def write(scene: Scene, chosen: str | None) -> Scene:
        racers, new = scene.race.learners, [{"kind": chosen}] if chosen else []
        learners = (*racers[:index], *new, *racers[index + 1 :])
        return scene.revised(race=scene.race.revised(learners=learners))

    path, options = f"race.learners.{index}", menu_of(RACERS) | ({None: "Nobody"} if index else {})
    return group(
        main(
            row(
                f"{place} learner",
                kind(f"{place} learner", path, options)._replace(write=write),
                about="It plays the same points as the others.",
            )
        ),
        *settings(RACERS, path, f" of the {place.lower()} learner"),
    )


def _reasons(scene: Scene) -> str:
    return " ".join(left_out(scene).values())


_STEPS = {
    "rounds": Named("The race", "The learners play the same rounds."),
    "spread": Named("Many races", "Their mistakes on many random sequences."),
    "scaling": Named("Ever larger classes", "Their mistakes as the class grows."),
}


def controls(view: View) -> ViewControls:
    learners = only(
        lambda scene: not scene.has_queries,
        Section("Learners"),
        *(_racer(index, place) for index, place in enumerate(("First", "Second", "Third"))),
        row(
            None,
            key("Oracle", "tick", "race.oracle", "With the oracle"),
            about="Adds a forecaster that knows the truth.",
        ),
        row(
            None,
            key("ERM in the race", "tick", "race.erm", "With ERM’s fit"),
            about="Adds ERM, which fits all the points so far.",
        ),
    )
    charts = experiments(view, _reasons, lambda view, name: EXPERIMENTS[name].anchor, steps=_STEPS)
    tools = "positive", "negative", "brush", "flip", "erase", "hypothesis", "truth"
    return ViewControls(
        (CLASS, learners, BOUNDARIES, SOURCE, charts, TRIALS, WORLD, GAME),
        tools,
        what_ifs=(of_racers, of_class, of_world, of_concepts, of_game),
        steps=_STEPS,
    )
