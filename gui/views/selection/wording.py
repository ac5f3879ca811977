"""The placeholders of a selection scene, and the sentence that each step makes of them."""

from collections.abc import Iterator
from fractions import Fraction

from engine import words
from engine.language import say
from engine.topics.selection.result import Draws, SelectionResult, least
from gui.show.slide import Moment
from gui.views.common import phrases, placeholders
from gui.views.selection.known import Errors, Known, name_of


def _percent(value: Fraction | float) -> str:
    """A percentage by way of a float, since comparing fractions would slow a drag."""
    return words.percent(float(value))


def best_class(result: SelectionResult, errors: Errors) -> str:
    return name_of(result.blocks[least(errors)])


def of_sample(result: SelectionResult) -> dict[str, str]:
    scene, risks = result.scene, result.fits.true_risks
    found = {
        "m": words.signed(result.size),
        "classes": words.signed(len(result.blocks)),
        "validation": words.signed(scene.selection.validation),
        "trials": words.signed(scene.trials),
        "confidence": placeholders.confidence(scene),
    }
    if result.size:
        found |= {
            "sample_errors": words.series([*map(_percent, result.fits.sample_errors)]),
            "penalised": best_class(result, result.penalised),
            "penalised_error": _percent(min(result.penalised)),
        }
    if risks:
        errors = result.validated.sample_errors
        found |= {
            "best": best_class(result, risks),
            "true_error": _percent(min(risks)),
            "true_errors": words.series([*map(_percent, risks)]),
            "best_errors": words.series([*map(_percent, result.best_risks)]),
            "validated": best_class(result, errors),
            "validation_error": _percent(min(errors)),
            "validated_true_error": _percent(risks[least(errors)]),
        }
    if risks and result.size:
        found["penalised_true_error"] = _percent(risks[least(result.penalised)])
    if result.sampler and "more-data" in scene.chosen_steps:
        found["best_with_more"] = best_class(result, result.grown[-1].true_risks)
    return found


def of_draws(result: SelectionResult, draws: Draws) -> dict[str, str]:
    return {
        "best_on_average": best_class(result, draws.means.tolist()),
        "exceptions": words.signed(draws.exceptions),
        "winner_validation": _percent(draws.of_winners(draws.validation_errors).mean()),
        "winner_true": _percent(draws.of_winners(draws.true_risks).mean()),
        "wrong_choices": words.signed(draws.wrong_choices),
    }


def caption(known: Known, at: Moment) -> str:
    return words.sentences(*_sentences(known, at))


def _sentences(known: Known, at: Moment) -> Iterator[str]:
    found, values, size = known.numbers, known.errors_of(at.name), known.points.size
    match at.name:
        case "sample" | "sample-error" if not size:
            yield say("There is no sample yet, so every block is empty.")
        case "sample":
            yield phrases.the_sample(known.origin, size, known.repeated_rows)
        case "fits":
            yield say(
                "Each block takes the label that most of its points have. A tied or empty block "
                "says {label}.",
                label=at.scene.names.of(0),
            )
        case "sample-error" if known.is_nested:
            yield say(
                "Each class contains the one before, so the sample error never rises. It goes "
                "from {first} to {last}.",
                first=_percent(values[0]),
                last=_percent(values[-1]),
            )
        case "sample-error":
            yield say("These classes are not nested, so more blocks may make more sample errors.")
        case "validation":
            yield say(
                "We test each fit on fresh points. The winner is {validated}, with a validation "
                "error of {validation_error}.",
                **found,
            )
        case "penalty":
            yield say("The sample error plus a penalty for size is least at {penalised}.", **found)
            if known.is_fair:
                yield say(
                    "With probability at least {confidence}, each of these sums is an upper bound "
                    "on the true error.",
                    **found,
                )
            else:
                yield say("This sample is not i.i.d., so the sums give no bounds.")
        case "true-error":
            yield say("The best fit is {best}, with a true error of {true_error}.", **found)
            if known.validation_errors:
                yield say("Validation chose {validated}, with {validated_true_error}.", **found)
            if known.penalised:
                yield say("The penalty chose {penalised}, with {penalised_true_error}.", **found)
        case "split":
            yield say(
                "The approximation error is the least true error in the class. The estimation "
                "error is how much worse the fit is than that."
            )
        case "more-data":
            yield say(
                "At m = {size} the true error is least at {now}. At m = {m} it was at {best}.",
                size=size,
                now=found["best_with_more"],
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
                "The winner’s mean validation error is {winner_validation}, and its mean true "
                "error {winner_true}. It was not the best fit in {wrong_choices} of {trials} "
                "trials.",
                **found,
            )
