"""The `selection` view, and its keys in a scene."""

from typing import Annotated

from pydantic import Field

from engine.hypotheses.histograms import BlocksASide
from engine.model import MAX_POINTS, Count, Model
from engine.setups.samples import SampleSetup
from engine.setups.view import View, ViewSetup

MOST_CLASSES = 8
Blocks = Annotated[tuple[BlocksASide, ...], Field(min_length=1, max_length=MOST_CLASSES)]


class SelectionSpec(Model):
    # The size of the validation set.
    validation: Annotated[Count, Field(ge=1, le=MAX_POINTS)] = 30
    # More data is this many times the sample, and then this many times again.
    factor: Annotated[Count, Field(ge=2, le=100)] = 4


class SelectionSetup(SampleSetup, ViewSetup):
    # The two ways to choose come before the true error, which they have to do without.
    VIEW = View(
        "selection",
        "Choosing a class",
        "Selection",
        (
            *("sample", "fits", "sample-error", "validation", "penalty"),
            *("true-error", "split", "more-data", "mean", "optimism"),
        ),
        optional_steps=("validation", "penalty", "more-data", "mean", "optimism"),
        slow_steps=("mean", "optimism"),
    )

    blocks: Blocks | None = None
    selection: SelectionSpec = SelectionSpec()
