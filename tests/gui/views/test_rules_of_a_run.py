"""Runs with costs, orders, drift and one-sided feedback can be read, and exported."""

import csv

import numpy as np
import pytest

from engine.edits import what_ifs
from engine.lesson.schema import Lesson
from engine.progress import no_progress
from engine.results.runs import trace_of
from gui.export.formats import export
from gui.export.options import Options
from gui.frames.layout import Layout
from gui.frames.plane_parts import Shading
from gui.views.shows import show_of
from tests.engine.online.test_rules import DRIFT, RESTARTING, corner, mitchell
from tests.gui.views.legibility import faults

EXPLORING = {"kind": "halving", "explore": 0.3}
SCENES = {
    "costs": mitchell(costs={"miss": 2.5}),
    "orders": mitchell("hardest", steps=["label", "orders"]),
    "restarts": corner(2, world=DRIFT, learner=RESTARTING, start=64),
    "exploring": corner(feedback="positive", learner=EXPLORING),
    "exp4": corner(feedback="positive", learner={"kind": "exp4"}),
    "erm": what_ifs.race_against(corner(costs={"miss": 5}), "erm"),
}


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "zh"])
@pytest.mark.parametrize("name", SCENES)
def test_no_text_is_clipped_on_an_old_projector(qapp, name, language):
    show = show_of(SCENES[name].revised(language=language))
    last = len(show.steps) - 1
    for index in {0, 3, 4, 5, last - 1, last}:
        assert faults(show.frame(index, layout=Layout.filling(1024, 768)), (1024, 768)) == [], index


def test_a_table_of_the_rounds_says_which_labels_were_seen(qapp, tmp_path):
    export(Lesson(format=1, scenes=(SCENES["exploring"],)), path := tmp_path / "a.csv", Options())
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert {(row["prediction"], row["seen"]) for row in rows} == {("0", "0"), ("1", "1")}


@pytest.mark.parametrize("costs", [{}, {"miss": 5}, {"false_alarm": 3}])
def test_the_shading_has_the_colour_of_the_label_that_halving_would_predict(costs):
    scene = mitchell(costs=costs, hypotheses={"kind": "thresholds"})
    trace = trace_of(scene, no_progress)
    predicts_one = trace.learner.prediction_map(trace.hypotheses)
    levels = show_of(scene).frame(0).parts(Shading)[-1].levels.array
    assert np.array_equal(levels >= 127, predicts_one)
    assert 0 < predicts_one.mean() < 1
