"""Half-planes and the Perceptron."""

import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from engine.hypotheses.half_planes.description import CountedHalfPlanes
from engine.results.runs import run_online
from engine.topics.erm.result import ErmResult
from gui.views.shows import show_of
from tests.benchmarks.desk import ROOT
from tests.benchmarks.measuring import FRAME, Row, best_time, drawn, iid, within, written
from tests.engine.building import examples_of, scene_of


def slanted(view, cells, noise=0, **keys):
    """Half-planes on a square grid, where one of them is the truth."""
    target = {"kind": "half-plane", "through": [[0.9 * cells, cells], [0.3 * cells, 0]]}
    world = {"target": target, "noise": noise}
    return scene_of(view, (cells, cells), hypotheses={"kind": "half-planes"}, world=world, **keys)


def fan_rows():
    times = []
    for seed in range(10):
        V = CountedHalfPlanes.all((32, 32))
        trace = run_online(slanted("online", 32, environment=drawn(20), seed=seed))
        for t, example in enumerate(examples_of(trace)):
            # Each copy has yet to count its votes.
            copies = [V.joined([V]) for _ in range(3)]
            work = partial(
                lambda each, example: each.pop().after(*example).vote_map(), copies, example
            )
            times.append((t, best_time(work, len(copies))))
            V = V.after(*example)
    what = "A round with its vote map, 32 × 32 half-planes"
    yield within(f"{what}, slowest of 200", max(seconds for _, seconds in times), 0.05)
    yield within(f"{what}, after five points", max(s for t, s in times if t >= 5), FRAME)


def _first_picture():
    """In a process of its own, which prints the seconds and its peak memory."""
    from engine.lesson.schema import Lesson
    from tests.benchmarks.window import _until_painted, opened

    scene = slanted("online", 64, environment=drawn(20))
    boxes = scene.revised(hypotheses={"kind": "rectangles"})
    with opened(Lesson(format=1, scenes=(boxes,))) as window:
        start = time.perf_counter()
        window.session.edit("choose half-planes", lambda _: scene)
        _until_painted(window)
        assert window.session.show.slides.trace.hypotheses.size == 10_205_238
        seconds = time.perf_counter() - start
        # Unlike getrusage, this leaves out the peak of the process that started this one.
        print(seconds, re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1])


def picture_rows():
    command = [sys.executable, "-m", __name__]
    seconds, kilobytes = map(float, subprocess.check_output(command, cwd=ROOT).split())
    yield within("The first picture of 64 × 64 half-planes, in the window", seconds, 2)
    megabytes = kilobytes * 1.024 / 1000
    yield Row(
        "The whole app's peak memory", f"{megabytes:.0f} MB", "", "under 300 MB", megabytes < 300
    )


def lines_rows():
    for noise in 0, 0.1:
        result = ErmResult(slanted("erm", 32, noise, sample=iid(200)))
        what = f"1,000 {'noisy ' * bool(noise)}trials, 32 × 32 half-planes, m = 200"
        yield Row(what, written(best_time(partial(result.repeated, 1000), 1)))
    keys = {"learner": {"kind": "weighted-majority"}, "environment": drawn(20)}
    scene = slanted("online", 64, 0.1, **keys)
    seconds = best_time(partial(run_online, scene), 1) / 20
    yield Row("A round of Weighted Majority, 64 × 64 half-planes", written(seconds))
    show = show_of(scene)
    show.frame(9)
    yield Row("Its next vote map", written(best_time(partial(show.frame, 10), 1)))
    scene = slanted("online", 32, learner={"kind": "perceptron"}, environment=drawn(100_000))
    yield Row("100,000 rounds of the Perceptron", written(best_time(partial(run_online, scene), 2)))


if __name__ == "__main__":
    _first_picture()
