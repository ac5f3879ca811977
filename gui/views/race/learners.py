"""The race of several learners, with their mistakes and bounds."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

import numpy as np

from engine import words
from engine.arrays import Ints
from engine.language import message, say, say_in, say_n
from engine.progress import Progress
from engine.topics.race.result import can_spread, mistake_spread, run_race, worst_cases
from gui.frames import examples
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Figure, Figures, Ink, Key, Part, Swatch, Text
from gui.frames.titles import TITLE, title
from gui.show.rounds import OPENING, skim_steps, skims
from gui.show.slide import Moment as At
from gui.show.steps import Step
from gui.views.online.curves import are_worth_charting
from gui.views.race import charts
from gui.views.race.lanes import Lane, lanes_of
from gui.views.race.side_by_side import SCALING, SPREAD, LaneShow

_STRETCHES = 4
# What a lane's figure means: with room to spare, and among three lanes or more.
_MEAN = message("mean, {learner}"), message("{learner}: mean")
_REGRET = message("regret, {learner}"), message("{learner}: regret")
_BOUND = message("bound, {learner}"), message("{learner}: bound")
_MEAN_BOUND = message("mean bound, {learner}"), _BOUND[1]


class LearnerRaceShow(LaneShow):
    _spread: Ints | None = None
    reveals = {"spread": ("means",)}

    def _lanes(self, progress: Progress) -> list[Lane]:
        return lanes_of(self.scene, run_race(self.scene, progress))

    def _experiments(self) -> list[Step]:
        chosen = self.scene.chosen_steps
        spreads = "spread" in chosen and can_spread(self.scene)
        # Attributes fix the grid, so there are no finer ones to chart.
        scales = "scaling" in chosen and not self.scene.space.attributes
        return [SPREAD] * spreads + [SCALING] * scales

    def _source(self) -> str:
        if self.scene.has_adversary:
            return say("Each against its own adversary")
        return say("One shared sequence")

    def _keys(self, step: Step, t: int) -> list[tuple[Key, str]]:
        lane = self.lanes[0]
        ringed = say("a mistake") if self.scene.passes == 1 else say("wrong last time")
        keys: list[tuple[Key, str]] = [(Swatch(Ink.ERROR, "ring"), ringed)] * lane.points.are_ringed
        return [*keys, *lane.drawing(step, t).keys[:2]]

    def experiment(self, name: str, progress: Progress) -> dict[str, Any]:
        if name == "spread":
            self._spread = mistake_spread(self.scene, progress)
        if name == "scaling":
            self._cases = worst_cases(self.scene, progress)
        return {}

    def _round_steps(self) -> Iterator[Step]:
        most = _STRETCHES if skims(self.scene, self._planned) else self._length + 1
        # A stride begins after the first round.
        first = min(self.scene.stride - 1, 1, self._length)
        played = np.arange(self._length + 1)
        each = (lane.trace.mistakes_after.take(played, mode="clip") for lane in self.lanes)
        mistakes = np.sum([*each], axis=0).tolist()
        for rounds in range(first), range(first, self._length):
            for step in skim_steps(self.scene, rounds, most):
                erred = mistakes[step.anchor.round + 1] > mistakes[step.first_round]
                yield step._replace(mistake=True) if erred else step

    def _blocks(self, step: Step, t: int, progress: float, hidden: Collection[str]) -> list[Block]:
        def chart(parts: Callable[[Rect], Iterator[Part]]) -> Block:
            return Block("chart", 220, 560, parts, step.name, is_subject=True)

        if step == SCALING:
            return [chart(partial(charts.scaling, self.lanes, self._cases, progress))]
        if step == SPREAD:
            assert self._spread is not None
            arrived = max(1, round(eased(progress) * self.scene.trials))
            means = Block("figures", 66, 70, partial(self._means, arrived), step.name)
            return [chart(partial(charts.spread, self.lanes, self._spread, arrived)), means]
        is_bounded = "bound" not in hidden
        first = [chart(partial(charts.mistakes, self.lanes, t, self._planned, is_bounded))]
        if not are_worth_charting(max(lane.mistakes(t) for lane in self.lanes), t):
            first = self._introduction()
        return [*first, *[Block("figures", 66, 70, partial(self._bounds, t))] * is_bounded]

    def _introduction(self) -> list[Block]:
        """The learners' rules, or else the class, where a question may be asking for a rule."""
        if any(question.before == "rounds" for question in self.scene.questions):
            return [block._replace(least=160) for block in examples.blocks(self.scene)]
        least, most = (TITLE + pitch * len(self.lanes) for pitch in (44, 70))
        return [Block("chart", max(least, 160), most, self._rules, "rules")]

    def _rules(self, area: Rect) -> Iterator[Part]:
        yield title(area, say("The learners"))
        pitch = (area.height - TITLE) / len(self.lanes)
        for index, lane in enumerate(self.lanes):
            row = area.row(TITLE + index * pitch, pitch)
            sentence = lane.trace.learner.describe()
            yield Text(row.inset(0, 2, 0, 2), sentence, 20, lane.stroke.ink, wraps=True)

    def _means(self, arrived: int, area: Rect) -> Iterator[Part]:
        assert self._spread is not None
        means = zip(self.lanes, self._spread[:, :arrived].mean(axis=1), strict=True)
        figures = (
            Figure(words.decimal(mean, ".2f"), self._of(lane, _MEAN), lane.stroke.ink)
            for lane, mean in means
        )
        yield Figures(area, tuple(figures))

    def _of(self, lane: Lane, meaning: tuple[str, str]) -> str:
        return say(meaning[len(self.lanes) >= 3], learner=lane.name)

    def _bounds(self, t: int, area: Rect) -> Iterator[Part]:
        oracle = self.lanes[-1] if self.scene.race.oracle else None

        def figure(lane: Lane) -> Figure:
            if oracle:
                regret = words.signed(lane.mistakes(t) - oracle.mistakes(lane.played(t)))
                return Figure(regret, self._of(lane, _REGRET), lane.stroke.ink)
            bound = lane.trace.bound_after(lane.played(t))
            value = say_in("bound", "none") if lane.trace.learner.guarantee is None else "—"
            value = value if bound is None else words.at_most(bound)
            guarantee = lane.trace.learner.guarantee
            what = _MEAN_BOUND if guarantee and guarantee.in_expectation else _BOUND
            return Figure(value, self._of(lane, what), lane.stroke.ink)

        yield Figures(area, tuple(figure(lane) for lane in self.lanes if lane is not oracle))

    def _scores(self, t: int) -> str:
        def score(lane: Lane) -> str:
            standing = f"{lane.name} {words.count(lane.mistakes(t))}"
            if not lane.is_out(t):
                return standing
            last = len(lane.trace.rounds)
            # Translators: {standing} is a learner and its mistakes, such as "Halving 3".
            return say("{standing} (out since round {round})", standing=standing, round=last)

        return words.listing(list(map(score, self.lanes)))

    def _caption(self, step: Step, t: int) -> str:
        scene = self.scene
        if step == SPREAD:
            return say_n(
                "Mean mistakes, estimated from {n} random sequence: {means}.",
                "Mean mistakes, estimated from {n} random sequences: {means}.",
                scene.trials,
                means=self.totals()["means"],
            )
        if step == SCALING:
            return self._scaled()
        if step != OPENING:
            return say_n(
                "Mistakes after {n} round: {scores}.",
                "Mistakes after {n} rounds: {scores}.",
                t,
                scores=self._scores(t),
            )
        if not scene.has_adversary:
            # Translators: {points} is the lecturer's plural, of any gender.
            return say(
                "Every learner meets the same {points}, in the same order.",
                points=scene.names.noun(),
            )
        strategies = {lane.trace.strategy for lane in self.lanes}
        if "free" in strategies:
            return say("Each learner meets an adversary that contradicts whatever it predicts.")
        if strategies == {"exact"}:
            return say("Each learner meets its own worst case, found by exact search.")
        greedy = [lane.name for lane in self.lanes if lane.trace.strategy == "greedy"]
        return say(
            "Each meets its own adversary. Against {learners} it is greedy, so worse may exist.",
            learners=words.listing(greedy),
        )

    def _scaled(self) -> str:
        sizes, mistakes, _ = self._cases
        pairs = zip(self.lanes, mistakes, strict=False)
        scores = [f"{lane.name} {words.count(forced[-1])}" for lane, forced in pairs]
        return say(
            "Forced on {hypotheses}: {scores}. Dashed: the bounds of Consistent and Halving.",
            hypotheses=self.scene.hypotheses.counted(sizes[-1]),
            scores=words.listing(scores),
        )

    def totals(self) -> dict[str, str]:
        results = {
            "hypotheses": words.count(self.lanes[0].trace.hypotheses.size),
            "rounds": words.count(self._length),
            "mistakes": self._scores(self._length),
        }
        if self._spread is not None:
            means = zip(self.lanes, self._spread.mean(axis=1), strict=True)
            each = [f"{lane.name} {words.decimal(mean, '.2f')}" for lane, mean in means]
            results["means"] = words.listing(each)
        return results

    def placeholders(self, at: At) -> dict[str, str]:
        t = self._rounds_played(at.step)
        return self.totals() | {"rounds": words.count(t), "mistakes": self._scores(t)}
