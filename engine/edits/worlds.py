"""Edits of the world, and of where points and samples come from."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.batch.erm import SearchingErm
from engine.hypotheses.box import EMPTY, Box, DrawnBox
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.results.worlds import as_sample, labelled_points
from engine.setups.plane import Point
from engine.setups.worlds import CellsTarget, Place, Target, WorldSpec
from engine.space import Cell

# Shares of the axes: the edges of a new true box, and the centres of new climates.
_TRUE_BOX = 0.5, 1, 0, 0.6
_OTHER_BOXES = (0, 0.5, 0.4, 1), _TRUE_BOX, (0.25, 0.75, 0.25, 0.75)
_CLIMATES = (0.3, 0.65), (0.72, 0.35), (0.75, 0.8), (0.25, 0.2)
MOST_CLIMATES = len(_CLIMATES)
# More points than this are somebody's data, for which no truth is made up unasked.
MOST_CLICKED = 50


def default_world(scene: Scene) -> WorldSpec:
    """A uniform world whose truth is in the scene's class."""
    if scene.hypotheses.has_lines:
        return WorldSpec.model_validate({"target": _slanted(scene)})
    return WorldSpec.model_validate({"target": _member(scene, _box_at(scene, _TRUE_BOX))})


def with_truth(scene: Scene) -> Scene:
    """The scene with a world. A new one agrees with the clicked points, if a hypothesis does."""
    if scene.world:
        return scene
    world, grid = default_world(scene), scene.space.grid
    sample = as_sample(grid, labelled_points(scene))
    assert world.target
    if scene.hypotheses.is_unrestricted or not sample.wrong_by(world.target.truth(grid)).any():
        return scene.revised(world=world)
    members = scene.hypotheses.on(grid)
    inner = SearchingErm(members, "smallest", None, 0).choose(sample)
    outer = SearchingErm(members, "largest", None, 0).choose(sample)
    target: Any = CellsTarget.of(outer.says_one)
    if isinstance(inner.hypothesis, Box) and isinstance(outer.hypothesis, Box):
        ends = outer.hypothesis, inner.hypothesis
        halfway = ends[0] if EMPTY in ends else Box(*(sum(e) // 2 for e in zip(*ends, strict=True)))
        target = target if halfway == EMPTY else _boxed(scene, "box", halfway)
    fitted = world.revised(target=target)
    assert fitted.target
    is_wrong = sample.wrong_by(fitted.target.truth(grid)).any()
    return scene.revised(world=world if is_wrong else fitted)


def with_source(scene: Scene) -> Scene:
    """The scene with a world to draw samples from. Data of its own are that world."""
    if scene.world is None and len(labelled_points(scene)) > MOST_CLICKED:
        return change_distribution(scene, "table")
    return with_truth(scene)


def _slanted(scene: Scene) -> dict[str, Any]:
    return _line(place_at(scene, 0.9, 1), place_at(scene, 0.3, 0))


def _line(start: Place, end: Place) -> dict[str, Any]:
    if start == end:
        raise LessonError("Drag a longer line: label 1 lies to the left of it.")
    return {"kind": "half-plane", "through": (start, end)}


def _box_at(scene: Scene, shares: tuple[float, float, float, float]) -> Box:
    return Box.of_shares(scene.space.grid.shape, shares)


def _ranges(scene: Scene, box: Box) -> dict[str, Any]:
    return DrawnBox.of(box, scene.space.grid).model_dump()


def _boxed(scene: Scene, kind: str, box: Box) -> dict[str, Any]:
    return {"kind": kind, **_ranges(scene, box)}


def _member(scene: Scene, box: Box) -> dict[str, Any]:
    """The member of the class that a dragged box stands for, as a target."""
    grid = scene.space.grid
    member = scene.hypotheses.member_for(box, grid)
    if isinstance(member, Box):
        return _boxed(scene, "box", member)
    return CellsTarget.of(member.mask(grid.shape)).model_dump()


def other_target(scene: Scene, target: Target | None) -> Target:
    """A member of the class that differs from a truth, and if possible gives both labels."""
    grid = scene.space.grid
    choices = [_slanted(scene), _line(place_at(scene, 0, 0.2), place_at(scene, 1, 0.8))]
    if not scene.hypotheses.has_lines:
        choices = [_member(scene, _box_at(scene, shares)) for shares in _OTHER_BOXES]

    def merit(other: Target) -> tuple[bool, bool]:
        truth = other.truth(grid)
        differs = target is None or bool((truth != target.truth(grid)).any())
        return differs, bool(truth.any() and not truth.all())

    worlds = (WorldSpec.model_validate({"target": each}) for each in choices)
    return max((world.target for world in worlds if world.target), key=merit)


def place_at(scene: Scene, across: float, up: float) -> Place:
    """The place that lies these shares of the way along the axes."""
    x, y = scene.space.x, scene.space.y
    return x.rounded(x.min + across * (x.max - x.min)), y.rounded(y.min + up * (y.max - y.min))


def _editable_world(scene: Scene) -> WorldSpec:
    """The scene's world if it has a truth to edit, and else a new one."""
    return default_world(scene) if scene.world is None or scene.world_is_table else scene.world


def without_world(scene: Scene, points: Sequence[Point]) -> Scene:
    """The scene with only these points, as if they had been clicked in."""
    clicked = {"kind": "points"}
    return scene.revised(points=points, environment=clicked, sample=clicked, world=None)


def change_environment(scene: Scene, **environment: Any) -> Scene:
    """Sets the source of points, and adds a world if it needs one and the scene has none."""
    if scene.environment.passes > 1:
        environment = {"passes": scene.environment.passes} | environment
    if environment.get("labels") == "target" or environment["kind"] == "queries":
        return scene.revised(environment=environment, world=_editable_world(scene))
    if environment["kind"] == "world":
        return scene.revised(environment=environment, world=scene.world or default_world(scene))
    return scene.revised(environment=environment)


def change_distribution(scene: Scene, kind: str | None) -> Scene:
    """Sets where points fall. None takes the world away."""
    if kind is None:
        return scene.revised(world=None, sample={"kind": "points"}, beside=None)
    world = scene.world or default_world(scene)
    if kind == "table":
        return scene.revised(world=world.revised(distribution={"kind": kind}, changes=()))
    target = world.target or default_world(scene).target
    scene = scene.revised(world=world.revised(distribution={"kind": "uniform"}, target=target))
    if scene.sample.kind == "group":
        scene = change_sample(scene, "iid")
    return count_climates(scene, 2) if kind == "gaussians" else scene


def count_climates(scene: Scene, count: int) -> Scene:
    world, x, y = _editable_world(scene), scene.space.x, scene.space.y
    spread = (x.max - x.min) / 5, (y.max - y.min) / 5
    kept = world.distribution.climates if world.distribution.kind == "gaussians" else ()
    new = ({"centre": place_at(scene, *at), "spread": spread} for at in _CLIMATES[len(kept) :])
    mixture = {"kind": "gaussians", "climates": (*kept, *new)[:count]}
    return scene.revised(world=world.revised(distribution=mixture))


def change_target(scene: Scene, kind: str) -> Scene:
    if kind == "cells":
        return paint_truth(scene, (), 1)
    if kind == "half-plane":
        return _with_target(scene, _slanted(scene))
    shares = _TRUE_BOX if kind == "box" else (0.4, 0.95, 0.1, 0.7)
    return _with_target(scene, _boxed(scene, kind, _box_at(scene, shares)))


def _with_target(scene: Scene, target: Any) -> Scene:
    """Sets the truth. In a view with rounds, it then gives the labels."""
    if scene.world_is_table and scene.uses_world:
        raise LessonError("This world is a table, whose labels are its truth.")
    if scene.has_adversary:
        raise LessonError("The adversary chooses the labels as it goes, so it has no truth.")
    scene = scene.revised(world=_editable_world(scene).revised(target=target))
    if not scene.plays_rounds or scene.labelled_by_world:
        return scene
    kept = scene.environment.model_dump(include={"passes", "order"}, exclude_defaults=True)
    return scene.revised(environment={"kind": "points", "labels": "target", **kept})


def draw_target(scene: Scene, box: Box) -> Scene:
    """Sets the truth from a dragged box. Online it becomes a member of the class, for ERM not."""
    target = scene.world and scene.world.target
    if target and target.kind == "ellipse":
        return _with_target(scene, _boxed(scene, "ellipse", box))
    free = not scene.plays_rounds
    return _with_target(scene, _boxed(scene, "box", box) if free else _member(scene, box))


def draw_boundary(scene: Scene, start: Place, end: Place) -> Scene:
    return _with_target(scene, _line(start, end))


def paint_truth(scene: Scene, cells: Iterable[Cell], label: int) -> Scene:
    target = _editable_world(scene).target
    assert target
    truth = target.truth(scene.space.grid).copy()
    # A brush a twentieth of the plane wide, however fine the grid.
    across, up = (size // 40 for size in truth.shape)
    for x, y in cells:
        truth[max(x - across, 0) : x + across + 1, max(y - up, 0) : y + up + 1] = label
    return _with_target(scene, CellsTarget.of(truth))


def groups_of(scene: Scene) -> list[str]:
    return list(dict.fromkeys(point.group for point in scene.points if point.group))


def drawn_size(scene: Scene) -> int | None:
    """The size of a drawn sample. A group without a size of its own has that of its rows."""
    sample = scene.sample
    if sample.kind == "group" and sample.size is None:
        return sum(point.group == sample.group for point in scene.points)
    return getattr(sample, "size", None)


def change_sample(scene: Scene, kind: str, **settings: Any) -> Scene:
    """Sets the kind of sample, and keeps its size."""
    if kind == "points":
        return scene.revised(sample={"kind": kind}, draw=0, ghosts=0)
    if kind == "group":
        if not (scene.world_is_table and (groups := groups_of(scene))):
            raise LessonError("only a table that was imported with a group column has groups")
        settings = {"group": groups[0]} | settings
    elif (size := getattr(scene.sample, "size", None)) is not None:
        settings = {"size": size} | settings
    if kind == "region":
        settings = _ranges(scene, _box_at(scene, (0, 0.6, 0, 1))) | settings
    world = scene.world or default_world(scene)
    return scene.revised(world=world, sample={"kind": kind, **settings}, draw=0, ghosts=0)


def change_size(scene: Scene, size: int) -> Scene:
    """Sets the size of the sample. In place of clicked points, which stay, a fair one is drawn."""
    if scene.sample.kind == "points":
        return change_sample(with_source(scene), "iid", size=size)
    return scene.revised(sample=scene.sample.revised(size=size))


def bias_of(scene: Scene) -> float:
    """The chance that a point comes from the sample's focus, with a minus if that is label 0."""
    bias: float = getattr(scene.sample, "bias", 0)
    return -bias if scene.sample.kind == "label" and scene.sample.label == 0 else bias


def change_bias(scene: Scene, bias: float) -> Scene:
    """Sets the bias, as `bias_of` gives it. Without a region or a group, it is towards a label."""
    if scene.sample.kind in ("region", "group") or bias * bias_of(scene) > 0:
        return scene.revised(sample=scene.sample.revised(bias=abs(bias)))
    scene = with_source(scene)
    if bias == 0:
        return change_sample(scene, "iid")
    return change_sample(scene, "label", label=int(bias > 0), bias=abs(bias))


def draw_window(scene: Scene, box: Box) -> Scene:
    bias = getattr(scene.sample, "bias", 0) or 1
    return change_sample(scene, "region", bias=bias, **_ranges(scene, box))


def draw_guess(scene: Scene, box: Box) -> Scene:
    guess = _member(scene, box)
    return _with_guess(scene, {key: v for key, v in guess.items() if (key, v) != ("kind", "box")})


def draw_guessed_line(scene: Scene, start: Place, end: Place) -> Scene:
    return _with_guess(scene, _line(start, end))


def _with_guess(scene: Scene, guess: dict[str, Any]) -> Scene:
    steps = scene.steps and (*(step for step in scene.steps if step != "guess"), "guess")
    return scene.revised(guess=guess, steps=steps)
