"""The controls for a sample's kind, size and bias, in the inspector and as what-ifs."""

from collections.abc import Iterator

from engine import edits, words
from engine.language import message, say
from engine.lesson.schema import Scene
from gui.show.steps import Anchor, anchor_of
from gui.views.controls.edges import box_edges
from gui.views.controls.items import Control, Section, WhatIf, group, has, key, main, only, row
from gui.views.controls.what_ifs import slider

_SIZES = [*range(50), *range(50, 200, 5), *range(200, 1001, 25)]
_BIASES = [step / 100 for step in range(101)]
# The what-ifs' sliders are shorter.
_FEW_SIZES = *range(20), *range(20, 50, 2), *range(50, 100, 5), *range(100, 301, 20), 500, 1000
_FEW_BIASES = [step / 20 for step in range(21)]


def _samples(scene: Scene) -> dict[str, str]:
    names = scene.names
    return {
        "points": "Clicked in",
        "iid": "Fair (i.i.d.)",
        "label 0": f"Only {names.negative}",
        "label 1": f"Only {names.positive}",
        "region": "From one region",
    } | ({"group": "From a group"} if scene.world_is_table else {})


def _sample_kind(scene: Scene) -> str:
    return f"label {scene.sample.label}" if scene.sample.kind == "label" else scene.sample.kind


def _change_sample(scene: Scene, chosen: str) -> Scene:
    name, _, label = chosen.partition(" ")
    return edits.change_sample(scene, name, **({"label": int(label)} if label else {}))


def _takes_each_row(scene: Scene) -> bool:
    sample = scene.sample
    return sample.kind == "group" and (sample.size, sample.bias, scene.draw) == (None, 1, 0)


def _take_each_row(scene: Scene, wanted: bool) -> Scene:
    """Takes each row of the group once, or else draws as many rows with replacement."""
    if wanted:
        return scene.revised(sample=scene.sample.revised(size=None, bias=1), draw=0, ghosts=0)
    return scene.revised(sample=scene.sample.revised(size=edits.drawn_size(scene)))


def _groups(scene: Scene) -> dict[str, str]:
    return {name: name for name in edits.groups_of(scene)}


_SIZE_SLIDER = key("Sample size slider", "slider", "sample.size", _SIZES)
_SIZE = key("Sample size", "count", "sample.size")
SAMPLE = group(
    Section("Sample"),
    main(
        row(
            "Sample",
            Control("Sample", "choice", _sample_kind, _change_sample, _samples),
            about="Your own points, a fair draw or a biased one.",
        )
    ),
    box_edges("Region", "sample"),
    only(
        has("sample", "group"),
        main(
            row(
                "Group",
                key("Group", "choice", "sample.group", _groups),
                about="The rows of the table that the sample favours.",
            )
        ),
        row(
            None,
            Control("Each row once", "tick", _takes_each_row, _take_each_row, "Each row once"),
            about="Takes the whole group, and draws nothing at random.",
        ),
    ),
    only(
        has("sample", "iid", "label", "region", "group"),
        main(
            row(
                "Size m",
                *(each._replace(read=edits.drawn_size) for each in (_SIZE_SLIDER, _SIZE)),
                about="How many points are drawn.",
            )
        ),
    ),
    only(
        has("sample", "label", "region", "group"),
        main(
            row(
                "Bias",
                key("Bias slider", "slider", "sample.bias", _BIASES),
                key("Bias", "number", "sample.bias"),
                about="The share of biased points: 0 is a fair sample.",
            )
        ),
    ),
)


def of_sample(scene: Scene) -> Iterator[WhatIf]:
    """While the sample is clicked in, the sliders have no value, and moving one draws a sample."""
    is_drawn = scene.sample.kind != "points"

    def in_sight(anchor: Anchor) -> Anchor:
        return max(anchor, anchor_of(scene.traits, "sample"))

    def change_source(scene: Scene, drawn: bool) -> Scene:
        if drawn == (scene.sample.kind != "points"):
            return scene
        return edits.change_sample(edits.with_source(scene), "iid" if drawn else "points")

    own = say("The table") if scene.world_is_table else say("My points")
    sources = {False: own, True: say("Random")}
    yield WhatIf("Sample", "", sources, [is_drawn], change_source, in_sight)
    size = slider("Sample size", "", _FEW_SIZES, edits.drawn_size(scene) or 0, edits.change_size)
    unset = say("slide to draw")
    for each in size, _bias(scene):
        yield each._replace(chosen=each.chosen if is_drawn else [], after=in_sight, unset=unset)


def _bias(scene: Scene) -> WhatIf:
    """From only label 0, through fair, to only label 1. A region or a group has just one side."""
    names, bias = scene.names, edits.bias_of(scene)
    if scene.sample.kind in ("region", "group"):
        phrase = message("{value} biased points")
        return slider("Bias", "", _FEW_BIASES, bias, edits.change_bias, words.percent, phrase)

    def worded(bias: float) -> str:
        label = names.of(int(bias > 0))
        if abs(bias) == 1:
            return say("only {label}", label=label)
        share = words.percent(abs(bias))
        return say("{share} towards {label}", share=share, label=label) if bias else share

    marks = {-1: words.opening(worded(-1)), 0: say("Fair"), 1: words.opening(worded(1))}
    if (names.negative, names.positive) == ("dry", "rain"):
        marks |= {-1: say("Drought"), 1: say("Flood")}
    stops = [*_FEW_BIASES, *(-each for each in _FEW_BIASES[1:])]
    made = slider("Bias", "", stops, bias, edits.change_bias, worded)
    return made._replace(marks=marks, phrase={0: message("a fair sample")})
