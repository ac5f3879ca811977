"""Lessons on disk, and the built-in ones."""

import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

import resources
from engine.lesson.atomic import replacing
from engine.lesson.schema import FORMAT, Lesson
from engine.model import MAX_BYTES, MAX_POINTS, MAX_SCENES, LessonError, explain
from engine.setups.plane import Point

SUFFIX, RECORDING_SUFFIX = ".vslab", ".vsrec"
TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".arff"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    *(".mat", ".npz", ".npy", ".libsvm", ".svm", ".jsonl", ".ndjson", ".parquet"),
    *(".gz", ".bz2", ".xz", ".zip"),
)
_MAX_KEYS = 1000
_TOO_LARGE = f"a lesson may be at most {MAX_BYTES // 10**6} MB"
_SPREAD_OUT_POINT = re.compile(
    r'\{\n +("x": \S+)\n +("y": \S+)\n +("label": \S+)(?:\n +( "group": .+))?\n +\}'
)


def built_ins() -> dict[str, Path]:
    return {path.stem: path for path in sorted(resources.LESSONS.glob(f"*{SUFFIX}"))}


def find(name_or_path: str) -> Path:
    """A file of that name if there is one, or else the built-in."""
    path = Path(name_or_path)
    try:
        if name_or_path in built_ins() and not path.is_file():
            return built_ins()[name_or_path]
        if path.exists():
            return path
    except OSError as error:
        raise LessonError(f"{name_or_path}: {error.strerror}") from None
    names = ", ".join(built_ins())
    raise LessonError(f"{name_or_path}: no such file, and not a built-in ({names})")


def load(path: Path) -> Lesson:
    if path.suffix.lower() == RECORDING_SUFFIX:
        raise LessonError(f"{path} is a recording, and no lesson; vslab export makes its video")
    try:
        # A pipe has no size to ask for beforehand.
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise LessonError(_TOO_LARGE)
        return parse(content)
    except OSError as error:
        raise LessonError(f"{path}: {error.strerror}") from None
    except LessonError as error:
        hint = ". A table has to be imported first" if path.suffix.lower() in TABLE_SUFFIXES else ""
        raise LessonError(f"{path}: {error}{hint}") from None


def parse(content: bytes) -> Lesson:
    try:
        data = json.loads(content, object_hook=_read_object)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise LessonError(f"{place}: not valid JSON ({cause})") from None
    except UnicodeDecodeError as error:
        raise LessonError(f"byte {error.start}: not UTF-8 text; save it as UTF-8") from None
    except (RecursionError, ValueError):
        raise LessonError(
            "not a lesson: it is nested too deeply, or has an endless number"
        ) from None
    _check_version_and_sizes(data)
    try:
        return unpacked(Lesson.model_validate(data))
    except ValidationError as error:
        raise LessonError(explain(error, data)) from None


def _read_object(keys: dict[str, object]) -> dict[str, object]:
    """Called for each object of the JSON, as soon as it is complete."""
    # Validation would list each of far too many keys as unknown.
    if len(keys) > _MAX_KEYS:
        raise LessonError(
            f"not a lesson: an object has {len(keys):,} keys, and the limit is {_MAX_KEYS:,}"
        )
    # So only one scene's points are ever held as dictionaries. A fault is named later, in place.
    if "view" in keys and isinstance(points := keys.get("points"), list):
        with suppress(ValidationError):
            keys["points"] = _points().validate_python(points)
    return keys


@cache
def _points() -> TypeAdapter[list[Point]]:
    return TypeAdapter(Annotated[list[Point], Field(max_length=MAX_POINTS, fail_fast=True)])


def _check_version_and_sizes(data: object) -> None:
    """Refuses a newer or oversized lesson early, as validation would list all its faults."""
    match data:
        case {"format": int(version)} if version > FORMAT:
            raise LessonError(
                f"format: {version} is newer than this release reads ({FORMAT}); update the app"
            )
        case {"scenes": list(scenes)}:
            _refuse_too_many(scenes, "scenes", MAX_SCENES, "scenes a lesson")
            for index, scene in enumerate(scenes):
                points = scene.get("points") if isinstance(scene, dict) else None
                _refuse_too_many(points, f"scenes[{index}].points", MAX_POINTS, "points a scene")


def _refuse_too_many(items: object, place: str, limit: int, unit: str) -> None:
    if isinstance(items, list) and len(items) > limit:
        raise LessonError(f"{place}: the limit is {limit:,} {unit}, and here are {len(items):,}")


def serialise(lesson: Lesson) -> bytes:
    text = packed(lesson).model_dump_json(indent=2, exclude_unset=True)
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


def packed(lesson: Lesson) -> Lesson:
    """In memory every page holds all its pieces. A file holds once those that pages share."""
    counts = Counter(piece for scene in lesson.scenes if scene.page for piece in scene.page.pdf)
    shared = tuple(piece for piece, count in counts.items() if count > 1)
    if not shared:
        return lesson
    numbers = {piece: number for number, piece in enumerate(shared)}
    lesson = _with_pieces(lesson, lambda piece: numbers.get(piece, piece))
    return lesson.model_copy(update={"pdf_pieces": shared})


def unpacked(lesson: Lesson) -> Lesson:
    def piece_for(piece: str | int) -> str:
        if isinstance(piece, int) and piece >= len(lesson.pdf_pieces):
            raise LessonError(f"pdf_pieces: a page needs piece {piece}, which is missing")
        return lesson.pdf_pieces[piece] if isinstance(piece, int) else piece

    whole = _with_pieces(lesson, piece_for)
    for index, scene in enumerate(whole.scenes):
        if scene.page and sum(map(len, scene.page.pieces)) > MAX_BYTES:
            raise LessonError(f"scenes[{index}].page: it is larger than {MAX_BYTES // 10**6} MB")
    keys = dict(whole) | {"pdf_pieces": ()}
    return Lesson.model_construct(whole.model_fields_set - {"pdf_pieces"}, **keys)


def _with_pieces(lesson: Lesson, change: Callable[[str | int], str | int]) -> Lesson:
    scenes = list(lesson.scenes)
    for index, scene in enumerate(scenes):
        if scene.page:
            page = scene.page.model_copy(update={"pdf": tuple(map(change, scene.page.pdf))})
            scenes[index] = scene.model_copy(update={"page": page})
    return lesson.model_copy(update={"scenes": tuple(scenes)})
