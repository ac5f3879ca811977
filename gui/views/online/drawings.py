"""A learner's state between two rounds, as the shading and the lines of a plane."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine import words
from engine.arrays import Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.hypotheses.weights import says_one
from engine.language import message, say
from engine.lesson.schema import Scene
from engine.online.learners.contract import Learner
from engine.online.learners.survivors import ShownWithSurvivors
from engine.randomness import RandomStream, Stream
from engine.space import Cell
from engine.topics.online.weighted_votes import WeightedVote
from gui.frames import outlines
from gui.frames.parts import LABEL_INKS, Ink, Packed, Stroke
from gui.frames.plane_parts import NO_VOTE
from gui.views.common.plane import label_levels

MOST_CARDS = 60
# More outlines than this, if they cross or share edges, merge into a grid.
_MOST_CROSSING = 4

UNANIMOUS = Stroke(Ink.POSITIVE, 2.5)
_TIGHTEST = Stroke(Ink.POSITIVE, 5)
_BESIDE_TIGHTEST = Stroke(Ink.TEXT, 1.5)
MAJORITY = Stroke(Ink.TEXT, 2.5)
POSSIBLE = Stroke(Ink.MUTED, 1.6, dashed=True)
SAMPLED = Stroke(Ink.FAINT, 1)
_FAN = Stroke(Ink.MUTED, 0.7)
HEAVIEST = Stroke(Ink.CHOSEN, 3, dashed=True)
_ELIMINATED = Stroke(Ink.FAINT, 1.2, dashed=True)
_IN_FULL = {"most": message("most say {label}"), "some": message("some say {label}")}
Strokes = tuple[tuple[Stroke, Packed], ...]


class Drawing:
    """A plain plane, which the others build on."""

    @property
    def levels(self) -> Packed | None:
        return NO_VOTE

    @property
    def lines(self) -> Strokes:
        return ()

    @property
    def keys(self) -> Sequence[tuple[Stroke, str]]:
        return ()

    def lines_voting_on(self, cell: Cell | None) -> Strokes:
        """The lines during the vote on a cell."""
        return self.lines

    def lines_lost(self, later: "Drawing") -> Strokes:
        """The lines that stay faintly on stage once they have been eliminated."""
        return ()

    def tally(self, cell: Cell) -> tuple[str, ...]:
        """The lines of text for a pointer over a cell."""
        return ()


class PredictionDrawing(Drawing):
    """Where a learner would predict 1, if it can say."""

    def __init__(self, scene: Scene, says_one: Mask | None) -> None:
        self._names, self._says_one = scene.names, says_one

    @cached_property
    def levels(self) -> Packed:
        says_one = self._says_one
        return NO_VOTE if says_one is None else label_levels(says_one)

    @cached_property
    def lines(self) -> Strokes:
        says_one = self._says_one
        return () if says_one is None else outlines.legible((MAJORITY, outlines.of_mask(says_one)))

    @property
    def keys(self) -> Sequence[tuple[Stroke, str]]:
        return [] if self._says_one is None else [(MAJORITY, self._predicts(1))]

    def tally(self, cell: Cell) -> tuple[str, ...]:
        says_one = self._says_one
        return () if says_one is None else (self._predicts(says_one[cell]),)

    def _predicts(self, label: int) -> str:
        return say("predicts {label}", label=self._names.of(label))


class VoterDrawing(Drawing):
    """The members of a version space: each one if they are few, and else their vote map."""

    eliminates = True

    def __init__(self, scene: Scene, voters: VersionSpace, learner: Learner | None = None) -> None:
        self.scene, self.voters = scene, voters
        # The share of the votes that makes a tie, and the fewest with which label 1 wins.
        self._tie, self._needed = 0.5, (voters.size + 1) // 2
        if isinstance(learner, ShownWithSurvivors):
            self._tie, self._needed = float(learner.threshold), learner.votes_needed(voters.size)
        # Lines that survive together lie close, and bold ones would merge.
        self._is_fan = scene.hypotheses.has_lines and voters.size > 4
        self._sampled = _FAN if self._is_fan else SAMPLED
        self._are_regions = not (scene.hypotheses.has_lines or scene.hypotheses.is_nested)
        self._unanimous = _TIGHTEST if self._are_regions else UNANIMOUS

    @property
    def few(self) -> bool:
        """Whether each voter can have a card."""
        return self.voters.size <= MOST_CARDS

    @property
    def are_outlined(self) -> bool:
        """Whether the voters' outlines can be told apart."""
        return self.voters.size <= (_MOST_CROSSING if self._are_regions else MOST_CARDS)

    @cached_property
    def _votes(self) -> Ints:
        return self.voters.vote_map()

    @cached_property
    def levels(self) -> Packed | None:
        """The colour turns where the prediction does, which costs move away from one half."""
        if not self.voters.size:
            return None
        levels = self._votes * (254 / self.voters.size)
        if self._tie != 0.5:
            levels = np.interp(levels, (0, 254 * self._tie, 254), (0, 127, 254))
        return Packed.of(np.rint(levels).astype(np.uint8))

    @cached_property
    def members(self) -> list[Hypothesis]:
        return self.scene.hypotheses.in_reading_order(self.voters.members(), self.voters.shape)

    @cached_property
    def names(self) -> dict[Hypothesis, str]:
        names = self.scene.hypotheses.card_names(self.members, self.scene.space)
        return dict(zip(self.members, names, strict=True))

    def strength(self, member: Hypothesis) -> float:
        """A member's weight as a share of the heaviest."""
        return 1

    def tally(self, cell: Cell) -> tuple[str, ...]:
        names, size = self.scene.names, self.voters.size
        if not size:
            return (say("nobody is left to vote"),)
        for_one = int(self._votes[cell])
        sides = (1, for_one), (0, size - for_one)
        return tuple(f"{words.count(votes)} {names.of(label)}" for label, votes in sides)

    @cached_property
    def _named_lines(self) -> list[tuple[Stroke, Packed, str]]:
        """Each member's edges, or else where some, most and all say 1. From back to front.

        The names are kept as messages, so that they can be said in any language.
        """
        size, votes = self.voters.size, self._votes
        if not size:
            return []
        everyone, one_edge = message("all say {label}"), message("edge of a survivor")
        if self.are_outlined and not self._are_regions:
            # On a fine grid, wide neighbours would merge into a band.
            width = 1 if max(self.voters.shape) > 40 else 2.5 if size <= 12 else 1.5
            stroke = _FAN if self._is_fan else Stroke(Ink.TEXT, width)
            return [(stroke, self.edges(self.members), one_edge)]
        unanimous = self._unanimous, outlines.of_mask(votes == size), everyone
        if self.are_outlined:
            each = _BESIDE_TIGHTEST, self.edges(self.members), one_edge
            return [each, unanimous] if size > 1 else [unanimous]
        # Where the cards show each member, a few outlines would add nothing.
        sampled = (
            self.voters.random_member(RandomStream(self.scene.seed, Stream.ILLUSTRATION, turn))
            for turn in range(0 if self.few else self.scene.hypotheses.outlined)
        )
        winning = message("most") if self._tie == 0.5 else message("predicts {label}")
        return [
            (self._sampled, outlines.of_each(self.scene, sampled), message("a survivor")),
            (POSSIBLE, outlines.of_mask(votes > 0), message("some")),
            (MAJORITY, outlines.of_mask(votes >= self._needed), winning),
            unanimous,
        ]

    @cached_property
    def lines(self) -> Strokes:
        strokes = tuple((stroke, edges) for stroke, edges, _ in self._named_lines)
        return strokes if self.are_outlined else outlines.legible(*strokes)

    @property
    def keys(self) -> list[tuple[Stroke, str]]:
        """The lines that are on the plane. The first of all, most and some says what they say."""
        keys = [(stroke, name) for stroke, edges, name in self._named_lines[::-1] if edges.shape[0]]
        if keys and keys[0][1] in _IN_FULL:
            keys[0] = keys[0][0], _IN_FULL[keys[0][1]]
        return [(stroke, say(name, label=self.scene.names.of(1))) for stroke, name in keys]

    def lines_voting_on(self, cell: Cell | None) -> Strokes:
        if cell is None or not (self.are_outlined and self.eliminates):
            return self.lines
        width = 1 if self._is_fan else 3 if self.voters.size <= 12 else 2
        return tuple(
            (
                Stroke(LABEL_INKS[side], width, dashed=side == 0),
                self.edges([member for member in self.members if member.says(cell) == side]),
            )
            for side in (0, 1)
        )

    def lines_lost(self, later: Drawing) -> Strokes:
        if not (self.are_outlined and self.eliminates and isinstance(later, VoterDrawing)):
            return ()
        # After a restart, the later ones may be too many to list.
        kept = later.names if later.few else ()
        return ((_ELIMINATED, self.edges([m for m in self.members if m not in kept])),)

    def edges(self, members: list[Hypothesis]) -> Packed:
        return outlines.of_members(self.scene, members)


class WeightDrawing(VoterDrawing):
    """A whole class, in which each member counts by its weight."""

    eliminates = False

    def __init__(self, scene: Scene, H: VersionSpace, vote: WeightedVote) -> None:
        super().__init__(scene, H)
        self._vote = vote
        self._shares, self._best = vote.shares, [] if vote.best is None else [vote.best]
        listed = zip(H.members(), vote.member_weights, strict=True) if self.few else ()
        self._strengths: dict[Hypothesis, float] = dict(listed)

    @cached_property
    def beside_truth(self) -> "WeightDrawing":
        """The same without the best member, whose line looks just like that of the truth."""
        return WeightDrawing(self.scene, self.voters, self._vote._replace(best=None))

    @cached_property
    def levels(self) -> Packed:
        return Packed.of(np.rint(self._shares * 254).astype(np.uint8))

    def strength(self, member: Hypothesis) -> float:
        return self._strengths[member]

    def tally(self, cell: Cell) -> tuple[str, ...]:
        share, label = words.percent(self._shares[cell]), self.scene.names.of(1)
        return (say("{share} of the weight: {label}", share=share, label=label),)

    @cached_property
    def lines(self) -> Strokes:
        dimmed = (
            (
                stroke,
                self.edges([member for member, w in self._strengths.items() if low < w <= high]),
            )
            for stroke, low, high in ((SAMPLED, 0.01, 0.3), (Stroke(Ink.MUTED, 1.6), 0.3, 1))
            if self.are_outlined
        )
        return outlines.legible(
            *dimmed,
            (MAJORITY, outlines.of_mask(says_one(self._shares))),
            (HEAVIEST, self.edges(self._best)),
        )

    @property
    def keys(self) -> list[tuple[Stroke, str]]:
        heavier = say("most weight says {label}", label=self.scene.names.of(1))
        return [(MAJORITY, heavier), *((HEAVIEST, say("best so far")) for _ in self._best)]
