"""The placeholders that several views have."""

from engine import words
from engine.setups.samples import SampleSetup
from engine.space import as_typed

# Stands for a result that does not exist, or whose assumptions do not hold.
NO_VALUE = "—"


def epsilon(scene: SampleSetup) -> str:
    return words.exact_percent(as_typed(scene.epsilon))


def confidence(scene: SampleSetup) -> str:
    return words.exact_percent(1 - as_typed(scene.delta))
