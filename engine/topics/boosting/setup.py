"""The `boosting` view, and its keys in a scene."""

from typing import Literal

from engine.model import Model
from engine.setups.base import RoundsSetup
from engine.setups.samples import SampleSetup
from engine.setups.view import View, ViewSetup


class BoostingSpec(Model):
    # What is plotted against the rounds: the vote's errors and their bound, each round's weighted
    # error, or the largest weight of a point.
    chart: Literal["errors", "weak", "heaviest"] = "errors"


class BoostingSetup(SampleSetup, ViewSetup, RoundsSetup):
    VIEW = View("boosting", "Boosting", "Boosting", ("weights", "weak", "alpha", "vote"))

    boosting: BoostingSpec = BoostingSpec()
