"""CSV: the rounds as an answer key, the points, or the numbers of the charts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from engine.axes import Space
from engine.language import speaking
from engine.lesson import reports
from engine.lesson.points import played_points, sample_points
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.progress import Progress, part_of, piece_of
from engine.results.runs import trace_of
from engine.topics.erm.result import ErmResult
from engine.topics.online.result import own_columns, own_numbers
from engine.words import listing
from gui.export.chart_table import columns_of, rows_of
from gui.export.job import Job
from gui.export.sequence import FrameSequence
from gui.export.spreadsheet import write_csv
from gui.frames.chart_data import charts_of, series_of
from gui.views.shows import show_of

Row = list[Any]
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
    scenes, table = job.sequence.by_scene(), job.options.table
    online = [part for part in scenes if part.first_scene.traits.runs == "one"]
    reported = [part for part in scenes if part.first_scene.traits.has_own_rounds]
    # For each of their steps, whether it is an experiment. A scene may have no rounds at all.
    are_slow = {
        step in part.first_scene.traits.slow_steps
        for part in reported
        for step in part.first_scene.chosen_steps
    }
    if table == "charts" or (are_slow == {True} and not (table or online)):
        _write_charts(job, scenes)
        return
    if table == "points" or not (table or online or reported):
        weight = ["weight"] if any(_is_weighted(part.first_scene) for part in scenes) else []
        columns = ["point", "label", "label name", "group", *weight]
        _write_places(job, scenes, columns, partial(_points, bool(weight)))
        return
    if online:
        own = _own_columns(online, job)
        _write_places(job, online, ["round", *_ROUND_COLUMNS, *own], partial(_rounds, own))
    elif reported:
        _write_reported_rounds(job, reported)
    else:
        raise LessonError("only an online scene has rounds; export its points instead")
    _name_those_left_out(job, online or reported)
    if True in are_slow:
        job.remarks.append("For an experiment, export the table of the charts’ numbers.")


def _write_charts(job: Job, scenes: list[FrameSequence]) -> None:
    """The largest chart of each step that runs an experiment, or else of each scene's last step."""
    rows: list[dict[str, object]] = []
    for done, part in enumerate(scenes):
        show = show_of(part.first_scene, piece_of(job.progress, done, len(scenes)))
        slow = [show.index_of(i) for i, step in enumerate(show.slides.steps) if step.slow]
        for index in slow or [len(show.steps) - 1]:
            frame = show.frame(index, hidden=("text",))
            with speaking(frame.language):
                for chart in charts_of(frame)[:1]:
                    number = part.shots[0].scene_number
                    named = {"scene": number, "chart": chart.title, "x axis": chart.x.title}
                    rows += (named | row for row in rows_of(chart, series_of(chart)))
    if not rows:
        raise LessonError("these steps show no chart")
    columns = ["scene", "chart", "x axis", *columns_of(rows)]
    write_csv(job.file, columns, (map(row.get, columns) for row in rows))


def _write_places(
    job: Job,
    scenes: list[FrameSequence],
    columns: list[str],
    rows_in: Callable[[FrameSequence, Progress], Iterator[Row]],
) -> None:
    """Each row of a scene is a number, x, y, and a cell for each of the further columns."""
    spaces = [part.first_scene.space for part in scenes]
    titles = {(*space.x.columns, *space.y.columns) for space in spaces}
    is_shared = len(titles) == 1
    axes = titles.pop() if is_shared else ("x", "y")
    rows = (
        [part.shots[0].scene_number, number, *_place(spaces[done], x, y, is_shared), *rest]
        for done, part in enumerate(scenes)
        for number, x, y, *rest in rows_in(part, piece_of(job.progress, done, len(scenes)))
    )
    write_csv(job.file, ["scene", columns[0], *axes, *columns[1:]], rows)


def _name_those_left_out(job: Job, written: list[FrameSequence]) -> None:
    """Rounds of another view have other columns, and so need a table of their own."""
    numbers = {part.shots[0].scene_number for part in written}
    firsts = (part.shots[0] for part in job.sequence.by_scene() if part.first_scene.has_rounds)
    if others := [str(shot.scene_number) for shot in firsts if shot.scene_number not in numbers]:
        scenes = "scene" if len(others) == 1 else "scenes"
        job.remarks.append(f"It leaves out the rounds of {scenes} {listing(others)}.")


def _place(space: Space, x: float, y: float, is_shared: bool) -> Row:
    """A cell for each attribute if all scenes have those columns, and else one for each axis."""
    entries = space.x.entries(x), space.y.entries(y)
    if is_shared:
        return [*entries[0], *entries[1]]
    return [each[0] if len(each) == 1 else ", ".join(map(str, each)) for each in entries]


def _write_reported_rounds(job: Job, scenes: list[FrameSequence]) -> None:
    """The `rounds` of each scene's report, for a view that has rounds of its own."""
    rows = []
    for part in scenes:
        shot = part.shots[0]
        report = reports.of_scene(shot.show.scene, part_of(job.progress, 0, 0))
        for number, values in enumerate(report.data["rounds"], 1):
            if _in_range(part, number):
                named = {key.replace("_", " "): value for key, value in values.items()}
                rows.append({"scene": shot.scene_number, "round": number, **named})
    columns = dict.fromkeys(["scene", "round", *(key for row in rows for key in row)])
    write_csv(job.file, columns, (map(row.get, columns) for row in rows))


def _label_names(scene: Scene) -> tuple[str, str]:
    with speaking(scene.language):
        return scene.names.of(0), scene.names.of(1)


def _in_range(part: FrameSequence, number: int) -> bool:
    first, last = part.options.rounds or (number, number)
    return first <= number <= last


def _own_columns(scenes: list[FrameSequence], job: Job) -> list[str]:
    """The columns that the scenes' learners add, such as the Perceptron's weights."""
    progress = part_of(job.progress, 0, 0)
    traces = (trace_of(part.first_scene, progress) for part in scenes)
    return list(dict.fromkeys(key for trace in traces for key in own_columns(trace)))


def _rounds(own: list[str], sequence: FrameSequence, progress: Progress) -> Iterator[Row]:
    scene = sequence.first_scene
    trace, names = trace_of(scene, progress), _label_names(scene)
    for number, played in enumerate(trace.rounds, 1):
        question = played.question
        if _in_range(sequence, number):
            found = own_numbers(trace, number - 1).items()
            reported = {key: int(v) if isinstance(v, bool) else v for key, v in found}
            yield [
                *(number, question.point.x, question.point.y, *(question.shares or question.votes)),
                *(question.prediction.label, played.label, names[played.label]),
                *(int(played.mistake), played.survivors, *map(reported.get, own)),
            ]


def _is_weighted(scene: Scene) -> bool:
    return scene.view == "erm" and scene.erm.weights != "none"


def _points(with_weights: bool, sequence: FrameSequence, progress: Progress) -> Iterator[Row]:
    """Weights belong to a sample, so a scene that has them gives that, and not its whole table."""
    progress(0)
    scene = sequence.first_scene
    names, points, weights = _label_names(scene), played_points(scene), None
    if _is_weighted(scene):
        points, weights = sample_points(scene), ErmResult(scene).sample.point_weights.each.tolist()
    for number, point in enumerate(points, 1):
        name = "" if point.label is None else names[point.label]
        weight = [weights[number - 1] if weights else 1] if with_weights else []
        if _in_range(sequence, number):
            yield [number, point.x, point.y, point.label, name, point.group, *weight]
