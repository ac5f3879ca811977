"""Where points and labels come from. An environment moves twice in each round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from engine.hypotheses.version_space import VersionSpace
from engine.space import Cell


class Offer(NamedTuple):
    x: float
    y: float
    cell: Cell


class Environment(Protocol):
    @property
    def rounds(self) -> int:
        """How many rounds are planned."""

    def offer(self, t: int, V: VersionSpace) -> Offer:
        """The point of round t, counted from 0."""

    def label(self, t: int, V: VersionSpace, prediction: int) -> int | None:
        """The label of that point, or None while the class has yet to call it."""


@dataclass(frozen=True)
class Scripted:
    """A sequence that was fixed before the first round."""

    offers: Sequence[Offer]
    labels: Sequence[int | None]

    @property
    def rounds(self) -> int:
        return len(self.offers)

    def offer(self, t: int, V: VersionSpace) -> Offer:
        return self.offers[t]

    def label(self, t: int, V: VersionSpace, prediction: int) -> int | None:
        return self.labels[t]
