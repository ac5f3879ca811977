"""The editor of the notes and arrows on the plane, which shows one at a time."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QObject

from engine.edits.story import change_annotation, remove_annotation
from engine.lesson.schema import Scene
from engine.setups.words import FIRST, LAST, NoteShape
from engine.words import spelled
from gui.frames import markup
from gui.panels.inspector.form import Form, ItemChooser
from gui.panels.inspector.proofreading import Proofreader
from gui.panels.widgets.buttons import small_button
from gui.panels.widgets.markup import MarkupBox
from gui.show.cue_places import note_step, note_timing
from gui.state.story_requests import StoryRequests
from gui.state.tools.table import NOTE
from gui.views.shows import controls_of


def _step_choices(scene: Scene) -> dict[str, str]:
    named = controls_of(scene.traits).steps_in(scene)
    steps = {step: named[step].name for step in scene.traits.steps}
    return {FIRST: spelled(FIRST), **steps, LAST: spelled(LAST)}


def _line_choices(scene: Scene) -> dict[int, str]:
    count = len(markup.read(scene.text).portions) if scene.text else 0
    count = max([count, *(note.line for note in scene.annotations)])
    return {line: str(line) if line else "None" for line in range(count + 1)}


class AnnotationEditor(QObject):
    def __init__(self, form: Form, reader: Proofreader) -> None:
        super().__init__(form)
        self._form, self._session = form, form.session
        self._chooser = chooser = ItemChooser("Note on the plane", "annotations")
        self._chooser.committed.connect(self._jump)
        self._buttons = (
            small_button("From here", "Show the note from the step on stage", self._retime),
            small_button("Remove", "Remove the note", self._remove),
        )
        form.heading("On the plane", *self._buttons, display=self._display)
        hint = f"Press {NOTE.key}, then click the plane for a note, or drag for an arrow."
        form.note(lambda scene: "" if scene.annotations else hint)
        with form.only(lambda scene: bool(scene.annotations)):
            form.add_row(self._chooser)
            text = chooser.control("Note’s text", "paragraphs", "text")
            self._box = reader.field(None, text, MarkupBox(1, 4, one_paragraph=True))
            shapes = {name: spelled(name) for name in get_args(NoteShape)}
            shape = chooser.control("Note’s shape", "choice", "shape", shapes)
            form.row("Shape", shape, about="What is drawn where you dragged.")
            step = chooser.control("Note’s step", "choice", "step", _step_choices)
            form.row("From", step, about="The step at which it appears.")
            number = chooser.control("Note’s round", "count", "round")
            from_one = number._replace(read=lambda scene: number.read(scene) or 1)
            with form.only(self._has_round):
                form.row("In round", from_one, about="The round of that step.")
            line = chooser.control("Note’s line", "choice", "line", _line_choices)
            with form.only(lambda scene: len(_line_choices(scene)) > 1):
                form.row("With line", line, about="It comes with this line of the text.")
            stays = chooser.control("Note stays", "tick", "stays", "Stays to the end")
            form.row(None, stays, about="Otherwise it goes with the next step.")
        reader.remarks("annotation")
        StoryRequests.of(self._session).annotation_chosen.connect(self._choose)

    def _has_round(self, scene: Scene) -> bool:
        step = scene.annotations[self._chooser.index_in(scene)].step
        return scene.has_rounds and step not in (FIRST, LAST, *scene.traits.slow_steps)

    def _display(self, scene: Scene) -> None:
        names = {
            index: f"{index + 1}. {'Arrow' if note.to else 'Note'}: {note.text[:40]}"
            for index, note in enumerate(scene.annotations)
        }
        self._chooser.offer(names)
        self._chooser.display(self._chooser.index_in(scene))
        for button in self._buttons:
            button.setVisible(bool(scene.annotations))

    def _choose(self, index: int, to_type: bool) -> None:
        self._box.settle()
        self._chooser.wanted = index
        self._form.refresh()
        if to_type:
            self._form.bring_to(self._box)
            self._box.selectAll()

    def _jump(self) -> None:
        session = self._session
        self._choose(index := self._chooser.value(), to_type=False)
        note = session.scene.annotations[index]
        if (step := note_step(session.show, note)) is not None:
            session.playback.seek(step)

    def _retime(self) -> None:
        session = self._session
        self._box.settle()
        timing = note_timing(session.show, session.playback.index)
        change = partial(change_annotation, index=self._chooser.index_in(session.scene), **timing)
        session.edit("change a note’s step", change)

    def _remove(self) -> None:
        self._box.settle()
        index = self._chooser.index_in(self._session.scene)
        self._session.edit("remove a note", partial(remove_annotation, index=index))
