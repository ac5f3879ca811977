"""The placeholders of a selection scene."""

from fractions import Fraction

from engine import words
from engine.topics.selection.result import least
from gui.views.common import placeholders
from gui.views.selection.moment import Moment

# The step that shows each result.
KNOWN_FROM = {
    "sample_errors": "sample-error",
    **dict.fromkeys(("validated", "validation_error"), "validation"),
    **dict.fromkeys(("penalised", "penalised_error"), "penalty"),
    **dict.fromkeys(("best", "true_error", "true_errors"), "true-error"),
    **dict.fromkeys(("validated_true_error", "penalised_true_error"), "true-error"),
    "best_errors": "split",
    "best_with_more": "more-data",
    **dict.fromkeys(("best_on_average", "exceptions"), "mean"),
    **dict.fromkeys(("winner_validation", "winner_true", "wrong_choices"), "optimism"),
}


def percent(value: Fraction | float) -> str:
    """A percentage by way of a float, since comparing fractions would slow a drag."""
    return words.percent(float(value))


def results(moment: Moment) -> dict[str, str]:
    result, scene, best_of = moment.result, moment.result.scene, moment.best_of
    risks, held = result.fits.true_risks, scene.selection.validation
    found = {
        "m": words.signed(result.size),
        "classes": words.signed(len(result.blocks)),
        "validation": words.signed(held),
        "trials": words.signed(scene.trials),
        "confidence": placeholders.confidence(scene),
    }
    if result.size:
        found |= {
            "sample_errors": words.series([*map(percent, result.fits.sample_errors)]),
            "penalised": best_of(result.penalised),
            "penalised_error": percent(min(result.penalised)),
        }
    if risks:
        errors = result.validated.sample_errors
        found |= {
            "best": best_of(risks),
            "true_error": percent(min(risks)),
            "true_errors": words.series([*map(percent, risks)]),
            "best_errors": words.series([*map(percent, result.best_risks)]),
            "validated": best_of(errors),
            "validation_error": percent(min(errors)),
            "validated_true_error": percent(risks[least(errors)]),
        }
    if risks and result.size:
        found["penalised_true_error"] = percent(risks[least(result.penalised)])
    if result.sampler and "more-data" in scene.chosen_steps:
        grown = moment.fits if moment.name == "more-data" else result.grown[-1]
        found["best_with_more"] = best_of(grown.true_risks)
    if draws := moment.draws.get(result.size):
        found |= {
            "best_on_average": best_of(draws.means.tolist()),
            "exceptions": words.signed(draws.exceptions),
            "winner_validation": percent(draws.of_winners(draws.validation_errors).mean()),
            "winner_true": percent(draws.of_winners(draws.true_risks).mean()),
            "wrong_choices": words.signed(draws.wrong_choices),
        }
    return found
