"""The choice between the whole lesson and this scene, for the axes, the words or the class."""

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from engine.edits import lesson_wide
from engine.lesson.sharing import followers
from gui.panels.inspector.form import Form
from gui.panels.widgets.fields import Choice, Note
from gui.panels.widgets.layouts import hbox, vbox
from gui.state.session import Session


def add_scope(form: Form, key: str, noun: str) -> None:
    with form.only(lambda _: len(form.session.lesson.scenes) > 1):
        form.widget(_ScopeRow(form.session, key, noun))


class _ScopeRow(QWidget):
    """A choice while the scene follows the lesson, and the two ways back once it differs."""

    def __init__(self, session: Session, key: str, noun: str) -> None:
        super().__init__()
        self._session, self._key, self._noun = session, key, noun
        self._choice = Choice()
        self._choice.setAccessibleName(f"Scope of the {noun}")
        self._choice.committed.connect(lambda: session.scope.choose(key, self._choice.value()))
        self._follow, share = QPushButton("Use the lesson’s"), QPushButton("Give to all")
        self._follow.setAccessibleName(f"Use the lesson’s {noun}")
        share.setAccessibleName(f"Give the {noun} to all scenes")
        share.setToolTip(f"Give this scene’s {noun} to every scene of the lesson")
        self._follow.clicked.connect(self._use_the_lessons)
        share.clicked.connect(self._give_to_all)
        self._label, self._note = QLabel("Set for"), Note(f"This scene has its own {noun}.")
        self._note.setWordWrap(False)
        self._reset_controls = self._note, self._follow, share
        line = hbox(self._label, (self._choice, 1), (self._follow, 1), (share, 1))
        vbox(self._note, line, on=self, spacing=3)
        session.document.changed.connect(self._refresh)
        session.scope.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        following, count = followers(session.lesson, self._key), len(session.lesson.scenes)
        follows = session.scene_index in following
        whole = "The whole lesson"
        if len(following) < count:
            whole = f"The lesson ({len(following)} of {count} scenes)"
        self._choice.offer({True: whole, False: "This scene only"})
        self._choice.display(self._key in session.scope.lesson_wide)
        for widget in self._label, self._choice, *self._reset_controls:
            is_shown = follows != (widget in self._reset_controls)
            if not is_shown:
                widget.clearFocus()  # or the next field would get it, and swallow the shortcuts
            widget.setVisible(is_shown)
        self._follow.setEnabled(bool(following) or getattr(session.lesson, self._key) is not None)

    def _use_the_lessons(self) -> None:
        session, key = self._session, self._key
        session.scope.choose(key, True)
        session.edit_shared(
            f"use the lesson’s {self._noun}",
            lambda lesson: lesson_wide.follow(lesson, session.scene_index, key),
        )

    def _give_to_all(self) -> None:
        session, key = self._session, self._key
        session.scope.choose(key, True)
        session.edit_shared(
            f"give the {self._noun} to all scenes",
            lambda lesson: lesson_wide.set_for_all(lesson, key, getattr(session.scene, key)),
        )
