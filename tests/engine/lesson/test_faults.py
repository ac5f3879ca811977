"""A fault in a lesson is named once, at its place."""

import json

import pytest

from engine import edits
from engine.lesson import files
from engine.model import LessonError


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"seed": -1}, "scenes[0].seed: should be at least 0, not -1"),
        ({"delta": 0}, "scenes[0].delta: should lie between 0 and 1, both left out, not 0"),
        ({"delta": 1.5}, "scenes[0].delta: should lie between 0 and 1, both left out, not 1.5"),
        (
            {"bandit": {"sweep": {"over": "rounds", "values": [100, 0]}}},
            "scenes[0].bandit.sweep.values[1]: should be above 0, not 0",
        ),
        (
            {"sample": {"kind": "label", "label": 0, "size": -1}},
            "scenes[0].sample.size: should be at least 0, not -1",
        ),
        (
            {"sample": {"kind": "label", "label": 2}},
            "scenes[0].sample.label: should be at most 1, not 2",
        ),
        (
            {"points": [{"x": 1, "y": 1, "label": "rain"}] * 1000},
            "scenes[0].points[0].label: should be a valid integer",
        ),
        (
            {"learner": {"kind": "audience", "predictions": [0, 1] + [2] * 1000}},
            "scenes[0].learner.predictions[2]: should be at most 1, not 2",
        ),
        ({"points": [{"x": 1, "y": 1, "label": 0, "z": 2}]}, "scenes[0].points[0].z: unknown key"),
        ({"points": [{"x": 1, "label": 0}]}, "scenes[0].points[0].y: this is missing"),
        ({"points": [[1, 1, 0]]}, "scenes[0].points[0]: should be an object, in { }"),
        ({"steps": [7] * 1000}, "scenes[0].steps[0]: should be a valid string"),
        (
            {"names": dict.fromkeys(map(str, range(1001)))},
            "not a lesson: an object has 1,001 keys, and the limit is 1,000",
        ),
        (
            {"title": "\ud800"},
            "scenes[0].title: holds half of a character",
        ),
    ],
)
def test_the_message_holds_only_the_fault(keys, message):
    lesson = json.loads(files.serialise(edits.blank_lesson()))
    lesson["scenes"][0] |= keys
    with pytest.raises(LessonError) as refusal:
        files.parse(json.dumps(lesson).encode())
    assert str(refusal.value) == message


def test_reading_stops_after_the_first_faulty_scene():
    lesson = json.loads(files.serialise(edits.blank_lesson()))
    good = lesson["scenes"][0]
    lesson["scenes"] = [good] + [good | {"seed": -1, "draw": -1}] * 400
    with pytest.raises(LessonError) as refusal:
        files.parse(json.dumps(lesson).encode())
    places = [fault.split(":")[0] for fault in str(refusal.value).split("; ")]
    assert places == ["scenes[1].seed", "scenes[1].draw"]
