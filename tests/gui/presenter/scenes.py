"""A small scene for each view and each source of points that it can have."""

from engine.lesson.schema import FIRST_PLANE
from engine.lesson.views import VIEWS
from tests.gui.driving import online

# The truth is the threshold at 40, and the days agree with it.
DAYS = (10, 5, 0), (90, 35, 1), (30, 25, 0), (70, 15, 1), (50, 5, 1), (10, 35, 0)
_TRUTH = {"target": {"kind": "box", "x": [40, 100], "y": [0, 40]}}
_NOISY = _TRUTH | {"noise": 0.3}
_TABLE = {"distribution": {"kind": "table"}}
_DRAWN = {"kind": "world", "rounds": 6}
_BY_TRUTH = {"kind": "points", "labels": "target"}
_WEIGHING = {"kind": "weighted-majority"}
# Noise would end the run of any other learner.
_PATIENT = {"learner": _WEIGHING, "race": {"learners": [_WEIGHING]}}
_FOR_ROUNDS = {
    "clicked": {},
    "noisy": {"environment": {"kind": "points", "noise": 0.3}, **_PATIENT},
    "by truth": {"environment": _BY_TRUTH, "world": _TRUTH},
    "drawn": {"environment": _DRAWN, "world": _TRUTH},
    "drawn noisy": {"environment": _DRAWN, "world": _NOISY, **_PATIENT},
    "table": {"environment": _DRAWN, "world": _TABLE},
    "adversary": {"environment": {"kind": "adversary"}},
    "free adversary": {"environment": {"kind": "adversary", "realizable": False, "rounds": 6}},
    "queries": {"environment": {"kind": "queries"}, "world": _TRUTH},
}
_FAIR = {"kind": "iid", "size": 8}
_FOR_SAMPLES = {
    "clicked": {},
    "clicked in a world": {"world": _TRUTH},
    "fair": {"sample": _FAIR, "world": _TRUTH},
    "biased": {"sample": {"kind": "label", "label": 0, "size": 8, "bias": 0.5}, "world": _TRUTH},
    "table": {"sample": _FAIR, "world": _TABLE},
}


def _sources(view):
    if view.runs and not view.walks_tree:
        return _FOR_ROUNDS
    if view.module == "perceptron":  # Some of its points have to be near the separator.
        near = {"x": 42, "y": 20, "label": 1}, {"x": 38, "y": 20, "label": 0}
        points = [*online("", *DAYS)["points"], *near]
        return {"clicked": {"space": FIRST_PLANE["space"], "points": points}}
    if view.module == "selection":  # Several numbers of blocks have to divide its grid.
        return {name: keys | {"space": FIRST_PLANE["space"]} for name, keys in _FOR_SAMPLES.items()}
    return _FOR_SAMPLES if view.fits_sample else {"clicked": {}}


SCENES = {
    f"{name}, {source}": online("", *DAYS[: view.most_points], view=name, trials=10) | keys
    for name, view in VIEWS.items()
    for source, keys in _sources(view).items()
}
