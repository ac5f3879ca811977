"""The placeholders of an ERM scene."""

from engine import words
from engine.language import say, say_in
from engine.words import percent
from gui.views.common import placeholders
from gui.views.erm import wording
from gui.views.erm.known import Known


def _of_plane(known: Known) -> dict[str, str]:
    found = {"m": words.signed(known.points.size), "hypotheses": words.count(known.class_size)}
    if known.subject:
        found["forecast"] = wording.forecast(known.scene, known.subject)
        for name, risk in ("sample_error", known.sample_error), ("true_error", known.true_error):
            found[name] = say("unknown") if risk is None else percent(risk)
    if known.ties and known.true_errors:
        found["ties"] = words.count(known.ties)
        found["tied_errors"] = wording.tied_range(known.true_errors.tied)
    return found


def values(known: Known) -> dict[str, str]:
    scene, found = known.scene, _of_plane(known)
    if known.beside:
        found |= {f"other_{name}": value for name, value in _of_plane(known.beside).items()}
    if known.truth:
        found |= {
            "truth": wording.true_rule(scene),
            "best_error": percent(known.truth.least_risk),
            "epsilon": placeholders.epsilon(scene),
            "confidence": placeholders.confidence(scene),
            "needed": words.signed(known.truth.needed_size),
        }
    if known.repeats:
        found["trials"] = words.signed(len(known.repeats.own.failed))
        found["failures"] = words.signed(known.repeats.own.failures)
    if known.curve:
        size = known.curve.sufficed(scene.delta)
        found["sufficed"] = say_in("sample size", "none") if size is None else words.signed(size)
    return found
