"""The picture of a world, with hypotheses and their errors, on which a sample is drawn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Mask
from engine.batch.sampling import Sample
from engine.batch.world import World
from engine.hypotheses.hypothesis import Hypothesis
from engine.language import say
from engine.lesson.schema import Scene
from gui.frames import points, truth
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.parts import Ink, Packed, Part, Stroke, Swatch
from gui.frames.plane_parts import NO_VOTE, Axes, DensePoints, Density, Region, Shading
from gui.views.common.plane import TRUTH, Keys, hatched, hatched_key, label_levels, point_rows

NO_POINTS = Sample(np.empty((0, 2)), np.empty((0, 2), np.int64), np.empty(0, np.int64))


class Population(NamedTuple):
    """Where a world's points fall. It says nothing about their labels."""

    # How likely each cell is, unless there is nothing to shade.
    density: Packed | None = None
    # Of a world that is a table: rows of x and y.
    places: Floats | None = None

    @staticmethod
    @lru_cache(maxsize=2)
    def of(world: World | None) -> "Population":
        if world is None:
            return Population()
        if world.places is not None or world.mass.min() == world.mass.max():
            return Population(places=world.places)
        mass = world.mass.reshape(world.grid.shape)
        return Population(Packed.of(np.rint(255 * mass / mass.max()).astype(np.uint8)))


class Outline(NamedTuple):
    """A hypothesis as a line on the plane, with its name in the legend."""

    hypothesis: Hypothesis | None
    stroke: Stroke
    name: str
    opacity: float = 1


@dataclass(frozen=True)
class WorldPicture:
    """What is None is left out. Each opacity follows the field that it is for."""

    scene: Scene
    population: Population
    population_opacity: float = 1
    # The cells that are coloured as label 1.
    shaded: Mask | None = None
    shade_opacity: float = 1
    truth: Mask | None = None
    truth_opacity: float = 1
    # The cells in which a hypothesis differs from the truth.
    wrong: Mask | None = None
    wrong_opacity: float = 1
    outlines: Sequence[Outline] = ()
    # What a view adds under the outlines, and its entries in the legend.
    marks: Iterable[Part | Layer] = ()
    mark_keys: Keys | tuple[()] = ()

    def layers(self, plane: Plane) -> Iterator[Part | Layer]:
        shade = 0 if self.shaded is None else self.shade_opacity
        if shade < 1:
            yield Shading(plane, NO_VOTE)
        if self.shaded is not None:
            yield Layer(Shading(plane, label_levels(self.shaded)), shade)
        if levels := self.population.density:
            # It recedes, so that the colours of the labels stay clear.
            yield Layer(Density(plane, levels), self.population_opacity * (1 - 0.45 * shade))
        if self.wrong is not None:
            yield hatched(plane, self.wrong, self.wrong_opacity)
        yield Axes(plane)
        yield from self.marks
        for hypothesis, stroke, _, opacity in self.outlines:
            if hypothesis:
                yield Layer(Region(plane, hypothesis, stroke, False), opacity)
        if self.truth is not None:
            for part in truth.outline(self.scene, plane, TRUTH):
                yield Layer(part, self.truth_opacity)
        if (places := self.population.places) is not None:
            # The fewer the rows, the bolder.
            ink = Ink.MUTED if len(places) <= 400 else Ink.FAINT
            width = max(1.25 * points.radius_for(len(places)), 5)
            rows = DensePoints(plane, Packed.of(places), ink, width)
            yield Layer(rows, 0.6 * self.population_opacity)

    def keys(self) -> Keys:
        keys: Keys = [(each.stroke, each.name) for each in self.outlines if each.hypothesis]
        if self.truth is not None:
            keys.append((TRUTH, say("truth")))
        if self.wrong is not None:
            keys.append(hatched_key())
        keys += self.mark_keys
        if self.population.density:
            keys.append((Swatch(Ink.FAINT), say("more likely")))
        return keys


def sample_dots(plane: Plane, sample: Sample, wrong: Mask | None, full_size: int) -> list[Part]:
    """The first points of a sample, as small as suits all of it. The wrong ones are ringed."""
    rows = point_rows(sample, False if wrong is None else wrong[: sample.size])
    return points.dots(plane, rows, points.radius_for(full_size))
