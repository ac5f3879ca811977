"""How a boosting scene writes its numbers, its rules and the sentence under each step."""

import math

from engine import words
from engine.hypotheses.hypothesis import Hypothesis, rule
from engine.language import say, say_n
from engine.lesson.schema import Scene
from engine.topics.boosting.adaboost import LEAST_EDGE, Round
from engine.words import sentences
from gui.show.rounds import REVEAL
from gui.show.slide import Moment
from gui.views.boosting.known import Known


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


def caption(known: Known, at: Moment) -> str:
    size, weak = known.sample.size, known.weak
    if not size:
        return say("The sample is empty, so there is nothing to boost.")
    if known.stop:
        return _stop(known)
    if known.last:
        return _truth(known.last, size, at) if at.step == REVEAL else _vote(known, known.last, at)
    if known.t < 0:
        return say("Can a weighted vote of simple rules fit the whole sample?")
    if not weak:
        each = f"1/{words.count(size)}"
        return say("At first all weights are equal: {weight} each.", weight=each)
    if known.phase == "weights":
        return say(
            "The points that the last rule got wrong held {error} of the weight. "
            "Now they hold half.",
            error=error(weak.error),
        )
    if known.phase == "weak":
        return say(
            "The best rule now is “{rule}”. Its weighted error is {error}.",
            rule=rule_of(at.scene, weak.hypothesis),
            error=error(weak.error),
        )
    return say(
        "With a weighted error of {error}, this rule gets the voting weight α = {alpha}.",
        error=error(weak.error),
        alpha=alpha(known.voters[-1][1]),
    )


def _vote(known: Known, last: Round, at: Moment) -> str:
    errors = say_n(
        "After {n} round, the vote is wrong on {wrong} of {points}.",
        "After {n} rounds, the vote is wrong on {wrong} of {points}.",
        known.t + 1,
        wrong=last.training_errors,
        points=at.scene.names.counted(known.sample.size),
    )
    if known.signs is not None and not known.signs.all():
        tie = say("Where it is tied, it says {label}.", label=at.scene.names.of(1))
        return sentences(errors, tie)
    if known.t == 1:
        return sentences(errors, say("A deeper colour means a clearer majority."))
    return errors


def _stop(known: Known) -> str:
    if (rejected := known.rejected) is None:
        return say(
            "AdaBoost stops: with ε = 0, one hypothesis fits the whole sample, "
            "and no weight can move to its errors."
        )
    if rejected.error > 0.5 + LEAST_EDGE:
        return say(
            "AdaBoost stops: even the best hypothesis has ε = {error}, which is worse than a coin.",
            error=error(rejected.error),
        )
    # Only the first round's error is a count. A later one may just have come very near to ½.
    if known.last:
        reason = say("AdaBoost stops: even the best hypothesis has ε = ½, to within 10⁻⁸.")
    else:
        reason = say("AdaBoost stops: even the best hypothesis has ε = ½, like a coin.")
    return sentences(reason, say("It would get α = 0, and no weight would change."))


def _truth(last: Round, size: int, at: Moment) -> str:
    errors = say(
        "The training error is {training}, and the true error is {true}.",
        training=words.percent(last.training_errors / size),
        true=words.percent(last.true_risk or 0),
    )
    if "bound" in at.hidden:
        return errors
    return sentences(errors, say("The bound limits only the training error."))
