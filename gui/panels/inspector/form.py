"""A form whose rows read from the scene and write edits. It holds no state of its own."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QTabWidget, QWidget

from engine.lesson.schema import Scene
from gui.panels.inspector.rows import Rows
from gui.panels.setting_edits import set_control, with_value
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.fields import Choice, Field, Slider, Tick, Ticks
from gui.panels.widgets.layouts import Scrolling, hbox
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
from gui.views.controls.items import Button, Control, Group, Item, Remark, Row, Section, Widget, key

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


class ItemChooser(Choice):
    """Chooses which item of one of a scene's lists, such as its questions, the rows below edit."""

    def __init__(self, name: str, list_key: str) -> None:
        super().__init__(name=name)
        self._list_key, self.wanted = list_key, 0

    def index_in(self, scene: Scene) -> int:
        return min(self.wanted, len(getattr(scene, self._list_key)) - 1)

    def control(self, name: str, widget: Widget, setting: str, detail: Any = None) -> Control:
        """The control for a key of whichever item is chosen."""

        def now(scene: Scene) -> Control:
            return key(name, widget, f"{self._list_key}.{self.index_in(scene)}.{setting}")

        return Control(
            name, widget, lambda s: now(s).read(s), lambda s, value: now(s).write(s, value), detail
        )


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
                    self.add_row(Note(title, role="section"))
                case Remark(text):
                    self.note(text)
                case Button(name, text, change):
                    edit = partial(self.session.edit, name.lower(), change)
                    self.add_row(push_button(text, edit, name))
                case Row(label, controls, about):
                    self.row(label, *controls, about=about)[0].setObjectName(item.name)

    def note(self, text: Callable[[Scene], str]) -> None:
        note = FittedNote()
        note.setContentsMargins(0, 0, 0, 5)

        def has_text(scene: Scene) -> bool:
            if (words := text(scene)) != note.text():
                note.setText(words)
            return bool(words)

        self.add_row(note, when=has_text)

    def explain(self, about: str) -> None:
        """Adds the line that says what a setting does."""
        note = FittedNote(about, role="about")
        note.setContentsMargins(0, 0, 0, 7)
        self.add_row(note)

    def note_on_show(self, text: Callable[[Scene], str]) -> None:
        """A note that draws on the show, and so is worked out only while the form is in sight."""
        self._follows_show = True
        self.note(lambda scene: text(scene) if self.isVisible() else "")

    def heading(
        self, title: str, *buttons: QWidget, display: Callable[[Scene], None] | None = None
    ) -> Note:
        """A section's title with buttons beside it. `display` is called in each refresh."""
        label, holder = Note(title, role="chips"), QWidget()
        hbox((label, 1), *buttons, on=holder, margins=(0, 3, 0, 0), spacing=3)
        label.setWordWrap(False)
        self.add_row(holder, display=display)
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
        widgets = [QLabel(label), holder] if label else [holder]
        self.add_row(*widgets, display=display)
        if about and not is_list:
            self.explain(about)
        return made

    def showEvent(self, event: object) -> None:
        self.refresh()
        self.shown.emit()

    def refresh(self) -> None:
        self.display(self.session.scene)

    def _preview(self, control: Control, field: Field) -> None:
        session = self.session
        at = session.show.slides.insertion(session.anchor, 0).end
        session.preview(partial(with_value, control, field.value), at)

    def _commit(self, control: Control, field: Field) -> None:
        set_control(self.session, control, field.value, getattr(field, "continues", False))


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
            area = Scrolling(form)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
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
