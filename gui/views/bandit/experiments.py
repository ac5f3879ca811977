"""The slides that study many runs: the regret, its spread, the pulls, and a sweep."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import say, say_n
from engine.topics.bandit.arms import Arms, RewardTable
from engine.topics.bandit.experiments import Runs, Swept, readings
from engine.topics.bandit.runs import bound, bound_terms, lai_robbins
from engine.trials import Interval, share_interval
from gui.frames.blocks import Row, derivation, note, table, warning
from gui.frames.column import Block
from gui.frames.marks import Band, Columns, Dots, Line, Mark, Values, side_by_side
from gui.frames.parts import Ink, Stroke
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment, Slide
from gui.views.bandit.arms import arm_axis
from gui.views.bandit.known import Known, amount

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
_LOG_FROM = 30
# A mean or a share at each x, with its 95% interval.
_Curve = tuple[Floats, Interval]


def _estimate(runs: Runs) -> str:
    """The mean regret at the end, with the reach of its 95% interval if there are several runs."""
    mean, (low, high) = words.decimal(runs.regret[:, -1].mean(), ",.1f"), runs.interval
    # The reach is rounded up, which must not turn the noise of floats into a tenth.
    reach = round(float(high[-1] - low[-1]) / 2, 9)
    return f"{mean} ± {words.at_most(reach)}" if len(runs.regret) > 1 else mean


def _table(
    heading: str, runs: Sequence[Runs], values: Iterable[Sequence[str]], header: Sequence[str] = ()
) -> Block:
    rows = zip(runs, values, _STROKES, strict=False)
    return table(heading, *(Row(r.policy.label(), v, s.ink) for r, v, s in rows), header=header)


def _growing(marks: Iterable[Mark], at: Moment) -> list[Mark]:
    return [replace(mark, shown=at.progress) for mark in marks]


def _curves(runs: Sequence[Runs], x: Values, curves: Sequence[_Curve]) -> Iterator[Mark]:
    for each, (middle, ends), stroke in zip(runs, curves, _STROKES, strict=False):
        yield Line(x, middle, name=each.policy.label(), role=stroke, dots=True)
        if len(each.regret) > 1:
            yield Band(x, *ends, role=stroke)


def _counted(at: Moment) -> str:
    return say_n("{n} run", "{n} runs", at.scene.trials)


def opening(game: Arms, facts: Sequence[str], at: Moment) -> Slide:
    """What the experiments are about: the arms' means, and how each policy chooses."""
    each, y = np.arange(game.count), Axis(low=0, at_least=1)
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
        evidence=[note(say(idea)) for idea in dict.fromkeys(p.idea for p in at.scene.policies)],
        facts=(*facts, _counted(at)),
    )


def slide(known: Known, at: Moment) -> Slide:
    runs = known.swept.runs[0] if known.swept else known.runs
    assert runs
    # The heading counts the runs too, since an answer may hide the caption.
    facts = [*known.facts, _means(known, runs[0].arms), say("from {runs}", runs=_counted(at))]
    if not known.swept:
        found = {"regret": _regret, "spread": _spread, "pulls": _pulls}[at.name](runs, at)
    else:
        found = _sweep(known.swept, at)
        if (over := at.scene.bandit.sweep.over) != "setting":
            del facts[("arms", "rounds").index(over)]
    return replace(found, facts=facts, subject=at.name)


def _means(known: Known, arms: Arms) -> str:
    """The arms' means for a heading, or their range if they are many."""
    if known.means is None or not arms.is_fixed:
        return ""
    low, high = known.means.min(), known.means.max()
    if len(known.means) > 6:
        return say("means from {low} to {high}", low=amount(low), high=amount(high))
    return say("means {means}", means=words.series([*map(amount, known.means)]))


def _regret(runs: Sequence[Runs], at: Moment) -> Slide:
    spec, arms, policy = at.scene.bandit, runs[0].arms, runs[0].policy
    x, curves = readings(arms.horizon), [(each.regret.mean(axis=0), each.interval) for each in runs]
    marks = [*_curves(runs, x, curves)]
    evidence = [_table(say("Mean regret at the end"), runs, ([_estimate(each)] for each in runs))]
    if "bound" not in at.hidden and len(runs) == 1 and policy.bound_tex:
        limit = bound(arms, policy, arms.horizon)
        formula = derivation(policy.bound_tex, is_withdrawn=limit is None, height=60)
        evidence += formula, _of_bound(runs[0], limit)
        if limit is not None and limit <= _MOST_ABOVE * curves[0][0].max():
            limits = [bound(arms, policy, t) for t in x.tolist()]
            marks.append(Line(x, limits, name=say("bound"), role="bound"))
    if spec.lower_bound and (constant := lai_robbins(arms)) is not None:
        marks.append(Line(x, constant * np.log(x), name=say("Lai and Robbins"), role="reference"))
        caveat = say(
            "Lai and Robbins’s line, {constant} ln T, holds only as T grows. "
            "A good policy can lie below it for a long time.",
            constant=words.decimal(constant, ",.2f"),
        )
        evidence.append(note(caveat))
    elif spec.lower_bound:
        reason = say("Lai and Robbins’s line needs fixed means, and a best one between 0 and 1.")
        evidence.append(warning(reason))
    end = None if spec.log_rounds else arms.horizon
    rounds = Axis(say("round"), "count", high=end, log=spec.log_rounds)
    caption = say(
        "Each curve is the mean regret of {runs}, in a band that is its 95% interval.",
        runs=_counted(at),
    )
    return Slide(caption, plot(say("Regret"), *_growing(marks, at), x=rounds), evidence=evidence)


def _of_bound(runs: Runs, limit: float | None) -> Block:
    arms = runs.arms
    if limit is None and not arms.is_fixed:
        return warning(say("The bound needs means that never change, so it does not hold here."))
    if limit is None:
        return warning(say("The bound is not proved for this setting."))
    if limit >= (worst := float(arms.gaps.max(axis=1)[arms.periods].sum())):
        reason = say(
            "The bound of {bound} is vacuous: no run of this length can lose more than {most}.",
            bound=words.at_most(limit),
            most=words.at_most(worst),
        )
        return warning(reason)
    terms = bound_terms(arms, runs.policy, arms.horizon)
    parts = [Row(name, [words.at_most(value)]) for name, value in terms.items() if len(terms) > 1]
    name = say("in all") if parts else runs.policy.label()
    total = Row(name, [words.at_most(limit)], is_strong=True)
    return table(say("The bound at the end"), *parts, total)._replace(is_subject=False)


def _spread(runs: Sequence[Runs], at: Moment) -> Slide:
    ends, names = [each.regret[:, -1] for each in runs], [each.policy.label() for each in runs]
    bars = side_by_side(ends, names, _STROKES, at.progress)
    values = ([words.decimal(q, ",.1f") for q in np.quantile(end, [0.5, 1])] for end in ends)
    return Slide(
        say(
            "The mean hides the spread. The bars count {runs} by their regret at the end.",
            runs=_counted(at),
        ),
        plot(say("Runs"), *bars, x=Axis(say("regret at the end")), y=Axis(unit="count")),
        evidence=[_table(say("Regret at the end"), runs, values, (say("median"), say("maximum")))],
    )


def _pulls(runs: Sequence[Runs], at: Moment) -> Slide:
    arms, width, bars, values = runs[0].arms, 0.8 / len(runs), [], []
    columns = 3 if any((each.named < 0).any() for each in runs) else 2
    for index, (each, stroke) in enumerate(zip(runs, _STROKES, strict=False)):
        x, means = np.arange(arms.count) + (index + 0.5) * width - 0.4, each.pulls.mean(axis=0)
        name, hollow = each.policy.label(), index % 2 == 1
        bars.append(Columns(x, means, width=width, hollow=hollow, name=name, role=stroke))
        shares = map(words.percent, (each.is_wrong.mean(), (each.named < 0).mean()))
        values.append([words.decimal(each.pulls.sum(axis=1).mean(), ",.0f"), *shares][:columns])
    header = (say("rounds"), say("wrong"), say("open"))[:columns]
    evidence = [_table(say("The arm that it names at the end"), runs, values, header)]
    gaps = arms.gaps[arms.periods[0]]
    if len(runs) == 1 and runs[0].policy.shows == "interval" and arms.is_fixed and gaps.any():
        pulls, heading = runs[0].pulls.mean(axis=0), say("Pulls of the worse arms")
        worse = Dots(gaps[gaps > 0] ** -2, pulls[gaps > 0], role="sample", shown=at.progress)
        evidence.append(plot(heading, worse, x=Axis("1/Δ²"), is_subject=False))
    return Slide(
        say("Each bar is the mean number of pulls of an arm, in {runs}.", runs=_counted(at)),
        plot(say("Pulls"), *_growing(bars, at), x=arm_axis(arms.count)),
        evidence=evidence,
    )


def _sweep(swept: Swept, at: Moment) -> Slide:
    (values, rows), spec, count = swept, at.scene.bandit.sweep, at.scene.trials
    x, firsts, evidence = np.array(values), [row[0] for row in rows], list[Block]()
    if spec.measure == "errors":
        wrong = [np.array([each.is_wrong.sum() for each in row]) for row in rows]
        curves = [(hits / count, share_interval(hits, count)) for hits in wrong]
        heading, y = say("How often the wrong arm is named"), Axis(unit="percent", at_least=0.01)
    else:
        curves = [_final_regrets(row) for row in rows]
        heading, y = say("Mean regret at the end"), Axis()
    if spec.over == "setting":
        # The policies' own values would be wrong names for curves on which the value varies.
        key, own = str(at.scene.swept_setting), at.scene.policies
        firsts = [
            each._replace(policy=type(p)(kind=p.kind) if key in p.settings() else p)
            for each, p in zip(firsts, own, strict=True)
        ]
        name = own[0].settings()[key].label
        across = Axis(name, log=x[-1] >= _LOG_FROM * x[0])
        # A policy without the setting has a level curve, which is lowest nowhere.
        lowest = (
            Row(each.policy.label(), [words.number(x[middle.argmin()])], stroke.ink)
            for each, (middle, _), stroke in zip(firsts, curves, _STROKES, strict=False)
            if key in each.policy.settings()
        )
        evidence = [table(say("Lowest at {setting}", setting=name), *lowest)]
    elif spec.over == "arms":
        across = Axis(say("arms K"))
        evidence = [note(say("One arm has the best mean, and all others have the second best."))]
    else:
        across = Axis(say("rounds T"))
    marks = [*_curves(firsts, x, curves)]
    is_bounded = spec.measure == "regret" and len(rows) == 1 and "bound" not in at.hidden
    if is_bounded and (bounds := [*_swept_bounds(x, rows[0], spec.over)]):
        marks += bounds
        y = y._replace(high=None if len(marks) < 3 else _top(bounds[0], curves[0][0].max()))
    caption = say("Each dot is from {runs}, in a band that is its 95% interval.", runs=_counted(at))
    return Slide(caption, plot(heading, *_growing(marks, at), x=across, y=y), evidence=evidence)


def _final_regrets(row: Sequence[Runs]) -> _Curve:
    means = np.array([each.regret[:, -1].mean() for each in row])
    return means, Interval(*np.transpose([np.array(each.interval)[:, -1] for each in row]))


def _top(bound: Line, highest: float) -> float:
    """The end of a scale that holds the lowest part of a bound, and cuts off its steep sides."""
    limits = bound.rows[:, 1]
    highest = max(highest, min(limits.max(), 2 * limits.min()))
    if limits.argmin() == 0:
        highest = max(highest, limits[-1])
    return Axis().scale(0, highest, 1).high


def _swept_bounds(x: Floats, row: Sequence[Runs], over: str) -> Iterator[Line]:
    terms = [bound_terms(each.arms, each.policy, each.arms.horizon) for each in row]
    if not all(terms):
        return
    yield Line(x, [sum(each.values()) for each in terms], name=say("bound"), role="bound")
    if over == "setting":
        for name, ink in zip(terms[0], _TERM_INKS, strict=False):
            yield Line(x, [each[name] for each in terms], name=name, role="reference", ink=ink)
    elif not row[0].policy.needs_fixed_means:
        seeing = [math.sqrt(each.arms.horizon * math.log(each.arms.count) / 2) for each in row]
        yield Line(x, seeing, name=say("Hedge’s bound"), role="reference")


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
