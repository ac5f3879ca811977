"""The one loop of online learning: a context, a decision, and its outcome, round after round."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar

from engine.arrays import Floats
from engine.randomness import RandomStream, Stream

Context = TypeVar("Context")


@dataclass(slots=True)
class Decision:
    # A bandit policy plays many runs at once, and has an array of actions, and of losses below.
    action: Any
    # The probability that each action had. Empty if the action was certain.
    probabilities: Sequence[float] | Floats = ()

    @property
    def probability(self) -> float:
        return self.probabilities[self.action] if len(self.probabilities) else 1.0


class Outcome(NamedTuple):
    # All that the policy is told, such as a label or a reward.
    feedback: Any
    loss: Any
    # What really happened, such as the label. It is for observers, and the policy never sees it.
    event: Any


class Policy(ABC, Generic[Context]):
    """What a player knows between two rounds. It is immutable, so that a run can be rewound."""

    @abstractmethod
    def decide(self, context: Context, random: RandomStream) -> Decision | None:
        """Its action, or None while the audience has yet to choose one."""

    @abstractmethod
    def learn(self, context: Context, decision: Decision, feedback: Any) -> Self:
        """The policy after a round."""


P = TypeVar("P", bound=Policy[Any])


class Environment(ABC, Generic[Context, P]):
    """The rules of a game. One that reacts to the policy remembers the rounds, and serves once."""

    @abstractmethod
    def context(self, t: int, policy: P) -> Context | None:
        """What the policy sees before it acts in round t, or None to finish early."""

    @abstractmethod
    def respond(self, t: int, context: Context, action: Any) -> Outcome | None:
        """What comes of an action, or None while the audience has yet to say."""


def turns(
    policy: P, environment: Environment[Context, P], seed: int, rounds: Iterable[int]
) -> Iterator[tuple[Context, Decision | None, Outcome | None, P]]:
    """Plays the rounds with these numbers, from 0, and gives each with the policy after it.

    The last has no outcome if it waits for the audience.
    """
    stream = Stream.LEARNER
    for t in rounds:
        if (context := environment.context(t, policy)) is None:
            return
        decision = policy.decide(context, RandomStream(seed, stream, t))
        outcome = environment.respond(t, context, decision.action) if decision else None
        if decision is None or outcome is None:
            yield context, decision, None, policy
            return
        policy = policy.learn(context, decision, outcome.feedback)
        yield context, decision, outcome, policy
