"""The studies of a finished run: other orders, other coins, and regret against T and η."""

from dataclasses import replace

import numpy as np

from engine import bounds, words
from engine.arrays import Ints
from engine.language import say, say_n
from engine.online.learners.hedge import Hedge, rate_of
from engine.online.trace import Trace
from engine.topics.online.orders import OrderSpread
from engine.topics.online.regret import RATES, Curve, Studies
from engine.words import sentences
from gui.frames.column import Block
from gui.frames.marks import Columns, Dots, Histogram, Line, Mark, Rule
from gui.frames.motion import eased
from gui.frames.parts import Ink
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment
from gui.views.online import curves
from gui.views.online.known import Run


def chart(run: Run, at: Moment) -> Block:
    """The picture of a study."""
    trace, learner, grown = run.record, run.learner, eased(at.progress, 0.2)
    is_bounded = curves.is_bounded(run, at)
    assert trace
    if run.study == "orders":
        assert run.studies.orders
        return _orders(run, run.studies.orders, is_bounded, grown)
    if run.study == "spread":
        assert run.studies.spread is not None
        return _spread(trace, run.studies.spread, is_bounded, grown)
    if isinstance(learner, Hedge) and run.study == "rates":
        return _rates(trace, learner, run.studies.rates, is_bounded, grown)
    if isinstance(learner, Hedge) and not run.labels_see_predictions:
        lines = _expected_regret(trace, learner, run.studies.horizons, is_bounded)
    else:
        rounds = curves.sampled_rounds(run.t)
        actual = trace.mistakes_after[rounds] - trace.best_after[rounds]
        lines = [Line(rounds, actual, name=say("this run"), role="error")]
    growing = (replace(line, shown=grown) for line in lines)
    across = Axis(say("rounds, T"), "count", high=run.t)
    *earlier, last = run.doublings or [0]
    restarts = [Rule(t, "", role="reference", height=1) for t in earlier]
    named = Rule(last, say("restart"), role="reference") if last else None
    return plot(say("Regret"), *growing, *restarts, named, x=across, y=Axis(at_least=1))


def _spread(trace: Trace, counts: Ints, is_bounded: bool, grown: float) -> Block:
    name = say_n(
        "Mistakes in {n} run with a fresh coin",
        "Mistakes in {n} runs with fresh coins",
        len(counts),
    )
    return plot(
        name,
        Histogram(counts, hollow=True, role="chosen", shown=grown),
        Rule(float(trace.expected_after[-1]), say("expected")),
        Rule(int(trace.mistakes_after[-1]), say("this run"), role="error"),
        Rule(trace.bound or 0, say("bound"), role="bound") if is_bounded else None,
        x=Axis(say("mistakes"), "count"),
        y=Axis(unit="count"),
    )


def _expected_regret(
    trace: Trace, learner: Hedge, tuned: Curve | None, is_bounded: bool
) -> list[Line]:
    rounds = curves.sampled_rounds(len(trace.rounds), most=120).tolist()
    lines = [curves.counted(trace.regret_after, say("expected"), "result")]
    limits = [learner.regret_bound(trace, t) for t in rounds]
    if tuned and learner.eta == "tuned":
        lines = [Line(*tuned, name=say("expected, with η tuned to each T"))]
        limits = [bounds.tuned_regret(trace.hypotheses.size, t) for t in rounds]
    if is_bounded:
        lines.append(Line(rounds, limits, name=say("bound"), role="bound"))
    if tuned and learner.eta != "tuned":
        lines.append(Line(*tuned, name=say("with η tuned to each T"), role="chosen"))
    return lines


def _rates(
    trace: Trace, learner: Hedge, measured: Curve | None, is_bounded: bool, grown: float
) -> Block:
    size, rounds, own = trace.hypotheses.size, len(trace.rounds), float(trace.regret_after[-1])
    lines = []
    if is_bounded:
        etas = np.geomspace(RATES[0], RATES[-1], 181)
        timid, greedy = np.array([bounds.hedge_terms(size, rounds, eta) for eta in etas]).T
        lines = [
            Line(etas, timid, name=say("ln |H| / η"), role="reference", ink=Ink.POSITIVE),
            Line(etas, greedy, name="ηT / 8", role="reference", ink=Ink.NEGATIVE),
            Line(etas, timid + greedy, name=say("bound"), role="bound"),
        ]
    if measured:
        lines.append(Line(*measured, name=say("expected")))
    marks: list[Mark] = [replace(line, shown=grown) for line in lines]
    if learner.eta != "doubling" and RATES[0] <= (eta := rate_of(trace, 0)) <= RATES[-1]:
        rule = Rule(eta, f"η = {words.decimal(eta, '.3g')}", role="chosen")
        marks = [Dots([eta], [own], role="chosen", radius=7), rule, *marks]
    highest = max(own, measured.regrets.max() if measured else 0, 1)
    top = max(1.1 * highest, 3 * bounds.tuned_regret(size, rounds))
    across = Axis("η", low=0.8 * RATES[0], high=RATES[-1], log=True)
    return plot(say("Regret"), *marks, x=across, y=Axis(low=0, high=top))


def runs_above(bound: float, spread: Ints) -> str:
    return words.count(int((spread > bound).sum()))


def placeholders(trace: Trace, found: Studies) -> dict[str, str]:
    if found.spread is None or trace.bound is None:
        return {}
    above = runs_above(trace.bound, found.spread)
    return {"trials": words.count(len(found.spread)), "above_bound": above}


def _orders(run: Run, spread: OrderSpread, is_bounded: bool, grown: float) -> Block:
    name = say_n("Mistakes in {n} random order", "Mistakes in {n} random orders", spread.total)
    if spread.is_exact:
        name = say_n("Mistakes in the {n} order", "Mistakes in all {n} orders", spread.total)
    most = int(spread.mistakes[-1])
    # A bound far beyond the bars would squeeze them into a corner.
    is_bounded = is_bounded and (run.bound or 0) <= 3 * most + 10
    return plot(
        name,
        Columns(spread.mistakes, spread.orders, role="chosen", shown=grown),
        Rule(run.mistakes, say("this order"), role="error"),
        Rule(run.bound or 0, say("bound"), role="bound") if is_bounded else None,
        x=Axis(say("mistakes"), "count"),
        y=Axis(say("orders"), "count"),
    )


def orders_caption(run: Run) -> str:
    spread = run.studies.orders
    assert spread
    fewest, most = spread.mistakes[[0, -1]].tolist()
    found = say(
        "These orders cause from {fewest} to {most} mistakes, and {mean} on average.",
        fewest=fewest,
        most=most,
        mean=words.decimal(spread.mean, ",.2f"),
    )
    if fewest == most:
        found = say_n(
            "Each of these orders causes {n} mistake.",
            "Each of these orders causes {n} mistakes.",
            most,
        )
    if run.conflict:
        return sentences(found, say("A run ends when no survivor is left."))
    if not run.learner.needs_survivors or run.learner.restarts or run.scene.is_one_sided:
        return found
    return sentences(found, say("The survivors at the end are always the same."))
