"""Short ways to make what the engine's tests play with."""

import numpy as np

from engine.batch.sampling import Sample
from engine.batch.world import World
from engine.hypotheses.box import Box
from engine.hypotheses.table import CLASSES
from engine.lesson.schema import Scene
from engine.online.learners import table
from engine.online.sources import Scripted
from engine.online.state import Instance
from engine.space import Axis, Grid


def grid_of(shape):
    """Cell i covers [i, i + 1)."""
    return Grid(*(Axis(0, cells, cells) for cells in shape))


def scripted(examples):
    instances = [Instance(cell[0] + 0.5, cell[1] + 0.5, cell) for cell, _ in examples]
    return Scripted(instances, [label for _, label in examples])


def examples_of(trace):
    return [(played.question.point.cell, played.label) for played in trace.rounds]


def sample_of(examples):
    cells = np.array([cell for cell, _ in examples], dtype=np.int64).reshape(-1, 2)
    return Sample(cells + 0.5, cells, np.array([label for _, label in examples], dtype=np.int64))


def uniform_world(shape, truth, noise=0):
    mass = np.ones(shape, dtype=np.int64)
    return World.of_cells(grid_of(shape), mass, Box(*truth).mask(shape), noise)


def class_of(kind, shape, **keys):
    return CLASSES[kind](kind=kind, **keys).build(grid_of(shape))


def learner_of(kind, **keys):
    return table.LEARNERS[kind](kind=kind, **keys)


# By the names that the brute force knows them by.
DETERMINISTIC = {
    "smallest": learner_of("consistent", pick="smallest"),
    "largest": learner_of("consistent", pick="largest"),
    "halving": learner_of("halving"),
    "halving, a tie gives 0": learner_of("halving", tie=0),
    "soa": learner_of("soa"),
}


def scene_data(view="online", cells=(8, 8), **keys):
    space = {
        name: {"name": name, "min": 0, "max": count, "cells": count}
        for name, count in zip("xy", cells, strict=True)
    }
    return {"view": view, "space": space, "hypotheses": {"kind": "rectangles"}} | keys


def scene_of(view="online", cells=(8, 8), **keys):
    return Scene.model_validate(scene_data(view, cells, **keys))


def points_of(examples):
    return [{"x": cell[0] + 0.5, "y": cell[1] + 0.5, "label": label} for cell, label in examples]


# On 8 × 8, the columns 4 to 7 and the rows 0 to 4.
RAINY_CORNER = {"target": {"kind": "box", "x": [4, 8], "y": [0, 5]}}
