"""The frame on the projector: the session's, zoomed, with answers and with the mark of a change."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from gui.frames.frame import Frame
from gui.presenter.live_session import LiveSession
from gui.presenter.pen import Pen
from gui.show.inspection import Inquiry, with_answers
from gui.state.tools.toolbox import Toolbox
from gui.views.differences import live_change_label
from gui.views.live_marks import with_dashes, with_mark, with_truth


class LiveFrames(QObject):
    changed = Signal()

    def __init__(self, session: LiveSession, toolbox: Toolbox, pen: Pen) -> None:
        super().__init__(session)
        self._session, self._toolbox, self._pen = session, toolbox, pen
        self._inquiry = Inquiry()
        self.mark = self._status = ""
        self._asked_on = session.show.scene
        toolbox.zoom.changed.connect(self.changed)
        session.scene_changed.connect(self._follow_scene)
        session.playback.moved.connect(self.changed)
        session.layout_changed.connect(self.changed)
        toolbox.pointer_changed.connect(self.changed)

    @property
    def inquiry(self) -> Inquiry:
        # A hypothesis belongs to one grid, and a point to one list.
        if (scene := self._session.show.scene) is not self._asked_on:
            self._asked_on = scene
            self._inquiry = replace(self._inquiry, hypothesis=None, point=None)
        return self._inquiry

    def set_inquiry(self, inquiry: Inquiry) -> None:
        if inquiry != self.inquiry:
            self._inquiry = inquiry
            self.changed.emit()

    def ask(self, **changes: Any) -> None:
        self.set_inquiry(replace(self.inquiry, **changes))

    def set_status(self, text: str) -> None:
        """A few words on work that is under way."""
        if text != self._status:
            self._status = text
            self.changed.emit()

    def frame(self) -> Frame:
        session = self._session
        frame = with_answers(session.frame(), session.show, session.playback.index, self.inquiry)
        if self.mark:
            frame = with_dashes(frame, lambda: session.scene_cache.get(session.rehearsed_scene))
        if (pointer := self._toolbox.pointer).sees_truth:
            frame = with_truth(frame, session.scene, session.anchor, pointer.drawing)
        text = "  ·  ".join(filter(None, [self.mark, self._status]))
        return with_mark(self._pen.over(frame), session.layout, text)

    def _follow_scene(self) -> None:
        scene, rehearsed = self._session.scene, self._session.rehearsed_scene
        is_same = scene is rehearsed or scene == rehearsed
        mark = "" if is_same else live_change_label(rehearsed, scene)
        if mark != self.mark:
            self.mark = mark
            self.changed.emit()
