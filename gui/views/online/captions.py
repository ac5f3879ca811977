"""One sentence for each step, with the actual numbers."""

from engine import words
from engine.language import message, say, say_n
from engine.results.runs import truth_fit
from engine.words import sentences
from gui.show.rounds import OPENING
from gui.views.online.displays.predictions import Display
from gui.views.online.moment import Moment
from gui.views.online.phrases import noise_to_blame
from gui.views.online.steps import Phase

_NAMED_ROUNDS = 8
_STRATEGIES = {
    "exact": message("It plays the worst case, found by exact search."),
    "tree": message("It walks down a deepest mistake tree."),
    "greedy": message("It plays greedily, so a worse case may exist."),
}


def caption(moment: Moment, display: Display) -> str:
    if own := display.own_caption(moment):
        return own
    if moment.step == OPENING:
        return _opening(moment, display)
    if moment.is_closing:
        return display.closing(moment) or _reveal(moment, display)
    match moment.phase:
        case None:
            return _skimmed(moment, display.skimmed(moment))
        case Phase.VOTE if moment.step.pauses:
            return sentences(_point(moment), say("What does the audience predict?"))
        case Phase.VOTE if "vote-bar" not in moment.hidden:
            return display.vote(moment)
        case Phase.PREDICT:
            return _predict(moment, display)
        case Phase.LABEL:
            return _label(moment)
        case Phase.ELIMINATE:
            return _update(moment, display)
    return _point(moment)


def _skimmed(moment: Moment, outcome: str) -> str:
    first, last = moment.step.first_round + 1, moment.step.anchor.round + 1
    if first == last:
        # Translators: {outcome} is one or two whole sentences, with their full stop.
        return say("Round {round}: {outcome}", round=last, outcome=outcome)
    return say("Rounds {first} to {last}: {outcome}", first=first, last=last, outcome=outcome)


def _opening(moment: Moment, display: Display) -> str:
    if moment.scene.goal and moment.must_stay_realizable:
        return say_n(
            "You are the adversary: force {n} mistake, with labels that one of {hypotheses} fits.",
            "You are the adversary: force {n} mistakes, with labels that one of {hypotheses} fits.",
            moment.scene.goal,
            hypotheses=moment.scene.hypotheses.counted(moment.survivors),
        )
    if moment.scene.traits.walks_tree:
        return say(
            "At each node the adversary shows that point, and takes the branch not predicted."
        )
    if moment.trace.strategy == "free":
        return say("The adversary sees each prediction, and may then give any label that it likes.")
    if strategy := moment.trace.strategy:
        rule = say(
            "The adversary sees each prediction, but some hypothesis must fit all its labels."
        )
        return sentences(rule, say(_STRATEGIES[strategy]))
    if moment.is_opaque:
        return say(
            "Points come one at a time, and the learner predicts each label before it is revealed."
        )
    return display.opening(moment)


def _point(moment: Moment) -> str:
    scene, space, point = moment.scene, moment.scene.space, moment.question.point
    (x_name, x), (y_name, y) = words.named(space.x, point.x), words.named(space.y, point.y)
    fields = {"point": scene.names.noun(1), "x_name": x_name, "x": x, "y_name": y_name, "y": y}
    if scene.passes > 1 and moment.t >= len(scene.points):
        number = moment.t % len(scene.points) + 1
        again = say("{point} {number} again: {x_name} {x}, {y_name} {y}.", number=number, **fields)
        return words.opening(again)
    # Translators: {point} is the lecturer's noun, of any gender. Give it no article or adjective.
    return words.opening(say("A new {point}: {x_name} {x}, {y_name} {y}.", **fields))


def _predict(moment: Moment, display: Display) -> str:
    names = moment.scene.names
    if moment.step.pauses and moment.must_stay_realizable and 0 in (votes := moment.question.votes):
        return say(
            "Every survivor agrees, so the label {label} is impossible: none would fit.",
            label=names.of(votes.index(0)),
        )
    if "vote-bar" in moment.hidden and not moment.trace.learner.is_played_live:
        told = say(
            "The learner predicts {label}.", label=names.of(moment.question.prediction.label)
        )
    else:
        told = display.prediction(moment)
    return sentences(told, say("What is the label?") * moment.step.pauses)


def _label(moment: Moment) -> str:
    names, played = moment.scene.names, moment.trace.rounds[moment.t]
    if not played.mistake:
        return say("The label is {label}, as predicted: no mistake.", label=names.of(played.label))
    # No "not" stands before a label, since an imported one may be “not Passed”.
    return say(
        "The label is {label}, but the prediction was {predicted}: mistake number {number}.",
        label=names.of(played.label),
        predicted=names.of(played.question.prediction.label),
        number=moment.mistakes,
    )


def _update(moment: Moment, display: Display) -> str:
    if moment.contradicted:
        verdict = say("The labels are not realizable.")
        if moment.trace.learner.guarantee:
            verdict = say("The labels are not realizable, so the bound is withdrawn.")
        noise = noise_to_blame(moment.scene, moment.trace)
        return sentences(_contradiction(moment), noise, verdict)
    if moment.is_opaque:
        loss = say("This round’s loss is {loss}.", loss=int(moment.mistaken))
        return sentences(loss, moment.tally)
    return display.update(moment)


def _contradiction(moment: Moment) -> str:
    conflict = moment.trace.conflict
    if len(conflict) > _NAMED_ROUNDS:
        return say_n(
            "No hypothesis fits the {n} marked round.",
            "No hypothesis fits the {n} marked rounds together.",
            len(conflict),
        )
    rounds = words.listing([words.count(t + 1) for t in conflict])
    if len(conflict) == 1:
        return say("No hypothesis fits round {round}.", round=rounds)
    if len(conflict) == 2 and len({moment.trace.question(t).point.cell for t in conflict}) == 1:
        return say(
            "No hypothesis fits rounds {rounds}, which share a cell of the grid.", rounds=rounds
        )
    return say("No hypothesis fits rounds {rounds} together.", rounds=rounds)


def _reveal(moment: Moment, display: Display) -> str:
    if moment.trace.strategy:
        return _adversary_done(moment)
    flipped, is_member = truth_fit(moment.scene, moment.trace)
    if flipped:
        return say_n(
            "The hidden truth. Noise flipped {n} label, so it does not fit them.",
            "The hidden truth. Noise flipped {n} labels, so it does not fit them.",
            flipped,
        )
    if not is_member:
        return say(
            "The hidden truth is not in this class: every hypothesis differs from it somewhere."
        )
    return display.realized(moment)


def _adversary_done(moment: Moment) -> str:
    if moment.scene.traits.walks_tree:
        return say_n(
            "Every path is {n} deep, so no deterministic learner can promise under {n} mistake.",
            "Every path is {n} deep, so no deterministic learner can promise under {n} mistakes.",
            moment.t,
        )
    end = _why_the_adversary_stopped(moment)
    if moment.survivors == 1:
        return sentences(end, say("The last survivor fits every label, so it is h*."))
    left = say_n(
        "The {n} survivor fits every label, and could be h*.",
        "Each of the {n} survivors fits every label, and could be h*.",
        moment.survivors,
    )
    return sentences(end, left)


def _why_the_adversary_stopped(moment: Moment) -> str:
    adversary = moment.scene.environment
    assert adversary.kind == "adversary"
    if len(moment.trace.rounds) == adversary.rounds:
        return say_n(
            "The round limit is reached, after {n} mistake.",
            "The round limit is reached, after {n} mistakes.",
            moment.mistakes,
        )
    if moment.survivors == 1:
        return say_n(
            "The adversary has run out of choices after {n} mistake.",
            "The adversary has run out of choices after {n} mistakes.",
            moment.mistakes,
        )
    return say_n(
        "The adversary stops after {n} mistake.",
        "The adversary stops after {n} mistakes.",
        moment.mistakes,
    )
