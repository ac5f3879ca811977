"""The evidence beside the plane at each moment of a boosting scene."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import say
from gui.frames import examples
from gui.frames.blocks import bar, bars, derivation, figures
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.marks import Dots, Level, Line
from gui.frames.motion import eased
from gui.frames.parts import Card, Cards, Figure, Ink, Part, Stroke, Text
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.frames.titles import TITLE, title_and_note
from gui.show.slide import Moment
from gui.views.boosting import wording
from gui.views.boosting.known import Known

_CARD_WIDTH, _CARD_GAP, _UNDER_CARD = 92, 10, 24
_SHORT_RUN = 12
# Once the bound is this low, the scale leaves out its first rounds and gives the errors more room.
_LOW_BOUND = 0.42
_FORMULAS = {
    "weights": r"D_{t+1}(i) \propto D_t(i)\, e^{-\alpha_t y_i h_t(x_i)}",
    "weak": r"\varepsilon_t = D_t(\{i : h_t(x_i) \ne y_i\})",
    "alpha": r"\alpha_t = \frac{1}{2} \ln((1 - \varepsilon_t) / \varepsilon_t)",
    "vote": r"L_S \le \prod\nolimits_t 2 \sqrt{\varepsilon_t (1 - \varepsilon_t)}",
}


def blocks(known: Known, at: Moment) -> list[Block | None]:
    if known.t < 0:
        size, positives, names = known.sample.size, known.sample.labels.sum(), at.scene.names
        counts = figures(
            Figure(words.count(size), say("sample size m")),
            Figure(words.count(int(positives)), names.of(1), Ink.POSITIVE),
            Figure(words.count(size - int(positives)), names.of(0), Ink.NEGATIVE),
        )
        return [counts, *examples.blocks(at.scene)]
    is_first = known.phase == "weights" and not known.t
    tex = r"D_1(i) = 1/m" if is_first else _FORMULAS[known.phase]
    formula = derivation(tex, name="bound" if known.last else "figures", height=52)
    found = [figures(*_figures(known, at)), _chart(known, at), formula]
    if known.voters:
        return [*found, Block("cards", 124, 146, partial(_voters, known, at), "voters")]
    return [*found, *examples.blocks(at.scene)] if is_first else found


def _figures(known: Known, at: Moment) -> Iterator[Figure]:
    last, sample = known.last, known.sample
    # Four figures would be cramped, and the caption names the round.
    if not last or last.true_risk is None:
        yield Figure(words.count(known.t + 1), say("round"))
    if last:
        share = words.percent(last.training_errors / sample.size)
        yield Figure(share, say("training error"), Ink.POSITIVE)
        if last.true_risk is not None:
            yield Figure(words.percent(last.true_risk), say("true error"), Ink.ERROR)
        if "bound" not in at.hidden:
            yield Figure(wording.bound(last), say("bound"))
    elif known.phase == "weights":
        yield Figure(wording.weight(known.weights.max()), say("largest weight"))
        yield Figure(wording.weight(known.weights.min()), say("smallest weight"))
    elif known.weak:
        wrong = sample.wrong_by(known.weak.hypothesis.mask(at.scene.space.grid.shape))
        yield Figure(words.count(int(wrong.sum())), say("wrong points"), Ink.ERROR)
        yield Figure(wording.error(known.weak.error), say("weighted error ε"), Ink.CHOSEN)


def _chart(known: Known, at: Moment) -> Block | None:
    if known.history and known.t:
        return _over_rounds(known, known.history, at)
    if last := known.last:
        training, true = last.training_errors / known.sample.size, last.true_risk
        meters = [bar(say("Training error"), training, words.percent(training), Ink.POSITIVE)]
        if true is not None:
            meters.append(bar(say("True error"), float(true), words.percent(true), Ink.ERROR))
        if "bound" not in at.hidden:
            meters.append(bar(say("Bound"), last.bound, wording.bound(last)))
        return bars(say("Errors of the vote"), *meters)
    if not known.weak:
        return None
    error = known.weak.error
    if known.phase == "alpha":
        return _alpha_curve(error, known.voters[-1][1])
    if known.phase == "weak":
        heading = say("Weighted error")
        shown = (say("The best hypothesis"), error, Ink.CHOSEN), (say("A coin"), 0.5, Ink.MUTED)
    else:
        heading = say("Weight of the points that were wrong")
        now = error + eased(at.progress) * (0.5 - error)
        shown = (say("Before"), error, Ink.MUTED), (say("Now"), now, Ink.ERROR)
    return bars(heading, *(bar(name, e, wording.error(e), ink) for name, e, ink in shown))


def _over_rounds(known: Known, history: Mapping[str, Floats], at: Moment) -> Block:
    kind, count = at.scene.boosting.chart, len(history["weak"])
    line = partial(Line, np.arange(1, count + 1), dots=True, shown=known.t / (count - 1))
    chart = partial(
        plot,
        x=Axis(say("round"), "count", at_least=min(at.scene.rounds, 5)),
        content="rounds",
        # In a long run, the chart matters more than the latest voters.
        heights=(290 if count > _SHORT_RUN and not at.has_text else 220, 420),
        is_subject=False,
    )
    if kind == "weak":
        own = line(history[kind], name=r"$\varepsilon_t$", role="chosen")
        coin = Level(0.5, name=say("a coin"))
        return chart(say("Weighted error"), own, coin, y=Axis(unit="percent", high=0.6))
    if kind == "heaviest":
        own = line(history[kind], name=say("the largest"), role="chosen")
        even = Level(1 / known.sample.size, name=say("at first"))
        return chart(say("Weights"), own, even, y=Axis(unit="percent", at_least=0.01))
    has_bound, errors = "bound" not in at.hidden, np.append(history["training"], history["true"])
    is_low = count > _SHORT_RUN and history["bound"][-1] < _LOW_BOUND and errors.max() <= 0.5
    return chart(
        say("Errors of the vote"),
        line(history["training"], name=say("training"), role="sample"),
        line(history["true"], name=say("true"), role="error") if len(history["true"]) else None,
        line(history["bound"], name=say("bound"), role="bound") if has_bound else None,
        y=Axis(unit="percent", high=0.5 if has_bound and is_low else None, at_least=0.01),
    )


def _alpha_curve(error: float, alpha: float) -> Block:
    """The α that each weighted error earns, with this round's marked."""
    top = max(2.0, np.ceil(alpha)) if error else 2.0
    alphas, height = np.linspace(0, top, 50), min(alpha, top)
    return plot(
        say("Voting weight α = {alpha}", alpha=wording.alpha(alpha)),
        Dots([error], [height], role="chosen", radius=7),
        Line([error, error, 0], [0, height, height], role=Stroke(Ink.CHOSEN, 2, dashed=True)),
        Line(1 / (1 + np.exp(2 * alphas)), alphas),
        x=Axis(say("weighted error ε"), "percent", high=0.5),
        y=Axis(high=top),
        heights=(200, 330),
        is_subject=False,
    )


def _voters(known: Known, at: Moment, area: Rect) -> Iterator[Part]:
    """The latest members of the vote, each over its α."""
    count = known.t + (known.phase in ("alpha", "vote"))
    room = area.inset(0, TITLE + 8, 0, _UNDER_CARD)
    columns = int((room.width + _CARD_GAP) // _CARD_WIDTH)
    pitch, shown, cards = (room.width + _CARD_GAP) / columns, known.voters[-columns:], []
    for column, (hypothesis, alpha) in enumerate(shown):
        place = room.column(column * pitch, pitch - _CARD_GAP)
        is_new = column == len(shown) - 1 and known.phase == "alpha"
        opacity = eased(at.progress) if is_new else 1
        cards.append(Card(place, hypothesis, "", opacity=opacity, chosen=is_new))
        under, ink = place.row(place.height + 3, 21), Ink.CHOSEN if is_new else Ink.TEXT
        written = wording.alpha(alpha) if alpha >= 0.001 else "≈ 0"
        yield Text(under, written, 18, ink, bold=True, align="centre")
    latest = say("last {part} of {whole}", part=len(shown), whole=count)
    note = latest if count > columns else ""
    yield from title_and_note(area, say("Voters and their α"), note, "")
    yield Cards(room, at.scene.space.grid.shape, tuple(cards))
