"""The controls of a `pac` scene: its class, sample and world, and the arguments that it plays."""

from collections.abc import Iterator

from engine.lesson.schema import Scene
from engine.setups.view import View
from gui.show.steps import anchor_of
from gui.views.controls.classes import CLASS
from gui.views.controls.experiments import TRIALS, experiments
from gui.views.controls.fitting import (
    ANOTHER_PICK,
    EPSILON_AND_DELTA,
    GUESS,
    PICK,
    PICKS,
    TIES,
    of_guarantee,
)
from gui.views.controls.items import Named, Section, ViewControls, WhatIf, group, main
from gui.views.controls.sample import SAMPLE
from gui.views.controls.what_ifs import of_class, of_world
from gui.views.controls.world import WORLD

_GUARANTEE = group(Section("Guarantee"), main(EPSILON_AND_DELTA), TIES)


def _of_ties(scene: Scene) -> Iterator[WhatIf]:
    if not scene.hypotheses.is_unrestricted:
        chosen = [scene.erm.pick]
        yield WhatIf("If several fit", "J", PICKS, chosen, PICK.write, phrase=ANOTHER_PICK)


_STEPS = {
    "guess": Named("One hypothesis", "A fixed guess, and where it errs."),
    "hiding": Named("Can it survive?", "Its chance to fit the whole sample."),
    "risks": Named("All hypotheses", "Sorted by their true error."),
    "dying": Named("The bad ones die out", "The survivors at three sample sizes."),
    "failure": Named("How often ERM fails", "The first term of the proof, against m."),
    "survival": Named("A bad one survives", "The second term: how often that happens."),
    "union": Named("The union bound", "The third term: a sum over the bad ones."),
    "bound": Named("The final bound", "The fourth term, which needs only the class’s size."),
    "solve": Named("Solve for m", "The sample size at which the bound is δ."),
    "band": Named("Hoeffding’s band", "Where one hypothesis’s sample error falls."),
    "winner": Named("ERM leaves the band", "The best on a sample looks too good."),
    "uniform": Named("A band for all", "A wider one holds for every hypothesis."),
    "strips": Named("Four strips", "They line the edges of the true rectangle."),
    "hits": Named("Points in the strips", "One in each is enough for a good fit."),
    "grids": Named("Ever finer grids", "The strips need no more points on them."),
    "unseen": Named("Unseen cells", "No free lunch: what the sample missed."),
    "coins": Named("Other truths", "Two more that give the same sample."),
    "average": Named("Error over all truths", "The mean that no learner can beat."),
}


def controls(view: View) -> ViewControls:
    # A step that does not apply says why on the stage.
    further = experiments(view, lambda scene: "", steps=_STEPS)
    return ViewControls(
        (CLASS, SAMPLE, GUESS, _GUARANTEE, further, TRIALS, WORLD),
        ("guess", "truth", "window"),
        "Choose the Guess tool to drag out a hypothesis. Space plays.",
        first_step=anchor_of(view, "guess"),
        what_ifs=(_of_ties, of_class, of_world, of_guarantee),
        steps=_STEPS,
    )
