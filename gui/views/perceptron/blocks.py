"""The evidence beside the plane at each moment of a perceptron scene."""

from collections.abc import Collection, Iterator
from functools import partial

from engine import words
from engine.language import say, say_n
from engine.online.learners.perceptron import Perceptron
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Figure, Formula, Ink, Part
from gui.frames.titles import TITLE
from gui.views.common.blocks import low_figures_block, rule_in_words
from gui.views.common.placeholders import NO_VALUE
from gui.views.perceptron import charts
from gui.views.perceptron.captions import rounded
from gui.views.perceptron.moment import Moment

_FORMULAS = {
    "run": r"w \leftarrow w + (2 y_t - 1) \, z_t",
    "margin": r"(2 y_t - 1) \, w^* \cdot z_t \ge \gamma",
    "along": r"w \cdot w^* \ge \gamma M",
    "length": r"\|w\| \le R \sqrt{M}",
    "squeeze": r"\gamma M \le w \cdot w^* \le \|w\| \le R \sqrt{M}",
}


def blocks_of(has_text: bool, moment: Moment, hidden: Collection[str]) -> list[Block]:
    if moment.step == "points" or not moment.has_both_labels:
        return [Block("chart", 220, 220, _rule, "rule")]
    step, run, made = moment.step, moment.played.run, int(moment.made)
    runs = [each.run for each in moment.runs]
    content, chart = "mistakes", partial(charts.mistakes, run, made)
    if step == "orders":
        content, chart = step, partial(charts.orders, runs, moment.reached)
    elif step == "narrow" and run.margin:
        content, chart = step, partial(charts.margins, runs, moment.reached)
    elif step == "along" and run.margin:
        content, chart = step, partial(charts.proof, run, made, None, 0)
    elif step in ("length", "squeeze"):
        zoom = eased(moment.progress) * (step == "squeeze")
        content, chart = "length", partial(charts.proof, run, run.mistakes, made, zoom)
    figures = _figures(moment, hidden)
    blocks = [
        Block("chart", 215, 440, chart, content, is_subject=True),
        low_figures_block(*figures),
    ]
    holds = step in _FORMULAS and (run.margin or step in ("run", "length"))
    # A scene's own text takes the formula's place.
    return [*blocks, _formula(step)] if holds and not has_text else blocks


def _figures(moment: Moment, hidden: Collection[str]) -> tuple[Figure, ...]:
    run, made = moment.played.run, int(moment.made)
    mistakes = Figure(words.count(made), say_n("mistake", "mistakes", made), Ink.ERROR)
    if moment.step == "run" or "bound" in hidden:
        return (mistakes,)
    if not run.margin:
        return mistakes, Figure(NO_VALUE, say("no line separates, so no bound"), Ink.MUTED)
    gamma = Figure(rounded(run.margin.gamma), say("margin γ, rounded"))
    if moment.step in ("margin", "along", "length"):
        return mistakes, gamma, Figure(rounded(run.radius), say("R, rounded"))
    return mistakes, gamma, Figure(words.at_most(run.margin.bound), say("bound (R/γ)²"))


def _rule(area: Rect) -> Iterator[Part]:
    learner = Perceptron(kind="perceptron")
    yield from rule_in_words(area.row(0, TITLE + 84), learner.describe())
    yield Formula(area.row(TITLE + 88, 46), learner.rule_tex(), 23)
    yield Formula(area.row(TITLE + 140, 46), _FORMULAS["run"], 23)


def _formula(step: str) -> Block:
    return Block("bound", 46, 46, lambda area: [Formula(area, _FORMULAS[step], 23)], step)
