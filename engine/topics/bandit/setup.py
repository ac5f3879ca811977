"""The `bandit` view, and its keys in a scene."""

from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from engine.model import MAX_POINTS, Count, Flag, Model, Number, Share
from engine.setups.base import RandomSetup, RoundsSetup
from engine.setups.view import View, ViewSetup
from engine.setups.worlds import WorldSetup
from engine.topics.bandit.policies.contract import BanditPolicy
from engine.topics.bandit.policies.table import AnyPolicy, AutomaticPolicy
from engine.topics.bandit.policies.ucb import Ucb

MOST_ARMS, MOST_POLICIES = 64, 5
PHASES = "scores", "choice", "reward", "update"
EXPERIMENTS = "regret", "spread", "pulls", "sweep"
Means = Annotated[tuple[Share, ...], Field(min_length=2, max_length=MOST_ARMS)]


class HypothesisArms(Model):
    kind: Literal["hypotheses"]


class MeansChange(Model):
    round: Annotated[Count, Field(ge=1, le=MAX_POINTS)]
    means: Means


class MeanArms(Model):
    kind: Literal["means"]
    means: Means
    changes: tuple[MeansChange, ...] = Field(default=(), max_length=100)

    @model_validator(mode="after")
    def _changes_fit(self) -> Self:
        for change in self.changes:
            if len(change.means) != len(self.means):
                raise ValueError(
                    f"the change in round {change.round} has {len(change.means)} means, "
                    f"and there are {len(self.means)} arms"
                )
        for earlier, later in pairwise(self.changes):
            if later.round <= earlier.round:
                raise ValueError(
                    "the “changes” must be in the order of their rounds, but round "
                    f"{later.round} follows round {earlier.round}"
                )
        return self


class TableArms(Model):
    kind: Literal["table"]
    rewards: tuple[Means, ...] = Field(min_length=1, max_length=MAX_POINTS)

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        arms = len(self.rewards[0])
        for number, row in enumerate(self.rewards, 1):
            if len(row) != arms:
                raise ValueError(
                    f"the table is ragged: round {number:,} has {len(row)} rewards, "
                    f"and round 1 has {arms}"
                )
        return self


class Sweep(Model):
    # The policies' own setting, such as ε, or the number of arms or of rounds.
    over: Literal["setting", "arms", "rounds"] = "setting"
    values: tuple[Annotated[Number, Field(gt=0)], ...] = Field(default=(), max_length=20)
    measure: Literal["regret", "errors"] = "regret"


class BanditSpec(Model):
    # The policies that the experiments compare with the scene's own.
    others: tuple[AutomaticPolicy, ...] = Field(default=(), max_length=MOST_POLICIES - 1)
    hides_means: Flag = False
    # What stands beside the arms during the rounds.
    beside: Literal["regret", "rewards"] = "regret"
    log_rounds: Flag = False
    lower_bound: Flag = False
    sweep: Sweep = Sweep()


class ArmsSetup(WorldSetup, RandomSetup, ViewSetup, RoundsSetup):
    """The arms, and how long they are played."""

    arms: Annotated[HypothesisArms | MeanArms | TableArms, Field(discriminator="kind")] = (
        HypothesisArms(kind="hypotheses")
    )

    @model_validator(mode="before")
    @classmethod
    def _complete_arms(cls, data: Any) -> Any:
        """Arms are hypotheses unless they say otherwise, and a table is played to its end."""
        if not (isinstance(data, dict) and isinstance(arms := data.get("arms"), dict)):
            return data
        rows = arms.get("rewards")
        whole = {"rounds": len(rows)} if rows and isinstance(rows, list) else {}
        return whole | data | {"arms": {"kind": "hypotheses"} | arms}


class BanditSetup(ArmsSetup):
    VIEW = View(
        "bandit",
        "A bandit",
        "A bandit",
        (*PHASES, *EXPERIMENTS),
        optional_steps=EXPERIMENTS,
        slow_steps=EXPERIMENTS,
        needs_world=True,
    )

    policy: AnyPolicy = Ucb(kind="ucb")
    bandit: BanditSpec = BanditSpec()

    @classmethod
    def needs_plane(cls, keys: dict[str, Any]) -> bool:
        return isinstance(keys.get("arms"), HypothesisArms)

    @property
    def chosen_phases(self) -> set[str]:
        """Without any, the scene shows only experiments."""
        return {*self.chosen_steps} & {*PHASES}

    @property
    def policies(self) -> tuple[BanditPolicy, ...]:
        """Those that the experiments compare. The audience cannot play many runs."""
        own = () if self.policy.is_played_live else (self.policy,)
        return tuple(dict.fromkeys((*own, *self.bandit.others)))

    @property
    def swept_setting(self) -> str | None:
        """The key of the first policy's setting."""
        return next((key for policy in self.policies[:1] for key in policy.settings()), None)

    @property
    def can_sweep(self) -> bool:
        return self.bandit.sweep.over != "setting" or self.swept_setting is not None
