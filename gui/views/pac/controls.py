"""The controls of a `pac` scene: its class, sample and world, and the arguments that it plays."""

from collections.abc import Iterator

from engine.lesson.schema import Scene
from engine.setups.view import View
from gui.show.steps import anchor_of
from gui.views.controls.classes import CLASS
from gui.views.controls.experiments import TRIALS, experiments
from gui.views.controls.fitting import EPSILON_AND_DELTA, GUESS, PICK, PICKS, of_guarantee
from gui.views.controls.items import Section, ViewControls, WhatIf, group, row
from gui.views.controls.sample import SAMPLE
from gui.views.controls.what_ifs import of_class, of_world
from gui.views.controls.world import WORLD

_GUARANTEE = group(
    Section("Guarantee"),
    EPSILON_AND_DELTA,
    row("Of ties", PICK),
)


def _of_ties(scene: Scene) -> Iterator[WhatIf]:
    if not scene.hypotheses.is_unrestricted:
        yield WhatIf("Of ties", "J", PICKS, [scene.erm.pick], PICK.write)


def controls(view: View) -> ViewControls:
    # A step that does not apply says why on the stage.
    further = experiments(view, lambda scene: "")
    return ViewControls(
        (CLASS, SAMPLE, GUESS, _GUARANTEE, further, TRIALS, WORLD),
        ("guess", "truth", "window"),
        "Choose the Guess tool to drag out a hypothesis. Space plays.",
        first_step=anchor_of(view, "guess"),
        what_ifs=(_of_ties, of_class, of_world, of_guarantee),
    )
