"""How the arguments write a chance, a lower bound and the sample's size."""

import math
from decimal import ROUND_CEILING, ROUND_HALF_EVEN, Context, Decimal

from engine import words
from gui.frames.marks import Rule

_TINY = 0.00001


def chance(value: float, is_bound: bool = False) -> str:
    """Three digits. A bound is rounded up, so that it stays true.

    >>> chance(0.084189), chance(23.71, is_bound=True), chance(1e-9), chance(0)
    ('0.0842', '23.8', '<0.00001', '0')
    """
    if 0 < value < _TINY:
        return "<" + words.decimal(_TINY, ".5f")
    context = Context(prec=3, rounding=ROUND_CEILING if is_bound else ROUND_HALF_EVEN)
    return words.decimal(context.normalize(Decimal(f"{value:.12g}")), ",f")


def at_least(share: float) -> str:
    """A lower bound is rounded down, so that it stays true."""
    return words.percent(math.floor(1000 * share + 1e-9) / 1000)


def size_rule(size: int) -> Rule:
    """The upright line that marks the scene's own sample size on a chart."""
    return Rule(size, f"m = {words.count(size)}", role="reference", height=0.96)
