"""The editor of the caption of the step on stage."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from engine.edits.story import own_caption, set_caption
from engine.lesson.schema import Scene
from engine.setups.words import CaptionSpec
from engine.words import spelled
from gui.panels.inspector.form import Form
from gui.panels.inspector.proofreading import Proofreader
from gui.panels.widgets.buttons import small_button
from gui.panels.widgets.fields import Choice
from gui.panels.widgets.markup import MarkupBox
from gui.show.cue_places import app_caption, caption_cue, find
from gui.show.cues import Cue
from gui.show.message import MessageShow
from gui.views.controls.items import Control
from gui.views.shows import controls_of

_SENTENCE = "{caption}"


def _name_of(scene: Scene, cue: Cue) -> str:
    named = controls_of(scene.traits).steps_in(scene).get(cue.step)
    name = named.name if named else spelled(cue.step)
    return f"{name}, round {cue.round}" if cue.round else name


class CaptionEditor(QObject):
    """The box holds what the stage says. Where that is the app's sentence, {caption} is kept."""

    def __init__(self, form: Form) -> None:
        super().__init__(form)
        reader = Proofreader(form)
        self._form, self._session = form, form.session
        # The step that the box belongs to, and the app's sentence there.
        self._cue, self._sentence = Cue(""), ""
        self._followed: object = None
        self.box = MarkupBox(2, 6, one_paragraph=True)
        self.box.setPlaceholderText("This step has no caption.")
        self._hide = small_button("Hide", "Hide the caption", partial(self._set, "hide", ""))
        self._restore = small_button(
            "Restore", "Restore the caption", partial(self._set, "restore", None)
        )
        self._every = QCheckBox("In every round")
        self._every.setAccessibleName("Caption in every round")
        self._every.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._every.clicked.connect(self._change_scope)
        self._list = Choice(name="Own captions")
        self._list.committed.connect(self._jump)
        self._list.setMinimumContentsLength(16)
        buttons = self._list, self._every, self._hide, self._restore
        self._heading = form.heading("Caption", *buttons, display=self._display)
        control = Control("Caption", "paragraphs", self._read, self._write)
        reader.field(None, control, self.box, lambda: {"caption": "the app’s own sentence"})
        reader.remarks("caption")
        self._session.playback.moved.connect(self._follow_playhead)

    def _follow_playhead(self) -> None:
        session = self._session
        position = session.show, session.playback.index
        # A refresh in every step of an animation would cost frames.
        if self._form.isVisible() and self._followed != position and session.playback.goal is None:
            if caption_cue(*position) != self._cue and not session.jobs.busy:
                self.box.settle()
                self.box.continues = False
            self._form.refresh()

    def _own(self, scene: Scene) -> CaptionSpec | None:
        return own_caption(scene, *self._cue)

    def _round(self, scene: Scene) -> int | None:
        """That of the caption which the box edits."""
        own = self._own(scene)
        return own.round if own else self._cue.round

    def _folded(self, text: str) -> str:
        return text.replace(self._sentence, _SENTENCE) if self._sentence else text

    def _read(self, scene: Scene) -> str:
        own = self._own(scene)
        text = own.text if own else _SENTENCE
        # A typed {caption} must not unfold under the caret.
        if self.box.hasFocus() and self.box.value() == text:
            return text
        return text.replace(_SENTENCE, self._sentence).strip()

    def _write(self, scene: Scene, typed: str) -> Scene:
        text, round = self._folded(typed), self._round(scene)
        plain = set_caption(scene, self._cue.step, round, None)
        if text in (_SENTENCE, self._sentence) and self._own(plain) is None:
            return plain
        return set_caption(scene, self._cue.step, round, text)

    def _display(self, scene: Scene) -> None:
        session = self._session
        position = session.show, session.playback.index
        # A show that is being worked out has no steps yet, and the box keeps the one it had.
        is_typed_in = self.box.document().isModified() or (
            session.jobs.busy and self.box.hasFocus() and isinstance(session.show, MessageShow)
        )
        if self._form.isVisible() and self._followed != position and not is_typed_in:
            self._followed = position
            self._cue, self._sentence = caption_cue(*position), app_caption(*position)
        own = self._own(scene)
        self._heading.setText(_name_of(scene, self._cue))
        self._hide.setEnabled(bool(own.text if own else self._sentence))
        self._restore.setEnabled(own is not None)
        self._every.setVisible(self._cue.round is not None)
        self._list.setVisible(bool(scene.captions))
        self._every.setChecked(own is not None and own.round is None)
        entries = {
            cue: f"{_name_of(scene, cue)}: {' '.join(caption.text[:60].split()) or '(hidden)'}"
            for caption in sorted(scene.captions, key=lambda caption: caption.round or 0)
            for cue in [Cue(caption.step, caption.round)]
        }
        self._list.offer({None: f"Your captions ({len(entries)})"} | entries)
        self._list.display(None)

    def _set(self, verb: str, text: str | None) -> None:
        self.box.settle()
        step, round = self._cue.step, self._round(self._session.scene)
        self._session.edit(f"{verb} the caption", lambda s: set_caption(s, step, round, text))

    def _change_scope(self, is_for_all: bool) -> None:
        self.box.settle()
        step, round = self._cue

        def change(scene: Scene) -> Scene:
            own = self._own(scene)
            without = set_caption(scene, step, self._round(scene), None)
            text = own.text if own else _SENTENCE
            return set_caption(without, step, None if is_for_all else round, text)

        self._session.edit("change the caption’s rounds", change)

    def _jump(self) -> None:
        session, cue = self._session, self._list.value()
        if cue is None:
            return
        if (index := find(session.show, cue)) is not None:
            session.playback.seek(index)
        self._form.refresh()
        if self._own(session.scene) != own_caption(session.scene, *cue):
            # That step does not show it, and so the box takes it up, to be read or restored.
            self._cue, self._sentence = cue, _SENTENCE
        self._form.refresh()
        self._form.bring_to(self.box)
