"""Edits of the attributes of an axis."""

from collections.abc import Sequence
from itertools import count, pairwise
from typing import Any

import numpy as np

from engine.axes import Attribute, AxisName, AxisSpec
from engine.edits.classes import change_space
from engine.lesson.schema import Scene
from engine.model import LessonError

# How many ranges an axis of numbers is cut into, as the values of its first attribute.
_RANGES = 4


def _with_axis(scene: Scene, axis: AxisName, spec: AxisSpec) -> Scene:
    return change_space(scene, scene.space.revised(**{axis: spec}))


def switch_axis(scene: Scene, axis: AxisName, to_attributes: bool) -> Scene:
    """Numbers become one attribute whose values are ranges, and attributes a number of cells."""
    old: AxisSpec = getattr(scene.space, axis)
    if bool(old.attributes) == to_attributes:
        return scene
    if not to_attributes:
        return _with_axis(scene, axis, AxisSpec(name=old.name, min=0, max=old.max, cells=old.cells))
    edges = np.linspace(old.min, old.max, min(old.cells, _RANGES) + 1).tolist()
    values = (f"{old.rounded(a):.12g}–{old.rounded(b):.12g}" for a, b in pairwise(edges))
    attribute = Attribute(name=old.title[:200] or axis, values=tuple(values))
    return _with_axis(scene, axis, AxisSpec.of([attribute]))


def _set(scene: Scene, axis: AxisName, attributes: Sequence[Attribute]) -> Scene:
    if not attributes:
        raise LessonError("an axis needs one attribute, unless it holds numbers")
    return _with_axis(scene, axis, getattr(scene.space, axis).revised(attributes=tuple(attributes)))


def add_attribute(scene: Scene, axis: AxisName) -> Scene:
    """The points take its first value."""
    taken = {each.name for each in scene.space.attributes}
    name = next(name for n in count(len(taken) + 1) if (name := f"Attribute {n}") not in taken)
    new = Attribute(name=name, values=("yes", "no"))
    return _set(scene, axis, [*getattr(scene.space, axis).attributes, new])


def change_attribute(scene: Scene, axis: AxisName, index: int, /, **changes: Any) -> Scene:
    """Changes the name or the values of an attribute. Emptying either removes it."""
    attributes = list(getattr(scene.space, axis).attributes)
    if all(changes.values()):
        attributes[index] = attributes[index].revised(**changes)
    else:
        del attributes[index]
    return _set(scene, axis, attributes)
