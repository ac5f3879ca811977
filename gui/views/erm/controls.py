"""The controls of an ERM scene: its sample, its fit and its guarantee."""

from collections.abc import Iterator
from functools import partial

from engine import edits
from engine.hypotheses.table import CLASSES
from engine.language import message, say, speaking
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.setups.view import View
from gui.show.steps import anchor_of
from gui.views.controls.classes import CLASS, size_of
from gui.views.controls.costs import COSTS, of_costs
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
from gui.views.controls.items import (
    Control,
    Group,
    Named,
    Section,
    ViewControls,
    WhatIf,
    group,
    has,
    key,
    kind,
    main,
    only,
    read_path,
    row,
)
from gui.views.controls.sample import SAMPLE, of_sample
from gui.views.controls.settings import settings
from gui.views.controls.what_ifs import of_class, of_first_classes, of_world, shown_in
from gui.views.controls.world import WORLD
from gui.views.erm.known import MOST_SEARCHED
from gui.views.erm.wording import WEIGHTS

_BESIDE = {
    None: "Nothing",
    "fair": "A fair sample",
    "size": "Another size",
    "class": "Another class",
    "pick": "Another pick",
    "unweighted": "No weights",
}


def _put_beside(scene: Scene, chosen: str | None) -> Scene:
    """`chosen` is a kind of comparison, or the pick or the class to compare with."""
    if chosen == "class":
        chosen = "rectangles" if scene.hypotheses.is_unrestricted else "memoriser"
    if chosen in PICKS:
        return scene.revised(beside={"kind": "pick", "pick": chosen})
    if chosen in CLASSES:
        return scene.revised(beside={"kind": "class", "hypotheses": {"kind": chosen}})
    return scene.revised(beside=chosen and {"kind": chosen})


def _left_out(scene: Scene) -> str:
    if scene.sample.kind == "points":
        return "Clicked points cannot be drawn again, so nothing is repeated."
    if "search" in scene.chosen_steps and (size_of(scene) or 0) > MOST_SEARCHED:
        return f"The search is shown for up to {MOST_SEARCHED} hypotheses."
    if "distributions" in scene.chosen_steps and not getattr(scene.sample, "bias", 0):
        return "D is shown beside Q only for a biased sample."
    if "effective-size" in scene.chosen_steps and scene.erm.weights != "importance":
        return "The price is shown only for importance weights."
    return ""


# The second plane has no controls of its own, so its class must need no keys.
_CLASSES_BESIDE = {
    kind: each.name
    for kind, each in CLASSES.items()
    if sum(field.is_required() for field in each.model_fields.values()) == 1
}
_DIRECT_FITS = {kind: each for kind, each in CLASSES.items() if each.is_direct_fit}
_WEIGHTS = {"none": "No weights", "importance": "Importance", "balanced": "Balanced"}


def _change_weights(scene: Scene, weights: str) -> Scene:
    """A scene that gets weights also gets the steps that explain them."""
    if weights == "importance" and scene.sample.kind == "points":
        with speaking(scene.language):
            raise LessonError(say("Importance weights need Q, and clicked points have none."))
    steps = set(scene.chosen_steps)
    if scene.erm.weights == "none" and weights != "none":
        steps |= {"distributions", "weights", "uncovered", "repeats", "effective-size"}
    ordered = tuple(step for step in scene.traits.steps if step in steps)
    changes = {} if ordered == scene.chosen_steps else {"steps": ordered}
    return scene.revised(erm=scene.erm.revised(weights=weights), **changes)


_WEIGHTS_AND_COSTS = group(
    Section("Weights and costs"),
    row(
        "Weights",
        key("Weights", "choice", "erm.weights", _WEIGHTS)._replace(write=_change_weights),
        about="Lets the points that are drawn too rarely count for more.",
    ),
    COSTS,
)


def _of_beside(comparison: str, label: str, control: Control, about: str) -> Group:
    return only(has("beside", comparison), main(row(label, control, about=about)))


_COMPARISON = kind("Beside it", "beside", _BESIDE)._replace(write=_put_beside)
_ITS_SIZE = key("Size beside it", "count", "beside.size")
_ITS_CLASS = kind("Class beside it", "beside.hypotheses", _CLASSES_BESIDE)
_ITS_PICK = key("Pick beside it", "choice", "beside.pick", PICKS)
_FIT = group(
    Section("Fit"),
    TIES,
    main(row("Compare with", _COMPARISON, about="A second fit, on a plane beside the first.")),
    _of_beside("size", "Its size", _ITS_SIZE, "How many points the second fit gets."),
    _of_beside("class", "Its class", _ITS_CLASS, "The hypotheses of the second fit."),
    *settings(_DIRECT_FITS, "beside.hypotheses", " beside it"),
    _of_beside("pick", "Its pick", _ITS_PICK, "Which of the tied hypotheses the second fit takes."),
    EPSILON_AND_DELTA,
)


def _of_fit(scene: Scene) -> Iterator[WhatIf]:
    picks = {pick: text for pick, text in PICKS.items() if scene.world or pick != "worst"}

    fits = {kind: each.name for kind, each in _DIRECT_FITS.items()}
    own, others = scene.hypotheses, dict(fits)
    if own.is_unrestricted:
        others["rectangles"] = CLASSES["rectangles"].name
    else:
        yield WhatIf(
            "If several fit", "J", picks, [scene.erm.pick], PICK.write, phrase=ANOTHER_PICK
        )
        others = picks | others
    if scene.erm.weights != "none":
        others["unweighted"] = _WEIGHTS["none"]
    paths = "beside.pick", "beside.hypotheses.kind", "beside.kind"
    beside = next(filter(None, (read_path(scene, path) for path in paths)), None)
    options: dict[str | None, str] = {None: "Nothing"} | others
    chosen = [beside] if beside in options else []
    told = {None: message("one fit alone")} | dict.fromkeys(others, message("a second fit"))
    yield WhatIf("Compare with", "V", options, chosen, _put_beside, phrase=told)
    # The list of classes has them too, but there they lie beyond the last digit.
    yield WhatIf(
        "Another model",
        "Shift+V",
        fits,
        [own.kind] if own.is_direct_fit else [],
        edits.change_class,
    )


def _of_weights(scene: Scene) -> Iterator[WhatIf]:
    in_sight = partial(max, anchor_of(scene.traits, "weights"))
    chosen = [scene.erm.weights]
    yield WhatIf("Weights", "Shift+I", _WEIGHTS, chosen, _change_weights, in_sight, phrase=WEIGHTS)


def _of_ties(scene: Scene) -> Iterator[WhatIf]:
    """A sample of one label misleads only one of the two extreme picks."""
    if scene.sample.kind == "label" and not scene.hypotheses.is_unrestricted:
        picks = {pick: PICKS[pick] for pick in ("smallest", "largest", scene.erm.pick)}
        yield WhatIf("Pick among tied fits", "", picks, [scene.erm.pick], PICK.write)


def _of_guarantee(scene: Scene) -> Iterator[WhatIf]:
    for what_if in of_guarantee(scene):
        if what_if.name == "ε":
            yield shown_in(what_if, scene, "bound", "failures", "repeats")
        else:
            yield shown_in(what_if, scene, "bound", "failures")


_STEPS = {
    "world": Named("Where points fall", "The distribution, before any sample."),
    "sample": Named("The sample", "The points that ERM gets to see."),
    "distributions": Named("D beside Q", "The world, and what a biased sample comes from."),
    "weights": Named("The weights", "The points swell by their weights, if they have any."),
    "guess": Named("The guess", "A hypothesis drawn by hand, if there is one."),
    "search": Named("Try every hypothesis", "Lists the errors of each one in a small class."),
    "fit": Named("The fit", "The hypothesis with the fewest errors."),
    "sample-error": Named("Sample error", "The points of the sample that it gets wrong."),
    "truth": Named("The truth", "The rule that really gives the labels."),
    "true-error": Named("True error", "Where the fit is wrong, and how often."),
    "uncovered": Named("What no weight reaches", "The part of the world that is never drawn."),
    "growth": Named("Grow the sample", "Plots both errors as more points come."),
    "redraw": Named("Four more samples", "Shows how much the fit varies."),
    "repeats": Named("Many samples", "A histogram of their true errors."),
    "worst": Named("The unluckiest sample", "The one whose fit had the most true error."),
    "effective-size": Named("The price of weights", "The effective size as the bias grows."),
    "bound": Named("Points that theory needs", "The sample size that guarantees ε and δ."),
    "failures": Named("How often ERM fails", "The measured rate, beside the bound."),
}


def controls(view: View) -> ViewControls:
    groups = (
        CLASS,
        SAMPLE,
        GUESS,
        _FIT,
        _WEIGHTS_AND_COSTS,
        experiments(view, _left_out, steps=_STEPS),
        TRIALS,
        WORLD,
    )
    tools = (
        "positive",
        "negative",
        "by truth",
        "brush",
        "flip",
        "erase",
        "hypothesis",
        "truth",
        "guess",
        "window",
    )
    return ViewControls(
        groups,
        tools,
        first_step=anchor_of(view, "sample"),
        what_ifs=(of_sample, _of_weights, of_costs, _of_fit, of_class, of_world, _of_guarantee),
        beside_stage=(of_first_classes, of_sample, _of_ties),
        steps=_STEPS,
    )
