"""The controls of a boosting scene: its class, its sample and its rounds."""

from collections.abc import Iterator

from engine import words
from engine.language import say
from engine.lesson.schema import Scene
from engine.setups.view import View
from gui.show.rounds import OPENING
from gui.views.controls.classes import CLASS
from gui.views.controls.items import Named, Section, ViewControls, WhatIf, group, key, main, row
from gui.views.controls.sample import SAMPLE
from gui.views.controls.what_ifs import of_class, of_world, slider
from gui.views.controls.world import WORLD

_STOPS = 1, 2, 3, 5, 10, 20, 50, 100, 200, 1000
_CHARTS = {"errors": "Errors and bound", "weak": "Weighted error ε", "heaviest": "Largest weight"}
_ROUNDS = key("Rounds of boosting", "count", "rounds")
_CHART = key("Chart over the rounds", "choice", "boosting.chart", _CHARTS)
_BOOSTING = group(
    Section("Boosting"),
    main(row("Rounds", _ROUNDS, about="How many weak hypotheses join the vote.")),
    row("Chart", _CHART, about="What is plotted against the rounds."),
)


def _of_rounds(scene: Scene) -> Iterator[WhatIf]:
    name = say("Planned rounds")
    yield slider(name, "J", _STOPS, scene.rounds, _ROUNDS.write, words.count, "T = {value}")


_STEPS = {
    "weights": Named("Reweigh the points", "Points that were got wrong swell."),
    "weak": Named("The weak hypothesis", "The one with the least weighted error ε."),
    "alpha": Named("Its say in the vote", "The voting weight α that it earns."),
    "vote": Named("The weighted vote", "All hypotheses so far, with their errors."),
}


def controls(view: View) -> ViewControls:
    return ViewControls(
        (CLASS, _BOOSTING, SAMPLE, WORLD),
        ("positive", "negative", "brush", "flip", "erase", "hypothesis", "truth", "window"),
        first_step=OPENING.anchor,
        what_ifs=(_of_rounds, of_class, of_world),
        steps=_STEPS,
    )
