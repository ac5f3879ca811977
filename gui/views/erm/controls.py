"""The controls of an ERM scene: its sample, its fit and its guarantee."""

from collections.abc import Iterator

from engine.hypotheses.table import CLASSES
from engine.lesson.schema import Scene
from engine.setups.view import View
from gui.show.steps import anchor_of
from gui.views.controls.classes import CLASS, size_of
from gui.views.controls.experiments import TRIALS, experiments
from gui.views.controls.fitting import EPSILON_AND_DELTA, GUESS, PICK, PICKS, of_guarantee
from gui.views.controls.items import Section, ViewControls, WhatIf, group, has, key, kind, only, row
from gui.views.controls.sample import SAMPLE
from gui.views.controls.what_ifs import of_class, of_world, shown_in
from gui.views.controls.world import WORLD
from gui.views.erm.steps import MOST_SEARCHED

_BESIDE = {
    None: "Nothing",
    "fair": "A fair sample",
    "size": "Another size",
    "class": "Another class",
    "pick": "Another pick",
}


def _change_beside(scene: Scene, chosen: str | None) -> Scene:
    if chosen != "class":
        return scene.revised(beside=chosen and {"kind": chosen})
    other = "rectangles" if scene.hypotheses.is_unrestricted else "memoriser"
    return scene.revised(beside={"kind": chosen, "hypotheses": {"kind": other}})


def _left_out(scene: Scene) -> str:
    if scene.sample.kind == "points":
        return "Clicked points cannot be drawn again, so nothing is repeated."
    if "search" in scene.chosen_steps and (size_of(scene) or 0) > MOST_SEARCHED:
        return f"The search is shown for up to {MOST_SEARCHED} hypotheses."
    return ""


# The second plane has no controls of its own, so its class must need no keys.
_CLASSES_BESIDE = {
    kind: each.name
    for kind, each in CLASSES.items()
    if sum(field.is_required() for field in each.model_fields.values()) == 1
}
_FIT = group(
    Section("Fit"),
    row("Of ties", PICK),
    row("Beside it", kind("Beside it", "beside", _BESIDE)._replace(write=_change_beside)),
    only(has("beside", "size"), row("of size", key("Size beside it", "count", "beside.size"))),
    only(
        has("beside", "class"),
        row("namely", kind("Class beside it", "beside.hypotheses", _CLASSES_BESIDE)),
    ),
    only(
        has("beside", "pick"), row("namely", key("Pick beside it", "choice", "beside.pick", PICKS))
    ),
    EPSILON_AND_DELTA,
)


def _of_fit(scene: Scene) -> Iterator[WhatIf]:
    picks = {pick: text for pick, text in PICKS.items() if scene.world or pick != "worst"}

    def beside(scene: Scene, pick: str | None) -> Scene:
        return scene.revised(beside=pick and {"kind": "pick", "pick": pick})

    if not scene.hypotheses.is_unrestricted:
        yield WhatIf("Of ties", "J", picks, [scene.erm.pick], PICK.write)
        chosen = (
            [getattr(scene.beside, "pick", None)]
            if scene.beside is None or scene.beside.kind == "pick"
            else []
        )
        yield WhatIf("Beside it", "V", {None: "Nothing", **picks}, chosen, beside)


def _of_guarantee(scene: Scene) -> Iterator[WhatIf]:
    for what_if in of_guarantee(scene):
        if what_if.name == "ε":
            yield shown_in(what_if, scene, "bound", "failures", "repeats")
        else:
            yield shown_in(what_if, scene, "bound", "failures")


def controls(view: View) -> ViewControls:
    groups = CLASS, SAMPLE, GUESS, _FIT, experiments(view, _left_out), TRIALS, WORLD
    tools = (
        "positive",
        "negative",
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
        what_ifs=(_of_fit, of_class, of_world, _of_guarantee),
    )
