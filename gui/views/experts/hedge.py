"""The display of Hedge: its η, its expected mistakes and its bound."""

import math
from collections.abc import Iterator

from engine import bounds, words
from engine.language import say
from engine.online.learners.hedge import Hedge, rate_of
from engine.online.standings import restarts_after
from engine.words import CLASS_SIZE, sentences
from gui.frames.parts import Figure, Ink, Part
from gui.show.rounds import SKIM
from gui.show.show import UNKNOWN
from gui.views.experts import charts
from gui.views.experts.display import ExpertDisplay
from gui.views.online.moment import Moment
from gui.views.online.steps import study_step


def _tenths(value: float) -> str:
    return words.decimal(round(value, 1) + 0.0, ",.1f")


class HedgeDisplay(ExpertDisplay):
    @property
    def _hedge(self) -> Hedge:
        assert isinstance(self.trace.learner, Hedge)
        return self.trace.learner

    def _eta(self, t: int) -> str:
        return words.decimal(rate_of(self.trace, t), ".3g")

    def facts(self) -> list[str]:
        if self._hedge.eta == "doubling":
            return [say("η by doubling")]
        if self._hedge.eta == "tuned":
            return [say("η = {eta}, tuned", eta=self._eta(0))]
        return [f"η = {words.number(self._hedge.eta)}"]

    def results(self, moment: Moment) -> dict[str, str]:
        t, spread = moment.labelled, self._studies.spread
        tuned = bounds.tuned_rate(self.trace.hypotheses.size, self.trace.planned_rounds or 1)
        results = super().results(moment) | {
            "eta": self._eta(max(t - 1, 0)),
            "tuned_eta": words.decimal(tuned, ".3g"),
            "expected_regret": _tenths(self.trace.expected_after[t] - moment.best_mistakes),
            "regret_bound": "∞",
        }
        if moment.bound is not None:
            results["regret_bound"] = words.at_most(self._hedge.regret_bound(self.trace, t))
        if spread is not None and self.trace.bound is not None:
            has_come = moment.step.anchor >= study_step("spread").anchor
            above = words.count(int((spread > self.trace.bound).sum())) if has_come else UNKNOWN
            results |= {"trials": words.count(len(spread)), "above_bound": above}
        return results

    def figures(self, moment: Moment) -> tuple[Figure, ...]:
        if self.trace.labels_see_predictions:
            return super().figures(moment)
        return (
            Figure(words.count(moment.mistakes), say("this run"), Ink.ERROR),
            Figure(_tenths(self.trace.expected_after[moment.labelled]), say("expected")),
            super().figures(moment)[1],
        )

    def _bound_formula(self, moment: Moment) -> tuple[str, int]:
        limit = rf"\frac{{\ln {CLASS_SIZE}}}{{\eta}} + \frac{{\eta T}}{{8}}"
        size, t = self.trace.hypotheses.size, moment.labelled
        terms = bounds.hedge_terms(size, t, rate_of(self.trace, 0))
        value = " + ".join(words.tex_number(words.at_most(term)) for term in terms)
        if self._hedge.eta == "doubling":
            limit = rf"(2 + \sqrt{{2}}) \sqrt{{(T/2) \ln {CLASS_SIZE}}}"
            value = words.tex_number(words.at_most(bounds.doubling_regret(size, t)))
        tex = rf"\mathbb{{E}}[M] - k \le {limit}"
        is_bare = moment.bound is None or (moment.step.name == SKIM and moment.progress < 1)
        return tex if is_bare else rf"{tex} \le {value}", 22

    def _study_chart(self, moment: Moment) -> Iterator[Part]:
        if moment.study == "spread":
            assert self._studies.spread is not None
            return charts.spread(moment, self._studies.spread)
        if moment.study == "rates":
            return charts.rates(moment, self._hedge, self._studies.rates)
        if self.trace.labels_see_predictions:
            return charts.regret(moment)
        return charts.expected_regret(moment, self._hedge, self._studies.horizons)

    def own_caption(self, moment: Moment) -> str | None:
        results = self.results(moment) if moment.study else {}
        if moment.study and self.trace.labels_see_predictions:
            return say(
                "These labels saw this run’s coin. A fresh coin would expect {expected} mistakes.",
                expected=results["expected_mistakes"],
            )
        if moment.study and "bound" in moment.hidden:
            return super().own_caption(moment)
        if moment.study == "spread":
            return say(
                "The bound is on the mean. Runs above it: {count} of {trials}.",
                count=results["above_bound"],
                trials=results["trials"],
            )
        if not moment.study:
            return super().own_caption(moment)
        told = say(
            "The expected regret is {regret}, and its bound {bound}.",
            regret=results["expected_regret"],
            bound=results["regret_bound"],
        )
        lacks_curve = moment.study == "rates" and not self._studies.rates
        return sentences(told, say("The run is too large to replay for every η.") * lacks_curve)

    def update(self, moment: Moment) -> str:
        if self._hedge.eta == "doubling" and restarts_after(moment.t + 1):
            eta = self._eta(moment.t + 1)
            return say("A period ends: all weights are equal again, and η = {eta}.", eta=eta)
        return say(
            "Each expert that said {label} has its weight multiplied by {factor}.",
            label=self.scene.names.of(1 - self.trace.rounds[moment.t].label),
            factor=words.decimal(math.exp(-rate_of(self.trace, moment.t)), ".3g"),
        )
