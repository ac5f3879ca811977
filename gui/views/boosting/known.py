"""What the audience knows of a run of AdaBoost at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.arrays import Floats, Mask
from engine.batch.sampling import Sample
from engine.hypotheses.hypothesis import Hypothesis
from engine.topics.boosting.adaboost import Round, Stop, Weak


@dataclass(frozen=True)
class Known:
    facts: Sequence[str]
    # Only a scene that takes its rounds apart names their phases.
    names_phases: bool
    sample: Sample
    # The round, from 0, or −1 before the first. `phase` is the latest that has come in it.
    t: int
    phase: str
    weights: Floats
    # The hypothesis that the stage is about: in the phase "weights", that of the round before.
    weak: Weak | None
    # The latest members of the vote, each with its α.
    voters: Sequence[tuple[Hypothesis, float]]
    # In the phase "vote": its round, Σ α·h in each cell, and the sign of that, with 0 for a tie.
    last: Round | None = None
    vote: Floats | None = None
    signs: Floats | None = None
    # The numbers of each round, up to the end of the step.
    history: Mapping[str, Floats] | None = None
    stop: Stop | None = None
    rejected: Weak | None = None
    truth: Mask | None = None
    # What the plane fades from.
    before: "Known | None" = None
