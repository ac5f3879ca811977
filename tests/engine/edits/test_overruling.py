"""A clicked label is overruled exactly where the stage would show another."""

from itertools import product

from engine import edits
from engine.edits.what_ifs import overruling_label
from engine.lesson.points import played_points
from engine.setups.plane import Point
from tests.engine.building import scene_of


def test_the_overruling_label_is_the_one_that_is_played_with_its_noise():
    world = {"target": {"kind": "box", "x": [2, 6], "y": [2, 6]}, "noise": 0.3}
    scene = scene_of("online", (8, 8), world=world, environment={"kind": "world", "rounds": 20})
    for index, x, label in product(range(21), (0.5, 3.5), (0, 1, None)):
        new = [Point(x=x, y=3.5, label=label)]
        added = edits.insert_points(scene, index, new)
        played = played_points(added)[index].label
        expected = None if label in (None, played) else played
        assert overruling_label(added, index, new) == expected
