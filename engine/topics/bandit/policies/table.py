"""The table of bandit policies, in the order of the menu."""

from typing import TYPE_CHECKING

from engine.options import by_kind, one_of
from engine.topics.bandit.policies import audience, elimination, exp3, greedy, thompson, ucb
from engine.topics.bandit.policies.contract import BanditPolicy

POLICIES: dict[str, type[BanditPolicy]] = by_kind(
    greedy.Greedy,
    greedy.EpsilonGreedy,
    greedy.ExploreThenCommit,
    ucb.Ucb,
    ucb.KlUcb,
    thompson.Thompson,
    exp3.Exp3,
    exp3.Exp3Ix,
    elimination.SuccessiveElimination,
    elimination.SequentialHalving,
    audience.AudiencePulls,
)
# Those that can play many runs.
AUTOMATIC = {kind: policy for kind, policy in POLICIES.items() if not policy.is_played_live}

if TYPE_CHECKING:
    AnyPolicy = BanditPolicy
    AutomaticPolicy = BanditPolicy
else:
    AnyPolicy = one_of(POLICIES.values())
    AutomaticPolicy = one_of(AUTOMATIC.values())
