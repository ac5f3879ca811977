"""The slides that study many runs: the regret, its spread, the pulls, and a sweep."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import say, say_n
from engine.topics.bandit.arms import RewardTable
from engine.topics.bandit.experiments import Runs, readings, swept_setting
from engine.topics.bandit.runs import bound, bound_terms, lai_robbins
from engine.trials import Interval, share_interval
from gui.frames.blocks import Row, derivation, note, table, warning
from gui.frames.column import Block
from gui.frames.marks import Band, Bins, Columns, Dots, Histogram, Line, Mark
from gui.frames.parts import Ink, Stroke
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment, Slide
from gui.views.bandit.arms import arm_axis
from gui.views.bandit.known import Known

_STROKES = (
    Stroke(Ink.POSITIVE, 3),
    Stroke(Ink.NEGATIVE, 4.5),
    Stroke(Ink.CHOSEN, 3, dashed=True),
    Stroke(Ink.ERROR, 2),
    Stroke(Ink.TEXT, 4.5, dashed=True),
)
_TERM_INKS = Ink.NEGATIVE, Ink.CHOSEN
# A bound is drawn up to so many times the highest curve. Beyond that it would flatten them.
_MOST_ABOVE = 6
_MOST_BINS, _LOG_FROM = 24, 30


def _estimate(runs: Runs) -> str:
    """The mean regret at the end, with the reach of its 95% interval if there are several runs."""
    mean, (low, high) = words.decimal(runs.regret[:, -1].mean(), ",.1f"), runs.interval
    # The reach is rounded up, which must not turn the noise of floats into a tenth.
    reach = round(float(high[-1] - low[-1]) / 2, 9)
    return f"{mean} ± {words.at_most(reach)}" if len(runs.regret) > 1 else mean


def _table(
    heading: str,
    header: Sequence[str],
    runs: Sequence[Runs],
    values: Callable[[Runs], Sequence[str]],
) -> Block:
    rows = (
        Row(each.policy.label(), values(each), stroke.ink)
        for each, stroke in zip(runs, _STROKES, strict=False)
    )
    return table(heading, *rows, header=header)


def _curves(
    runs: Sequence[Runs], x: Floats, curves: Sequence[tuple[Floats, Interval]], shown: float
) -> Iterator[Mark]:
    for each, (middle, ends), stroke in zip(runs, curves, _STROKES, strict=False):
        yield Line(x, middle, name=each.policy.label(), role=stroke, shown=shown, dots=True)
        if len(each.regret) > 1:
            yield Band(x, *ends, role=stroke, shown=shown)


def source(known: Known) -> str:
    """How many runs the estimates are from. An answer may hide the caption that says so."""
    runs = known.runs or (known.swept and known.swept.runs[0])
    return say("from {runs}", runs=_from_runs(runs[0])) if runs else ""


def _from_runs(runs: Runs) -> str:
    return say_n("{n} run", "{n} runs", len(runs.regret))


def opening(known: Known, at: Moment) -> Slide:
    """What the experiments are about: the arms' means, and how each policy chooses."""
    assert known.game
    game, policies, y = known.game, at.scene.policies, Axis(low=0, at_least=1)
    each = np.arange(game.count)
    bars: list[Mark]
    if game.is_fixed or isinstance(game, RewardTable):
        means, radius = game.overall(game.horizon), min(10, 120 / game.count + 2)
        bars = [
            Dots(each, means, name=say("true mean"), style="rings", radius=radius),
            Columns(each, means, width=0.4, role="sample", hollow=True),
        ]
    else:
        first, last = game.means_in(0), game.means_in(game.horizon - 1)
        left, right = (each - 0.2).tolist(), (each + 0.2).tolist()
        bars = [
            Columns(left, first, width=0.4, name=say("at the start"), role="sample"),
            Columns(right, last, width=0.4, name=say("at the end"), role="chosen", hollow=True),
        ]
    return Slide(
        say("We play these arms many times. Every policy meets the same rewards."),
        plot(say("Mean reward"), *bars, x=arm_axis(game.count), y=y),
        evidence=[note(say(idea)) for idea in dict.fromkeys(policy.idea for policy in policies)],
        facts=(*known.facts, say_n("{n} run", "{n} runs", at.scene.trials)),
    )


def regret(known: Known, at: Moment) -> Slide:
    assert known.runs
    runs, spec, arms = known.runs, at.scene.bandit, known.runs[0].arms
    x, policy = readings(arms.horizon), known.runs[0].policy
    curves = [(each.regret.mean(axis=0), each.interval) for each in runs]
    marks, highest = (
        [*_curves(runs, x.astype(float), curves, at.progress)],
        max(c.max() for c, _ in curves),
    )
    evidence = [_table(say("Mean regret at the end"), (), runs, lambda each: [_estimate(each)])]
    if "bound" not in at.hidden and len(runs) == 1 and policy.bound_tex:
        limit = bound(arms, policy, arms.horizon)
        evidence += (
            derivation(policy.bound_tex, is_withdrawn=limit is None, height=60),
            _of_bound(runs[0], limit),
        )
        if limit is not None and limit <= _MOST_ABOVE * highest:
            limits = [bound(arms, policy, t) for t in x.tolist()]
            marks.append(Line(x, limits, name=say("bound"), role="bound", shown=at.progress))
    if spec.lower_bound and (constant := lai_robbins(arms)) is not None:
        marks.append(
            Line(
                x,
                constant * np.log(x),
                name=say("Lai and Robbins"),
                role="reference",
                shown=at.progress,
            )
        )
        evidence.append(
            note(
                say(
                    "Lai and Robbins’s line, {constant} ln T, holds only as T grows. "
                    "A good policy can lie below it for a long time.",
                    constant=words.decimal(constant, ",.2f"),
                )
            )
        )
    elif spec.lower_bound:
        evidence.append(
            warning(
                say("Lai and Robbins’s line needs fixed means, and a best one between 0 and 1.")
            )
        )
    rounds = Axis(
        say("round"), "count", high=None if spec.log_rounds else arms.horizon, log=spec.log_rounds
    )
    caption = say(
        "Each curve is the mean regret of {runs}, in a band that is its 95% interval.",
        runs=_from_runs(runs[0]),
    )
    return Slide(
        caption, plot(say("Regret"), *marks, x=rounds), evidence=evidence, subject="regret"
    )


def _of_bound(runs: Runs, limit: float | None) -> Block:
    arms = runs.arms
    if limit is None and not arms.is_fixed:
        return warning(say("The bound needs means that never change, so it does not hold here."))
    if limit is None:
        return warning(say("The bound is not proved for this setting."))
    if limit >= (worst := float(arms.gaps.max(axis=1)[arms.periods].sum())):
        return warning(
            say(
                "The bound of {bound} is vacuous: no run of this length can lose more than {most}.",
                bound=words.at_most(limit),
                most=words.at_most(worst),
            )
        )
    terms = bound_terms(arms, runs.policy, arms.horizon)
    parts = [Row(name, [words.at_most(value)]) for name, value in terms.items() if len(terms) > 1]
    return table(
        say("The bound at the end"),
        *parts,
        Row(
            say("in all") if parts else runs.policy.label(), [words.at_most(limit)], is_strong=True
        ),
    )._replace(is_subject=False)


def spread(known: Known, at: Moment) -> Slide:
    assert known.runs
    runs, ends = known.runs, [each.regret[:, -1] for each in known.runs]
    bins = Bins.of(*ends, most=_MOST_BINS)
    bars = (
        Histogram(
            end,
            bins=bins,
            place=(index, len(runs)),
            hollow=index % 2 == 1,
            name=each.policy.label(),
            role=stroke,
            shown=at.progress,
        )
        for index, (each, end, stroke) in enumerate(zip(runs, ends, _STROKES, strict=False))
    )

    def summary(each: Runs) -> list[str]:
        return [words.decimal(value, ",.1f") for value in np.quantile(each.regret[:, -1], [0.5, 1])]

    return Slide(
        say(
            "The mean hides the spread. The bars count {runs} by their regret at the end.",
            runs=_from_runs(runs[0]),
        ),
        plot(say("Runs"), *bars, x=Axis(say("regret at the end")), y=Axis(unit="count")),
        evidence=[_table(say("Regret at the end"), (say("median"), say("maximum")), runs, summary)],
        subject="spread",
    )


def pulls(known: Known, at: Moment) -> Slide:
    assert known.runs
    runs, arms, width = known.runs, known.runs[0].arms, 0.8 / len(known.runs)
    bars = (
        Columns(
            np.arange(arms.count) + (index + 0.5) * width - 0.4,
            each.pulls.mean(axis=0),
            width=width,
            hollow=index % 2 == 1,
            name=each.policy.label(),
            role=stroke,
            shown=at.progress,
        )
        for index, (each, stroke) in enumerate(zip(runs, _STROKES, strict=False))
    )

    def summary(each: Runs) -> list[str]:
        shares = [each.is_wrong.mean(), (each.named < 0).mean()]
        return [words.decimal(each.pulls.sum(axis=1).mean(), ",.0f"), *map(words.percent, shares)]

    columns = 3 if any((each.named < 0).any() for each in runs) else 2
    header = (say("rounds"), say("wrong"), say("open"))[:columns]
    evidence = [
        _table(
            say("The arm that it names at the end"),
            header,
            runs,
            lambda each: summary(each)[:columns],
        )
    ]
    gaps = arms.gaps[arms.periods[0]]
    if len(runs) == 1 and runs[0].policy.shows == "interval" and arms.is_fixed and gaps.any():
        worse = Dots(
            gaps[gaps > 0] ** -2,
            runs[0].pulls.mean(axis=0)[gaps > 0],
            role="sample",
            shown=at.progress,
        )
        evidence.append(
            plot(say("Pulls of the worse arms"), worse, x=Axis("1/Δ²"), is_subject=False)
        )
    return Slide(
        say("Each bar is the mean number of pulls of an arm, in {runs}.", runs=_from_runs(runs[0])),
        plot(say("Pulls"), *bars, x=arm_axis(arms.count)),
        evidence=evidence,
        subject="pulls",
    )


def sweep(known: Known, at: Moment) -> Slide:
    assert known.swept
    (values, rows), spec = known.swept, at.scene.bandit.sweep
    x, firsts, count = np.array(values), [row[0] for row in rows], len(rows[0][0].regret)
    if spec.measure == "errors":
        wrong = [np.array([each.is_wrong.sum() for each in row]) for row in rows]
        curves = [(hits / count, share_interval(hits, count)) for hits in wrong]
        heading, y = say("How often the wrong arm is named"), Axis(unit="percent", at_least=0.01)
    else:
        curves = [_final_regrets(row) for row in rows]
        heading, y = say("Mean regret at the end"), Axis()
    if spec.over == "setting":
        # The policies' own values would be wrong names for curves on which the value varies.
        key, own = str(swept_setting(at.scene)), at.scene.policies
        firsts = [
            each._replace(policy=type(p)(kind=p.kind) if key in p.settings() else p)
            for each, p in zip(firsts, own, strict=True)
        ]
        name = own[0].settings()[key].label
    else:
        name = say("arms K") if spec.over == "arms" else say("rounds T")
    marks = [*_curves(firsts, x, curves, at.progress)]
    if spec.measure == "regret" and len(rows) == 1 and "bound" not in at.hidden:
        marks += _swept_bounds(x, rows[0], spec.over, at.progress)
        y = y._replace(high=None if len(marks) < 3 else _top(marks, curves[0][0].max()))
    evidence: list[Block] = []
    if spec.over == "setting":
        # A policy without the setting has a level curve, which is lowest nowhere.
        lowest = (
            Row(each.policy.label(), [words.number(x[middle.argmin()])], stroke.ink)
            for each, (middle, _), stroke in zip(firsts, curves, _STROKES, strict=False)
            if key in each.policy.settings()
        )
        evidence.append(table(say("Lowest at {setting}", setting=name), *lowest))
    if spec.over == "arms":
        evidence.append(
            note(say("One arm has the best mean, and all others have the second best."))
        )
    is_log = x[-1] >= _LOG_FROM * x[0] and spec.over == "setting"
    return Slide(
        say(
            "Each dot is from {runs}, in a band that is its 95% interval.",
            runs=_from_runs(firsts[0]),
        ),
        plot(heading, *marks, x=Axis(name, log=is_log), y=y),
        evidence=evidence,
        subject="sweep",
    )


def _final_regrets(row: Sequence[Runs]) -> tuple[Floats, Interval]:
    means = np.array([each.regret[:, -1].mean() for each in row])
    return means, Interval(*np.transpose([np.array(each.interval)[:, -1] for each in row]))


def _top(marks: Sequence[Mark], highest: float) -> float:
    """The end of a scale that holds the lowest part of a bound, and cuts off its steep sides."""
    limits = next(mark.rows[:, 1] for mark in marks if mark.role == "bound")
    return (
        Axis()
        .scale(
            0,
            max(highest, min(limits.max(), 2 * limits.min()), limits[-1] * (limits.argmin() == 0)),
            1,
        )
        .high
    )


def _swept_bounds(x: Floats, row: Sequence[Runs], over: str, shown: float) -> Iterator[Mark]:
    terms = [bound_terms(each.arms, each.policy, each.arms.horizon) for each in row]
    if not all(terms):
        return
    yield Line(
        x, [sum(each.values()) for each in terms], name=say("bound"), role="bound", shown=shown
    )
    if over == "setting":
        for name, ink in zip(terms[0], _TERM_INKS, strict=False):
            yield Line(
                x, [each[name] for each in terms], name=name, role="reference", ink=ink, shown=shown
            )
    elif not row[0].policy.needs_fixed_means:
        seeing = [math.sqrt(each.arms.horizon * math.log(each.arms.count) / 2) for each in row]
        yield Line(x, seeing, name=say("Hedge’s bound"), role="reference", shown=shown)


def placeholders(runs: Sequence[Runs] | None) -> dict[str, str]:
    """Those of the first policy, and with a number those of each."""
    found: dict[str, str] = {}
    for number, each in enumerate(runs or (), 1):
        own = {
            "mean_regret": words.decimal(each.regret[:, -1].mean(), ",.1f"),
            "error_rate": words.percent(each.is_wrong.mean()),
        }
        found |= {f"{name}_{number}" if number > 1 else name: value for name, value in own.items()}
    return found


SLIDE_OF = {"regret": regret, "spread": spread, "pulls": pulls, "sweep": sweep}
