"""Scenes on their way from one lesson to another. They travel as the text of a small lesson."""

import re
from collections.abc import Sequence

from engine.edits.lesson_wide import set_for_lesson
from engine.edits.scene_list import insert_scenes
from engine.lesson import files
from engine.lesson.schema import FORMAT, Lesson, Scene
from engine.model import MAX_BYTES, LessonError

_LESSON_START = re.compile(r'\s*\{\s*"(format|scenes)"\s*:')
_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command|newenvironment|Declare[A-Za-z]+|def|definecolor|(?:color)?let)"
    r"(?![A-Za-z])\*?\s*\{?\s*(\\[A-Za-z]+|\w+)"
)
_NAME = re.compile(r"\\[A-Za-z]+|\w+")
_TYPED = {"title", "subtitle", "notes", "text", "questions", "captions", "annotations"}


def copied(lesson: Lesson, scenes: Sequence[Scene]) -> str:
    small = Lesson(
        format=FORMAT, language=lesson.language, macros=lesson.macros, scenes=tuple(scenes)
    )
    return files.serialise(small).decode()


def holds_scenes(text: str) -> bool:
    return bool(_LESSON_START.match(text))


def read(text: str) -> Lesson:
    if not holds_scenes(text):
        raise LessonError(
            "The clipboard holds no scene. Copy one first, or use File → Paste a table for cells."
        )
    if len(content := text.encode(errors="replace")) > MAX_BYTES:
        raise LessonError(f"The scenes on the clipboard are over {MAX_BYTES // 10**6} MB.")
    try:
        return files.parse(content)
    except LessonError as error:
        raise LessonError(f"The scenes on the clipboard cannot be read: {error}") from None


def _definitions(macros: str) -> dict[str, str]:
    """The text that defines each macro, by its name."""
    found = list(_DEFINITION.finditer(macros))
    ends = [*(match.start() for match in found), len(macros)][1:]
    return {m[1]: macros[m.start() : end].strip() for m, end in zip(found, ends, strict=True)}


def _needed_macros(scene: Scene) -> dict[str, str]:
    """The definitions that a scene's words use, directly or through another macro."""
    defined = _definitions(scene.macros)
    typed = scene.model_dump_json(include=_TYPED) + (scene.picture.caption if scene.picture else "")
    pending, used = _NAME.findall(typed.replace("\\\\", "\\")), set()
    while pending:
        if (name := pending.pop()) in defined and name not in used:
            used.add(name)
            pending += _NAME.findall(defined[name])
    return {name: text for name, text in defined.items() if name in used}


def _is_nested(macros: str) -> bool:
    """Whether a macro defines others, so that the definitions cannot be taken one by one."""
    pieces = (re.sub(r"\\.", "", text) for text in _definitions(macros).values())
    return any(text.count("{") != text.count("}") for text in pieces)


def paste(lesson: Lesson, index: int, source: Lesson) -> Lesson:
    """Inserts another lesson's scenes, and adds the macros that they use to the lesson's.

    A scene keeps its own macros if they are nested or the lesson gives one of their names another
    meaning, and its own language if that differed from its source's.
    """
    for offset, scene in enumerate(source.scenes):
        needed, known = _needed_macros(scene), _definitions(lesson.macros)
        clashes = any(known.get(name, text) != text for name, text in needed.items())
        clashes |= _is_nested(scene.macros)
        if not clashes and (new := [text for name, text in needed.items() if name not in known]):
            lesson = set_for_lesson(
                lesson, "macros", "\n".join([lesson.macros, *new]).strip()
            ).lesson
        wanted = {
            "language": (lesson if scene.language == source.language else scene).language,
            "macros": (scene if clashes else lesson).macros,
        }
        given = {key: getattr(scene, key) for key in scene.model_fields_set - wanted.keys()}
        own = {key: value for key, value in wanted.items() if value != getattr(lesson, key)}
        lesson = insert_scenes(lesson, index + offset, Scene.model_validate(given | own))
    return lesson
