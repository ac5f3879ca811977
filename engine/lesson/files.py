"""Lessons on disk, and the built-in ones."""

import json
import re
from pathlib import Path

from pydantic import ValidationError

import resources
from engine.lesson.atomic import replacing
from engine.lesson.model import MAX_BYTES, LessonError, explain
from engine.lesson.schema import FORMAT, Lesson

SUFFIX = ".vslab"
_TOO_LARGE = f"a lesson may be at most {MAX_BYTES // 10**6} MB"
_SPREAD_OUT_POINT = re.compile(
    r'\{\n +("x": \S+)\n +("y": \S+)\n +("label": \S+)(?:\n +( "group": .+))?\n +\}'
)


def built_ins() -> dict[str, Path]:
    return {path.stem: path for path in sorted(resources.LESSONS.glob(f"*{SUFFIX}"))}


def find(name_or_path: str) -> Path:
    """A file of that name if there is one, or else the built-in."""
    path = Path(name_or_path)
    if not path.is_file() and name_or_path in built_ins():
        return built_ins()[name_or_path]
    if not path.exists():
        names = ", ".join(built_ins())
        raise LessonError(f"{name_or_path}: no such file, and not a built-in ({names})")
    return path


def load(path: Path) -> Lesson:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise LessonError(_TOO_LARGE)
        return parse(path.read_bytes())
    except OSError as error:
        raise LessonError(f"{path}: {error.strerror}") from None
    except LessonError as error:
        raise LessonError(f"{path}: {error}") from None


def parse(content: bytes) -> Lesson:
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise LessonError(f"{place}: not valid JSON ({error.msg})") from None
    except UnicodeDecodeError as error:
        raise LessonError(f"byte {error.start}: not UTF-8 text; save it as UTF-8") from None
    except (RecursionError, ValueError):
        raise LessonError(
            "not a lesson: it is nested too deeply, or has an endless number"
        ) from None
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise LessonError(
            f"format: {version} is newer than this release reads ({FORMAT}); update the app"
        )
    try:
        return Lesson.model_validate(data)
    except ValidationError as error:
        raise LessonError(explain(error, data)) from None


def serialise(lesson: Lesson) -> bytes:
    text = lesson.model_dump_json(indent=2, exclude_unset=True)
    return (_SPREAD_OUT_POINT.sub(r"{\1 \2 \3\4}", text) + "\n").encode()


def save(lesson: Lesson, path: Path) -> None:
    content = serialise(lesson)
    if len(content) > MAX_BYTES:
        raise LessonError(f"Could not save {path}: {_TOO_LARGE}")
    try:
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    except OSError as error:
        raise LessonError(f"Could not save {path}: {error.strerror}") from None
