"""From a scene to its sample, which is clicked in or drawn from its world."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats
from engine.batch.sampling import Sample, Sampler
from engine.batch.world import World
from engine.model import LessonError
from engine.results.worlds import as_sample, labelled_points, world_of
from engine.setups.samples import SampleSetup


@dataclass(frozen=True, eq=False)
class SceneSample:
    """A scene's world and sample. Each is computed when it is first asked for."""

    scene: SampleSetup

    @cached_property
    def world(self) -> World | None:
        return world_of(self.scene)

    @cached_property
    def sampler(self) -> Sampler | None:
        """What draws the sample, or None for points that were clicked in."""
        spec = self.scene.sample
        if spec.kind == "points" or self.world is None:
            return None
        sampler = spec.sampler(self.world)
        if sampler.possible:
            return sampler
        if spec.kind == "label":
            name = self.scene.names.of(spec.label)
            raise LessonError(f"This world never gives the label {name}, so there is none to draw.")
        if spec.kind == "group":
            raise LessonError(f"No row of the table is in the group “{spec.group}”.")
        raise LessonError("The window holds no probability: no point ever falls there. Move it.")

    @cached_property
    def sample(self) -> Sample:
        return self._drawn()

    def _drawn(self) -> Sample:
        setup, spec, sampler = self.scene, self.scene.sample, self.sampler
        if spec.kind == "points" or sampler is None:
            return as_sample(setup.space.grid, labelled_points(setup))
        if spec.kind == "group" and spec.size is None:
            rows = [point for point in labelled_points(setup) if point.group == spec.group]
            if (spec.bias, setup.draw) == (1, 0):
                atoms = np.flatnonzero([group == spec.group for group in sampler.world.groups])
                return as_sample(setup.space.grid, rows)._replace(atoms=atoms)
            return sampler.sample(setup.seed, len(rows), setup.draw)
        return sampler.sample(setup.seed, spec.size or 0, setup.draw)

    @cached_property
    def repeats(self) -> int:
        """How many points of the sample are a row of the table that was drawn before."""
        atoms = self.sample.atoms
        if atoms is None or not self.scene.world_is_table:
            return 0
        return len(atoms) - len(np.unique(atoms))

    @property
    def places(self) -> Floats:
        """Rows of x and y: those of the world's table, or else of the sample."""
        world = self.world
        return self.sample.places if world is None or world.places is None else world.places

    @property
    def fair(self) -> bool:
        """Whether the sample is i.i.d. from the world."""
        return self.sampler is not None and self.sampler.fair
