"""The `boosting` view, and its keys in a scene."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model import MAX_POINTS, Count, Model
from engine.setups.samples import SampleSetup
from engine.setups.view import View, ViewSetup


class BoostingSpec(Model):
    # What is plotted against the rounds: the vote's errors and their bound, each round's weighted
    # error, or the largest weight of a point.
    chart: Literal["errors", "weak", "heaviest"] = "errors"


class BoostingSetup(SampleSetup, ViewSetup):
    VIEW = View(
        "boosting",
        "Boosting",
        "Boosting",
        ("weights", "weak", "alpha", "vote"),
    )

    rounds: Annotated[Count, Field(ge=1, le=MAX_POINTS)] = 10
    boosting: BoostingSpec = BoostingSpec()
