"""The numbers and rules of a boosting scene as they are written."""

import math

from engine import words
from engine.hypotheses.hypothesis import Hypothesis, rule
from engine.language import say
from engine.lesson.schema import Scene
from engine.topics.boosting.adaboost import LEAST_EDGE, Round


def error(value: float) -> str:
    """A weighted error, with the digits that tell it from ½."""
    if LEAST_EDGE <= (edge := 0.5 - value) < 0.001:
        digits = math.ceil(-math.log10(100 * edge))
        return words.with_percent_sign(words.decimal(100 * value, f".{digits}f"))
    return words.percent(value)


def alpha(value: float) -> str:
    if math.isinf(value):
        return "∞"
    return words.decimal(value, f".{max(2, math.ceil(-math.log10(value)))}f")


def weight(value: float) -> str:
    """A point's weight. It never reads 0, even where a float cannot hold it."""
    return words.percent(max(value, 1e-300))


def bound(played: Round) -> str:
    """The bound on the training error, rounded up so that it stays true."""
    if -math.inf < played.log_bound < math.log(1e-4):
        return "10" + words.superscript(math.ceil(played.log_bound / math.log(10)))
    return words.percent(math.ceil(1000 * played.bound - 1e-9) / 1000)


def rule_of(scene: Scene, hypothesis: Hypothesis) -> str:
    positive = scene.names.of(1)
    if scene.hypotheses.is_unrestricted:
        return say("{label} in each cell where it has most of the weight", label=positive)
    return rule(hypothesis, scene.space, positive)
