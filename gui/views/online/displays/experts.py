"""The display of experts and their regret, which Hedge's builds on, and of Follow the Leader."""

from collections.abc import Sequence
from functools import partial

from engine import words
from engine.language import message, say, say_n
from engine.lesson.schema import Scene
from engine.online.trace import Trace
from engine.progress import Progress
from engine.topics.online.weighted_votes import Lead, is_slow, lead_after
from engine.words import sentences
from gui.frames.blocks import figures
from gui.show.rounds import OPENING
from gui.show.slide import Moment
from gui.views.online import evidence
from gui.views.online.captions import captioned_phase, tally
from gui.views.online.displays import advice
from gui.views.online.displays.predictions import Display, Plan, kept
from gui.views.online.displays.weights import WeightDisplay
from gui.views.online.drawings import PredictionDrawing
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run


def _opening(run: Run) -> str:
    return say("Each hypothesis is an expert, and none has erred yet.")


def _skimmed(run: Run) -> str:
    return say_n(
        "the learner has now made {n} mistake, and the best expert {best}.",
        "the learner has now made {n} mistakes, and the best expert {best}.",
        run.mistakes,
        best=run.best_mistakes,
    )


def _instead(run: Run, at: Moment) -> str | None:
    if at.step == OPENING and run.scene.goal:
        return say("You are the adversary: you see each prediction, and may call any label.")
    is_tabled = advice.has_the_stage(run, at)
    if is_tabled and captioned_phase(run, at) == "point":
        return say("The experts give their advice for round {round}.", round=run.t + 1)
    if not (run.study or (is_tabled and run.is_closing)):
        return None
    return say(
        "The regret is {mistakes} − {best} = {regret}: the learner’s mistakes minus the best "
        "expert’s.",
        mistakes=run.mistakes,
        best=run.best_mistakes,
        regret=words.signed(run.regret),
    )


class ExpertDisplay(WeightDisplay):
    captions = WeightDisplay.captions._replace(
        opening=_opening, skimmed=_skimmed, realized=Display.captions.realized, instead=_instead
    )

    def evidence(self, run: Run, at: Moment) -> Blocks:
        bound = evidence.bound(run, at, self.bound_tex(run, at), height=57)
        return [*advice.blocks(run, at), figures(*self.scores(run, at)), *bound]

    def bound_tex(self, run: Run, at: Moment) -> str:
        """In place of the learner's own guarantee."""
        return ""

    def placeholders(self, run: Run) -> dict[str, str]:
        return super().placeholders(run) | {"regret": words.signed(run.regret)}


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
    vote_phase, update_phase = message("Leader"), message("Count")
    captions = ExpertDisplay.captions._replace(vote=_vote, update=_update)

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        of_weights = super().plan(scene, trace, progress)
        return of_weights._replace(
            drawing=kept(lambda t: _LeaderDrawing(scene, lead_after(trace, t))),
            draw_ahead=partial(lead_after, trace) if is_slow(trace) else None,
        )

    def heading(self, run: Run) -> Sequence[str]:
        return [run.learner.title()]
