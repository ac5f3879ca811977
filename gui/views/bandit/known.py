"""What the audience knows of a bandit's run at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine import words
from engine.arrays import Floats, Ints
from engine.hypotheses.hypothesis import Hypothesis
from engine.topics.bandit.arms import Arms
from engine.topics.bandit.experiments import Runs, Swept
from engine.topics.bandit.policies.contract import Tally
from engine.topics.bandit.setup import PHASES


class Day(NamedTuple):
    x: float
    y: float
    label: int
    # What the pulled hypothesis says there.
    said: int


@dataclass(frozen=True)
class Known:
    # The number of arms and that of rounds come first.
    facts: Sequence[str]
    # The arms, if they are hypotheses.
    members: Sequence[Hypothesis]
    # The round, from 0, or −1 before the first. `phase` is the latest that has come in it.
    t: int
    phase: str
    # The tally and the scores before the round, or after it once it has been counted.
    tally: Tally
    scores: Floats
    # The arm and the reward of each round, as far as they have been shown.
    pulled: Ints
    rewards: Floats
    # Unless they are hidden: the arms' true means, and the regret after each number of rounds.
    means: Floats | None = None
    regret: Floats | None = None
    # For a table that is not hidden, all its rows up to this round.
    table: Floats | None = None
    day: Day | None = None
    # In the phase "update": the same before the step, and whether the run ends here.
    before: "Known | None" = None
    is_last: bool = False
    # Before an experiment: the arms, unless their means are hidden.
    game: Arms | None = None
    runs: Sequence[Runs] | None = None
    swept: Swept | None = None

    @property
    def arm(self) -> int | None:
        """The one that this round has pulled."""
        return int(self.pulled[self.t]) if 0 <= self.t < len(self.pulled) else None

    @property
    def is_drawing(self) -> bool:
        """Whether the scores are this round's draws from the posteriors."""
        return self.tally.policy.shows == "posterior" and self.phase in PHASES[:3]

    @property
    def lit(self) -> int | None:
        """The one that stands out: the only one left, or else this round's."""
        if not self.tally.is_playing[0]:
            return int(self.tally.survivors[0].argmax())
        return None if self.phase == "truth" else self.arm


def score(value: float) -> str:
    """A mean, an index or a draw."""
    return words.decimal(value, ".2f")


def amount(value: float) -> str:
    """A reward, a total or a regret, to three decimals if it has more."""
    return words.decimal(round(value, 3) + 0.0, ",.12g")
