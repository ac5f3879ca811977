"""The line above the stage: a hint, a notice, the call for a label, or progress."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from gui.panels.widgets.actions import escape_ampersands
from gui.panels.widgets.buttons import button, push_button
from gui.panels.widgets.dialogs import ProgressBar
from gui.panels.widgets.layouts import hbox
from gui.panels.widgets.notes import Note
from gui.state.session import Session
from gui.state.tools.toolbox import Toolbox

_NOTICE_MS = 12_000


class HintBar(QFrame):
    def __init__(self, session: Session, toolbox: Toolbox, calls: Sequence[QAction]) -> None:
        super().__init__()
        self._session, self._toolbox, self._calls = session, toolbox, calls
        self._notice: tuple[str, bool] | None = None
        self.setFixedHeight(36)
        self.text = Note(role="hint")
        self.text.setAccessibleName("Hint")
        self._progress = ProgressBar("Progress")
        self._progress.setFixedSize(200, 12)
        self._cancel = push_button("Cancel", session.loader.cancel)
        self.offer = push_button("", self._take_offer)
        self.apply = push_button("Apply to all scenes", session.apply_to_all)
        for each in self.offer, self.apply:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._expiry = QTimer(self, interval=_NOTICE_MS, singleShot=True)
        self._expiry.timeout.connect(self._clear_notice)
        # A shortcut commits the typed field and then acts. If the field's value was refused,
        # the action must not clear that notice before it is read.
        self._just_refused = QTimer(self, interval=0, singleShot=True)
        # A change of screen also changes the tool, which must not clear what that change has cost.
        self._just_noticed = QTimer(self, interval=0, singleShot=True)

        self._buttons = [button(action, 16, labelled=True) for action in calls]
        for call in self._buttons:
            call.setProperty("role", "call")
        controls = *self._buttons, self.offer, self.apply, self._progress, self._cancel
        hbox((self.text, 1), *controls, on=self, margins=(12, 0, 8, 0))

        session.noticed.connect(self._show_notice)
        session.document.changed.connect(self._clear_notice)
        session.scope.changed.connect(self._refresh)
        session.show_changed.connect(self._refresh)
        session.playback.moved.connect(self._show_offer)
        session.jobs.progressed.connect(self._show_progress)
        toolbox.tool_changed.connect(self._follow_tool)
        calls[0].enabledChanged.connect(self._refresh)
        self._refresh()

    def _show_notice(self, text: str, refusal: bool) -> None:
        if refusal:
            self._just_refused.start()
        elif self._notice and self._just_refused.isActive():
            text, refusal = f"{self._notice[0]}  ·  {text}", True
        self._notice = text, refusal
        self._expiry.start()
        self._just_noticed.start()
        self._refresh()

    def _follow_tool(self) -> None:
        if not self._just_noticed.isActive():
            self._clear_notice()

    def _clear_notice(self) -> None:
        if not self._just_refused.isActive():
            self._notice = None
            self._expiry.stop()
        self._refresh()

    def _show_offer(self) -> None:
        offer = self._session.slide.offer
        self.offer.setVisible(offer is not None)
        self.offer.setText(escape_ampersands(offer.text) if offer else "")

    def _take_offer(self) -> None:
        if offer := self._session.slide.offer:
            self._session.edit(offer.text[0].lower() + offer.text[1:], offer.change)

    def _show_progress(self, share: float) -> None:
        self._progress.display(share)
        if self._notice is None and self._session.jobs.seconds_left is not None:
            self.text.setText(self._session.loader.status)

    def _refresh(self) -> None:
        calling = self._calls[0].isEnabled()
        hint = "The round waits. What does the audience say?" if calling else self._toolbox.hint
        if nouns := self._session.scope.nouns:
            hint = f"You changed the {nouns} of this scene only."
        self.apply.setVisible(bool(nouns))
        text, refusal = self._notice or (hint, False)
        self._show_offer()
        self.text.setText(text)
        role = "refusal" if refusal else "notice" if self._notice or calling or nouns else "hint"
        if role != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)
        for call in self._buttons:
            call.setVisible(calling)
        for widget in self._progress, self._cancel:
            widget.setVisible(self._session.jobs.busy)
