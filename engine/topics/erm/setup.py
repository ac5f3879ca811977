"""The `erm` view, and its keys in a scene."""

from typing import Annotated, Literal

from pydantic import Field

from engine.batch.erm import ErmPick
from engine.hypotheses.table import AnyClass
from engine.model import Model
from engine.setups.samples import Size

MOST_GHOSTS = 12


class ErmSpec(Model):
    pick: ErmPick = "smallest"


class FairBeside(Model):
    kind: Literal["fair"]


class SizeBeside(Model):
    kind: Literal["size"]
    size: Size = 100


class ClassBeside(Model):
    kind: Literal["class"]
    hypotheses: AnyClass


class PickBeside(Model):
    kind: Literal["pick"]
    pick: ErmPick = "largest"


BesideSpec = Annotated[
    FairBeside | SizeBeside | ClassBeside | PickBeside, Field(discriminator="kind")
]
