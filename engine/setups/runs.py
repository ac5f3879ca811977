"""The `environment` and `race` of a scene."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model import MAX_POINTS, Count, Flag, Model, Share

Rounds = Annotated[Count, Field(le=MAX_POINTS)]
Passes = Annotated[Count, Field(ge=1, le=MAX_POINTS)]


class PointsEnvironment(Model):
    kind: Literal["points"]
    labels: Literal["given", "target"] = "given"
    # How often the points are played at most. A pass without a mistake is the last.
    passes: Passes = 1
    # The chance that a given label is flipped. Labels from the target have the world's noise.
    noise: Share = 0
    # The audience plays the adversary, and sets out to force this many mistakes.
    goal: Annotated[Count, Field(ge=1, le=MAX_POINTS)] | None = None


class WorldEnvironment(Model):
    kind: Literal["world"]
    rounds: Rounds = 20
    # It has no effect, and is kept for when the points are clicked in again.
    passes: Passes = 1


class AdversaryEnvironment(Model):
    kind: Literal["adversary"]
    realizable: Flag = True
    rounds: Rounds = 100
    # As for drawn points.
    passes: Passes = 1


class QueriesEnvironment(Model):
    kind: Literal["queries"]
    # The most queries. The run ends sooner once one hypothesis is left.
    rounds: Rounds = 100
    # Whether the scene's points are played first. The target labels them too.
    after_points: Flag = False
    # As for drawn points.
    passes: Passes = 1


EnvironmentSpec = Annotated[
    PointsEnvironment | WorldEnvironment | AdversaryEnvironment | QueriesEnvironment,
    Field(discriminator="kind"),
]
