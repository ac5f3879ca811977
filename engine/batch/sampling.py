"""Drawing samples from a world, fairly or not."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.batch.world import World
from engine.point_weights import PointWeights
from engine.randomness import Stream, uniform_tables, uniforms


class Sample(NamedTuple):
    # Rows of x and y, and of column and row.
    places: Floats
    cells: Ints
    labels: Ints
    # None if every error counts 1.
    weights: PointWeights | None = None
    # Those of the world that were drawn, if any were.
    atoms: Ints | None = None

    @property
    def size(self) -> int:
        return len(self.labels)

    def first(self, size: int) -> "Sample":
        places, cells, labels = self.places[:size], self.cells[:size], self.labels[:size]
        atoms = None if self.atoms is None else self.atoms[:size]
        return Sample(places, cells, labels, self.weights and self.weights.first(size), atoms)

    def picked(self, indices: Ints | list[int]) -> "Sample":
        """Some of its points, without weights."""
        return Sample(self.places[indices], self.cells[indices], self.labels[indices])

    @property
    def point_weights(self) -> PointWeights:
        return self.weights or PointWeights(self.labels, self.labels)

    def risk(self, wrong: Mask) -> Fraction | None:
        """L_S: weight times cost of the wrong points, divided by the number of all, if any."""
        total: int | Fraction = int(wrong.sum())
        if weights := self.weights:
            counts = np.bincount(weights.kinds[wrong], minlength=4).tolist()
            total = sum(n * loss for n, loss in zip(counts, weights.losses, strict=True))
        return Fraction(total, self.size) if self.size else None

    def wrong_by(self, says_one: Mask) -> Mask:
        """The points whose label differs from what a hypothesis says in their cell."""
        return np.asarray(says_one[self.cells[:, 0], self.cells[:, 1]] != self.labels)


@dataclass(frozen=True, eq=False)
class Sampler:
    """Each point comes from the focus with probability `bias`, and otherwise from D.

    Samples are numbered, and independent of each other. A larger one begins with the smaller.
    """

    world: World
    focus: Floats | None = None
    bias: float = 0
    # The label that every point from the focus has.
    label: int | None = None

    @classmethod
    def within(cls, world: World, atoms: Mask, bias: float) -> "Sampler":
        return cls(world, (world.mass * atoms).astype(float), bias)

    @classmethod
    def given_label(cls, world: World, label: int, bias: float) -> "Sampler":
        chance = np.where(world.labels == label, 1 - world.noise, world.noise)
        return cls(world, chance * world.mass.astype(float), bias, label)

    @property
    def possible(self) -> bool:
        return self.focus is None or self.bias == 0 or bool(self.focus.any())

    @property
    def fair(self) -> bool:
        """Whether the points are i.i.d. from D."""
        if self.focus is None or self.bias == 0:
            return True
        return bool((self.focus == self.world.mass).all())

    @property
    def focus_share(self) -> Fraction:
        """D(F), the probability of the focus."""
        world = self.world
        if self.label is not None:
            return world.chance_of(self.label, np.ones(world.grid.shape, dtype=bool))
        inside = world.mass if self.focus is None else world.mass[self.focus > 0]
        return Fraction(int(inside.sum()), int(world.mass.sum()))

    @property
    def uncovered(self) -> Fraction:
        """The probability under D of all that is never drawn."""
        return 1 - self.focus_share if self.bias == 1 else Fraction(0)

    @property
    def chances(self) -> Floats:
        """Q, as [label, atom] → the probability of drawing it."""
        world, labels = self.world, np.array([[0], [1]])
        fair = np.where(world.labels == labels, 1 - world.noise, world.noise) * world.mass
        if self.focus is None or self.bias == 0:
            return np.asarray(fair / fair.sum())
        focus = fair * (self.focus > 0 if self.label is None else labels == self.label)
        return np.asarray((1 - self.bias) * fair / fair.sum() + self.bias * focus / focus.sum())

    def sample(self, seed: int, size: int, number: int = 0) -> Sample:
        world, numbers = self.world, range(number, number + 1)
        (atoms,), (labels,) = self.draw(seed, size, numbers)
        cells = world.cells[atoms]
        if world.places is not None:
            return Sample(world.places[atoms], cells, labels, atoms=atoms)
        _, across, up, _ = uniform_tables(seed, Stream.WORLD, numbers, size, 4)[0].T
        places = world.grid.x.within(cells[:, 0], across), world.grid.y.within(cells[:, 1], up)
        return Sample(np.column_stack(places), cells, labels, atoms=atoms)

    def draw(self, seed: int, size: int, numbers: range) -> tuple[Ints, Ints]:
        """[sample, point] → the atom, and its label."""
        world = self.world
        chances = uniform_tables(seed, Stream.WORLD, numbers, size, 4)
        atoms = _by_weight(world.mass.astype(float), chances[..., 0])
        focused = np.zeros(atoms.shape, dtype=bool)
        if self.focus is not None and self.bias:
            focused = uniform_tables(seed, Stream.BIAS, numbers, size, 1)[..., 0] < self.bias
            atoms[focused] = _by_weight(self.focus, chances[..., 0][focused])
        labels = world.labels_at(np.arange(size), atoms) ^ (chances[..., 3] < world.noise)
        if self.label is not None:
            labels[focused] = self.label
        return atoms, labels


def _by_weight(weights: Floats, chances: Floats) -> Ints:
    ends = weights.cumsum()
    atoms = np.searchsorted(ends, chances * ends[-1], side="right")
    return np.minimum(atoms, np.flatnonzero(weights)[-1])


def flips(seed: int, rounds: int, noise: float) -> Mask:
    """The rounds whose label is flipped. More noise flips the same ones, and others too."""
    return uniforms(seed, Stream.WORLD, rounds, 4)[:, 3] < noise


def true_labels(world: World, cells: Ints, seed: int, first: int = 0) -> Ints:
    """The truth of each round from `first` on in its cell, flipped where its noise says so."""
    stop = first + len(cells)
    return world.truth_at(np.arange(first, stop), cells) ^ flips(seed, stop, world.noise)[first:]
