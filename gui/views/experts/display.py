"""What the displays of Follow the Leader and Hedge share: the experts, and the regret."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from engine import words
from engine.language import say
from engine.lesson.schema import Scene
from engine.online.learners.hedge import HedgeState
from engine.online.learners.leader import LeaderState
from engine.online.trace import Trace
from engine.progress import Progress
from engine.topics.online import regret
from engine.words import sentences
from gui.frames import examples
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Part, Placed
from gui.show.rounds import OPENING
from gui.views.experts import advice, charts
from gui.views.online.displays.predictions import Display
from gui.views.online.displays.weights import WeightDisplay
from gui.views.online.moment import Moment
from gui.views.online.steps import Pacing, Phase


class ExpertDisplay(WeightDisplay):
    def __init__(self, scene: Scene, trace: Trace) -> None:
        super().__init__(scene, trace)
        self._studies = regret.Studies()
        self._state = lru_cache(maxsize=4)(self._state_after)

    def _state_after(self, t: int) -> HedgeState | LeaderState:
        state = self.trace.state_after(t)
        assert isinstance(state, HedgeState | LeaderState)
        return state

    def prepare(self, progress: Progress) -> None:
        if self.scene.traits.runs == "one":
            self._studies = regret.studies(self.scene, self.trace, progress)

    def pacing(self) -> Pacing:
        return super().pacing()._replace(studies=tuple(regret.chosen(self.scene, self.trace)))

    def results(self, moment: Moment) -> dict[str, str]:
        own = words.signed(moment.mistakes - moment.best_mistakes)
        return super().results(moment) | {"regret": own}

    def blocks(self, moment: Moment) -> list[Block]:
        last, size = self._last_blocks(moment, height=54), self.trace.hypotheses.size
        chart = Block("chart", 170, 400, partial(self.chart, moment))
        first = [Block("vote-bar", 80, 80, self._rule_in_words, "rule")]
        has_table = size <= advice.MOST_EXPERTS and not self.scene.traits.walks_tree
        first *= not (has_table and self._has_chart(moment))
        if moment.has_reached(Phase.VOTE) and moment.question.shares:
            first = [Block("vote-bar", 80, 80, partial(advice.coin, moment), is_subject=True)]
        if moment.study:
            return [chart, *last]
        if has_table:
            rows, table = size + 3, partial(self._table, moment)
            first.insert(0, Block("cards", 24 * rows, 32 * rows, table, is_subject=True))
        middle = (
            [chart] if self._has_chart(moment) else examples.blocks(self.scene) * (not has_table)
        )
        return [*first, *middle, *last]

    def _has_chart(self, moment: Moment) -> bool:
        return self.scene.traits.walks_tree or moment.settled >= 2

    def _table(self, moment: Moment, area: Rect) -> Iterator[Part]:
        before, now = self._state(moment.t), self._state(moment.settled)
        overall = self._state(moment.labelled).overall
        if isinstance(now, LeaderState):
            followed = overall.hypotheses.members().index(now.leader)
            return advice.table(moment, overall, None, followed, area)
        assert isinstance(before, HedgeState)
        old, new = (each.weights.member_weights() / each.weights.total for each in (before, now))
        shares = old + (new - old) * eased(moment.arrival(Phase.ELIMINATE))
        return advice.table(moment, overall, shares, None, area)

    def chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        return charts.mistakes(moment, area)

    def study(self, moment: Moment) -> Iterator[Part | Layer]:
        """It counts as the plane, so that it stays when the evidence is left out or moves."""
        parts = self._study_chart(moment)
        return (replace(p, role="plane") if isinstance(p, Placed) else p for p in parts)

    def _study_chart(self, moment: Moment) -> Iterator[Part]:
        return charts.regret(moment)

    def own_caption(self, moment: Moment) -> str | None:
        if moment.step == OPENING and self.scene.goal:
            return say("You are the adversary: you see each prediction, and may call any label.")
        if not moment.study:
            return None
        own = words.signed(moment.mistakes - moment.best_mistakes)
        return sentences(moment.tally, say("The regret is {regret}.", regret=own))

    def opening(self, moment: Moment) -> str:
        return say("Each hypothesis is an expert, and none has erred yet.")

    def realized(self, moment: Moment) -> str:
        return Display.realized(self, moment)
