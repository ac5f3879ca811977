"""What holds for the whole lesson: its title, credit, language and macros."""

from functools import partial

from PySide6.QtCore import QLocale

from engine.edits import lesson_wide
from engine.edits.lesson_wide import Outcome
from engine.language import ENGLISH, LANGUAGES
from engine.lesson.schema import SHARED, Lesson
from gui.panels.inspector.form import Form
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.fields import Choice
from gui.panels.widgets.text_fields import Paragraphs, Words
from gui.views.controls.items import Named, Section

# Qt would name the variant of one country.
_LANGUAGE_NAMES = {ENGLISH: "English", "es": "Español"}
SETTINGS = (
    Named("Lesson title", "The heading of its handouts and web pages."),
    Named("Credit", "Who made the lesson, or where its data is from."),
    Named("Language", "The language of the stage and of the exports."),
    Named("Macros", "TeX definitions for the formulas of every scene."),
)
_Field = Words | Choice | Paragraphs


def _own_name(language: str) -> str:
    name = _LANGUAGE_NAMES.get(language) or QLocale(language).nativeLanguageName() or language
    return name[0].upper() + name[1:]


def fill(form: Form) -> None:
    title, credit, language, macros = SETTINGS
    _add(form, "title", title, Words())
    _add(form, "credit", credit, Paragraphs(2))
    _add(form, "language", language, Choice({each: _own_name(each) for each in LANGUAGES}))
    reminder = "The names of the axes are your own words: rename them under Axes, in the Scene tab."
    form.note(lambda scene: "" if scene.language == ENGLISH else reminder)
    _add_reset_button(form, "language")
    box = Paragraphs(8)
    box.setPlaceholderText(r"\newcommand{\Hc}{\mathcal{H}}")
    _add(form, "macros", macros, box)
    _add_reset_button(form, "macros")


def _add(form: Form, key: str, setting: Named, field: _Field) -> None:
    session = form.session

    def change(lesson: Lesson) -> Outcome:
        if key in SHARED:
            return lesson_wide.set_for_lesson(lesson, key, field.value())
        return Outcome(lesson.revised(**{key: field.value()}))

    def commit() -> None:
        if field.value() != getattr(session.lesson, key):
            continues = getattr(field, "continues", False)
            session.edit_shared(f"change the lesson’s {key}", change, continues)

    field.setAccessibleName(setting.name)
    field.committed.connect(commit)
    form.add(Section(setting.name))
    form.add_row(field, display=lambda _: field.display(getattr(session.lesson, key)))
    form.explain(setting.about)


def _add_reset_button(form: Form, key: str) -> None:
    """A button for a scene that came with its own value."""
    session, text = form.session, f"Use the lesson’s {key}"

    def reset() -> None:
        change = partial(lesson_wide.follow, index=session.scene_index, key=key)
        session.edit_shared(text.lower(), change)

    with form.only(lambda scene: getattr(scene, key) != getattr(session.lesson, key)):
        form.note(lambda _: f"This scene has its own {key}.")
        form.add_row(push_button(text, reset))
