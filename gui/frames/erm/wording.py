"""Samples, worlds and guarantees in words."""

from fractions import Fraction

from engine.batch.erm import Judged
from engine.batch.trials import tolerated_risk
from engine.lesson.fits import Study
from engine.space import EMPTY
from gui.frames import words
from gui.frames.words import percent


def points(study: Study, count: int) -> str:
    return words.counted(count, study.scene.names.point)


def source(study: Study) -> str:
    """Where the sample comes from, to follow "30 days"."""
    scene, spec = study.scene, study.scene.sample
    if spec.kind == "points":
        return "clicked in"
    if spec.kind == "iid" or study.fair:
        return "drawn fairly"
    if spec.kind == "label":
        focus = f"labelled {scene.names.of(spec.label)}"
    elif spec.kind == "group":
        focus = f"from {spec.group}"
    else:
        focus = "with " + ", ".join(words.hypothesis(scene.space, spec.box(scene.space.grid)))
    return f"all {focus}" if spec.bias == 1 else f"biased by {percent(spec.bias)} to those {focus}"


def sample(study: Study, count: int) -> str:
    return f"{points(study, count)}, {source(study)}"


def forecast(study: Study, judged: Judged) -> str:
    scene, positive = study.scene, study.scene.names.positive
    if judged.box is None:
        return f"{positive} only in the cells where it has seen {positive}"
    if judged.box == EMPTY or judged.says_one.all():
        return f"{words.hypothesis(scene.space, judged.box)[0]} {positive}"
    return f"{positive} where {' and '.join(words.hypothesis(scene.space, judged.box))}"


def realizability(study: Study) -> str:
    if study.realizable:
        return "realizable: the best never errs"
    return f"not realizable: the best errs on {percent(study.erm.least_risk)}"


def tied_range(risks: tuple[Fraction, Fraction] | None) -> str:
    if risks is None:
        return "?"
    best, worst = (percent(risk) for risk in risks)
    return best if best == worst else f"{best.removesuffix('%')}–{worst}"


def limit(study: Study) -> str:
    """The true error above which a trial fails."""
    tolerated = percent(tolerated_risk(study.erm, study.scene.epsilon))
    return f"ε = {tolerated}" if study.realizable else f"best + ε = {tolerated}"


def bound_formula(study: Study) -> str:
    size, needed = words.CLASS_SIZE, f"{study.needed_size:,}".replace(",", "{,}")
    if study.realizable:
        return rf"m \ge ⌈\,\ln({size}/\delta) \,/\, \varepsilon\,⌉ = {needed}"
    return rf"m \ge ⌈\,2 \ln(2{size}/\delta) \,/\, \varepsilon^2\,⌉ = {needed}"


def verdict(study: Study) -> str:
    """Whether the guarantee covers the scene's own sample."""
    scene, size = study.scene, study.sample.size
    if study.sampler is None:
        return "Does not apply: clicked points are not drawn from D."
    if not study.fair:
        return "Does not apply: this sample is not drawn from D."
    terms = f"ε = {scene.epsilon:g}, δ = {scene.delta:g}"
    if size < study.needed_size:
        return f"{terms}. No promise yet for m = {size:,}."
    return f"{terms}. The promise holds for m = {size:,}."
