"""Copying, cutting and pasting scenes, through the system's clipboard."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication

from engine.edits import copying, scene_list
from engine.words import counted
from gui.state.document import START
from gui.state.scene_list_edits import add_after
from gui.state.session import Session


def _put(session: Session, indices: Sequence[int]) -> None:
    lesson = session.lesson
    QGuiApplication.clipboard().setText(copying.copied(lesson, [lesson.scenes[i] for i in indices]))


def copy(session: Session, indices: Sequence[int]) -> None:
    _put(session, indices)
    session.noticed.emit(f"Copied {counted(len(indices), 'scene')}. Paste into any lesson.", False)


def cut(session: Session, indices: Sequence[int]) -> None:
    before = session.lesson
    if len(indices) < len(before.scenes):
        _put(session, indices)
    following = min(*indices, len(before.scenes) - len(indices) - 1)
    session.edit_lesson(
        "cut scenes", lambda lesson: scene_list.delete_scenes(lesson, indices), following, START
    )


def paste(session: Session) -> None:
    """Puts the clipboard's scenes after the one on stage."""
    text = QGuiApplication.clipboard().text()
    add_after(session, "paste scenes", lambda old, i: copying.paste(old, i + 1, copying.read(text)))
