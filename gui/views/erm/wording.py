"""The fit and its guarantee in words."""

from fractions import Fraction

from engine import words
from engine.batch.erm import ScoredFit
from engine.hypotheses.hypothesis import rule
from engine.language import say
from engine.lesson.schema import Scene
from engine.words import percent
from gui.views.erm.known import Known, Truth


def forecast(scene: Scene, scored: ScoredFit) -> str:
    positive = scene.names.of(1)
    if scored.hypothesis is None:
        return say("{label} only in the cells where it has seen {label}", label=positive)
    return rule(scored.hypothesis, scene.space, positive)


def tied_range(risks: tuple[Fraction, Fraction] | None) -> str:
    if risks is None:
        return "?"
    best, worst = (percent(risk) for risk in risks)
    return best if best == worst else f"{best.strip('%').strip()}–{worst}"


def limit(truth: Truth) -> str:
    """The true error above which a trial fails."""
    tolerated = percent(truth.limit)
    return f"ε = {tolerated}" if truth.is_realizable else say("best + ε = {risk}", risk=tolerated)


def verdict(known: Known, truth: Truth) -> str:
    """Whether the guarantee covers the scene's own sample."""
    scene, size = known.scene, known.points.size
    if not known.is_drawn:
        return say("Does not apply: clicked points are not drawn from D.")
    if not known.is_fair:
        return say("Does not apply: this sample is not drawn from D.")
    terms = {"epsilon": words.decimal(scene.epsilon), "delta": words.decimal(scene.delta)}
    if size < truth.needed_size:
        return say("ε = {epsilon}, δ = {delta}. No promise yet for m = {m}.", m=size, **terms)
    return say("ε = {epsilon}, δ = {delta}. The promise holds for m = {m}.", m=size, **terms)


def true_rule(scene: Scene) -> str:
    positive = scene.names.of(1)
    target = None if scene.world is None or scene.world_is_table else scene.world.target
    if target and target.kind == "half-plane" and scene.hypotheses.has_lines:
        return rule(target.hypothesis(scene.space.grid), scene.space, positive)
    grid = scene.space.grid
    if target and (member := scene.hypotheses.member_with(target.truth(grid), grid)):
        return rule(member, scene.space, positive)
    if target is None or target.kind != "box":
        return say("{label} in the outlined region", label=positive)
    return rule(target.box(scene.space.grid), scene.space, positive)
