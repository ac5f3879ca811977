"""Results as the command line gives them: as data, and as a table for a person."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.lesson import files
from engine.lesson.runs import run_online
from engine.lesson.schema import Scene
from engine.online.trace import Question


class Report(NamedTuple):
    data: dict[str, Any]
    text: str


def examples() -> Report:
    lessons = {name: files.load(path) for name, path in files.built_ins().items()}
    rows = [(name, lesson.title, len(lesson.scenes)) for name, lesson in lessons.items()]
    keys = ("name", "title", "scenes")
    data = [dict(zip(keys, row, strict=True)) for row in rows]
    return Report({"examples": data}, _table(keys, rows, align="<"))


def online(scene: Scene) -> Report:
    trace = run_online(scene)
    names = scene.names
    mistakes = int(trace.mistakes_after[-1])
    conflict = [t + 1 for t in trace.conflict]
    data: dict[str, Any] = {
        "hypotheses": trace.hypotheses.size,
        "mistakes": mistakes,
        "bound": trace.bound,
        "stopped": trace.stopped,
        "conflict": conflict,
        "rounds": [
            _question(played.question)
            | {"label": played.label, "mistake": played.mistake, "survivors": played.survivors}
            for played in trace.rounds
        ],
    }
    header = (
        *("round", scene.space.x.name, scene.space.y.name),
        *(f"votes {names.negative}", f"votes {names.positive}"),
        *("predicted", "label", "mistake", "survivors"),
    )
    rows = [
        (
            *(t, f"{played.question.point.x:g}", f"{played.question.point.y:g}"),
            *played.question.votes,
            *(names.of(played.question.prediction.label), names.of(played.label)),
            *("yes" if played.mistake else "", played.survivors),
        )
        for t, played in enumerate(trace.rounds, 1)
    ]
    bound = "withdrawn" if trace.bound is None else f"{trace.bound:,}"
    lines = [
        _table(header, rows),
        "",
        f"Hypotheses: {trace.hypotheses.size:,}. Mistakes: {mistakes:,}. Bound: {bound}.",
    ]
    if conflict:
        lines.append(f"Contradiction: no hypothesis fits rounds {', '.join(map(str, conflict))}.")
    if trace.waiting:
        data["waiting"] = _question(trace.waiting)
        lines.append(f"Round {len(trace.rounds) + 1} waits for its label.")
    return Report(data, "\n".join(lines))


def _question(question: Question) -> dict[str, Any]:
    return {
        "x": question.point.x,
        "y": question.point.y,
        "votes": list(question.votes),
        "prediction": question.prediction.label,
    }


def _table(header: Sequence[str], rows: Sequence[Sequence[object]], align: str = ">") -> str:
    cells = [[f"{v:,}" if isinstance(v, int) else str(v) for v in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{align}{width}}" for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    )
