"""The charts of an ERM scene: the search, the growing sample, many samples, and failures."""

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.batch.trials import Trials
from engine.language import message, say, say_in, say_n
from engine.topics.erm.experiments import LONGEST_LINEAR
from engine.words import percent
from gui.frames import scales
from gui.frames.column import Block
from gui.frames.frame import Frame
from gui.frames.marks import Band, Columns, Dots, Histogram, Level, Line, Mark, Rule
from gui.frames.motion import eased
from gui.frames.plots import Chart, plot
from gui.frames.scales import Axis
from gui.show.slide import Moment, SuggestedEdit
from gui.views.erm import wording
from gui.views.erm.known import Growth, Known, Repeats, Search, Truth


def chart(known: Known, at: Moment) -> Block | None:
    """The chart of the latest experiment, if it has one."""
    if known.search:
        return _search(known.search)
    if known.growth:
        return _growth(known.growth)
    if known.truth and known.bound is not None:
        return _failures(known, known.truth, known.bound, at.progress)
    if known.truth and known.repeats:
        return _histogram(known, known.truth, known.repeats, at)
    return None


def _search(search: Search) -> Block:
    errors, end = search.errors[: search.tried], len(search.errors) + 0.5
    ranks, is_least = np.arange(1, len(errors) + 1), errors == errors.min()
    across = Axis(say("member of the class"), "count", 0.5, end)
    if search.names:
        places = (rank for rank, _ in scales.ticks(0.5, end, 6, whole=True))
        across = across._replace(ticks=tuple((at, search.names[int(at) - 1]) for at in places))
    fewest, more = ((ranks[chosen], errors[chosen]) for chosen in (is_least, ~is_least))
    return plot(
        say("Errors on the sample"),
        Dots(ranks[errors == 0], errors[errors == 0], role="sample"),
        Columns(*fewest, width=1, name=say("fewest"), role="sample"),
        Columns(*more, width=1, name=say("more"), role="reference", hollow=True),
        x=across,
        y=Axis(unit="count", at_least=int(search.errors.max())),
    )


def _growth(growth: Growth) -> Block:
    (sizes, sampled, true), shown = growth.own.T, growth.passed
    lines = [
        Line(sizes, true, name=say_in("error", "true"), role="error", shown=shown),
        Line(sizes, sampled, name=say_in("error", "sample"), role="sample", shown=shown),
    ]
    if growth.fair is not None:
        _, sampled, true = growth.fair.T
        lines += [
            Line(sizes, true, name=say("true, if fair"), shown=shown),
            Line(sizes, sampled, name=say("sample, if fair"), role="reference", shown=shown),
        ]
    return plot(
        say("Error as the sample grows"),
        *lines,
        x=Axis(say("sample size m"), "count", sizes[0], sizes[-1], log=True),
        y=Axis(unit="percent", at_least=0.1),
    )


def _histogram(known: Known, truth: Truth, repeats: Repeats, at: Moment) -> Block:
    (own, fair, bins), count = repeats, len(repeats.own.failed)
    arrived = count if at.name == "worst" else max(1, round(eased(at.progress) ** 2 * count))

    def bars(trials: Trials, is_fair: bool) -> Histogram:
        name = message("fair: {share} fail") if is_fair else message("biased: {share} fail")
        return Histogram(
            trials.true_risks,
            bins=bins,
            name=say(name, share=percent(trials.failed[:arrived].mean())),
            role="reference" if is_fair else "error",
            hollow=trials is fair,
            shown=arrived / count,
        )

    worst = Rule(float(known.true_error or 0), say("this one"), role="chosen")
    return plot(
        say_n("True error over {n} sample", "True error over {n} samples", count),
        bars(fair, True) if fair else None,
        bars(own, known.is_fair),
        Rule(bins.edge, wording.limit(truth)),
        worst if at.name == "worst" else None,
        x=Axis(say("true error"), "percent", low=-bins.width),
        y=Axis(unit="count"),
    )


def open_sample(known: Known, frame: Frame, x: float, y: float) -> SuggestedEdit | None:
    """The edit that opens a sample of the histogram's bar under a click. Each click, the next."""
    clicked = [each for each in frame.parts(Chart) if each.plot.grown(8).holds(x, y)]
    if not (clicked and known.repeats):
        return None
    (own, fair, bins), area = known.repeats, clicked[0].plot
    wanted = bins.numbers(clicked[0].x.value_at((x - area.left) / area.width))
    sample, notice = known.scene.sample, ""
    numbers = np.flatnonzero(bins.numbers(own.true_risks) == wanted)
    if fair and not len(numbers):
        numbers = np.flatnonzero(bins.numbers(fair.true_risks) == wanted)
        sample = sample.revised(bias=0)
        notice = "That is a fair sample, so the bias is now 0. Undo brings it back."
    if not len(numbers):
        return None
    draw = int(next(iter(numbers[numbers > known.scene.draw]), numbers[0]))
    return SuggestedEdit(
        "open a sample", lambda scene: scene.revised(sample=sample, draw=draw, ghosts=0), notice
    )


def _failures(known: Known, truth: Truth, bound: Floats, progress: float) -> Block:
    """The theorem's curve, and once it is measured, what really happens."""
    delta, needed, (sizes, chances) = known.scene.delta, truth.needed_size, bound.T
    marks: list[Mark] = []
    if curve := known.curve:
        name = say("measured, with 95% band")
        marks += [
            Line(curve.sizes, curve.rates, name=name, role="error", shown=progress),
            Band(curve.sizes, *curve.band, role="error", shown=progress),
        ]
        if progress == 1 and (enough := curve.sufficed(delta)):
            marks.append(
                Rule(enough, say("{size} sufficed", size=enough), role="error", height=0.72)
            )
    if known.is_fair:
        marks.append(Line(sizes, chances, name=say("bound"), role="bound"))
    if known.is_fair and needed <= sizes[-1]:
        marks.append(Rule(needed, words.signed(needed), role="bound", height=0.42))
    return plot(
        say("The chance that ERM fails"),
        *marks,
        Level(delta, name=f"δ = {words.decimal(delta)}"),
        x=Axis(say("sample size m"), "count", sizes[0], sizes[-1], log=needed > LONGEST_LINEAR),
        y=Axis(unit="percent", high=1),
    )
