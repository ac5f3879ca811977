"""The wide editor under the stage, for a scene's title, its text and its captions."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.panels.inspector.form import Form, FormTabs
from gui.panels.widgets.buttons import small_button
from gui.panels.widgets.layouts import hbox
from gui.panels.widgets.text_fields import settle_typing
from gui.stage.view import StageView
from gui.state.session import Session
from gui.state.story_requests import StoryRequests, field_at

if TYPE_CHECKING:
    from gui.panels.widgets.markup import MarkupBox

_PAGES = {"title": "Title", "subtitle": "Title", "text": "Text", "caption": "Caption"}
_LEAST_LINES = 8


class Writer(FormTabs):
    """It is hidden until words are to be typed. Only then are its editors imported."""

    def __init__(self, session: Session, stage: StageView) -> None:
        fills = {"Title": self._fill_title, "Text": self._fill_text, "Caption": self._fill_caption}
        super().__init__("Editor of words", session, fills)
        self._session, self._stage = session, stage
        self._boxes: dict[str, MarkupBox] = {}
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(_LEAST_LINES * self.fontMetrics().lineSpacing())
        self.done = small_button("Done", "Close the editor of words", self.finish)
        corner = QWidget()
        self._buttons = hbox(self.done, on=corner, margins=(0, 3, 8, 3), spacing=4)
        self.setCornerWidget(corner)
        self.hide()
        self.tabBarClicked.connect(lambda index: self._put_caret(self.tabText(index).lower()))
        StoryRequests.of(session).field_wanted.connect(self._put_caret)
        session.document.replaced.connect(self.hide)
        stage.moved.connect(self._point_at)

    def _point_at(self, x: float, y: float) -> None:
        """The pointer shows which words on the stage can be typed."""
        shapes, is_words = Qt.CursorShape, field_at(self._session.frame(), x, y)
        self._stage.viewport().setCursor(shapes.IBeamCursor if is_words else shapes.ArrowCursor)

    def _fill_title(self, form: Form) -> None:
        from gui.panels.inspector.text import add_title

        self._boxes["title"], self._boxes["subtitle"] = add_title(form)
        self._boxes["title"].entered.connect(self._leave_title)

    def _leave_title(self) -> None:
        scene = self._session.scene
        if scene.traits.has_plane:
            self.finish()
        else:
            self._put_caret("text" if scene.text else "subtitle")

    def _fill_text(self, form: Form) -> None:
        from gui.panels.inspector.text import TextEditor

        editor = TextEditor(form)
        self._boxes["text"] = editor.box
        self._buttons.insertWidget(0, editor.insert)
        self.currentChanged.connect(lambda _: editor.insert.setVisible(form.isVisibleTo(self)))

    def _fill_caption(self, form: Form) -> None:
        from gui.panels.inspector.captions import CaptionEditor

        self._boxes["caption"] = CaptionEditor(form).box

    def _put_caret(self, name: str) -> None:
        """A title or a caption is selected, to be typed over."""
        if name not in _PAGES:  # a click beside the tabs
            return
        self._session.playback.finish()
        form = self.forms[_PAGES[name]]
        form.bring_forward()
        self.show()
        form.refresh()
        if (box := self._boxes[name]).isVisibleTo(form):
            form.bring_to(box)
            if name == "text":
                box.moveCursor(QTextCursor.MoveOperation.End)
            else:
                box.selectAll()

    def finish(self) -> None:
        """Closes the editor, and gives the keys back to the stage."""
        settle_typing()
        self._stage.setFocus()
        self.hide()
