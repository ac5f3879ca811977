"""A scene is its words plus one setup for its view, and a setup is the key of a cached result."""

from collections import Counter
from importlib import import_module

import pytest

from engine import cache
from engine.lesson import reports
from engine.lesson.views import VIEWS, AllSetups
from engine.model import LessonError
from engine.setups.samples import SampleSetup
from engine.setups.worlds import WorldSetup
from engine.topics.boosting.result import run_of
from tests.engine.building import RAINY_CORNER, points_of, scene_of

POINTS = points_of([((5, 1), 1), ((1, 5), 0), ((4, 3), 1)])
RAINY_SIDE = {"target": {"kind": "box", "x": [3, 6], "y": [0, 6]}}
DRAWN = {"world": RAINY_CORNER, "sample": {"kind": "iid", "size": 12}, "trials": 20}
PLAYED = {"world": RAINY_SIDE, "environment": {"kind": "world", "rounds": 6}, "trials": 20}
# For each key, a value that differs from those above and from the default.
OTHER = {
    "seed": 5,
    "trials": 30,
    "draw": 1,
    "epsilon": 0.3,
    "delta": 0.3,
    "world": RAINY_CORNER | {"noise": 0.2},
    "hypotheses": {"kind": "thresholds", "axis": "y"},
    "sample": {"kind": "iid", "size": 7},
    "environment": {"kind": "world", "rounds": 3},
    "erm": {"pick": "largest"},
    "race": {"learners": [{"kind": "weighted-majority"}], "oracle": True},
    "rounds": 2,
}


def with_every_step(view):
    keys = DRAWN if VIEWS[view].fits_sample else PLAYED | {"hypotheses": {"kind": "thresholds"}}
    return scene_of(view, (6, 6), points=POINTS, steps=VIEWS[view].steps, **keys)


def reported(scene):
    try:
        return reports.of_scene(scene).data
    except LessonError as error:
        return str(error)


@pytest.mark.parametrize("view", [name for name, view in VIEWS.items() if view.has_plane])
def test_the_setup_of_a_view_is_enough_for_its_report(view):
    scene = with_every_step(view)
    topic = import_module(f"engine.topics.{scene.traits.module}.result")
    assert set(dict(scene.setup)) < set(dict(scene))
    assert {"view": view} | topic.report(scene.setup).data == reports.of_scene(scene).data


@pytest.mark.parametrize("view", ["pac", "race", "boosting"])
def test_no_changed_key_finds_a_stale_result(view):
    scene = with_every_step(view)
    for key in sorted(OTHER.keys() & dict(scene.setup).keys()):
        changed = scene.revised(**{key: OTHER[key]})
        cache.clear()
        fresh = reported(changed)
        cache.clear()
        reported(scene)
        assert reported(changed) == fresh, key


def test_words_staging_and_the_keys_of_other_views_find_the_same_result():
    scene = with_every_step("boosting")
    other = scene.revised(title="New", steps=["vote"], hide=["chart"], learner={"kind": "soa"})
    assert SampleSetup.of(other) == SampleSetup.of(scene)
    assert run_of(other) is run_of(scene)


def test_points_are_part_of_the_key_of_trials_only_as_a_table():
    def keys(world):
        scenes = (scene_of("erm", world=world, points=POINTS[:n]) for n in (2, 3))
        return {WorldSetup.for_trials(scene) for scene in scenes}

    assert len(keys(RAINY_CORNER)) == 1
    assert len(keys({"distribution": {"kind": "table"}})) == 2


def test_only_the_scenes_own_view_checks_its_keys():
    scene = scene_of("online", sample={"kind": "iid"})
    with pytest.raises(LessonError, match="this sample needs a “world”"):
        scene.revised(view="boosting")


def test_no_two_setups_declare_the_same_key():
    declared = Counter(
        key for setup in AllSetups.__mro__ for key in vars(setup).get("__annotations__", ())
    )
    assert {declared[key] for key in AllSetups.model_fields} == {1}


def test_a_saved_scene_begins_with_its_view_and_ends_with_its_points():
    first, second, *_, last = scene_of().model_dump()
    assert (first, second, last) == ("view", "title", "points")
