"""The display of Follow the Leader."""

from functools import lru_cache, partial

from engine.language import message, say
from engine.lesson.schema import Scene
from engine.online.trace import Trace
from engine.topics.online.weighted_votes import lead_after
from engine.words import sentences
from gui.views.experts.display import ExpertDisplay
from gui.views.online.drawings import Drawing, PredictionDrawing
from gui.views.online.moment import Moment


class LeaderDisplay(ExpertDisplay):
    phase_names = (
        *(message("Point"), message("Leader"), message("Predict")),
        *(message("Label"), message("Count")),
    )

    def __init__(self, scene: Scene, trace: Trace) -> None:
        super().__init__(scene, trace)
        self._lead = lru_cache(maxsize=4)(partial(lead_after, trace))

    def facts(self) -> list[str]:
        return []

    def _draw(self, t: int) -> Drawing:
        says_one = self._lead(t).leader.mask(self.trace.hypotheses.shape)
        return PredictionDrawing(self.scene, says_one)

    def _draw_ahead(self, t: int) -> object:
        return lead_after(self.trace, t)

    def vote(self, moment: Moment) -> str:
        if self._lead(moment.t).is_shared:
            return say("Several experts share the lead, and a fixed rule picks one of them.")
        return say("One expert has fewer mistakes than all the others.")

    def update(self, moment: Moment) -> str:
        stays = self._lead(moment.t + 1).leader == moment.question.prediction.chosen
        return sentences(
            say("The leader stays.") if stays else say("The lead changes."), moment.tally
        )
