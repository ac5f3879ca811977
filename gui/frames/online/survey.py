"""A version space, made ready to be drawn."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Ints
from engine.hypotheses.version_space import VersionSpace
from engine.lesson.schema import Scene
from engine.randomness import Dice, Stream
from engine.space import Box
from gui.frames import outlines, words
from gui.frames.parts import Ink, Packed, Stroke

MOST_CARDS = 60
_SAMPLED = 4
# Beyond this an outline is a thicket around single points, and slow to paint.
_MOST_SEGMENTS = 3000

UNANIMOUS = Stroke(Ink.POSITIVE, 2.5)
MAJORITY = Stroke(Ink.TEXT, 2.5)
POSSIBLE = Stroke(Ink.MUTED, 1.6, dashed=True)
SAMPLED = Stroke(Ink.FAINT, 1)


@dataclass(frozen=True, eq=False)
class Survey:
    scene: Scene
    survivors: VersionSpace

    @property
    def few(self) -> bool:
        """Whether each survivor can be shown."""
        return self.survivors.size <= MOST_CARDS

    @cached_property
    def votes(self) -> Ints:
        return self.survivors.vote_map()

    @cached_property
    def levels(self) -> Packed | None:
        size = self.survivors.size
        return Packed.of(np.rint(self.votes * (254 / size)).astype(np.uint8)) if size else None

    @cached_property
    def members(self) -> list[Box]:
        """In reading order: "never" follows the narrowest threshold."""
        spec = self.scene.hypotheses
        members = self.survivors.members()
        if spec.kind == "thresholds":
            return sorted(members, key=lambda box: box.area, reverse=spec.positive == "above")
        return members

    @cached_property
    def names(self) -> dict[Box, str]:
        return dict(zip(self.members, words.card_names(self.scene, self.members), strict=True))

    @cached_property
    def contours(self) -> tuple[tuple[Stroke, Packed], ...]:
        """A few members, and the borders of where some, most and all say 1."""
        size, learner = self.survivors.size, self.scene.learner
        tie = learner.tie if learner.kind == "halving" else 1
        sampled = (
            self.survivors.random_member(Dice(self.scene.seed, Stream.ILLUSTRATION, turn))
            for turn in range(_SAMPLED)
        )
        strokes = (
            (SAMPLED, outlines.of_boxes(sampled, self.survivors.shape)),
            (POSSIBLE, outlines.of_mask(self.votes > 0)),
            (MAJORITY, outlines.of_mask(self.votes > (size - tie) // 2)),
            (UNANIMOUS, outlines.of_mask(self.votes == size)),
        )
        return tuple(pair for pair in strokes if pair[1].shape[0] <= _MOST_SEGMENTS)

    def edges(self, boxes: list[Box]) -> Packed:
        spec, shape = self.scene.hypotheses, self.survivors.shape
        if spec.kind == "thresholds":
            return outlines.of_thresholds(boxes, shape, spec.axis == "x", spec.positive == "above")
        return outlines.of_boxes(boxes, shape)
