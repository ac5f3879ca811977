"""One sentence for each step, with the actual numbers."""

from collections.abc import Callable
from typing import NamedTuple

from engine import words
from engine.language import message, say, say_n
from engine.online.record import Question
from engine.results.runs import truth_fit
from engine.results.scripts import flipped_among
from engine.words import sentences
from gui.show.rounds import OPENING
from gui.show.slide import Moment
from gui.show.steps import Step
from gui.views.online import rules, studies
from gui.views.online.known import Run
from gui.views.online.steps import last_captioned

_NAMED_ROUNDS = 8
# By the label.
_PRICED = (
    message("The label is {label}. That is a false alarm, and it costs {cost}."),
    message("The label is {label}. That is a miss, and it costs {cost}."),
)
_STRATEGIES = {
    "exact": message("It plays the worst case, found by exact search."),
    "tree": message("It walks down a deepest mistake tree."),
    "greedy": message("It plays greedily, so a worse case may exist."),
}


def mistakes_counted(count: int) -> str:
    return say_n("{n} mistake", "{n} mistakes", count)


def so_far(mistakes: int) -> str:
    return say_n("{n} mistake so far.", "{n} mistakes so far.", mistakes)


def score(run: Run) -> str:
    mistakes = mistakes_counted(run.mistakes)
    # Translators: {mistakes} is a number with its noun, such as "3 mistakes".
    return say_n(
        "{mistakes} in {n} round", "{mistakes} in {n} rounds", run.labelled, mistakes=mistakes
    )


def tally(run: Run) -> str:
    """The score as a sentence."""
    # Translators: {score} is such as "3 mistakes in 8 rounds".
    return say("That makes {score}.", score=score(run))


def noise_to_blame(run: Run) -> str:
    """The sentence on the flipped labels among those that contradict each other, if any."""
    flipped = flipped_among(run.scene, run.conflict)
    if len(flipped) == 1:
        return say("Noise flipped the label of round {round}.", round=flipped[0] + 1)
    return say("Noise flipped {count} of these labels.", count=len(flipped)) if flipped else ""


def explained(run: Run) -> str:
    """The learner's own account of its prediction."""
    assert run.point
    assert run.votes
    question = Question(run.point, run.votes, run.prediction)
    return run.learner.explain(question, run.scene.names, run.scene.space)


def _untaught(run: Run) -> str:
    return sentences(run.learner.describe(), say("It has seen nothing yet."))


def _seen(run: Run) -> str:
    seen = say("{learner} has seen the label.", learner=run.learner.title())
    return sentences(seen, tally(run))


def _made(run: Run) -> str:
    """The caption for a hidden truth that is in the class, and gave every label."""
    return say("The hidden h* gave every label. The learner made {score}.", score=score(run))


class Captions(NamedTuple):
    """The sentences that differ from one display to another. The defaults suit any learner."""

    opening: Callable[[Run], str] = _untaught
    vote: Callable[[Run], str] = lambda run: run.learner.describe()
    prediction: Callable[[Run], str] = explained
    update: Callable[[Run], str] = _seen
    # What follows "Rounds 3 to 9: ".
    skimmed: Callable[[Run], str] = lambda run: so_far(run.mistakes)
    # For a hidden truth that is in the class, and gave every label.
    realized: Callable[[Run], str] = _made
    # A whole caption in place of the usual one, if there is any.
    instead: Callable[[Run, Moment], str | None] = lambda run, at: None


def captioned_phase(run: Run, at: Moment) -> str | None:
    """The phase that the caption is about. One for each passing phase would only flicker."""
    if at.is_passing:
        return "point"
    if run.phase == "eliminate" and not (run.conflict or run.is_opaque):
        return last_captioned(run.scene)
    return run.phase


def caption(run: Run, at: Moment, own: Captions) -> str:
    if run.study == "orders":
        return studies.orders_caption(run)
    if instead := own.instead(run, at):
        return instead
    if at.step == OPENING:
        return _opening(run, own)
    if run.is_closing:
        return _reveal(run, own)
    match captioned_phase(run, at):
        case None:
            return _skimmed(at.step, own.skimmed(run))
        case "vote" if at.step.pauses:
            return sentences(_point(run), say("What does the audience predict?"))
        case "vote" if "vote-bar" not in at.hidden:
            return own.vote(run)
        case "predict":
            return _predict(run, at, own)
        case "label":
            return _label(run)
        case "eliminate":
            return _update(run, own)
    if run.t in run.changes:
        return sentences(say("The truth changes now, and nobody tells the learner."), _point(run))
    return _point(run)


def _skimmed(step: Step, outcome: str) -> str:
    first, last = step.first_round + 1, step.anchor.round + 1
    if first == last:
        # Translators: {outcome} is one or two whole sentences, with their full stop.
        return say("Round {round}: {outcome}", round=last, outcome=outcome)
    return say("Rounds {first} to {last}: {outcome}", first=first, last=last, outcome=outcome)


def _opening(run: Run, own: Captions) -> str:
    if run.scene.goal and run.must_stay_realizable:
        return say_n(
            "You are the adversary: force {n} mistake, with labels that one of {hypotheses} fits.",
            "You are the adversary: force {n} mistakes, with labels that one of {hypotheses} fits.",
            run.scene.goal,
            hypotheses=run.scene.hypotheses.counted(run.survivors),
        )
    if run.scene.traits.walks_tree:
        return say(
            "At each node the adversary shows that point, and takes the branch not predicted."
        )
    if run.strategy == "free":
        return say("The adversary sees each prediction, and may then give any label that it likes.")
    if strategy := run.strategy:
        rule = say(
            "The adversary sees each prediction, but some hypothesis must fit all its labels."
        )
        return sentences(rule, say(_STRATEGIES[strategy]))
    if introduction := rules.introduction(run):
        return introduction
    if run.is_opaque:
        return say(
            "Points come one at a time, and the learner predicts each label before it is revealed."
        )
    return own.opening(run)


def _point(run: Run) -> str:
    assert run.point
    scene, space, point = run.scene, run.scene.space, run.point
    (x_name, x), (y_name, y) = words.named(space.x, point.x), words.named(space.y, point.y)
    fields = {"point": scene.names.noun(1), "x_name": x_name, "x": x, "y_name": y_name, "y": y}
    if scene.passes > 1 and run.t >= len(scene.points):
        number = run.t % len(scene.points) + 1
        again = say("{point} {number} again: {x_name} {x}, {y_name} {y}.", number=number, **fields)
        return words.opening(again)
    # Translators: {point} is the lecturer's noun, of any gender. Give it no article or adjective.
    return words.opening(say("A new {point}: {x_name} {x}, {y_name} {y}.", **fields))


def _predict(run: Run, at: Moment, own: Captions) -> str:
    assert run.prediction
    names = run.scene.names
    if at.step.pauses and run.impossible_label is not None:
        return say(
            "Every survivor agrees, so the label {label} is impossible: none would fit.",
            label=names.of(run.impossible_label),
        )
    if "vote-bar" in at.hidden and not run.learner.is_played_live:
        predicted = say("The learner predicts {label}.", label=names.of(run.prediction.label))
    else:
        predicted = own.prediction(run)
    return sentences(predicted, say("What is the label?")) if at.step.pauses else predicted


def _label(run: Run) -> str:
    names, played = run.scene.names, run.played(run.t)
    label = names.of(played.label)
    if run.is_label_hidden and played.mistake:
        return say(
            "The label is {label}: mistake number {number}, and the learner never finds out.",
            label=label,
            number=run.mistakes,
        )
    if run.is_label_hidden:
        return say("The label is {label}, as predicted, but the learner is not told.", label=label)
    if not played.mistake:
        return say("The label is {label}, as predicted: no mistake.", label=label)
    if not (costs := run.scene.costs).are_plain:
        priced = _PRICED[played.label]
        return say(priced, label=label, cost=words.number(float(costs.by_label[played.label])))
    # No "not" stands before a label, since an imported one may be “not Passed”.
    return say(
        "The label is {label}, but the prediction was {predicted}: mistake number {number}.",
        label=label,
        predicted=names.of(played.question.prediction.label),
        number=run.mistakes,
    )


def _update(run: Run, own: Captions) -> str:
    if run.conflict:
        verdict = say("The labels are not realizable.")
        if run.learner.guarantee:
            verdict = say("The labels are not realizable, so the bound is withdrawn.")
        return sentences(_contradiction(run), noise_to_blame(run) or _change(run), verdict)
    if run.is_label_hidden and run.learner.needs_survivors:
        return say(
            "The learner predicted {label}, so it saw no label and learns nothing.",
            label=run.scene.names.of(0),
        )
    if run.is_opaque:
        loss = say("This round’s loss is {loss}.", loss=int(run.mistaken))
        return sentences(loss, tally(run))
    return own.update(run)


def _change(run: Run) -> str:
    if len(run.changes) > 1:
        return say("The truth has changed {count} times.", count=len(run.changes))
    return (
        say("The truth changed in round {round}.", round=run.changes[0] + 1) if run.changes else ""
    )


def _one_sided_end(run: Run) -> str:
    made = say("The learner made {score}.", score=score(run))
    if run.labels_seen or not run.learner.needs_survivors:
        saw = say_n("It saw {n} label.", "It saw {n} labels.", run.labels_seen)
        return sentences(made, saw)
    label = run.scene.names.of(1)
    return sentences(
        made, say("It never predicted {label}, so it saw no label and learnt nothing.", label=label)
    )


def _contradiction(run: Run) -> str:
    conflict = run.conflict
    if len(conflict) > _NAMED_ROUNDS:
        return say_n(
            "No hypothesis fits the {n} marked round.",
            "No hypothesis fits the {n} marked rounds together.",
            len(conflict),
        )
    rounds = words.listing([words.count(t + 1) for t in conflict])
    if len(conflict) == 1:
        return say("No hypothesis fits round {round}.", round=rounds)
    if len(conflict) == 2 and len({run.played(t).question.point.cell for t in conflict}) == 1:
        return say(
            "No hypothesis fits rounds {rounds}, which share a cell of the grid.", rounds=rounds
        )
    return say("No hypothesis fits rounds {rounds} together.", rounds=rounds)


def _reveal(run: Run, own: Captions) -> str:
    if run.strategy:
        return _adversary_done(run)
    if run.scene.is_one_sided:
        return sentences(_change(run), _one_sided_end(run))
    if run.changes:
        return sentences(_change(run), say("The learner made {score}.", score=score(run)))
    assert run.record
    flipped, is_member = truth_fit(run.scene, run.record)
    if flipped:
        return say_n(
            "This is the hidden truth. It disagrees with the {n} label that noise flipped.",
            "This is the hidden truth. It disagrees with the {n} labels that noise flipped.",
            flipped,
        )
    if not is_member:
        return say(
            "The hidden truth is not in this class: every hypothesis differs from it somewhere."
        )
    return own.realized(run)


def _adversary_done(run: Run) -> str:
    if run.scene.traits.walks_tree:
        return say_n(
            "The tree has depth {n}, so it forces {n} mistake from any deterministic learner.",
            "The tree has depth {n}, so it forces {n} mistakes from any deterministic learner.",
            run.t,
        )
    end = _why_the_adversary_stopped(run)
    if run.survivors == 1:
        return sentences(end, say("The last survivor fits every label, so it is h*."))
    left = say_n(
        "The {n} survivor fits every label, and could be h*.",
        "Each of the {n} survivors fits every label, and could be h*.",
        run.survivors,
    )
    return sentences(end, left)


def _why_the_adversary_stopped(run: Run) -> str:
    adversary = run.scene.environment
    assert adversary.kind == "adversary"
    if run.t == adversary.rounds:
        return say_n(
            "The round limit is reached, after {n} mistake.",
            "The round limit is reached, after {n} mistakes.",
            run.mistakes,
        )
    if run.survivors == 1:
        return say_n(
            "The adversary has run out of choices after {n} mistake.",
            "The adversary has run out of choices after {n} mistakes.",
            run.mistakes,
        )
    return say_n(
        "The adversary stops after {n} mistake.",
        "The adversary stops after {n} mistakes.",
        run.mistakes,
    )
