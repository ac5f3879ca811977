"""The Story tab: a scene's picture, notes and questions, and what holds for the whole lesson."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.lesson.schema import Scene
from engine.words import counted
from gui.panels.inspector import lesson, picture
from gui.panels.inspector.annotations import AnnotationEditor
from gui.panels.inspector.form import Form, ItemChooser
from gui.panels.inspector.proofreading import Proofreader
from gui.panels.widgets.buttons import push_button, small_button
from gui.panels.widgets.fields import Tick
from gui.panels.widgets.layouts import GAP, hbox
from gui.panels.widgets.markup import MarkupBox
from gui.show.cue_places import cue_on_stage
from gui.show.handout import marks_of, with_mark
from gui.show.message import MessageShow
from gui.state.story_requests import StoryRequests
from gui.views import notices
from gui.views.controls import staging
from gui.views.controls.items import Named, Section, key, row
from gui.views.shows import controls_of

_NOTES = Named("Speaker’s notes", "Only you see them while you present.")
_QUESTION = Named("Add a question", "A question stops the scene for the audience.")
SETTINGS = _NOTES, _QUESTION, Named("Print this step", "Puts the step on stage into the handout.")


def fill(form: Form) -> None:
    reader, wanted = Proofreader(form), StoryRequests.of(form.session).field_wanted
    buttons = (
        small_button(name.title(), f"Type the {name}", partial(wanted.emit, name))
        for name in ("title", "text", "caption")
    )
    form.heading("Write", *buttons)
    form.explain("Or click the words on the stage.")
    reader.remarks("scene")
    form.add(Section(_NOTES.name))
    (notes,) = form.row(None, key("Notes", "paragraphs", "notes", 3), about=_NOTES.about)
    notes.setObjectName(_NOTES.name)
    _Questions(form, reader)
    picture.fill(form, reader)
    with form.only(lambda scene: scene.traits.has_plane):
        AnnotationEditor(form, reader)
        form.fold("Handout", partial(_Handout, form))
    form.fold("The whole lesson", partial(lesson.fill, form))


class _Handout(QObject):
    """The tick that marks the step on stage for the handout."""

    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self._form, self._session = form, form.session
        self._tick = Tick("Print this step")
        self._tick.setAccessibleName("Print this step")
        self._tick.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._tick.committed.connect(self._mark)
        self._clear = small_button("Clear", "Clear the steps to print", self._clear_marks)
        hbox(self._tick, GAP, self._clear, on=(line := QWidget()))
        form.add_row(line, display=self._display)
        form.note(_handout_summary)
        self._session.playback.moved.connect(self._follow_playhead)

    def _follow_playhead(self) -> None:
        if self._form.isVisible() and self._session.playback.goal is None:
            self._display(self._session.scene)

    def _display(self, scene: Scene) -> None:
        show = self._session.show
        # A show that is being worked out has no steps yet.
        has_steps = not isinstance(show, MessageShow)
        self._tick.setEnabled(has_steps)
        self._tick.display(has_steps and bool(marks_of(scene, show, self._session.playback.index)))
        self._clear.setEnabled(bool(scene.handout))

    def _mark(self) -> None:
        session, is_wanted = self._session, self._tick.value()
        show, index = session.show, session.playback.index
        name = "mark the step" if is_wanted else "unmark the step"
        session.edit(name, lambda scene: with_mark(scene, show, index, is_wanted))

    def _clear_marks(self) -> None:
        self._session.edit("clear the steps to print", lambda scene: scene.revised(handout=()))


def _handout_summary(scene: Scene) -> str:
    if not scene.handout:
        return "With no step marked, the handout chooses up to three."
    return f"{counted(len(scene.handout), 'step')} marked. The handout prints no others."


class _Questions(QWidget):
    """The editor of a scene's questions, which shows one at a time."""

    def __init__(self, form: Form, reader: Proofreader) -> None:
        super().__init__()
        self._form, self._session = form, form.session
        self._chooser = chooser = ItemChooser("Question", "questions")
        chooser.committed.connect(self._choose)
        add = push_button("Add", self._add, _QUESTION.name)
        self._remove = push_button("Remove", self._drop, "Remove the question")
        hbox((self._chooser, 1), (add, 1), (self._remove, 1), on=self)
        form.add(Section("Questions"))
        form.add_row(self)
        form.explain(_QUESTION.about)
        with form.only(lambda scene: bool(scene.questions)):
            ask = chooser.control("Ask", "paragraphs", "ask")
            self._ask = reader.field("Ask", ask, MarkupBox(2, 6))
            answer = chooser.control("Answer", "paragraphs", "answer")
            self._answer = reader.field("Answer", answer, MarkupBox(3, 8))
            reader.remarks("question")
            before = chooser.control("Asked before", "choice", "before", _step_choices)
            form.row("Before", before, about="The step that gives the answer away.")
            number = chooser.control("Asked in round", "count", "round")
            with form.only(self._has_a_round):
                form.row("In round", number, about="The round of that step.")
            covers = chooser.control("Covered parts", "ticks", "covers", staging.PARTS)
            both = covers._replace(read=lambda s: staging.all_but(staging.all_but(covers.read(s))))
            hidden = row(None, both, about="Ticked parts stay hidden until the answer.")
            form.fold("Cover parts of the stage", partial(form.add, hidden))
        self._session.scene_changed.connect(self._list)
        self._session.settled.connect(self._show_what_is_typed)
        self._list()

    def _has_a_round(self, scene: Scene) -> bool:
        has_step = scene.questions and scene.questions[self._chooser.index_in(scene)].before
        return (scene.traits.runs == "one" or scene.traits.has_own_rounds) and bool(has_step)

    def _show_what_is_typed(self) -> None:
        """Moves the playhead to the question or the answer that has the caret."""
        show, is_answer = self._session.show, self._answer.hasFocus()
        is_typed = (is_answer or self._ask.hasFocus()) and show.scene.questions
        if is_typed and not isinstance(show, MessageShow):
            wanted = show.scene.questions[self._chooser.index_in(show.scene)], is_answer
            for index, position in enumerate(show.script):
                if (position.question, position.answers) == wanted:
                    self._session.playback.seek(index)
                    return

    def _list(self) -> None:
        scene = self._session.scene
        count = len(scene.questions)
        self._chooser.offer({index: f"{index + 1} of {count}" for index in range(count)})
        self._chooser.display(self._chooser.index_in(scene))
        for widget in self._chooser, self._remove:
            widget.setEnabled(count > 0)

    def _choose(self) -> None:
        self._chooser.wanted = self._chooser.value()
        self._form.refresh()

    def _next_step(self) -> dict[str, Any]:
        """The keys that ask a question where the playhead rests, unless that is at either end."""
        session, index = self._session, self._session.playback.index
        if 0 < index < session.playback.last:
            cue = cue_on_stage(session.show, index + 1)
            if cue.step in session.scene.traits.steps:
                return {"before": cue.step, "round": cue.round or 1}
        return {}

    def _add(self) -> None:
        self._chooser.wanted = len(self._session.scene.questions)
        new = {"ask": notices.new_question(self._session.scene), **self._next_step()}
        if self._session.edit("add a question", lambda s: s.revised(questions=(*s.questions, new))):
            self._ask.selectAll()
            self._form.bring_to(self._ask)

    def _drop(self) -> None:
        def change(scene: Scene) -> Scene:
            index = self._chooser.index_in(scene)
            return scene.revised(questions=scene.questions[:index] + scene.questions[index + 1 :])

        self._session.edit("remove a question", change)


def _step_choices(scene: Scene) -> dict[str | None, str]:
    steps = controls_of(scene.traits).steps_in(scene)
    return {None: "The end"} | {step: steps[step].name for step in scene.traits.steps}
