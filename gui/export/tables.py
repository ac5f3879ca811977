"""CSV: the rounds as an answer key, or the points."""

import csv
from collections.abc import Iterator

from engine.lesson.model import LessonError
from engine.lesson.points import played_points
from gui.export.job import Job
from gui.export.reel import Reel
from gui.frames.online.show import OnlineShow

Row = list[object]
_ROUND_COLUMNS = [
    "votes for 0",
    "votes for 1",
    "prediction",
    "label",
    "label name",
    "mistake",
    "survivors",
]


def write(job: Job) -> None:
    scenes = job.reel.by_scene()
    online = [scene for scene in scenes if isinstance(scene.shots[0].show, OnlineShow)]
    table = job.reel.options.table or ("rounds" if online else "points")
    if table == "rounds" and not online:
        raise LessonError("only an online scene has rounds; export its points instead")
    if table == "rounds":
        scenes, columns, rows = online, ["round", *_ROUND_COLUMNS], _rounds
    else:
        columns, rows = ["point", "label", "label name"], _points
    spaces = [scene.shots[0].show.scene.space for scene in scenes]
    titles = {(space.x.title, space.y.title) for space in spaces}
    axes = titles.pop() if len(titles) == 1 else ("x", "y")
    # With the byte-order mark, Excel reads the file as UTF-8.
    with job.draft(job.path).open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, ["scene", columns[0], *axes, *columns[1:]]))
        for scene in scenes:
            writer.writerows(
                map(_inert, [scene.shots[0].scene_number, *row]) for row in rows(scene)
            )


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def _in_range(scene: Reel, number: int) -> bool:
    first, last = scene.options.rounds or (number, number)
    return first <= number <= last


def _rounds(reel: Reel) -> Iterator[Row]:
    show = reel.shots[0].show
    assert isinstance(show, OnlineShow)
    for number, played in enumerate(show.trace.rounds, 1):
        (x, y, _), votes, _, shares = played.question
        prediction = played.question.prediction
        if _in_range(reel, number):
            labels = prediction.label, played.label, show.scene.names.of(played.label)
            yield [number, x, y, *(shares or votes), *labels, int(played.mistake), played.survivors]


def _points(reel: Reel) -> Iterator[Row]:
    scene = reel.shots[0].show.scene
    for number, point in enumerate(played_points(scene), 1):
        name = "" if point.label is None else scene.names.of(point.label)
        if _in_range(reel, number):
            yield [number, point.x, point.y, point.label, name]
