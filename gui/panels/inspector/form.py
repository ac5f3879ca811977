"""A form whose rows read from the scene and write edits. It holds no state of its own."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea, QTabWidget, QWidget

from engine.lesson.schema import Scene
from engine.model import LessonError
from gui.panels.inspector.rows import Rows
from gui.panels.widgets.fields import Choice, Field, Slider, Tick, Ticks
from gui.panels.widgets.layouts import hbox
from gui.panels.widgets.notes import FittedNote, Note
from gui.panels.widgets.text_fields import (
    CountField,
    NumberField,
    NumberLines,
    Paragraphs,
    TextField,
    Words,
)
from gui.state.session import Session
from gui.views.controls.items import Button, Control, Group, Item, Remark, Row, Section, Widget

_FIELDS: dict[Widget, Callable[..., Field]] = {
    "choice": lambda _: Choice(),
    "number": NumberField,
    "count": CountField,
    "slider": Slider,
    "tick": Tick,
    "ticks": lambda _: Ticks(),
    "text": TextField,
    "words": Words,
    "paragraphs": Paragraphs,
    "lines": NumberLines,
}


def _field_of(control: Control) -> Field:
    kind = _FIELDS[control.widget]
    return kind() if control.detail is None else kind(control.detail)


class Form(Rows):
    """It follows the scene only while it is in sight, and `fill` adds its rows the first time."""

    shown = Signal()

    def __init__(self, session: Session, fill: Callable[["Form"], None]) -> None:
        super().__init__(partial(fill, self), self.refresh)
        self.session = session
        self._follows_show = False
        session.scene_changed.connect(self._follow_scene)
        session.show_changed.connect(self._follow_show)

    def _follow_scene(self) -> None:
        if self.isVisible():
            self.refresh()

    def _follow_show(self) -> None:
        if self._follows_show:
            self._follow_scene()

    def add(self, *items: Item) -> None:
        for item in items:
            match item:
                case Group(when, inner, _):
                    self.add_when(when, partial(self.add, *inner))
                case Section(title):
                    self.widget(Note(title, role="section"))
                case Remark(text):
                    self.note(text)
                case Button(name, text, change):
                    button = QPushButton(text)
                    button.setAccessibleName(name)
                    button.clicked.connect(partial(self._push, name, change))
                    self.widget(button)
                case Row(label, controls, about):
                    self.row(label, *controls, about=about)[0].setObjectName(item.name)

    def _push(self, name: str, change: Callable[[Scene], Scene]) -> None:
        self.session.edit(name.lower(), change)

    def note(self, text: Callable[[Scene], str]) -> None:
        note = FittedNote()
        note.setContentsMargins(0, 0, 0, 5)

        def has_text(scene: Scene) -> bool:
            if (words := text(scene)) != note.text():
                note.setText(words)
            return bool(words)

        self.add_row([note], has_text)

    def explain(self, about: str) -> None:
        """Adds the line that says what a setting does."""
        note = FittedNote(about, role="about")
        note.setContentsMargins(0, 0, 0, 7)
        self.widget(note)

    def note_on_show(self, text: Callable[[Scene], str]) -> None:
        """A note that draws on the show, and so is worked out only while the form is in sight."""
        self._follows_show = True
        self.note(lambda scene: text(scene) if self.isVisible() else "")

    def widget(self, widget: QWidget) -> None:
        self.add_row([widget])

    def heading(
        self, title: str, *buttons: QWidget, display: Callable[[Scene], None] | None = None
    ) -> Note:
        """A section's title with buttons beside it. `display` is called in each refresh."""
        label, holder = Note(title, role="chips"), QWidget()
        hbox((label, 1), *buttons, on=holder, margins=(0, 3, 0, 0), spacing=3)
        label.setWordWrap(False)
        self.add_row([holder], display=display)
        return label

    def row(
        self, label: str | None, *controls: Control, made: Sequence[Field] = (), about: str = ""
    ) -> Sequence[Field]:
        """Adds a row, and returns its fields. They are those that the controls name, or `made`."""
        holder = QWidget()
        line = hbox(on=holder, spacing=4)
        made = made or [_field_of(control) for control in controls]
        for control, field in zip(controls, made, strict=True):
            field.setAccessibleName(control.name)
            field.setAccessibleDescription(about)
            field.setToolTip(control.name)
            field.committed.connect(partial(self._commit, control, field))
            if isinstance(field, Slider):
                field.dragged.connect(partial(self._preview, control, field))
            line.addWidget(field, 3 if isinstance(field, Slider) else 1)

        def display(scene: Scene) -> None:
            for control, field in zip(controls, made, strict=True):
                if isinstance(field, Choice | Ticks):
                    field.offer(control.options(scene))
                field.display(control.read(scene))

        is_list = isinstance(made[0], Ticks)
        if about and is_list:
            self.explain(about)
        self.add_row([QLabel(label), holder] if label else [holder], display=display)
        if about and not is_list:
            self.explain(about)
        return made

    def showEvent(self, event: object) -> None:
        self.refresh()
        self.shown.emit()

    def refresh(self) -> None:
        self.display(self.session.scene)

    def _change(self, control: Control, field: Field, scene: Scene) -> Scene:
        try:
            value = field.value()
            return scene if value == control.read(scene) else control.write(scene, value)
        except LessonError as error:
            cause = re.sub(r"^[a-z_.\d\[\]]+: ", "", str(error))  # without the lesson file's key
            raise LessonError(f"{control.name} was not changed: {cause}") from None

    def _preview(self, control: Control, field: Field) -> None:
        session = self.session
        session.preview(
            partial(self._change, control, field),
            session.show.slides.insertion(session.anchor, 0).end,
        )

    def _commit(self, control: Control, field: Field) -> None:
        session = self.session
        change = partial(self._change, control, field)
        after = None
        with suppress(LessonError):  # The edit meets the same fault, and reports it.
            after = control.after(session.scene, field.value()) if control.after else None
        continues = getattr(field, "continues", False)
        session.edit(f"change {control.name.lower()}", change, after=after, continues=continues)


class FormTabs(QTabWidget):
    """A tab for each form. A form gets its rows when it is first needed."""

    def __init__(
        self, name: str, session: Session, fills: Mapping[str, Callable[[Form], None]]
    ) -> None:
        super().__init__(documentMode=True)
        self.setAccessibleName(name)
        self.tabBar().setAccessibleName(f"{name} pages")
        self.forms = {title: Form(session, fill) for title, fill in fills.items()}
        for title, form in self.forms.items():
            area = QScrollArea(widgetResizable=True)
            area.setFrameShape(QFrame.Shape.NoFrame)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            area.setWidget(form)
            self.addTab(area, title)

    def unfold(self, name: str) -> tuple[Form, QWidget] | None:
        """Opens the tab and the fold with the setting of that name, if the scene has it."""
        for form in self.forms.values():
            if widget := form.unfold(name):
                form.bring_forward()
                return form, widget
        return None

    def reveal(self, name: str) -> None:
        """Brings a setting into sight, and gives it the focus."""
        if found := self.unfold(name):
            form, field = found
            form.bring_to(field)
            if isinstance(field, TextField):
                field.selectAll()
