"""The plane of the `pac` view: the world, a hypothesis with its errors, and a sample."""

from collections.abc import Sequence

from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.language import say
from engine.topics.pac.result import PacResult
from gui.frames import points, truth
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.parts import Ink, Part, Stroke, Swatch
from gui.frames.plane_parts import NO_VOTE, Axes, Density, Region, Shading
from gui.views.common.plane import (
    TRUTH,
    Keys,
    density,
    hatched,
    hatched_key,
    label_keys,
    label_levels,
    point_rows,
    table_rows,
)
from gui.views.pac.argument import Drawing


def dots(result: PacResult, plane: Plane, sample: Sample, subject: ScoredFit | None) -> list[Part]:
    rows = point_rows(sample, subject.wrong[: sample.size] if subject else False)
    return points.dots(plane, rows, points.radius_for(result.sample.size))


def sample_keys(result: PacResult, sample: Sample) -> Keys:
    return label_keys(result.scene.names) if sample.size else []


def drawing(
    result: PacResult,
    plane: Plane,
    sample: Sample,
    subject: ScoredFit | None = None,
    key: tuple[Stroke, str] | None = None,
    shown: float = 1,
    marks: Sequence[Part | Layer] = (),
    is_hatched: bool = True,
) -> Drawing:
    """`key` is the subject's outline and name, and `marks` lie under the outlines."""
    world, keys = result.known_world, sample_keys(result, sample)
    layers: list[Part | Layer] = [Shading(plane, NO_VOTE)]
    if subject:
        layers.append(Layer(Shading(plane, label_levels(subject.says_one)), shown / 2))
    if levels := density(world):
        layers.append(Density(plane, levels))
    if world.places is not None:
        layers.append(table_rows(plane, world.places))
    wrong = None
    if subject and is_hatched and world.truth is not None:
        wrong = subject.says_one != world.truth
        layers.append(hatched(plane, wrong, shown))
    layers += [Axes(plane), *marks]
    if subject and key and subject.hypothesis:
        layers.append(Layer(Region(plane, subject.hypothesis, key[0], False), shown))
        keys.append(key)
    if world.truth is not None:
        keys.append((TRUTH, say("truth")))
    if wrong is not None:
        keys.append(hatched_key())
    if levels:
        keys.append((Swatch(Ink.FAINT), say("more likely")))
    layers += truth.outline(result.scene, plane, TRUTH)
    return Drawing([*layers, *dots(result, plane, sample, subject)], keys)
