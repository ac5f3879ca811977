"""In memory every page holds all its pieces. A file holds once those that pages share."""

from collections import Counter
from collections.abc import Callable

from engine.lesson.schema import Lesson
from engine.model import MAX_BYTES, LessonError


def packed(lesson: Lesson) -> Lesson:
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
