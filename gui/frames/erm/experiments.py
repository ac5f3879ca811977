"""The steps that take many samples, worked out before the show begins."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.batch.erm import Judged
from engine.batch.sampling import Sample
from engine.batch.trials import FailureCurve, Trials, failure_curve
from engine.lesson.fits import Study
from engine.lesson.recent import Recent
from engine.progress import Progress, stretch
from engine.space import Box

_GROWN = 1000
_GROWTH_STAGES = 30
_SIZES_TRIED = 20
_LARGEST_TRIED = 10_000
# Where the bound asks for more, all that happens would crowd into a corner of a linear axis.
LONGEST_LINEAR = 400
# Opening a bar's sample, or drawing a guess, must not run the trials again.
_TRIALS: Recent[Trials] = Recent(6)
_CURVES: Recent[FailureCurve] = Recent(3)


def fair_twin(study: Study) -> Study:
    return Study(
        study.scene.revised(sample={"kind": "iid", "size": study.sample.size}, beside=None)
    )


def _rules(study: Study) -> Hashable:
    scene = study.scene
    source = scene.space, scene.world, scene.points if scene.world_is_table else (), scene.sample
    return source, scene.hypotheses, scene.erm, scene.seed, scene.epsilon, scene.trials


def repeated(study: Study, progress: Progress) -> Trials:
    return _TRIALS.get(_rules(study), lambda: study.repeated(study.scene.trials, progress))


def failures(study: Study, progress: Progress) -> FailureCurve:
    """Closer together at small sizes, where the rate falls."""
    scene, sampler, needed = study.scene, study.sampler, study.needed_size
    assert sampler
    spaced = needed * np.linspace(0, 1, _SIZES_TRIED + 1)[1:] ** 1.6
    if needed > LONGEST_LINEAR:
        spaced = np.geomspace(2, min(needed, _LARGEST_TRIED), _SIZES_TRIED).round()
    sizes = np.unique(np.ceil(spaced).astype(int)).tolist()
    return _CURVES.get(
        (_rules(study), needed),
        lambda: failure_curve(
            study.erm, sampler, sizes, scene.trials, scene.seed, scene.epsilon, progress
        ),
    )


def numbered(study: Study, number: int) -> Sample:
    """Another sample of the same size and kind."""
    assert study.sampler
    return study.sampler.sample(study.scene.seed, study.sample.size, number)


def ghosts(study: Study, progress: Progress) -> tuple[Box, ...]:
    """The fits to the samples before this one."""
    scene, boxes = study.scene, []
    for number in range(max(scene.draw - scene.ghosts, 0), scene.draw if study.sampler else 0):
        progress(0)
        earlier = Study(scene.revised(draw=number))
        boxes.append(earlier.erm.choose(earlier.sample, number).box)
    return tuple(box for box in boxes if box is not None)


class Growth(NamedTuple):
    sample: Sample
    sizes: Ints
    stages: list[Judged]

    @property
    def risks(self) -> Floats:
        """Rows of m, sample error and true error."""
        pairs = [(stage.empirical_risk or 0, stage.true_risk or 0) for stage in self.stages]
        return np.column_stack([self.sizes, np.array(pairs, dtype=float)])


def growth(study: Study, of_guess: bool, progress: Progress) -> Growth:
    scene = study.scene
    assert study.sampler
    sample = study.sampler.sample(scene.seed, max(_GROWN, study.sample.size), scene.draw)
    sizes = np.unique(np.geomspace(2, sample.size, _GROWTH_STAGES).round().astype(np.int64))
    stages = []
    for index, size in enumerate(sizes.tolist()):
        stretch(progress, index, len(sizes))(0)
        first = sample.first(size)
        stage = study.guessed(first) if of_guess else study.erm.choose(first, scene.draw)
        assert stage
        stages.append(stage)
    return Growth(sample, sizes, stages)
