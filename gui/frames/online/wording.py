"""What each learner is called, and its formulas."""

from collections.abc import Callable
from typing import NamedTuple

from gui.frames import words
from gui.frames.online.moment import Moment
from gui.frames.words import tex_count


class Wording(NamedTuple):
    name: str
    idea: str
    rule: str
    # From |H| and the bound.
    bound: Callable[[int, int], str]
    # From |H| and M, as symbols or as numbers.
    envelope: Callable[[str, str], str]
    prediction: Callable[[Moment], str]


def _halving_predicts(moment: Moment) -> str:
    votes, label = moment.question.votes, moment.question.prediction.label
    name = moment.scene.names.of(label)
    winners, losers = votes[label], votes[1 - label]
    if winners == losers:
        return f"A tie, {winners:,} : {losers:,}. By its rule for ties, Halving predicts {name}."
    if losers == 0:
        return f"Nobody disagrees, so Halving predicts {name}."
    return f"Halving follows the majority, {winners:,} to {losers:,}, and predicts {name}."


def _consistent_predicts(moment: Moment) -> str:
    scene, prediction = moment.scene, moment.question.prediction
    assert scene.learner.kind == "consistent"
    assert prediction.chosen
    which = "a random" if scene.learner.pick == "random" else f"the {scene.learner.pick}"
    described = ", ".join(words.hypothesis(scene.space, prediction.chosen))
    name = scene.names.of(prediction.label)
    return f"Consistent follows {which} survivor ({described}), and predicts {name}."


WORDINGS = {
    "halving": Wording(
        "Halving",
        "predicts what most of the survivors say",
        r"\hat{y}_t = \mathrm{arg\,max}_r \, |\{h \in V_t : h(x_t) = r\}|",
        lambda size, bound: (
            rf"M \le ⌊\log_2 \, |\mathcal{{H}}|⌋ = ⌊\log_2 \, {tex_count(size)}⌋ = {bound}"
        ),
        lambda size, mistakes: rf"{size} \,/\, 2^{{{mistakes}}}",
        _halving_predicts,
    ),
    "consistent": Wording(
        "Consistent",
        "predicts what one chosen survivor says",
        r"\hat{y}_t = h_t(x_t), \quad h_t \in V_t",
        lambda size, bound: rf"M \le |\mathcal{{H}}| - 1 = {tex_count(bound)}",
        lambda size, mistakes: f"{size} - {mistakes}",
        _consistent_predicts,
    ),
}


def wording(moment: Moment) -> Wording:
    return WORDINGS[moment.scene.learner.kind]
