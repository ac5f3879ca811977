"""UCB and KL-UCB: pull the arm with the highest upper confidence bound."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.arrays import Floats, Ints
from engine.language import message, say
from engine.model import Number
from engine.options import Setting
from engine.topics.bandit.policies.contract import IndexPolicy, Tally

_STOPS = 0, 0.1, 0.25, 0.5, 1, 2, 4, 8
_NEWTON_STEPS = 6
# With fewer numbers than this, working out every index is quicker than ruling some out.
_FEW = 500
_TINY, _MARGIN = 1e-300, 1e-9


class Ucb(IndexPolicy):
    """Its intervals are those of Hoeffding's inequality."""

    kind: Literal["ucb"]
    alpha: Annotated[
        Number,
        Field(ge=0, le=1000),
        Setting(
            message("Optimism"),
            "α",
            stops=_STOPS,
            about="A larger α widens the intervals, and explores more.",
            is_main=True,
        ),
    ] = 2

    name = message("UCB")
    idea = message("UCB pulls the arm whose mean could be highest: the top of the intervals.")
    rule_tex = r"A_t = \arg\max_j\; \hat\mu_j + \sqrt{\alpha \ln n \,/\, n_j}"
    bound_tex = r"R_T \le \textstyle\sum_j (8 \ln T / \Delta_j + (1 + \pi^2\!/3) \Delta_j)"

    def index(self, tally: Tally) -> Floats:
        return tally.means + np.sqrt(self.alpha * math.log(tally.t) / tally.pulls)

    def bound_terms(self, gaps: Floats, rounds: int, horizon: int) -> Mapping[str, float]:
        """Theorem 1 of Auer, Cesa-Bianchi and Fischer, which is for α = 2."""
        if self.alpha != 2:
            return {}
        gaps = gaps[gaps > 0]
        return {say("bound"): (8 * math.log(rounds) / gaps + (1 + math.pi**2 / 3) * gaps).sum()}


def divergence(p: Floats, q: Floats) -> Floats:
    """d(p, q) between two coins, for q strictly between 0 and 1."""
    return -_entropy(p) - p * np.log(q) - (1 - p) * np.log1p(-q)


def _entropy(p: Floats) -> Floats:
    return -p * np.log(p + _TINY) - (1 - p) * np.log(1 - p + _TINY)


def largest_mean(p: Floats, limit: Floats) -> Floats:
    """The largest q with d(p, q) ≤ limit.

    In y = −ln(1 − q) the divergence is convex, so Newton's steps from above never overshoot.
    """
    rest, level = 1 - p + _MARGIN**2, limit + _entropy(p)
    above = p + np.minimum(limit + np.sqrt(limit * (limit + 2 * p)), np.sqrt(2 * rest * limit))
    y = np.minimum(level / rest, -np.log(np.maximum(1 - above, _TINY)))
    for _ in range(_NEWTON_STEPS):
        q = -np.expm1(-y)
        y = y - (rest * y - p * np.log(q) - level) * q / (q - p + _MARGIN**2)
    return -np.expm1(-y)


class KlUcb(IndexPolicy):
    """Its intervals are the tighter ones that the Bernoulli divergence gives."""

    kind: Literal["kl-ucb"]

    name = message("KL-UCB")
    idea = message("KL-UCB is UCB with tighter intervals, which never reach past 0 or 1.")
    rule_tex = r"A_t = \arg\max_j\; \max \{q : n_j\, d(\hat\mu_j, q) \le \ln n\}"

    def index(self, tally: Tally) -> Floats:
        return largest_mean(tally.means, math.log(tally.t) / tally.pulls)

    def best(self, tally: Tally) -> Ints:
        """Only an arm whose interval holds the index of the most pulled one can beat that."""
        if tally.pulls.size < _FEW:
            return super().best(tally)
        means, limits = tally.means, math.log(tally.t) / tally.pulls
        at = tally.places(tally.pulls.argmax(axis=1))
        indices = np.zeros(means.shape)
        indices.ravel()[at] = leading = largest_mean(means.take(at), limits.take(at))
        to_beat = np.maximum(leading - _MARGIN, _MARGIN)[:, None]
        rivals = (means >= to_beat) | (divergence(means, to_beat) <= limits)
        rivals.ravel()[at] = False
        at = np.flatnonzero(rivals)
        indices.ravel()[at] = largest_mean(means.take(at), limits.take(at))
        return indices.argmax(axis=1)
