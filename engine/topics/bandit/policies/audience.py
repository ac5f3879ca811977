"""The audience as the policy: the lecturer enters each arm that it calls."""

from typing import Annotated, Literal

from pydantic import Field

from engine.language import message
from engine.model import MAX_POINTS, Count, LessonError
from engine.online.protocol import Decision
from engine.randomness import RandomStream
from engine.topics.bandit.policies.contract import BanditPolicy, Tally


class AudiencePulls(BanditPolicy):
    kind: Literal["audience"]
    # Counted from 1.
    calls: tuple[Annotated[Count, Field(ge=1)], ...] = Field(default=(), max_length=MAX_POINTS)

    name = message("The audience")
    idea = message("The audience chooses an arm in each round, and hears only its reward.")
    is_played_live = True

    def check(self, arms: int, horizon: int) -> None:
        if (highest := max(self.calls, default=0)) > arms:
            raise LessonError(
                f"The audience has called arm {highest}, and there are only {arms}. "
                "Forget the calls made so far."
            )

    def decide(self, tally: Tally, random: RandomStream) -> Decision | None:
        if tally.t >= len(self.calls):
            return None
        return Decision(tally.each_run(self.calls[tally.t] - 1))
