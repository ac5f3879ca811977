"""Ten times the work takes at most about ten times as long."""

from functools import partial
from timeit import timeit

from engine.lesson import files
from engine.lesson.points import played_points
from engine.lesson.schema import Lesson
from engine.results.runs import run_online
from engine.topics.erm.result import ErmResult
from tests.benchmarks.measuring import afresh, best_time, drawn, iid, near, rainy_scene

ABOUT_TEN = 12


def _opening(count):
    scene = rainy_scene("online", 256, environment=drawn(count))
    scene = scene.revised(environment={"kind": "points"}, points=played_points(scene))
    content = files.serialise(Lesson(format=1, scenes=(scene,)))
    return lambda: run_online(files.parse(content).scenes[0])


def _weighing(count):
    keys = {"learner": {"kind": "weighted-majority"}, "environment": drawn(count)}
    return partial(run_online, rainy_scene("online", 8, 0.2, **keys))


def _fitting(count):
    scene = rainy_scene("erm", 64, 0.1, sample=iid(count))
    return lambda: ErmResult(scene).fit


def _repeating(count):
    return afresh(partial(ErmResult(rainy_scene("erm", 20, 0.1, sample=iid(100))).repeated, count))


def tenfold_rows():
    for what, work, count in [
        ("points, opened and played", _opening, 10_000),
        ("rounds of Weighted Majority", _weighing, 3000),
        ("sample points, fitted", _fitting, 10_000),
        ("trials", _repeating, 3000),
    ]:
        # Ten short runs in a row, or the best of them would be one that no garbage collection met.
        small = best_time(partial(timeit, work(count), "gc.enable()", number=10), 3) / 10
        large = best_time(work(10 * count), 3)
        yield near(f"{10 * count:,} {what}", large, f"{count:,}", small, ABOUT_TEN)
