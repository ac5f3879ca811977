"""What the displays of Follow the Leader and Hedge share: the experts, and the regret."""

from engine import words
from engine.language import say
from engine.words import sentences
from gui.frames.blocks import figures
from gui.show.rounds import OPENING
from gui.show.slide import Moment
from gui.views.online import evidence
from gui.views.online.displays.predictions import (
    Display,
)
from gui.views.online.displays.weights import WeightDisplay, scores
from gui.views.online.evidence import Blocks
from gui.views.online.experts import advice
from gui.views.online.known import Run
from gui.views.online.phrases import tally


def _opening(run: Run) -> str:
    return say("Each hypothesis is an expert, and none has erred yet.")


def _instead(run: Run, at: Moment) -> str | None:
    if at.step == OPENING and run.scene.goal:
        return say("You are the adversary: you see each prediction, and may call any label.")
    if not run.study:
        return None
    return sentences(tally(run), say("The regret is {regret}.", regret=words.signed(run.regret)))


class ExpertDisplay(WeightDisplay):
    captions = WeightDisplay.captions._replace(
        opening=_opening, realized=Display.captions.realized, instead=_instead
    )

    def evidence(self, run: Run, at: Moment) -> Blocks:
        return [*advice.blocks(run, at), figures(*scores(run)), *evidence.bound(run, at, height=57)]

    def placeholders(self, run: Run) -> dict[str, str]:
        return super().placeholders(run) | {"regret": words.signed(run.regret)}
