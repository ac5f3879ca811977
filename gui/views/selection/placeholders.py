"""The placeholders of a selection scene."""

from fractions import Fraction

from engine import words
from engine.topics.selection.result import Draws, SelectionResult, least
from gui.views.common import placeholders
from gui.views.selection.known import Errors, name_of


def percent(value: Fraction | float) -> str:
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
            "sample_errors": words.series([*map(percent, result.fits.sample_errors)]),
            "penalised": best_class(result, result.penalised),
            "penalised_error": percent(min(result.penalised)),
        }
    if risks:
        errors = result.validated.sample_errors
        found |= {
            "best": best_class(result, risks),
            "true_error": percent(min(risks)),
            "true_errors": words.series([*map(percent, risks)]),
            "best_errors": words.series([*map(percent, result.best_risks)]),
            "validated": best_class(result, errors),
            "validation_error": percent(min(errors)),
            "validated_true_error": percent(risks[least(errors)]),
        }
    if risks and result.size:
        found["penalised_true_error"] = percent(risks[least(result.penalised)])
    if result.sampler and "more-data" in scene.chosen_steps:
        found["best_with_more"] = best_class(result, result.grown[-1].true_risks)
    return found


def of_draws(result: SelectionResult, draws: Draws) -> dict[str, str]:
    return {
        "best_on_average": best_class(result, draws.means.tolist()),
        "exceptions": words.signed(draws.exceptions),
        "winner_validation": percent(draws.of_winners(draws.validation_errors).mean()),
        "winner_true": percent(draws.of_winners(draws.true_risks).mean()),
        "wrong_choices": words.signed(draws.wrong_choices),
    }
