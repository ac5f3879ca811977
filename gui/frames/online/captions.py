"""One sentence for each step, with the actual numbers."""

import numpy as np

from engine.lesson.fits import world_of
from gui.frames import words
from gui.frames.online.moment import Moment
from gui.frames.online.steps import OPENING, REVEAL
from gui.frames.online.wording import wording
from gui.frames.words import counted

_NAMED_ROUNDS = 8


def caption(moment: Moment) -> str:
    if moment.step == OPENING:
        return _opening(moment)
    if moment.step == REVEAL:
        return _reveal(moment)
    if moment.phase is None:
        return _skim(moment)
    return (_point, _vote, _predict, _label, _eliminate)[moment.phase](moment)


def _opening(moment: Moment) -> str:
    hypotheses = words.class_name(moment.scene, moment.survivors)
    learner = wording(moment)
    return f"{hypotheses}, and none ruled out yet. {learner.name} {learner.idea}."


def _point(moment: Moment) -> str:
    space, point = moment.scene.space, moment.question.point
    x, y = words.measured(space.x, point.x), words.measured(space.y, point.y)
    return f"A new {moment.scene.names.point}: {space.x.name} {x}, {space.y.name} {y}."


def _vote(moment: Moment) -> str:
    votes, names, voters = moment.question.votes, moment.scene.names, moment.survivors
    if voters == 1:
        return f"One hypothesis is left to vote. It says {names.of(votes.positive)}."
    if 0 in votes:
        return f"{_all(voters).capitalize()} survivors say {names.of(votes.positive > 0)}."
    if voters > 1000:
        share = words.share(votes.positive, voters)
        return f"All {voters:,} survivors vote: {share} say {names.positive}."
    sides = (f"{counted(votes[side], 'says', 'say')} {names.of(side)}" for side in (1, 0))
    return f"{_all(voters).capitalize()} survivors vote: {', '.join(sides)}."


def _predict(moment: Moment) -> str:
    question = " What is the label?" if moment.step.pauses else ""
    return wording(moment).prediction(moment) + question


def _label(moment: Moment) -> str:
    names, played = moment.scene.names, moment.trace.rounds[moment.t]
    label, predicted = names.of(played.label), names.of(played.question.prediction.label)
    if played.mistake:
        return f"The label is {label}, not {predicted}: mistake number {moment.mistakes:,}."
    return f"The label is {label}, as predicted: no mistake."


def _eliminate(moment: Moment) -> str:
    played = moment.trace.rounds[moment.t]
    if not played.survivors:
        return _contradiction(moment)
    remain = counted(played.survivors, "remains", "remain")
    if not played.eliminated:
        return f"Nobody was wrong, so nobody is eliminated: {remain}."
    wrong = moment.scene.names.of(1 - played.label)
    leaving = (
        f"the one that said {wrong} is eliminated"
        if played.eliminated == 1
        else f"{_all(played.eliminated)} that said {wrong} are eliminated"
    )
    if not played.mistake:
        return f"No mistake, yet {leaving}: {remain}."
    if played.question.prediction.chosen is not None:
        return f"The chosen one was wrong: {leaving}, and {remain}."
    side = "Half were" if played.eliminated == played.survivors else "The majority was"
    return f"{side} wrong: {leaving}, and {remain}."


def _contradiction(moment: Moment) -> str:
    rounds = [t + 1 for t in moment.trace.conflict]
    if len(rounds) == 1:
        culprits = f"round {rounds[0]}"
    elif len(rounds) <= _NAMED_ROUNDS:
        culprits = f"rounds {words.listing(rounds)} together"
    else:
        culprits = f"the {len(rounds):,} marked rounds together"
    return (
        f"No hypothesis fits {culprits}. The labels are not realizable, so the bound is withdrawn."
    )


def _skim(moment: Moment) -> str:
    first, last = moment.step.first_round + 1, moment.step.anchor.round + 1
    rounds = f"Round {last:,}" if first == last else f"Rounds {first:,} to {last:,}"
    remain = counted(moment.survivors, "remains", "remain")
    return f"{rounds}: every survivor is right, so nothing changes. {remain}."


def _reveal(moment: Moment) -> str:
    scene, trace = moment.scene, moment.trace
    world = world_of(scene)
    assert world
    truth = world.truth
    assert truth is not None
    flipped = int((truth[tuple(trace.cells.T)] != trace.labels).sum())
    if flipped:
        return (
            f"The hidden truth. Noise flipped {counted(flipped, 'label')}, so it does not fit them."
        )
    every_cell = np.argwhere(np.ones_like(truth))
    if not trace.hypotheses.agreeing_with(every_cell, truth.ravel().astype(np.int64)).size:
        return "The hidden truth is not a member of this class, so enough labels would empty it."
    if moment.survivors == 1:
        return "The hidden h* is the only survivor: it has been identified."
    mistakes = counted(moment.mistakes, "mistake")
    return (
        f"The hidden h* is one of {moment.survivors:,} survivors: {mistakes}, yet not identified."
    )


def _all(count: int) -> str:
    return "both" if count == 2 else f"all {count:,}"
