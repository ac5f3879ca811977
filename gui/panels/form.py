"""A form whose rows read from the scene and write edits. It holds no state of its own."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLabel, QWidget

from engine.lesson.model import LessonError
from engine.lesson.schema import Scene
from gui.frames.words import counted
from gui.panels.fields import Choice, Field, Note
from gui.state.session import Session

Condition = Callable[[Scene], bool]


def always(scene: Scene) -> bool:
    return True


class Binding(NamedTuple):
    name: str
    field: Field
    read: Callable[[Scene], Any]
    write: Callable[[Scene, Any], Scene]
    # For a choice whose wording follows the scene.
    options: Callable[[Scene], Mapping[Any, str]] | None = None


def key(name: str, field: Field, path: str, options: Any = None) -> Binding:
    """A binding to a key of the scene, such as "learner.tie"."""

    def read(holder: Any) -> Any:
        for step in path.split("."):
            holder = getattr(holder, step)
        return holder

    def write(holder: Any, value: Any, path: str = path) -> Any:
        first, _, rest = path.partition(".")
        return holder.revised(
            **{first: write(getattr(holder, first), value, rest) if rest else value}
        )

    return Binding(name, field, read, write, options)


class Form(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(12, 4, 12, 12)
        self._layout.setVerticalSpacing(5)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows: list[tuple[Condition, Callable[[Scene], None]]] = []
        session.scene_changed.connect(self.refresh)
        session.show_changed.connect(self.refresh)

    def section(self, title: str, when: Condition = always) -> None:
        self._layout.addRow(Note(title, role="section"))
        self._rows.append((when, lambda scene: None))

    def note(self, text: Callable[[Scene], str], when: Condition = always) -> Note:
        note = Note()
        self._layout.addRow(note)
        self._rows.append((when, lambda scene: note.setText(text(scene))))
        return note

    def widget(self, widget: QWidget, when: Condition = always) -> None:
        self._layout.addRow(widget)
        self._rows.append((when, lambda scene: None))

    def row(self, label: str, *bindings: Binding, when: Condition = always) -> None:
        fields = QWidget()
        line = QHBoxLayout(fields)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(4)
        for binding in bindings:
            binding.field.setAccessibleName(binding.name)
            binding.field.setToolTip(binding.name)
            binding.field.committed.connect(lambda binding=binding: self._commit(binding))
            line.addWidget(binding.field, 1)
        self._layout.addRow(QLabel(label), fields)

        def display(scene: Scene) -> None:
            for binding in bindings:
                if binding.options and isinstance(binding.field, Choice):
                    binding.field.offer(binding.options(scene))
                binding.field.display(binding.read(scene))

        self._rows.append((when, display))

    def refresh(self) -> None:
        scene = self.session.scene
        for index, (applies, display) in enumerate(self._rows):
            if (visible := applies(scene)) != self._layout.isRowVisible(index):
                self._layout.setRowVisible(index, visible)
            if visible:
                display(scene)

    def _commit(self, binding: Binding) -> None:
        def change(scene: Scene) -> Scene:
            try:
                value = binding.field.value()
                return scene if value == binding.read(scene) else binding.write(scene, value)
            except LessonError as error:
                raise LessonError(f"{binding.name} was not changed: {error}") from None

        points = len(self.session.scene.points)
        self.session.edit(f"change {binding.name.lower()}", change)
        if (lost := points - len(self.session.scene.points)) > 0:
            text = f"{counted(lost, 'point')} fell outside the axes and went. Undo brings all back."
            self.session.noticed.emit(text, False)
