"""A lesson that was saved once plays the same in every later release."""

import json
from dataclasses import asdict

import pytest
from pydantic import BaseModel

from engine.lesson import files
from engine.lesson.files import packed
from engine.setups.plane import Point
from tests.engine.lesson import published

HOW = "uv run python -m tests.engine.lesson.published"
each_fixture = pytest.mark.parametrize("fixture", published.FIXTURES, ids=lambda path: path.stem)


def assert_keeps(now, then, place):
    """Keys may be added, and the last bits of a float may differ between machines."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_keeps(now[key], value, f"{place}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for index, value in enumerate(then):
            assert_keeps(now[index], value, f"{place}[{index}]")
    else:
        assert now == (pytest.approx(then, rel=1e-9) if isinstance(then, float) else then), place


@each_fixture
def test_a_fixture_still_gives_its_recorded_runs(fixture):
    scenes, runs = files.load(fixture).scenes, published.recorded(fixture)
    assert len(scenes) == len(runs), f"record the new scenes: {HOW}"
    for index, (scene, run) in enumerate(zip(scenes, runs, strict=True)):
        assert_keeps(published.run_of(scene), run, f"scenes[{index}]")


@each_fixture
def test_saving_a_fixture_neither_adds_nor_loses_a_key(fixture):
    assert json.loads(files.serialise(files.load(fixture))) == json.loads(fixture.read_bytes())


def used(value):
    if isinstance(value, BaseModel):
        for key in value.model_fields_set:
            name = f"{type(value).__name__}.{key}"
            yield name
            if key in ("view", "kind"):
                yield f"{name} = {getattr(value, key)}"
            yield from used(getattr(value, key))
    elif isinstance(value, Point):
        yield from (f"Point.{key}" for key, given in asdict(value).items() if given != "")
    elif isinstance(value, tuple):
        for item in value:
            yield from used(item)


def offered(schema):
    for model, definition in (schema["$defs"] | {"Lesson": schema}).items():
        for key, field in definition["properties"].items():
            yield f"{model}.{key}"
            if key in ("view", "kind"):
                for choice in field.get("enum") or [field["const"]]:
                    yield f"{model}.{key} = {choice}"


def test_the_fixtures_use_every_view_kind_and_key():
    lessons = tuple(packed(files.load(path)) for path in published.FIXTURES)
    assert set(used(lessons)) == set(offered(published.schema())), f"append a scene, then: {HOW}"


def test_the_published_schema_is_that_of_the_model():
    assert json.loads(published.SCHEMA.read_bytes()) == published.schema(), f"rewrite it: {HOW}"
