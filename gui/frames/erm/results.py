"""What a question about a study may name in braces."""

from engine.batch.trials import FailureCurve, Trials
from gui.frames import words
from gui.frames.erm import wording
from gui.frames.erm.captions import truth_in_words
from gui.frames.erm.moment import Moment
from gui.frames.words import percent


def _of_fit(moment: Moment) -> dict[str, str]:
    study, subject, fit = moment.study, moment.subject, moment.fit
    found = {"m": f"{moment.sample.size:,}", "hypotheses": words.count(study.erm.size)}
    if subject:
        found["forecast"] = wording.forecast(study, subject)
        for name, risk in (
            ("sample_error", subject.empirical_risk),
            ("true_error", subject.true_risk),
        ):
            found[name] = "unknown" if risk is None else percent(risk)
    if fit:
        found |= {
            "ties": words.count(fit.minimisers),
            "tied_errors": wording.tied_range(fit.risk_range),
        }
    return found


def results(
    moment: Moment, beside: Moment | None, trials: Trials | None, curve: FailureCurve | None
) -> dict[str, str]:
    study, scene, found = moment.study, moment.scene, _of_fit(moment)
    if beside:
        found |= {f"other_{name}": value for name, value in _of_fit(beside).items()}
    if study.world:
        found |= {
            "truth": truth_in_words(study),
            "best_error": percent(study.erm.least_risk),
            "epsilon": percent(scene.epsilon),
            "confidence": percent(1 - scene.delta),
            "needed": f"{study.needed_size:,}",
        }
    if trials:
        found |= {"trials": f"{len(trials.failed):,}", "failures": f"{trials.failures:,}"}
    if curve:
        enough = curve.sufficed(scene.delta)
        found["sufficed"] = "none" if enough is None else f"{enough:,}"
    return found
