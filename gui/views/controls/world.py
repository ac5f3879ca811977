"""The controls for the world: where points fall, and what labels them."""

from typing import Any

from engine import edits
from engine.lesson.schema import Scene
from gui.views.controls.edges import box_edges, coordinates, line_places
from gui.views.controls.items import (
    Control,
    Group,
    Section,
    group,
    has,
    key,
    kind,
    only,
    read_path,
    row,
)

_DISTRIBUTIONS = {"uniform": "Uniform", "gaussians": "Climates", "table": "The table of points"}
_TARGETS = {
    "box": "A box",
    "half-plane": "A half-plane",
    "ellipse": "An ellipse",
    "cells": "Painted",
}
_CLIMATE_COUNTS = {count: str(count) for count in range(1, edits.MOST_CLIMATES + 1)}


def _distributions(scene: Scene) -> dict[Any, str]:
    return {**_DISTRIBUTIONS, None: "Unknown"} if scene.traits.fits_sample else _DISTRIBUTIONS


def _climates(scene: Scene) -> int:
    return len(read_path(scene, "world.distribution.climates"))


def _climate(index: int) -> Group:
    path, number = f"world.distribution.climates.{index}", index + 1
    centre = coordinates(f"Climate {number} centre", f"{path}.centre")
    spread = coordinates(f"Climate {number} spread", f"{path}.spread")
    weight = key(f"Climate {number} weight", "number", f"{path}.weight")
    return only(
        lambda scene: index < _climates(scene),
        row(f"Centre {number}", *centre, about="The middle of this cloud of points, as x and y."),
        row(f"Spread {number}", *spread, about="Its standard deviation along x and y."),
        row(f"Weight {number}", weight, about="How many points it gets, compared with the others."),
    )


_DISTRIBUTION = kind("Distribution", "world.distribution", _distributions)
_TRUTH = kind("Truth", "world.target", _TARGETS)
SEED = row(
    "Random seed", key("Seed", "count", "seed"), about="Another number gives other random draws."
)
WORLD = group(
    only(
        lambda scene: scene.uses_world,
        Section("World"),
        row(
            "Points fall",
            _DISTRIBUTION._replace(write=edits.change_distribution),
            about="The distribution that new points are drawn from.",
        ),
        only(
            has("world.distribution", "gaussians"),
            row(
                "Climates",
                Control("Climates", "choice", _climates, edits.count_climates, _CLIMATE_COUNTS),
                about="How many Gaussian clouds the points fall in.",
            ),
            *map(_climate, range(edits.MOST_CLIMATES)),
        ),
        only(
            has("world.distribution", "uniform", "gaussians"),
            row(
                "Truth",
                _TRUTH._replace(write=edits.change_target),
                about="The shape of the rule that gives the true labels.",
            ),
            box_edges("Truth", "world.target"),
            line_places("Truth", "world.target"),
        ),
        only(
            lambda scene: scene.world is not None,
            row(
                "Noise",
                key("Label noise", "number", "world.noise"),
                about="The chance that a label is flipped.",
            ),
        ),
    ),
    SEED,
)
