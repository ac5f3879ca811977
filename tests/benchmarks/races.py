"""Many races for a histogram, and a click in one."""

from functools import partial

import numpy as np

from engine.lesson.schema import Lesson
from engine.progress import no_progress
from engine.topics.race.result import mistake_spread
from tests.benchmarks.measuring import afresh, best_time, drawn, near, rainy_scene, within
from tests.benchmarks.window import click_time, opened, thousand_points
from tests.engine.building import scene_of


def spread_rows():
    def seconds(scene):
        return best_time(afresh(partial(mistake_spread, scene, no_progress)), 3)

    rectangles = rainy_scene("race", 8, environment=drawn(60))
    thresholds = scene_of(
        "race",
        (19, 8),
        hypotheses={"kind": "thresholds"},
        world={"target": {"kind": "box", "x": [11, 19], "y": [0, 8]}},
        environment=drawn(60),
    )
    what = "1,000 races of 60 rounds"
    for name, scene in ("20 thresholds", thresholds), ("8 × 8 rectangles", rectangles):
        yield within(f"{what}, Consistent and Halving, {name}", seconds(scene), 2)
    for kind, name in ("weighted-majority", "Weighted Majority"), ("soa", "SOA"):
        scene = rectangles.revised(race={"learners": [{"kind": kind}]})
        yield within(f"{what}, {name}, 8 × 8 rectangles", seconds(scene), 2)


def _median_click(scene):
    with opened(Lesson(format=1, scenes=(scene,))) as window:
        return np.median([click_time(window, 10 + 5 * i, 200) for i in range(15)])


def race_click_rows():
    online = thousand_points().scenes[0].revised(environment={"kind": "points", "labels": "target"})
    race = online.revised(view="race", race={"oracle": True})
    what = "A click in a race of three lanes, 1,000 points on 256 × 256, median"
    yield near(what, _median_click(race), "Voting", _median_click(online), 1.1)
