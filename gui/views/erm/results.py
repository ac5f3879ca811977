"""Working out an ERM scene: its result, and what each experiment adds to it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engine import bounds
from engine.arrays import Floats
from engine.batch.erm import Fit, ScoredFit
from engine.batch.sampling import Sample
from engine.batch.trials import tolerated_risk
from engine.lesson.schema import Scene
from engine.progress import Progress, piece_of
from engine.space import as_typed
from engine.topics.erm import experiments
from engine.topics.erm.result import ErmResult
from gui.frames.marks import Bins
from gui.views.common import phrases
from gui.views.common.world_picture import Population
from gui.views.erm.known import (
    REDRAWS,
    Bias,
    Growth,
    Known,
    Repeats,
    Search,
    TrueErrors,
    Truth,
    has_fit,
)

# Values for some of the fields of `Known`.
Fields = dict[str, Any]


def of_scene(scene: Scene, result: ErmResult, progress: Progress) -> Known:
    """All that is known once the scene's own sample is fitted and the truth is revealed."""
    scene = scene.with_setup(result.scene)
    world, erm = result.world, result.erm
    guess, truth = result.guessed(result.sample), None
    if has_fit(scene):
        fields = _fitted(result, result.sample, result.fit, guess)
        fields["other_fits"] = experiments.ghosts(result, progress)
        if plain := experiments.plain_fit(result):
            fields["plain_fit"] = plain.hypothesis
            fields["true_errors"] = fields["true_errors"]._replace(plain=plain.true_risk)
    else:
        fields = _on_plane(result, result.sample, guess)
    if world:
        truth = Truth(world, erm.least_risk, tolerated_risk(erm, scene.epsilon), result.needed_size)
    return Known(
        scene,
        erm.size,
        result.sample.size,
        population=Population.of(world),
        is_drawn=result.sampler is not None,
        is_fair=result.fair,
        has_guarantee=result.has_guarantee,
        bias=_bias(result),
        noise=phrases.noise(result),
        repeated_rows=result.repeats,
        truth=truth,
        **fields,
    )


def _bias(result: ErmResult) -> Bias | None:
    if result.sampler is None or result.fair:
        return None
    strength, share = result.sampler.bias, result.sampler.focus_share
    drawn = share + as_typed(strength) * (1 - share)
    return Bias(strength, (share, drawn), result.sampler.uncovered)


def chances(result: ErmResult) -> Floats:
    assert result.sampler
    mass = result.sampler.world.mass
    return np.array([mass / mass.sum(), result.sampler.chances.sum(axis=0)])


def _on_plane(
    result: ErmResult, sample: Sample, guess: ScoredFit | None = None, fit: ScoredFit | None = None
) -> Fields:
    """A sample with its hypotheses. Their true risks are kept apart, to be revealed later."""
    subject, world, by_label = fit or guess, result.world, None
    if subject and world and not result.scene.costs.are_plain:
        by_label = world.error_chances(subject.says_one)
    return {
        "sample": sample,
        "origin": phrases.sample(result, sample.size),
        "guess": guess and guess._replace(true_risk=None),
        "fit": fit and fit._replace(true_risk=None),
        "plain_fit": None,
        "ties": None,
        "other_fits": (),
        "fit_errors": fit.wrong if fit else None,
        "true_errors": TrueErrors(
            guess.true_risk if guess else None, fit.true_risk if fit else None, by_label=by_label
        ),
    }


def _fitted(result: ErmResult, sample: Sample, fit: Fit, guess: ScoredFit | None = None) -> Fields:
    """The same for a fit whose ties were counted."""
    fields = _on_plane(result, sample, guess, fit.chosen)
    true_errors = fields["true_errors"]._replace(tied=fit.risk_range)
    return fields | {"ties": fit.minimisers or None, "true_errors": true_errors}


def refitted(result: ErmResult, number: int) -> Fields:
    """Another sample of the same kind, and its fit."""
    return _fitted(result, *experiments.refit(result, number))


def search(result: ErmResult) -> Iterator[Fields]:
    """Each member of the class as the candidate in turn, and then the fit among its ties."""
    spec, members = result.scene.hypotheses, experiments.scored_members(result)
    # With weights or costs these are fractions, and are compared as such.
    errors = np.array([(m.empirical_risk or 0) * result.sample.size for m in members], object)
    hypotheses = [member.hypothesis for member in members]
    names = spec.card_names([*filter(None, hypotheses)], result.scene.space)
    for tried, member in enumerate(members, 1):
        tied = (hypotheses[i] for i in np.flatnonzero(errors[:tried] == errors[:tried].min()))
        so_far = {
            "search": Search(errors.astype(float), tried, names if spec.is_nested else ()),
            "other_fits": [*filter(None, tied)],
            "plain_fit": None,
        }
        yield so_far | {"fit": member, "fit_errors": member.wrong, "ties": None}
    yield so_far


def _with_other(result: ErmResult, progress: Progress) -> list[tuple[ErmResult, Progress]]:
    """The result, after any that it is compared with, each with its part of the progress."""
    sides = [result]
    if result.scene.erm.weights != "none":
        sides.insert(0, result.unweighted)
    elif not result.fair:
        sides.insert(0, experiments.with_iid_sample(result))
    return [(side, piece_of(progress, index, len(sides))) for index, side in enumerate(sides)]


def growth(result: ErmResult, of_guess: bool, progress: Progress) -> Iterator[Fields]:
    """The sample at each of its sizes, with the guess or else with its fit."""
    sides = _with_other(result, progress)
    *other, own = (experiments.growth(side, of_guess, part) for side, part in sides)
    risks, other_risks = own.risks, other[0].risks if other else None
    for index, (size, scored) in enumerate(zip(own.sizes.tolist(), own.stages, strict=True)):
        guess, fit = (scored, None) if of_guess else (None, scored)
        grown = Growth(risks, other_risks, index / (len(risks) - 1))
        sample = result.weighting.applied(own.sample.first(size))
        yield _on_plane(result, sample, guess, fit) | {"growth": grown}


def redraws(result: ErmResult, known: Known) -> Iterator[Fields]:
    """New samples, each with the fits to those before it."""
    earlier, fit = known.other_fits or (), known.fit
    for turn in range(REDRAWS):
        if fit and fit.hypothesis:
            earlier = [*earlier, fit.hypothesis]
        fields = refitted(result, result.scene.draw + 1 + turn)
        yield fields | {"other_fits": earlier}
        fit = fields["fit"]


def repeats(result: ErmResult, progress: Progress) -> Repeats:
    trials = [experiments.repeated(*side) for side in _with_other(result, progress)]
    limit = float(tolerated_risk(result.erm, result.scene.epsilon))
    bins = Bins.of(*(each.true_risks for each in trials), [1.25 * limit], edge=limit)
    return Repeats(trials[-1], trials[0] if len(trials) > 1 else None, bins)


def bound(result: ErmResult) -> Floats:
    """Rows of m and the bound on the chance to fail, up to a size beyond the one it asks for."""
    size, epsilon, needed = result.erm.size, result.scene.epsilon, result.needed_size
    if not needed:
        # There is no class, and so no bound but 1.
        return np.array([(0, 1), (experiments.LONGEST_LINEAR, 1)], dtype=float)
    if needed <= experiments.LONGEST_LINEAR:
        sizes = np.linspace(0, 1.12 * needed, 200)
    else:
        sizes = np.geomspace(2, 2.0 * min(needed, 10**15), 200)
    return np.array(
        [(m, bounds.failure_chance(size, epsilon, m, result.realizable)) for m in sizes]
    )
