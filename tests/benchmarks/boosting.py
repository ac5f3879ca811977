"""Runs of AdaBoost, and the frames of their rounds."""

import numpy as np

from engine.topics.boosting.result import run_of
from gui.stage.view import StageView
from gui.views.shows import show_of
from tests.benchmarks.desk import FULL_HD, application
from tests.benchmarks.frames import frame_times
from tests.benchmarks.measuring import FRAME, afresh, best_time, iid, rainy_scene, timed, within


def boosted_rows():
    keys = {"hypotheses": {"kind": "stumps"}, "sample": iid(1000), "rounds": 200, "skim": False}
    scene = rainy_scene("boosting", 128, 0.05, **keys)
    seconds = best_time(afresh(lambda: run_of(scene)), 3)
    yield within("200 rounds of boosting stumps, 128 × 128, m = 1,000", seconds, 1)

    application()
    show, view = show_of(scene), StageView()
    view.resize(*FULL_HD)
    view.show()

    def jump(index):
        view.show_frame(show.frame(index))
        application().processEvents()

    indices = np.random.default_rng(0).permutation(len(show.steps))[:120].tolist()
    times = [timed(lambda index=index: show.frame(index)) for index in indices]
    yield within("The frame of any of those rounds, median", np.median(times), FRAME)
    times = [timed(lambda index=index: jump(index)) for index in indices]
    yield within("A jump to one, painted at 1080p, median", np.median(times), FRAME)
    times = frame_times(view, show_of(scene.revised(skim=True)), 12, 20)
    view.close()
    yield within("A frame while they are skimmed, at 1080p, median", np.median(times), FRAME)
