"""The display of Hedge: its η, its expected mistakes and its bound."""

import math
from collections.abc import Sequence
from functools import partial

from engine import bounds, words
from engine.language import say
from engine.lesson.schema import Scene
from engine.online.learners.hedge import Hedge, HedgeState
from engine.online.standings import restarts_after
from engine.online.trace import Trace
from engine.progress import Progress
from engine.words import CLASS_SIZE, sentences
from gui.frames.parts import Figure, Ink
from gui.show.slide import Moment
from gui.views.online import curves, evidence, studies
from gui.views.online.displays.experts import ExpertDisplay
from gui.views.online.displays.predictions import Plan
from gui.views.online.displays.weights import best_figure
from gui.views.online.known import Run


def _tenths(value: float) -> str:
    return words.decimal(round(value, 1) + 0.0, ",.1f")


def _setting(run: Run) -> float | str:
    """The learner's η, or how it finds one."""
    assert isinstance(run.learner, Hedge)
    return run.learner.eta


def _rate(run: Run, t: int) -> float:
    """The η of round t, counted from 0."""
    start = run.state_after(0)
    assert isinstance(start, HedgeState)
    return start.rate_after(t)


def _eta(run: Run, t: int) -> str:
    return words.decimal(_rate(run, t), ".3g")


def _expected_regret(run: Run) -> str:
    return _tenths(run.counts["expected"][-1] - run.best_mistakes)


def _regret_bound(run: Run) -> str:
    return "∞" if run.bound is None else words.at_most(run.values["regret_bound"])


def _vote(run: Run) -> str:
    assert run.shares
    return say(
        "The experts that say {label} hold {share} of the weight.",
        label=run.scene.names.of(1),
        share=words.percent(run.shares.positive),
    )


def _update(run: Run) -> str:
    if _setting(run) == "doubling" and restarts_after(run.t + 1):
        eta = _eta(run, run.t + 1)
        return say("Hedge restarts: all weights are equal again, and η = {eta}.", eta=eta)
    return say(
        "Each expert that said {label} has its weight multiplied by {factor}.",
        label=run.scene.names.of(1 - run.played(run.t).label),
        factor=words.decimal(math.exp(-_rate(run, run.t)), ".3g"),
    )


def _instead(run: Run, at: Moment) -> str | None:
    if run.study and run.labels_see_predictions:
        return say(
            "These labels saw this run’s coin. A fresh coin would expect {expected} mistakes.",
            expected=words.decimal(run.counts["expected"][-1], ",.1f"),
        )
    if not (run.study and curves.is_bounded(run, at)):
        return ExpertDisplay.captions.instead(run, at)
    if run.study == "spread":
        assert run.studies.spread is not None
        return say(
            "The bound limits only the mean. It is exceeded in {count} of {trials} runs.",
            count=studies.runs_above(run.bound or 0, run.studies.spread),
            trials=words.count(len(run.studies.spread)),
        )
    result = say(
        "The expected regret is {regret}. The theorem allows up to {bound}.",
        regret=_expected_regret(run),
        bound=_regret_bound(run),
    )
    if run.study == "rates" and not run.studies.rates:
        return sentences(result, say("The run is too large to replay for every η."))
    return result


class HedgeDisplay(ExpertDisplay):
    captions = ExpertDisplay.captions._replace(vote=_vote, update=_update, instead=_instead)

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        assert isinstance(trace.learner, Hedge)
        values = {"regret_bound": partial(trace.learner.regret_bound, trace)}
        return super().plan(scene, trace, progress)._replace(values=values)

    def heading(self, run: Run) -> Sequence[str]:
        name, eta = run.learner.title(), _setting(run)
        if not isinstance(eta, str):
            return name, f"η = {words.number(eta)}"
        if eta == "doubling":
            last = (say("last restart: round {round}", round=t) for t in run.doublings[-1:])
            return name, say("η by doubling"), *last
        return name, say("η = {eta}, tuned", eta=_eta(run, 0))

    def scores(self, run: Run, at: Moment) -> Sequence[Figure | None]:
        if run.labels_see_predictions:
            return super().scores(run, at)
        own = Figure(words.count(run.mistakes), say("mistakes"), Ink.ERROR)
        return own, Figure(_tenths(run.counts["expected"][-1]), say("expected")), best_figure(run)

    def bound_tex(self, run: Run, at: Moment) -> str:
        limit = rf"\frac{{\ln {CLASS_SIZE}}}{{\eta}} + \frac{{\eta T}}{{8}}"
        if _setting(run) == "doubling":
            limit = rf"(2 + \sqrt{{2}}) \sqrt{{(T/2) \ln {CLASS_SIZE}}}"
        tex = rf"\mathbb{{E}}[M] - k \le {limit}"
        is_bare = run.bound is None or evidence.is_skimming(at)
        return tex if is_bare else rf"{tex} \le {words.tex_number(_regret_bound(run))}"

    def placeholders(self, run: Run) -> dict[str, str]:
        tuned = bounds.tuned_rate(run.hypotheses.size, run.planned_rounds or 1)
        return super().placeholders(run) | {
            "eta": _eta(run, max(run.labelled - 1, 0)),
            "tuned_eta": words.decimal(tuned, ".3g"),
            "expected_regret": _expected_regret(run),
            "regret_bound": _regret_bound(run),
        }
