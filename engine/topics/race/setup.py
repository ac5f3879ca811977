"""The `race` view, and its keys in a scene."""

from pydantic import Field

from engine.model import Flag, Model
from engine.online.learners.consistent import Consistent
from engine.online.learners.halving import Halving
from engine.online.learners.table import AnyRacer


class RaceSpec(Model):
    learners: tuple[AnyRacer, ...] = Field(
        default=(Consistent(kind="consistent"), Halving(kind="halving")),
        min_length=1,
        max_length=3,
    )
    oracle: Flag = False
