"""From a scene to the Perceptron's runs on its points: at several margins, in several orders."""

from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.batch.sampling import Sample
from engine.online.learners.perceptron import feature_rows
from engine.progress import Progress, no_progress, piece_of
from engine.randomness import Stream, uniform_tables
from engine.results.reports import Report, listed, table_of
from engine.results.worlds import as_sample, labelled_points
from engine.setups.plane import PlaneSetup
from engine.topics.perceptron.convergence import Convergence, converge, margin_of
from engine.topics.perceptron.setup import PerceptronSetup

# The settings that the step `narrow` passes through.
MARGINS = 0.4, 0.3, 0.2, 0.15, 0.1, 0.07, 0.05, 0.03, 0.02, 0.01, 0.0


class Played(NamedTuple):
    # The indices of the scene's points, in the order of play.
    points: Ints
    run: Convergence


def is_separable(setup: PlaneSetup) -> bool:
    """Whether the labelled points have a widest separator."""
    sample = as_sample(setup.space.grid, labelled_points(setup))
    return bool(margin_of(setup.space.grid.shape, sample.cells, sample.labels))


class PerceptronResult:
    def __init__(self, setup: PerceptronSetup, progress: Progress = no_progress) -> None:
        self._spec, self._seed, grid = setup.perceptron, setup.seed, setup.space.grid
        self._shape = shape = grid.shape
        places = np.reshape([(point.x, point.y) for point in setup.points], (-1, 2))
        labels = [-1 if point.label is None else point.label for point in setup.points]
        # Every point of the scene, with −1 for no label.
        self.points = Sample(places, grid.cells_of(*places.T), np.array(labels, dtype=np.int64))
        self._labelled = np.flatnonzero(self.points.labels >= 0)
        known = self.points.picked(self._labelled)
        # How far each labelled point is from the widest separator. Without one, none is left out.
        self._distances = np.full(known.size, np.inf)
        if margin := margin_of(shape, known.cells, known.labels):
            z = feature_rows(shape, known.cells) / (shape[0] * shape[1])
            self._distances = abs((z * margin.separator).sum(axis=1)).round(12)
            for label in 0, 1:
                # The farthest point of each label always stays.
                own = np.flatnonzero(known.labels == label)
                self._distances[own[self._distances[own].argmax()]] = np.inf
        self.played = self._play(self._kept(self._spec.margin), progress)

    def _kept(self, margin: float) -> Ints:
        return self._labelled[self._distances >= margin]

    def _play(self, points: Ints, progress: Progress) -> Played:
        cells, labels = self.points.cells[points], self.points.labels[points]
        margin = margin_of(self._shape, cells, labels)
        return Played(points, converge(self._shape, cells, labels, margin, progress))

    def narrowing(self, progress: Progress = no_progress) -> list[Played]:
        """A run for each wider setting that leaves out other points, and last the scene's own."""
        sets = {len(kept): kept for kept in map(self._kept, MARGINS)}
        wider = [kept for size, kept in sets.items() if size < len(self.played.points)]
        runs = (self._play(kept, piece_of(progress, i, len(wider))) for i, kept in enumerate(wider))
        return [*runs, self.played]

    def orders(self, progress: Progress = no_progress) -> list[Played]:
        """The scene's own order, and then shuffles of it."""
        (points, run), count = self.played, self._spec.orders - 1
        draws = uniform_tables(self._seed, Stream.ILLUSTRATION, range(count), len(points), 1)
        found = [self.played]
        for index, draw in enumerate(draws):
            shuffled = points[draw[:, 0].argsort(kind="stable")]
            cells, labels = self.points.cells[shuffled], self.points.labels[shuffled]
            share = piece_of(progress, index, count)
            found.append(Played(shuffled, converge(self._shape, cells, labels, run.margin, share)))
        return found


def _numbers(played: Played) -> dict[str, Any]:
    points, run = played
    return {
        "points": len(points),
        "mistakes": run.mistakes,
        "passes": run.passes,
        "settled": run.settled,
        "weights": run.weights[-1].tolist(),
        "margin": run.margin and run.margin.gamma,
        "radius": run.radius,
        "bound": run.margin and run.margin.bound,
    }


def _in_words(numbers: dict[str, Any]) -> dict[str, Any]:
    return {key: ("no", "yes")[n] if isinstance(n, bool) else n for key, n in numbers.items()}


def report(setup: PerceptronSetup, progress: Progress = no_progress) -> Report:
    result = PerceptronResult(setup, progress)
    data, run = _numbers(result.played), result.played.run
    along = run.along.tolist() if run.margin else [None] * len(run.weights)
    updates = zip(run.mistaken_rounds.tolist(), along, run.lengths.tolist(), strict=True)
    tables = {"updates": [{"round": t, "along": a, "length": n} for t, a, n in updates][1:]}
    if {"wide", "narrow"} & {*setup.chosen_steps}:
        tables["margins"] = [_numbers(each) for each in result.narrowing(progress)]
    if "orders" in setup.chosen_steps:
        tables["orders"] = [_numbers(each) for each in result.orders(progress)]
    texts = [listed(_in_words(data))]
    texts += (f"{key}\n{table_of([*map(_in_words, rows)])}" for key, rows in tables.items() if rows)
    return Report(data | tables, "\n\n".join(texts))
