"""Edits of the list of scenes, with the scene that each leaves on stage, and the clipboard."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QGuiApplication

from engine.edits import copying, scene_list
from engine.lesson.schema import Lesson, Scene
from engine.words import counted
from gui.show.steps import Anchor
from gui.state.document import START
from gui.state.live_changes import with_scenes
from gui.state.session import Session


def _add_after(
    session: Session, text: str, add: Callable[[Lesson, int], Lesson], at: Anchor = START
) -> None:
    """`add` puts scenes after the one at an index. The first of them then comes on stage."""
    index = session.scene_index
    session.edit_lesson(text, lambda lesson: add(lesson, index), index + 1, at)


def insert(
    session: Session, scenes: Sequence[Scene], text: str = "add scenes", at: Anchor = START
) -> None:
    _add_after(session, text, lambda old, i: scene_list.insert_scenes(old, i + 1, *scenes), at)


def add_slide(session: Session) -> None:
    _add_after(session, "add a slide", scene_list.add_slide)


def duplicate(session: Session) -> None:
    insert(session, [session.document.current.scene], "duplicate a scene", session.anchor)


def paste(session: Session) -> None:
    """Puts the clipboard's scenes after the one on stage."""
    text = QGuiApplication.clipboard().text()
    _add_after(
        session, "paste scenes", lambda old, i: copying.paste(old, i + 1, copying.read(text))
    )


def _put_on_clipboard(lesson: Lesson, indices: Sequence[int]) -> None:
    QGuiApplication.clipboard().setText(copying.copied(lesson, [lesson.scenes[i] for i in indices]))


def copy(session: Session, indices: Sequence[int]) -> None:
    _put_on_clipboard(session.lesson, indices)
    session.noticed.emit(f"Copied {counted(len(indices), 'scene')}. Paste into any lesson.", False)


def _remove(session: Session, text: str, indices: Sequence[int]) -> bool:
    following = min(*indices, len(session.lesson.scenes) - len(indices) - 1)
    return session.edit_lesson(
        text, lambda old: scene_list.delete_scenes(old, indices), following, START
    )


def cut(session: Session, indices: Sequence[int]) -> None:
    before = session.lesson
    if _remove(session, "cut scenes", indices):
        _put_on_clipboard(before, indices)


def delete(session: Session, indices: Sequence[int]) -> None:
    is_one = len(indices) == 1
    if _remove(session, "delete a scene" if is_one else "delete scenes", indices):
        one = f"Scene {indices[0] + 1} was deleted. Undo brings it back."
        several = f"{len(indices)} scenes were deleted. Undo brings them back."
        session.noticed.emit(one if is_one else several, False)


def add_live_changes(session: Session) -> bool:
    """Adds the live changes that were not kept, each after its scene. Returns whether it could."""
    unkept, before = session.live_changes.unkept, session.lesson
    index = min(change.place_in(before) for change in unkept) + 1
    if added := session.edit_lesson(
        "add the live changes", lambda old: with_scenes(old, unkept), index
    ):
        session.live_changes.note_kept(unkept, before)
    return added


def keep_ink(session: Session) -> bool:
    """Puts the ink of the talk into the lesson. Returns whether it could."""
    index = session.scene_index
    boards = sum(len(ink.boards) for ink in session.live_ink.unkept if ink.place < index)
    if kept := session.edit_lesson("keep the ink", session.live_ink.kept_in, index + boards):
        session.live_ink.clear()
    return kept


def remove_ink(session: Session, everywhere: bool) -> None:
    """Removes the ink of the scene on stage, or that of the lesson with its boards."""
    scenes, index = session.lesson.scenes, session.scene_index
    if everywhere:
        boards = sum(scene.is_board for scene in scenes[: index + 1])
        session.edit_lesson("remove all ink", scene_list.without_ink, max(index - boards, 0))
    else:
        session.edit("remove the ink", lambda scene: scene.revised(ink=()))


def move(session: Session, destination: int) -> None:
    index = session.scene_index
    if destination != index and 0 <= destination < len(session.lesson.scenes):
        session.edit_lesson(
            "move a scene",
            lambda lesson: scene_list.move_scene(lesson, index, destination),
            destination,
        )


def retitle(session: Session, title: str) -> None:
    if title != session.lesson.title:
        session.edit_lesson(
            "rename the lesson", lambda lesson: lesson.revised(title=title), session.scene_index
        )
