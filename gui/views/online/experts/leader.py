"""The display of Follow the Leader."""

from collections.abc import Sequence
from functools import partial

from engine.language import message, say
from engine.lesson.schema import Scene
from engine.online.trace import Trace
from engine.progress import Progress
from engine.topics.online.weighted_votes import Lead, is_slow, lead_after
from engine.words import sentences
from gui.views.online.displays.predictions import (
    Plan,
    kept,
)
from gui.views.online.drawings import PredictionDrawing
from gui.views.online.experts.display import ExpertDisplay
from gui.views.online.known import Run
from gui.views.online.phrases import tally


class _LeaderDrawing(PredictionDrawing):
    def __init__(self, scene: Scene, lead: Lead) -> None:
        super().__init__(scene, lead.leader.mask(scene.space.grid.shape))
        self.lead = lead


def _lead(run: Run) -> Lead:
    drawing = run.drawing(run.settled)
    assert isinstance(drawing, _LeaderDrawing)
    return drawing.lead


def _vote(run: Run) -> str:
    if _lead(run).is_shared:
        return say("Several experts share the lead, and a fixed rule picks one of them.")
    return say("One expert has fewer mistakes than all the others.")


def _update(run: Run) -> str:
    assert run.prediction
    stays = _lead(run).leader == run.prediction.chosen
    return sentences(say("The leader stays.") if stays else say("The lead changes."), tally(run))


class LeaderDisplay(ExpertDisplay):
    phase_names = (
        message("Point"),
        message("Leader"),
        message("Predict"),
        message("Label"),
        message("Count"),
    )
    captions = ExpertDisplay.captions._replace(vote=_vote, update=_update)

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        of_weights = super().plan(scene, trace, progress)
        return of_weights._replace(
            drawing=kept(lambda t: _LeaderDrawing(scene, lead_after(trace, t))),
            draw_ahead=partial(lead_after, trace) if is_slow(trace) else None,
        )

    def heading(self, run: Run) -> Sequence[str]:
        return [run.learner.title()]
