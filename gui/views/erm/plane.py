"""The plane of the ERM view: the world behind, the fit and its errors, the sample in front."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from engine.arrays import Mask
from engine.axes import Names
from engine.batch import shapes
from engine.batch.sampling import Sample
from engine.batch.world import World
from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.language import say
from engine.space import Axis, Cell, Grid
from gui.frames import outlines, points
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.motion import eased
from gui.frames.parts import Ink, Packed, Part, Stroke, Swatch
from gui.frames.plane_parts import Lines, Tag
from gui.show.slide import Moment
from gui.views.common.plane import FIT, GUESS, Keys, label_keys, point_rows
from gui.views.common.world_picture import Outline, Population, WorldPicture
from gui.views.erm import weights, wording
from gui.views.erm.known import Known

_OTHER_FIT = Stroke(Ink.MUTED, 1.6)
_PLAIN_FIT = Stroke(Ink.CHOSEN, 3, dashed=True)
_WINDOW = Stroke(Ink.MUTED, 1.6, dashed=True)
_MOST_KEYS = 7
# The plane in cells that are about as large as a point.
_COARSE = Grid(Axis(0, 1, 40), Axis(0, 1, 30))


def arrived(known: Known, at: Moment) -> Sample:
    """The points of the sample that have come on stage."""
    return known.points.first(round(known.points.size * eased(at.arrival("sample"))))


def layers(known: Known, at: Moment, plane: Plane) -> Iterator[Part | Layer]:
    picture = _picture(known, at, _window_and_other_fits(known, at, plane))
    yield from picture.layers(plane)
    if at.name == "uncovered" and known.chances is not None:
        yield Layer(weights.never_drawn(known, plane), eased(at.progress))
    elif known.truth and known.truth.world.places is not None:
        yield from _labelled_rows(known, known.truth.world, plane, picture.truth_opacity)
    yield from _sample(known, at, plane)
    if (
        known.subject
        and picture.wrong is not None
        and at.name in ("true-error", "worst", "repeats")
    ):
        says_one, names = known.subject.says_one, known.scene.names
        for tag in _error_tags(plane, says_one, picture.wrong, known.points, names):
            yield Layer(tag, picture.wrong_opacity)


def keys(known: Known, at: Moment) -> Keys:
    return [*label_keys(known.scene.names), *_picture(known, at).keys()][:_MOST_KEYS]


def readout(known: Known, cell: Cell) -> list[str]:
    if known.subject is None:
        return []
    return [say("it says {label}", label=known.scene.names.of(int(known.subject.says_one[cell])))]


def _fit_opacity(at: Moment) -> float:
    return 1 if at.name == "search" else eased(at.arrival("fit"))


def _picture(known: Known, at: Moment, marks: Iterable[Layer] = ()) -> WorldPicture:
    guess, fit, subject = known.guess, known.fit, known.subject
    truth = known.truth.world.truth if known.truth else None
    truth_opacity = eased(at.arrival("truth"))
    shaded, shade_opacity, outlined, wrong = truth, truth_opacity, [], None
    if guess:
        shaded, shade_opacity = guess.says_one, eased(at.arrival("guess"))
        outlined.append(Outline(guess.hypothesis, GUESS, say("guess"), shade_opacity))
    if fit:
        shaded, shade_opacity = fit.says_one, _fit_opacity(at)
    if fit and fit.says_one.any():
        name = say("candidate") if known.search else say("fit")
        outlined.append(Outline(fit.hypothesis, FIT, name, shade_opacity))
    plain = known.plain_fit
    if fit and plain and plain != fit.hypothesis and plain.mask(known.scene.space.grid.shape).any():
        outlined.append(Outline(plain, _PLAIN_FIT, wording.plain_fit(known.scene), shade_opacity))
    if subject and truth is not None and known.true_errors and at.name != "uncovered":
        wrong = subject.says_one != truth
    population_opacity = eased(at.arrival("world"))
    if known.scene.world_is_table:
        # Its rows give way to the same rows with their labels.
        population_opacity -= truth_opacity
    return WorldPicture(
        known.scene,
        Population() if at.name == "uncovered" else known.population,
        population_opacity,
        shaded,
        shade_opacity,
        truth,
        truth_opacity,
        wrong,
        eased(at.arrival("true-error")),
        outlined,
        marks,
        _mark_keys(known, at),
    )


def _window(known: Known) -> Box | None:
    """The region that a biased sample is drawn from."""
    spec = known.scene.sample
    if known.sample and spec.kind == "region" and spec.bias:
        return spec.box(known.scene.space.grid)
    return None


def _window_and_other_fits(known: Known, at: Moment, plane: Plane) -> Iterator[Layer]:
    if window := _window(known):
        edges = outlines.of_each(known.scene, [window])
        yield Layer(Lines(plane, ((_WINDOW, edges),)), eased(at.arrival("sample")))
    if known.other_fits:
        edges = outlines.of_members(known.scene, known.other_fits)
        yield Layer(Lines(plane, ((_OTHER_FIT, edges),)), 0.8 * _fit_opacity(at))


def _mark_keys(known: Known, at: Moment) -> Keys:
    found: Keys = []
    if at.name == "uncovered":
        missed = Swatch(Ink.CHOSEN, "dot" if known.scene.world_is_table else "hatched")
        found.append((missed, say("never drawn")))
    if known.other_fits:
        found.append((_OTHER_FIT, say("ties") if known.search else say("earlier fits")))
    if _window(known):
        found.append((_WINDOW, say("sampled")))
    if known.wrong_points is not None and (known.scene.world_is_table or not known.scene.world):
        found.append((Swatch(Ink.ERROR, "ring"), say("wrong in the sample")))
    return found


def _labelled_rows(known: Known, table: World, plane: Plane, opacity: float) -> Iterator[Layer]:
    """The rows that the hypothesis gets right recede, and the wrong ones stand out."""
    assert table.places is not None
    wrong = np.zeros(len(table.labels), dtype=bool)
    if known.subject and known.true_errors:
        wrong = known.subject.says_one[tuple(table.cells.T)] != table.labels
    rows = point_rows(Sample(table.places, table.cells, table.labels))
    radius = 0.9 * points.radius_for(len(rows))
    for chosen, strength in (~wrong, 0.22 if wrong.any() else 0.6), (wrong, 1):
        for part in points.dots(plane, rows[chosen], radius):
            yield Layer(part, strength * opacity)


def _sample(known: Known, at: Moment, plane: Plane) -> list[Part]:
    sample, wrong, size = arrived(known, at), known.wrong_points, known.points.size
    if at.name == "redraw":
        sample = sample.first(round(size * min(2 * at.progress, 1)))
    chosen = np.arange(sample.size)
    rows = point_rows(sample, False if wrong is None else wrong[chosen])
    is_among_rows = known.scene.world_is_table and known.true_errors and at.name != "uncovered"
    if is_among_rows and wrong is not None:
        # Among the rows of a whole table, only the sample's errors stay bold.
        chosen = np.flatnonzero(wrong[chosen])
    if len(chosen) and weights.are_shown(known, at) and np.ptp(known.points.point_weights.each):
        return [weights.swollen(known, at, plane, rows[chosen], chosen)]
    return points.dots(plane, rows[chosen], points.radius_for(size))


def _error_tags(
    plane: Plane, says_one: Mask, wrong: Mask, sample: Sample, names: Names
) -> Iterator[Part]:
    """The words for each kind of error, in its largest part that is clear of points."""
    area = plane.area
    xs, ys = plane.to_stage(*sample.places.T)
    taken = _COARSE.cells_of((xs - area.left) / area.width, (area.bottom - ys) / area.height)
    for said in 0, 1:
        clear = shapes.painted(_COARSE, wrong & (says_one == said))
        clear[tuple(taken.T)] = False
        if (box := _largest(Packed.of(clear))) != EMPTY:
            across, up = area.width / _COARSE.x.cells, area.height / _COARSE.y.cells
            width, height = (box.right + 1 - box.left) * across, (box.top + 1 - box.bottom) * up
            room = Rect(
                area.left + box.left * across, area.bottom - (box.top + 1) * up, width, height
            )
            # Translators: a tag on the plane, in two short lines.
            text = say(
                "truly {truth},\ncalled {said}", truth=names.of(1 - said), said=names.of(said)
            )
            yield Tag(plane, room, tuple(text.splitlines()), Ink.ERROR)


@lru_cache(maxsize=8)
def _largest(clear: Packed) -> Box:
    blocked = np.argwhere(~clear.array)
    free = CountedRectangles.all(_COARSE.shape).agreeing_with(
        blocked, np.zeros(len(blocked), np.int64)
    )
    return free.largest()
