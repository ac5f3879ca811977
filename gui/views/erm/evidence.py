"""The evidence beside the plane of an ERM scene: figures, bars, formulas and the guarantee."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from engine import words
from engine.language import say
from engine.words import tex_count
from gui.frames import examples
from gui.frames.blocks import bar, bars, derivation, figures
from gui.frames.column import ROOMY, Block, column_width
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import LABEL_INKS, Figure, Formula, Ink, Meter, Part, Text
from gui.frames.titles import TITLE, title
from gui.show.slide import Moment
from gui.views.common import phrases
from gui.views.common.placeholders import NO_VALUE
from gui.views.erm import charts, costs, weights, wording
from gui.views.erm.known import Known, TrueErrors, Truth, has_fit
from gui.views.erm.plane import arrived


def blocks(known: Known, at: Moment) -> list[Block | None]:
    """Only what has something to say."""
    scene, chart = known.scene, charts.chart(known, at)
    if at.name in ("weights", "uncovered"):
        return weights.evidence(known, at)
    shown: list[Block | None] = []
    if known.sample:
        is_about_errors = has_fit(scene) or scene.guess
        shown.append(figures(*(error_figures if is_about_errors else _label_figures)(known, at)))
    elif not at.has_text:
        shown.append(_world(known))
    if not (chart or scene.costs.are_plain):
        shown.append(costs.apart(known))
    shown += [chart] if chart else _bars_and_examples(known, at)
    if known.search or not chart:
        shown.append(_definition(known, at))
    if has_fit(scene) and known.truth and known.true_errors:
        shown.append(_guarantee(known, known.truth, at) if known.class_size else _no_guarantee())
    return shown


def _world(known: Known) -> Block:
    sentence = say(
        "Each {point} is drawn from a distribution D. The learner sees only a sample.",
        point=known.scene.names.noun(1),
    )

    def parts(area: Rect) -> Iterator[Part]:
        yield title(area, say("The world"))
        yield Text(area.inset(0, TITLE, 0, 0), sentence, 22, wraps=True)

    return Block("figures", 96, 110, parts, "world")


def _label_figures(known: Known, at: Moment) -> Iterator[Figure]:
    names, labels = known.scene.names, arrived(known, at).labels
    yield Figure(words.count(len(labels)), say("{points} seen", points=names.noun(len(labels))))
    for label in 1, 0:
        yield Figure(words.count((labels == label).sum()), names.of(label), LABEL_INKS[label])


def _true_ink(known: Known, risk: Fraction | None) -> Ink:
    """A true error is marked if it is above the limit at which a trial fails."""
    return Ink.ERROR if known.truth and risk and risk > known.truth.limit else Ink.TEXT


def error_figures(known: Known, at: Moment) -> Iterator[Figure]:
    """The errors that are known by now, and the ties or else the sample's size."""
    scene, sampled, true = known.scene, say("sample error"), say("true error")
    if not scene.costs.are_plain:
        sampled, true = say("sample cost"), say("true cost")
    elif scene.erm.weights != "none":
        sampled = say("weighted error")
    if known.subject and not known.points.size:
        yield Figure(NO_VALUE, sampled)
    elif known.sample_error is not None:
        yield Figure(wording.risk(scene, known.sample_error), sampled, Ink.POSITIVE)
    if not scene.world:
        yield Figure(NO_VALUE, true)
    elif known.true_error is not None:
        ink = _true_ink(known, known.true_error)
        yield Figure(wording.risk(scene, known.true_error), true, ink)
    if weights.are_shown(known, at):
        yield weights.size_figure(known)
    elif known.ties is None:
        yield Figure(words.count(arrived(known, at).size), say("sample size m"))
    elif known.ties == 1:
        yield Figure(words.count(1), say("best fit"))
    elif known.true_errors and scene.world:
        meaning = say("over {ties} tied fits", ties=words.count(known.ties))
        yield Figure(wording.tied_range(scene, known.true_errors.tied), meaning)
    else:
        yield Figure(words.count(known.ties), say("tied fits"))


def _bars_and_examples(known: Known, at: Moment) -> Iterator[Block]:
    """The errors so far. Until the true error is known, the sample and the class fill the rest."""
    errors, is_fitted = _error_bars(known, at), has_fit(known.scene)
    if errors:
        yield errors
    if known.true_error is not None or (known.points.weights and known.sample_error is not None):
        return
    if known.points.size and not (errors and is_fitted):
        yield _label_bars(known, at)
    if is_fitted:
        yield from examples.blocks(known.scene)


def _error_bars(known: Known, at: Moment) -> Block | None:
    true, rows, risks = known.true_errors or TrueErrors(), list[Meter](), list[Fraction]()

    def add(name: str, risk: Fraction | None, ink: Ink, step: str) -> None:
        if risk is not None:
            grown = eased(at.arrival(step)) if at.has_reached(step) else 1
            rows.append(bar(name, float(risk) * grown, wording.risk(known.scene, risk), ink))
            risks.append(risk)

    if known.guess:
        add(say("Guess, on the sample"), known.guess.empirical_risk, Ink.POSITIVE, "guess")
        add(say("Guess, in truth"), true.guess, _true_ink(known, true.guess), "true-error")
    scene, has_class = known.scene, known.class_size > 0
    if known.fit and scene.costs.are_plain:
        name = say("ERM, on the sample") if has_class else say("The fit, on the sample")
        add(name, known.sample_error, Ink.POSITIVE, "sample-error")
    if known.fit:
        name = say("ERM, in truth") if has_class else say("The fit, in truth")
        add(name, true.fit, _true_ink(known, true.fit), "true-error")
    if true.plain is not None:
        name = say("{fit}, in truth", fit=words.opening(wording.plain_fit(scene)))
        add(name, true.plain, Ink.CHOSEN, "true-error")
    elif true.tied:
        span, name = (float(true.tied[0]), float(true.tied[1])), say("All tied fits, best to worst")
        rows.append(Meter(name, span, wording.tied_range(scene, true.tied), Ink.MUTED))
        risks.append(true.tied[1])
    if known.truth and known.true_error is not None and len(rows) < 4:
        name = say("The best in the class") if has_class else say("The best of all rules")
        add(name, known.truth.least_risk, Ink.MUTED, "true-error")
    if not rows:
        return None
    full = 0.5 if max(risks) <= 0.5 else math.ceil(max(risks))
    return bars("", *rows, full=full, content="errors", has_numbers=not scene.costs.are_plain)


def _label_bars(known: Known, at: Moment) -> Block:
    size, labels, rows = known.points.size, arrived(known, at).labels, []
    for label in 1, 0:
        count = int((labels == label).sum())
        name = say("Labelled {label}", label=known.scene.names.of(label))
        share = say("{part} of {whole}", part=count, whole=size)
        rows.append(bar(name, count / size, share, LABEL_INKS[label]))
    return bars("", *rows, content="labels")


def _definition(known: Known, at: Moment) -> Block | None:
    """The formula of the step, if it has one."""
    subject, size, ink = known.subject, known.points.size, Ink.TEXT
    if known.fit and (at.name in ("search", "fit") or known.fit_errors is None):
        if not known.class_size:
            return None
        tex = r"h_S \in \mathrm{arg\,min}_{h \in \mathcal{H}} \, L_S(h)"
    elif subject and size and known.points.weights:
        weight = "" if known.scene.erm.weights == "none" else "w_i"
        cost = "" if known.scene.costs.are_plain else "c(y_i)"
        tex = rf"L_S(h) = \tfrac1m \textstyle\sum_i {weight} \, {cost} \, [h(x_i) \ne y_i]"
    elif subject and size:
        h = "h_S" if known.fit else "h"
        tex = rf"L_S({h}) = {tex_count(subject.errors)} \,/\, {tex_count(size)}"
        if (risk := known.true_error) is not None:
            sign = "=" if (risk * 10_000).denominator == 1 else r"\approx"
            value = words.tex_decimal(float(risk), ".4g") if risk >= 0.0001 or not risk else "0"
            tex += rf", \qquad L_D({h}) {sign} {value}"
    elif known.sample and not subject:
        tex, ink = r"S = ((x_1, y_1), \ldots, (x_m, y_m))", Ink.MUTED
    else:
        return None
    return derivation(tex, name="figures", ink=ink, height=44, content="formula")


def _guarantee(known: Known, truth: Truth, at: Moment) -> Block:
    """The size that the theorem asks for, and whether it covers this sample."""
    tex = phrases.bound_formula(truth.needed_size, truth.is_realizable)
    tex_ink, ink = (Ink.TEXT, Ink.MUTED) if known.has_guarantee else (Ink.MUTED, Ink.ERROR)

    def parts(area: Rect) -> Iterator[Part]:
        yield Formula(area.row(0, 42), tex, ink=tex_ink)
        yield Text(area.inset(0, 44, 0, 0), wording.verdict(known, truth), 18, ink, wraps=True)

    height = 70 if column_width(at.layout) >= ROOMY else 84
    return Block("bound", height, height, parts, is_note=not known.has_guarantee)


def _no_guarantee() -> Block:
    words = partial(Text, text=wording.no_class(), size=18, ink=Ink.MUTED, wraps=True)
    return Block("bound", 76, 76, lambda area: [words(area)], "no class", is_note=True)
