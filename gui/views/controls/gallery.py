"""An entry of the gallery of new scenes, and what the views make theirs from."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine import edits
from engine.lesson.schema import Scene
from engine.setups.plane import Point


class Entry(NamedTuple):
    # What the scene shows.
    name: str
    # It is given an empty scene of rectangles on the lesson's axes, with 8 to 24 cells on each.
    make: Callable[[Scene], Scene]


def with_points(scene: Scene, *points: tuple[float, float, int]) -> Scene:
    """Each point is its share of the way along either axis, and its label."""
    placed = ((edits.place_at(scene, across, up), label) for across, up, label in points)
    return scene.revised(points=[Point(x=x, y=y, label=label) for (x, y), label in placed])


def with_world(scene: Scene, noise: float = 0, **keys: Any) -> Scene:
    """A uniform world whose truth is in the class, and further keys that may need it."""
    return scene.revised(world=edits.default_world(scene).revised(noise=noise), **keys)
