"""The lessons of earlier releases still open whole, and give the numbers that they gave then."""

import json

import pytest

from engine.lesson import files
from tests.engine.lesson import published
from tests.engine.lesson.test_format_1 import assert_keeps
from tests.releases import recording

each_lesson = pytest.mark.parametrize("path", recording.LESSONS, ids=recording.name_of)


@each_lesson
def test_opening_and_saving_a_released_lesson_loses_nothing(path, tmp_path):
    saved = tmp_path / "saved.vslab"
    files.save(recording.lesson_in(path), saved)
    assert json.loads(saved.read_bytes()) == json.loads(recording.content_of(path))


@each_lesson
def test_a_released_lesson_gives_its_recorded_numbers(path):
    scenes, records = recording.lesson_in(path).scenes, recording.recorded(path)
    for number, (scene, record) in enumerate(zip(scenes, records, strict=True), 1):
        assert_keeps(published.run_of(scene), record, f"scene {number}")
