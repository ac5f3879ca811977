"""The `boosting` view, and its keys in a scene."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model import MAX_POINTS, Count, Model
from engine.setups.view import View

VIEW = View(
    "Boosting",
    "Boosting",
    "boosting",
    ("weights", "weak", "alpha", "vote"),
    fits_sample=True,
    has_own_rounds=True,
)

Rounds = Annotated[Count, Field(ge=1, le=MAX_POINTS)]


class BoostingSpec(Model):
    # What is plotted against the rounds: the vote's errors and their bound, each round's weighted
    # error, or the largest weight of a point.
    chart: Literal["errors", "weak", "heaviest"] = "errors"
