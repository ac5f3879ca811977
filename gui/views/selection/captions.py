"""The sentence under each step of a selection scene."""

from collections.abc import Iterator

from engine import words
from engine.language import say
from gui.views.common import phrases
from gui.views.selection.moment import Moment
from gui.views.selection.results import percent


def caption(moment: Moment, found: dict[str, str]) -> str:
    """`found` holds the moment's results."""
    return words.sentences(*_sentences(moment, found))


def _sentences(moment: Moment, found: dict[str, str]) -> Iterator[str]:
    result, values = moment.result, moment.values
    match moment.name:
        case "sample" | "sample-error" if not result.size:
            yield say("There is no sample yet, so every block is empty.")
        case "sample":
            yield phrases.the_sample(
                phrases.sample(result.source, result.size), result.size, result.source.repeats
            )
        case "fits":
            yield say(
                "Each block takes the majority of its points. A tied or empty block says {label}.",
                label=result.scene.names.of(0),
            )
        case "sample-error" if result.is_nested:
            yield say(
                "Each class holds the one before, so the sample error never rises: it goes from "
                "{first} to {last}, and cannot choose among them.",
                first=percent(values[0]),
                last=percent(values[-1]),
            )
        case "sample-error":
            yield say("These classes are not nested, so more blocks may make more sample errors.")
        case "validation":
            yield say(
                "Fresh points, which no fit has seen, choose {validated}: its validation error is "
                "{validation_error}.",
                **found,
            )
        case "penalty":
            yield say("The sample error plus a penalty for size is least at {penalised}.", **found)
            if result.source.fair:
                yield say(
                    "With probability at least {confidence}, no true error is above its sum.",
                    **found,
                )
            else:
                yield say("This sample is not i.i.d., so the sums give no bounds.")
        case "true-error":
            yield say("The true error is least at {best}: {true_error}.", **found)
            if "validation" in moment.known:
                yield say("Validation chose {validated}: {validated_true_error}.", **found)
            if "penalty" in moment.known:
                yield say("The penalty chose {penalised}: {penalised_true_error}.", **found)
        case "split":
            yield say(
                "The approximation error is that of the best member of the class. The estimation "
                "error is what the fit loses on top, for having seen only a sample."
            )
        case "more-data":
            yield say(
                "At m = {size} the true error is least at {now}. At m = {m} it was at {best}.",
                size=moment.fits.sample.size,
                now=moment.best_of(values),
                **found,
            )
        case "mean":
            yield say(
                "At m = {m}, {best_on_average} is best on average. Yet another class did better on "
                "{exceptions} of {trials} samples.",
                **found,
            )
        case "optimism":
            yield say(
                "On average the winner shows {winner_validation} on its validation set, and its "
                "true error is {winner_true}. Wrong choices: {wrong_choices} of {trials}.",
                **found,
            )
