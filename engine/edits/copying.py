"""Scenes on their way from one lesson to another. They travel as the text of a small lesson."""

import re
from collections.abc import Sequence

from engine import tex
from engine.edits.lesson_wide import set_for_lesson
from engine.edits.scene_list import insert_scenes
from engine.lesson import files
from engine.lesson.schema import FORMAT, Lesson, Scene
from engine.model import MAX_BYTES, LessonError

_LESSON_START = re.compile(r'\s*\{\s*"(format|scenes)"\s*:')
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


def _missing_macros(scene: Scene, lesson: Lesson) -> list[str] | None:
    """The definitions that the lesson lacks for a scene's words, or None if none can be added."""
    (own, own_rest), (known, rest) = (
        tex.definitions(tex.uncommented(each.macros + "\n")) for each in (scene, lesson)
    )
    typed = scene.model_dump_json(include=_TYPED) + (scene.picture.caption if scene.picture else "")
    needed = tex.used(typed.replace("\\\\", "\\"), own)
    clashes = any(known.get(name, macro) != macro for name, macro in needed.items())
    # What is no definition may be the call of a macro that defines others, under any name.
    if clashes or own_rest.strip() or (needed and rest.strip()):
        return None
    return [macro.definition for name, macro in needed.items() if name not in known]


def paste(lesson: Lesson, index: int, source: Lesson) -> Lesson:
    """Inserts another lesson's scenes, and adds the macros that they use to the lesson's.

    A scene keeps its own macros if they cannot be taken one by one, or the lesson may give one of
    their names another meaning. It keeps its own language if that differed from its source's.
    """
    for offset, scene in enumerate(source.scenes):
        if missing := _missing_macros(scene, lesson):
            macros = "\n".join([lesson.macros, *missing]).strip()
            lesson = set_for_lesson(lesson, "macros", macros).lesson
        wanted = {
            "language": (lesson if scene.language == source.language else scene).language,
            "macros": (scene if missing is None else lesson).macros,
        }
        given = {key: getattr(scene, key) for key in scene.model_fields_set - wanted.keys()}
        own = {key: value for key, value in wanted.items() if value != getattr(lesson, key)}
        lesson = insert_scenes(lesson, index + offset, Scene.model_validate(given | own))
    return lesson
