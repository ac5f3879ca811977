"""The Story tab: a scene's title, text, captions, picture, notes, questions, steps and parts."""

from functools import partial
from typing import Any, get_args

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPushButton, QWidget

from engine.edits.rounds import change_pace
from engine.lesson.schema import Scene
from engine.lesson.views import VIEWS
from engine.model import LessonError
from engine.setups.staging import StagePart, spelled_out
from engine.words import spelled
from gui.panels.inspector import picture
from gui.panels.inspector.annotations import AnnotationEditor
from gui.panels.inspector.captions import CaptionEditor
from gui.panels.inspector.form import Form
from gui.panels.inspector.handout import HandoutEditor
from gui.panels.inspector.proofreading import Proofreader
from gui.panels.inspector.text import TextEditor
from gui.panels.widgets.fields import Choice, Ticks
from gui.panels.widgets.layouts import hbox
from gui.panels.widgets.markup import MarkupBox
from gui.show.message import MessageShow
from gui.state.document import START
from gui.state.story_requests import StoryRequests
from gui.state.tools.table import NOTE
from gui.views import notices
from gui.views.controls.items import Control, Section, Widget, key, only, row
from gui.views.online.display_table import DISPLAYS

# "vote" has no box of its own: it is both of its halves.
_PARTS: tuple[str, ...] = tuple(part for part in get_args(StagePart) if part != "vote")


def fill(form: Form) -> None:
    reader = Proofreader(form)
    form.add(Section("Title"))
    title = MarkupBox(1, 4, one_paragraph=True)
    boxes = {"title": reader.field(None, key("Title", "paragraphs", "title"), title)}
    with form.only(lambda scene: not _has_plane(scene)):
        subtitle = MarkupBox(1, 4)
        subtitle.setPlaceholderText("Subtitle")
        boxes["subtitle"] = reader.field(None, key("Subtitle", "paragraphs", "subtitle"), subtitle)
    reader.remarks("title")
    reader.remarks("scene")
    boxes["text"] = TextEditor(form, reader).box
    boxes["caption"] = CaptionEditor(form, reader).box
    with form.only(_has_plane):
        AnnotationEditor(form, reader)
    picture.fill(form, reader)
    form.add(Section("Speaker’s notes"))
    form.row(None, key("Notes", "paragraphs", "notes", 4))
    _Questions(form, reader)
    with form.only(_has_plane):
        HandoutEditor(form)
        _staging(form)
    StoryRequests.of(form.session).field_wanted.connect(partial(_put_caret, form, boxes))


def _has_plane(scene: Scene) -> bool:
    return NOTE.suits(scene)


def _put_caret(form: Form, boxes: dict[str, MarkupBox], name: str) -> None:
    """A title or a caption is selected, to be typed over."""
    if not (box := boxes[name]).isVisibleTo(form):
        return
    form.session.playback.finish()
    form.bring_to(box)
    if name == "text":
        box.moveCursor(QTextCursor.MoveOperation.End)
    else:
        box.selectAll()


def _staging(form: Form) -> None:
    form.add(Section("Steps"))
    for names in dict.fromkeys(view.steps for view in VIEWS.values()):
        form.add_when(partial(_has_steps, names), partial(_add_steps, form, names))
    stride = key("Rounds in one step", "count", "stride")._replace(
        write=lambda scene, value: change_pace(scene, stride=value)
    )
    start = key("Start at round", "count", "start")._replace(after=lambda scene, value: START)
    rows = row("Rounds a step", stride), row("Start at round", start)
    form.add(only(lambda scene: scene.has_rounds, *rows))
    form.add(Section("Parts of the stage"))
    shown = Control(
        "Parts of the stage",
        "ticks",
        lambda scene: _all_but(scene.hide),
        lambda scene, ticked: scene.revised(hide=_all_but(ticked)),
        _PARTS,
    )
    form.row(None, shown)


def _add_steps(form: Form, names: tuple[str, ...]) -> None:
    steps = Control("Steps", "ticks", lambda scene: scene.chosen_steps, _choose_steps, _step_names)
    form.row(None, steps, made=[Ticks(names)])


def _step_names(scene: Scene) -> dict[str, str]:
    """The steps of a round go by the names that the stage has for them with this learner."""
    steps = scene.traits.steps
    names = {step: spelled(step) for step in steps}
    if scene.traits.runs == "one":
        names |= zip(steps, DISPLAYS[scene.learner.display].phase_names, strict=False)
    return names


def _has_steps(names: tuple[str, ...], scene: Scene) -> bool:
    return scene.traits.steps == names


def _all_but(parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(part for part in _PARTS if part not in spelled_out(parts))


def _choose_steps(scene: Scene, steps: tuple[str, ...]) -> Scene:
    if not steps:
        raise LessonError("a scene needs one step")
    return scene.revised(steps=steps)


class _Questions(QWidget):
    """The editor of a scene's questions, which shows one at a time."""

    def __init__(self, form: Form, reader: Proofreader) -> None:
        super().__init__()
        self._form, self._session = form, form.session
        self._wanted = 0
        self._chooser = Choice()
        self._chooser.setAccessibleName("Question")
        self._chooser.committed.connect(lambda: self._choose(self._chooser.value()))
        add, self._remove = QPushButton("Add"), QPushButton("Remove")
        add.setAccessibleName("Add a question")
        self._remove.setAccessibleName("Remove the question")
        add.clicked.connect(self._add)
        self._remove.clicked.connect(self._drop)
        hbox((self._chooser, 1), (add, 1), (self._remove, 1), on=self)
        form.add(Section("Questions"))
        form.widget(self)
        with form.only(lambda scene: bool(scene.questions)):
            ask = self._bound("Ask", "paragraphs", "ask")
            self._ask = reader.field("Ask", ask, MarkupBox(2, 6))
            answer = self._bound("Answer", "paragraphs", "answer")
            self._answer = reader.field("Answer", answer, MarkupBox(3, 8))
            reader.remarks("question")
            form.row("Before", self._bound("Asked before", "choice", "before", _step_choices))
            number = self._bound("Asked in round", "count", "round")
            form.add(only(self._has_a_round, row("In round", number)))
            form.note(lambda scene: "Until the answer, cover:")
            covers = self._bound("Covered parts", "ticks", "covers", _PARTS)
            form.row(None, covers._replace(read=lambda s: _all_but(_all_but(covers.read(s)))))
        self._session.scene_changed.connect(self._list)
        self._session.settled.connect(self._show_what_is_typed)
        self._list()

    def _has_a_round(self, scene: Scene) -> bool:
        has_step = scene.questions and scene.questions[self._index(scene)].before
        return (scene.traits.runs == "one" or scene.traits.has_own_rounds) and bool(has_step)

    def _show_what_is_typed(self) -> None:
        """Moves the playhead to the question or the answer that has the caret."""
        show, is_answer = self._session.show, self._answer.hasFocus()
        is_typed = (is_answer or self._ask.hasFocus()) and show.scene.questions
        if is_typed and not isinstance(show, MessageShow):
            wanted = show.scene.questions[self._index(show.scene)], is_answer
            for index, position in enumerate(show.script):
                if (position.question, position.answers) == wanted:
                    self._session.playback.seek(index)
                    return

    def _index(self, scene: Scene) -> int:
        return min(self._wanted, len(scene.questions) - 1)

    def _bound(self, name: str, widget: Widget, setting: str, detail: Any = None) -> Control:
        def now(scene: Scene) -> Control:
            return key(name, widget, f"questions.{self._index(scene)}.{setting}")

        return Control(
            name, widget, lambda s: now(s).read(s), lambda s, value: now(s).write(s, value), detail
        )

    def _list(self) -> None:
        scene = self._session.scene
        count = len(scene.questions)
        self._chooser.offer({index: f"{index + 1} of {count}" for index in range(count)})
        self._chooser.display(self._index(scene))
        for widget in self._chooser, self._remove:
            widget.setEnabled(count > 0)

    def _choose(self, index: int) -> None:
        self._wanted = index
        self._form.refresh()

    def _add(self) -> None:
        self._wanted = len(self._session.scene.questions)
        new = {"ask": notices.new_question(self._session.scene)}
        if self._session.edit("add a question", lambda s: s.revised(questions=(*s.questions, new))):
            self._ask.selectAll()
            self._form.bring_to(self._ask)

    def _drop(self) -> None:
        def change(scene: Scene) -> Scene:
            index = self._index(scene)
            return scene.revised(questions=scene.questions[:index] + scene.questions[index + 1 :])

        self._session.edit("remove a question", change)


def _step_choices(scene: Scene) -> dict[str | None, str]:
    return dict([(None, "The end"), *_step_names(scene).items()])
