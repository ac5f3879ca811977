"""What the audience knows at a position of an ERM scene."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.batch.erm import Fit, ScoredFit
from engine.batch.sampling import Sample
from engine.hypotheses.hypothesis import Hypothesis
from engine.lesson.schema import Scene
from engine.topics.erm.result import ErmResult
from gui.frames.motion import eased
from gui.views.erm.steps import ORDER


@dataclass(frozen=True)
class Moment:
    result: ErmResult
    name: str
    # The step that was on stage before. What lies between the two arrives with this one.
    previous: str | None
    progress: float
    hidden: Collection[str]
    sample: Sample
    guess: ScoredFit | None = None
    chosen: ScoredFit | None = None
    # With the ties, where they are counted.
    fit: Fit | None = None
    ghosts: tuple[Hypothesis, ...] = ()

    @property
    def scene(self) -> Scene:
        return self.result.scene

    def knows(self, name: str) -> bool:
        return ORDER.index(name) <= ORDER.index(self.name)

    def arrival(self, name: str) -> float:
        """How far what a step brings has come on stage, from 0 to 1."""
        if self.previous and ORDER.index(name) <= ORDER.index(self.previous):
            return 1
        # A step that has a movement of its own brings in the rest at once.
        end = 1 if self.name == name else 0.3
        return eased(self.progress, 0, end) if self.knows(name) else 0

    @property
    def arrived(self) -> Sample:
        """The points of the sample that have come on stage."""
        return self.sample.first(round(self.sample.size * self.arrival("sample")))

    @property
    def subject(self) -> ScoredFit | None:
        """The hypothesis that the stage is about."""
        return self.chosen or self.guess

    @property
    def knows_sample_error(self) -> bool:
        """Whether the errors are marked. ERM's may wait for their step, a guess's never do."""
        steps = self.scene.chosen_steps
        at_once = self.chosen is None or "search" in steps or "sample-error" not in steps
        return self.subject is not None and (at_once or self.knows("sample-error"))

    @property
    def knows_true_error(self) -> bool:
        return self.subject is not None and self.knows("true-error") and bool(self.result.world)
