"""Halving: predict what the majority of V predicts. It may weigh costs, restart and explore."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from engine import bounds, words
from engine.arrays import Mask
from engine.axes import Names, Space
from engine.costs import Costs
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say
from engine.model import Flag, Label, Share
from engine.online.games import Game, Predictor, Split
from engine.online.learners.contract import Guarantee, Learner
from engine.online.learners.survivors import SurvivorLearner, Survivors
from engine.online.learners.weighted_majority import toss
from engine.online.record import Question, Record
from engine.online.state import Prediction
from engine.options import Setting
from engine.randomness import RandomStream
from engine.space import Cell
from engine.words import CLASS_SIZE, tex_count

_TIE = Setting(
    message("Tie"),
    "A tie gives",
    lambda _, space, names: {1: names.of(1), 0: names.of(0)},
    about="The prediction when the vote is even.",
    phrase=message("{value} in a tie"),
)
_RESTART = Setting(
    message("Restart"),
    "Restarts",
    lambda *_: {False: say("no restarts"), True: say("with restarts")},
    about="With no survivor, it starts again from the last point.",
)
_EXPLORE = Setting(
    message("Exploration"),
    "Chance of exploring",
    stops=(0, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 1),
    about="How often it predicts 1 where its vote says 0.",
    phrase=message("exploring, p = {value}"),
)


class Halving(SurvivorLearner):
    kind: Literal["halving"]
    tie: Annotated[Label, _TIE] = 1
    restart: Annotated[Flag, _RESTART] = False
    explore: Annotated[Share, _EXPLORE] = 0

    name = message("Halving")
    idea = message("Halving predicts what most of the survivors say.")
    weighs_costs = True

    @property
    def restarts(self) -> bool:
        return self.restart

    @property
    def is_deterministic(self) -> bool:
        return not self.explore

    def with_costs(self, costs: Costs) -> Learner:
        if costs.miss == costs.false_alarm:
            return self
        return HalvingWithCosts(**self.model_dump(exclude={"costs"}), costs=costs)

    def choose(self, state: Survivors, x: Cell, random: RandomStream) -> Prediction:
        label = self._majority(*state.V.votes(x))
        if label or not self.explore:
            return Prediction(label)
        return Prediction(int(toss(random) < self.explore), (1 - self.explore, self.explore))

    def _majority(self, for_0: int, for_1: int) -> int:
        return self.tie if for_0 == for_1 else int(for_1 > for_0)

    def votes_needed(self, voters: int) -> int:
        whole, rest = divmod(voters * self.threshold, 1)
        return whole if self.tie and not rest else whole + 1

    def prediction_map(self, V: VersionSpace) -> Mask:
        return V.vote_map() >= self.votes_needed(V.size)

    def most_mistakes(self, survivors: int) -> int:
        return bounds.halving_mistakes(survivors)

    def _most_tex(self) -> str:
        return rf"⌊\log_2 \, {CLASS_SIZE}⌋"

    @property
    def guarantee(self) -> Guarantee:  # type: ignore[override]
        most = rf"(c+1) \, {self._most_tex()} + c" if self.restart else self._most_tex()
        if not self.explore:
            return Guarantee(rf"M \le {most}", realizable=True)
        most = f"({most})" if self.restart else most
        tex = rf"\mathbb{{E}}[M] \le {most} \,/\, p + pT"
        return Guarantee(tex, realizable=True, in_expectation=True, allows_hidden_labels=True)

    def mistake_bound(self, run: Record, t: int) -> float:
        changes = run.changes_after(t) if self.restart else 0
        most = bounds.restarted_mistakes(self.most_mistakes(run.hypotheses.size), changes)
        return bounds.exploring_mistakes(most, self.explore, t) if self.explore else most

    def bound_tex(self, hypotheses: int) -> str:
        if self.restart or self.explore:
            return self.guarantee.tex
        return rf"{self.guarantee.tex} = ⌊\log_2 \, {tex_count(hypotheses)}⌋"

    def envelope(self, hypotheses: int, false_alarms: int, misses: int) -> float | None:
        if self.explore:
            return None
        return float(hypotheses * self.threshold**misses * (1 - self.threshold) ** false_alarms)

    def envelope_tex(self, hypotheses: str, mistakes: str) -> str:
        return "" if self.restart or self.explore else rf"{hypotheses} \,/\, 2^{{{mistakes}}}"

    def bit_predictor(self, game: Game) -> Predictor:
        def predict(split: Split) -> int:
            return self._majority(*split.sizes)

        return lambda survivors: predict

    def rule_tex(self) -> str:
        if self.explore:
            return rf"\Pr(\hat{{y}}_t = 1) \ge p = {words.tex_decimal(self.explore)}"
        return self._vote_tex()

    def _vote_tex(self) -> str:
        return r"\hat{y}_t = \mathrm{arg\,max}_r \, |\{h \in V_t : h(x_t) = r\}|"

    def explain(self, question: Question, names: Names, space: Space) -> str:
        prediction = question.prediction
        if not (prediction.label and prediction.probabilities):
            return self._explain_vote(question, names)
        return say(
            "The vote says {zero}, but this time Halving explores: it predicts {one}.",
            zero=names.of(0),
            one=names.of(1),
        )

    def _explain_vote(self, question: Question, names: Names) -> str:
        label = question.prediction.label
        winners, losers, name = question.votes[label], question.votes[1 - label], names.of(label)
        if winners == losers:
            return say(
                "A tie, {votes} : {votes}. By its rule for ties, Halving predicts {label}.",
                votes=winners,
                label=name,
            )
        if losers == 0:
            return say("Nobody disagrees, so Halving predicts {label}.", label=name)
        return say(
            "Halving follows the majority, {winners} to {losers}, and predicts {label}.",
            winners=winners,
            losers=losers,
            label=name,
        )

    def blame(self, eliminated: int, survivors: int) -> str:
        if self.explore and eliminated <= survivors:
            return say("A mistake.")
        return (
            say("Half were wrong.") if eliminated == survivors else say("The majority was wrong.")
        )


def _tex(number: Fraction) -> str:
    top, bottom = number.as_integer_ratio()
    return str(top) if bottom == 1 else rf"\frac{{{top}}}{{{bottom}}}"


class HalvingWithCosts(Halving):
    """Halving in a scene whose two errors differ in cost. It is not in the table."""

    costs: Costs

    idea = message("Halving predicts the label that would cost the survivors less.")

    @cached_property
    def threshold(self) -> Fraction:
        false_alarm, miss = self.costs.by_label
        return false_alarm / (false_alarm + miss)

    def _majority(self, for_0: int, for_1: int) -> int:
        top, bottom = self.threshold.as_integer_ratio()
        return super()._majority(for_0 * top, for_1 * (bottom - top))

    @property
    def _most_kept(self) -> Fraction:
        """The largest share of the survivors that a mistake can leave."""
        return max(self.threshold, 1 - self.threshold)

    def most_mistakes(self, survivors: int) -> int:
        return bounds.shrinking_mistakes(survivors, self._most_kept)

    def _most_tex(self) -> str:
        return rf"⌊\log_{{{1 / self._most_kept}}} {CLASS_SIZE}⌋"

    def bound_tex(self, hypotheses: int) -> str:
        return self.guarantee.tex

    def envelope_tex(self, hypotheses: str, mistakes: str) -> str:
        return ""

    def apart_tex(self, misses: str, false_alarms: str) -> str:
        """The sharper bound, which counts the two kinds of mistake apart."""
        for_miss, for_alarm = _tex(1 / self.threshold), _tex(1 / (1 - self.threshold))
        terms = rf"{misses} \cdot \ln {for_miss} + {false_alarms} \cdot \ln {for_alarm}"
        return rf"{terms} \le \ln {CLASS_SIZE}"

    def _vote_tex(self) -> str:
        sign = r"\ge" if self.tie else ">"
        ones = r"|\{h \in V_t : h(x_t) = 1\}|"
        return rf"\hat{{y}}_t = 1 \Leftrightarrow {ones} {sign} {_tex(self.threshold)} |V_t|"

    def _explain_vote(self, question: Question, names: Names) -> str:
        fields = {
            "votes": question.votes.positive,
            "voters": sum(question.votes),
            "needed": self.votes_needed(sum(question.votes)),
            "one": names.of(1),
            "label": names.of(question.prediction.label),
        }
        return say(
            "With these costs, {one} needs {needed} of the {voters} votes. "
            "It has {votes}, so Halving predicts {label}.",
            **fields,
        )

    def blame(self, eliminated: int, survivors: int) -> str:
        return say("A mistake.")
