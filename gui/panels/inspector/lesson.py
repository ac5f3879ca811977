"""What holds for the whole lesson: its title, credit, language and macros."""

from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QPushButton

from engine.edits import lesson_wide
from engine.edits.lesson_wide import Outcome
from engine.language import ENGLISH, LANGUAGES
from engine.lesson.schema import SHARED, Lesson
from gui.panels.inspector.form import Form
from gui.panels.widgets.fields import Choice, Paragraphs, Words
from gui.state.session import Session
from gui.views.controls.items import Section

# Qt would name the variant of one country.
_LANGUAGE_NAMES = {ENGLISH: "English", "es": "Español"}
_Field = Words | Choice | Paragraphs


def _own_name(language: str) -> str:
    name = _LANGUAGE_NAMES.get(language) or QLocale(language).nativeLanguageName() or language
    return name[0].upper() + name[1:]


def fill(form: Form) -> None:
    session = form.session
    form.add(Section("Title of the lesson"))
    form.widget(_bound(session, "title", "Lesson title", Words()))
    form.add(Section("Credit"))
    form.widget(_bound(session, "credit", "Credit", Paragraphs(2)))
    form.add(Section("Language on stage"))
    languages = Choice({language: _own_name(language) for language in LANGUAGES})
    form.widget(_bound(session, "language", "Language", languages))
    reminder = "The names of the axes are your own words: rename them in the Axes tab."
    form.note(lambda scene: "" if scene.language == ENGLISH else reminder)
    _add_reset_button(form, "language")
    form.add(Section("Macros for formulas"))
    macros = Paragraphs(8)
    macros.setPlaceholderText(r"\newcommand{\Hc}{\mathcal{H}}")
    form.widget(_bound(session, "macros", "Macros", macros))
    _add_reset_button(form, "macros")


def _bound(session: Session, key: str, name: str, field: _Field) -> _Field:
    def change(lesson: Lesson) -> Outcome:
        if key in SHARED:
            return lesson_wide.set_for_lesson(lesson, key, field.value())
        return Outcome(lesson.revised(**{key: field.value()}))

    def commit() -> None:
        if field.value() != getattr(session.lesson, key):
            continues = getattr(field, "continues", False)
            session.edit_shared(f"change the lesson’s {key}", change, continues)

    def display() -> None:
        field.display(getattr(session.lesson, key))

    field.setAccessibleName(name)
    field.committed.connect(commit)
    session.scene_changed.connect(display)
    display()
    return field


def _add_reset_button(form: Form, key: str) -> None:
    """A button for a scene that came with its own value."""
    session, text = form.session, f"Use the lesson’s {key}"
    button = QPushButton(text)
    button.clicked.connect(
        lambda: session.edit_shared(
            text.lower(), partial(lesson_wide.follow, index=session.scene_index, key=key)
        )
    )
    with form.only(lambda scene: getattr(scene, key) != getattr(session.lesson, key)):
        form.note(lambda _: f"This scene has its own {key}.")
        form.widget(button)
