"""The table of learners, in the order of the menu."""

from typing import TYPE_CHECKING

from engine.online.learners import (
    audience,
    consistent,
    exp4,
    halving,
    hedge,
    leader,
    perceptron,
    standard_optimal,
    weighted_majority,
)
from engine.online.learners.contract import Learner
from engine.options import by_kind, one_of

LEARNERS: dict[str, type[Learner]] = by_kind(
    halving.Halving,
    consistent.Consistent,
    standard_optimal.StandardOptimal,
    weighted_majority.WeightedMajority,
    weighted_majority.RandomizedWeightedMajority,
    perceptron.Perceptron,
    audience.Audience,
    leader.FollowTheLeader,
    hedge.Hedge,
    exp4.Exp4,
)
RACERS = {kind: learner for kind, learner in LEARNERS.items() if not learner.is_played_live}

# The type checker sees only the contract, so no code can rely on one learner by accident.
if TYPE_CHECKING:
    AnyLearner = Learner
    AnyRacer = Learner
else:
    AnyLearner = one_of(LEARNERS.values())
    AnyRacer = one_of(RACERS.values())
