"""Results as the command line gives them: as data, and as a table for a person."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple

from engine import bounds
from engine.lesson import files
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.progress import Progress, no_progress


class Report(NamedTuple):
    data: dict[str, Any]
    text: str

    @classmethod
    def of(cls, data: dict[str, Any]) -> "Report":
        return cls(data, listed(data))


def of_scene(scene: Scene, progress: Progress = no_progress) -> Report:
    """The numbers of a scene in any view."""
    data, text = import_module(f"engine.topics.{scene.traits.module}.result").report(
        scene, progress
    )
    return Report({"view": scene.view} | data, f"The {scene.view} view\n\n{text}")


def examples() -> Report:
    lessons = {name: files.load(path) for name, path in files.built_ins().items()}
    rows = [(name, lesson.title, len(lesson.scenes)) for name, lesson in lessons.items()]
    keys = ("name", "title", "scenes")
    data = [dict(zip(keys, row, strict=True)) for row in rows]
    return Report({"examples": data}, table(keys, rows, align="<"))


def bound(hypotheses: int, epsilon: float, delta: float) -> Report:
    if hypotheses < 1:
        raise LessonError("a class has at least one hypothesis")
    for name, value in ("epsilon", epsilon), ("delta", delta):
        if not 0 < value < 1:
            raise LessonError(f"{name} must lie between 0 and 1, both left out, not {value:g}")
    data = {
        "realizable": bounds.sample_size(hypotheses, epsilon, delta, realizable=True),
        "agnostic": bounds.sample_size(hypotheses, epsilon, delta, realizable=False),
    }
    return Report.of(data)


def class_count(scene: Scene, count: int) -> int | str:
    """A number of members. The largest have up to 80,000 digits, and are powers of two."""
    is_power = scene.hypotheses.is_unrestricted or count >= 10**15
    return f"2^{count.bit_length() - 1}" if is_power else count


def _written(value: object) -> str:
    match value:
        case int():
            return f"{value:,}"
        case float():
            return f"{value:g}"
        case list():
            return ", ".join(map(_written, value)) or "none"
    return "none" if value is None else str(value)


def listed(data: dict[str, Any]) -> str:
    first, *rest = ((key.replace("_", " "), _written(value)) for key, value in data.items())
    return table(first, rest, align="<")


def table(header: Sequence[str], rows: Sequence[Sequence[object]], align: str = ">") -> str:
    cells = [list(map(_written, row)) for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{align}{width}}" for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    )
