"""The phrases that several captions of a run share."""

from engine.language import say, say_n
from engine.results.scripts import flipped_among
from gui.views.online.known import Run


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
