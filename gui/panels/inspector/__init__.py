"""The inspector, with the settings of a scene."""

from functools import partial

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QWidget

from gui.panels.inspector import axes, lesson, scene
from gui.panels.inspector.form import Form
from gui.state.session import Session
from gui.state.story_requests import StoryRequests


def _fill_story(form: Form) -> None:
    from gui.panels.inspector import story  # would slow every start

    story.fill(form)


_TABS = {"Scene": scene.fill, "Axes": axes.fill, "Story": _fill_story, "Lesson": lesson.fill}


class Inspector(QTabWidget):
    """A tab for each form. A form gets its rows when it is first needed."""

    def __init__(self, session: Session) -> None:
        super().__init__(documentMode=True)
        self.setAccessibleName("Inspector")
        self.tabBar().setAccessibleName("Inspector pages")
        self.setMinimumWidth(270)
        forms = {title: Form(session, fill) for title, fill in _TABS.items()}
        for title, form in forms.items():
            self.addTab(_scrolling(form), title)
        requests = StoryRequests.of(session)
        for request in requests.field_wanted, requests.annotation_chosen:
            request.connect(partial(_prepare_for, forms["Story"], request))


def _scrolling(form: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(form)
    return area


def _prepare_for(form: Form, request: SignalInstance, *details: object) -> None:
    """Brings a hidden form up to date. Rows that are new have missed the request, so it repeats."""
    was_empty = form.is_empty
    form.refresh()
    if was_empty:
        request.emit(*details)
