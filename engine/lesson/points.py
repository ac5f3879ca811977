"""The points that a scene shows, wherever they come from."""

from engine.lesson.fits import Study
from engine.lesson.runs import run_points
from engine.lesson.schema import Point, Scene


def played_points(scene: Scene) -> tuple[Point, ...]:
    if scene.view == "erm" and scene.sample.kind != "points" and not scene.world_is_table:
        return sample_points(scene)
    return scene.points if scene.view in ("erm", "shatter") else run_points(scene)


def sample_points(scene: Scene) -> tuple[Point, ...]:
    sample = Study(scene).sample
    rows = zip(sample.places.tolist(), sample.labels.tolist(), strict=True)
    return tuple(Point(x=x, y=y, label=label) for (x, y), label in rows)
