"""What the random user does both in the editor and while presenting."""

import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from gui.frames.chart_data import charts_of
from tests.gui import driving
from tests.gui.driving import LEFT, RIGHT, spin, until

MOVES = "Right Left PgDown PgDown PgUp Home End Space Shift+Right Shift+Left Ctrl+PgDown Ctrl+PgUp"
NUMBERS = "0", "1", "2", "3", "5", "8", "12", "40", "0.2", "0,5", "-3", "1e400", "99999999999"
WORDS = (
    *("", " ", "wet", "a, b, c", "<b>a&b", "{mistakes} {x}", "$\\frac{1}{m}$", "$\\frac{$"),
    *("# *A* `b`", "\\newcommand{\\R}{\\R}", "long " * 12),
)
_SOUGHT = (
    *("learner: ", "order: ", "view: ", "language: ", "class: ", "policy: ", "feedback: ", "cost"),
    *("noise 0.3", "seed 3", "trials 5", "size 0", "rounds 7", "weight", "zzz", "$\\("),
)
_CHART_KEYS = "X Y X Y + + - Z 1 2 3 Left Right Ctrl+Left Ctrl+Up Ctrl+G Ctrl+C Tab S Del"
# Seconds of the processor after which the user cancels a job and undoes its cause.
_PATIENCE = 0.25
# A field keeps the spaces that were typed around its words, and the lesson does not.
_READERS = {
    QLineEdit: lambda field: field.text().strip(),
    QPlainTextEdit: lambda field: field.toPlainText().strip(),
    QComboBox: QComboBox.currentText,
    QSlider: QSlider.value,
    QAbstractButton: QAbstractButton.isChecked,
}


def fields(form):
    """Its visible fields in order, with their accessible names and what they show."""
    return [
        (widget.accessibleName() or getattr(widget, "text", str)(), widget, read(widget))
        for widget in form.findChildren(QWidget)
        for kind, read in _READERS.items()
        if isinstance(widget, kind) and widget.isVisibleTo(form) and widget.isEnabled()
    ]


def _sets_a_value(entry):
    """The other entries of the search trigger an action, which may open any dialog."""
    return entry.act and getattr(entry.act, "__name__", "") != "trigger"


class User:
    """A subclass gives `session`, `view`, `toolbox`, `charts` and the `weights` of its actions."""

    may_cancel = True

    def __init__(self, window, random, record):
        self.window, self.random, self.record = window, random, record

    def act(self):
        weights = self.weights()
        action = self.random.choices(list(weights), list(weights.values()))[0]
        self.record.note("action", action.__name__)
        action()
        spin()
        until(lambda: not self.toolbox.waiting_click)
        # Outside of the app's own event loop, Qt would keep what an event has asked it to delete.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait_for_the_show(self):
        session, began = self.session, time.process_time()
        while session.jobs.busy:
            if self.may_cancel and time.process_time() > began + _PATIENCE:
                self.record.note("cancelled", session.scene.view)
                session.loader.cancel()
                self.take_back()
                began = time.process_time()
            spin(2)

    def waits_for(self, condition):
        """Whether it came true before the user's patience ran out."""
        began = time.process_time()
        until(lambda: condition() or time.process_time() > began + 4 * _PATIENCE)
        return condition()

    def take_back(self):
        """A live session does it by itself."""

    def press(self, *choices):
        self.record.note("key", key := self.random.choice(choices))
        driving.press(key)

    def place(self):
        """Often on a point, mostly on the plane, and sometimes anywhere."""
        show, luck = self.session.show, self.random.random()
        if luck < 0.3 and len(show.slides.places):
            point = self.random.choice(show.slides.places.tolist())
            # An enlarged plane has points beyond the stage.
            if self.view.rect().contains(place := driving.at(self.view, self.session, *point)):
                return place
        frame = self.session.frame()
        plane = frame.plane_near(*self.somewhere_in(frame.viewport)) or show.plane
        area = plane.area if luck < 0.8 else frame.viewport.inset(0, 0, 1, 1)
        return self.view.mapFromScene(*self.somewhere_in(area))

    def somewhere_in(self, area):
        left, top, width, height = area
        return left + width * self.random.random(), top + height * self.random.random()

    def somewhere_on(self, widget):
        """On the part of it that a small screen shows."""
        shown = widget.visibleRegion().boundingRect()
        across, down = (self.random.randrange(max(side, 1)) for side in shown.size().toTuple())
        return shown.topLeft() + QPoint(across, down)

    def click_stage(self):
        place, button = self.place(), self.random.choice([LEFT, RIGHT])
        self.record.log(f"{button.name} at {self.view.mapToScene(place).toTuple()}")
        driving.click(self.view, place, button)

    def hover_stage(self):
        self.record.log(f"at {self.view.mapToScene(place := self.place()).toTuple()}")
        driving.hover(self.view, place)

    def drag_stage(self):
        view, places = self.view, [self.place() for _ in range(3)]
        self.record.log(f"over {[view.mapToScene(place).toTuple() for place in places]}")
        driving.hold(view, places[0])
        driving.hover(view, places[1])
        if self.random.random() < 0.2:
            self.press("Ctrl+Z", "PgDown", "Ctrl+PgDown", "E", "Space")
        driving.hover(view, places[2])
        driving.let_go(view, places[2])

    def zoom(self):
        place, notches = self.place(), self.random.choice([-3, 1, 4])
        self.record.log(f"{notches} at {self.view.mapToScene(place).toTuple()}")
        driving.turn_wheel(self.view, place, notches)
        if self.random.random() < 0.3:
            driving.drag(self.view, place, self.place(), button=Qt.MouseButton.MiddleButton)
        elif self.random.random() < 0.3:
            self.press("Z", "Ctrl+Left", "Ctrl+Up")

    def explore_a_chart(self):
        """Nothing that is done in it may reach the lesson or the playhead."""
        session = self.session
        self.wait_for_the_show()
        session.playback.finish()
        if not charts_of(session.frame()):
            session.playback.seek(session.playback.last)
        charts, before = charts_of(session.frame()), (session.lesson, session.playback.index)
        if charts and self.random.random() < 0.5:
            area = self.random.choice(charts).plot
            driving.double_click(self.view, self.view.mapFromScene(*self.somewhere_in(area)))
        else:
            self.press("Ctrl+G")
        if (explorer := self.charts.explorer) and explorer.isVisible():
            self.record.note("chart", session.scene.view)
            until(lambda: QApplication.activeWindow() is explorer.window())
            for _ in range(5):
                User.press(self, *_CHART_KEYS.split())
                places = [self.somewhere_on(explorer.plot) for _ in range(2)]
                driving.turn_wheel(explorer.plot, places[0], self.random.choice([-9, 2, 30]))
                driving.drag(explorer.plot, *places, button=self.random.choice([LEFT, RIGHT]))
                spin()
            driving.press("Esc")
            assert not explorer.isVisible()
            assert (session.lesson, session.playback.index) == before

    def search(self):
        """Gives a setting or a what-if one of its values."""
        window = QApplication.activeWindow()
        self.press("Ctrl+K")
        if not (box := QApplication.activePopupWidget()):
            return
        self.record.log(words := self.random.choice(_SOUGHT))
        driving.type_text(words)
        if rows := [n for n, each in enumerate(box.found[:12]) if _sets_a_value(each)]:
            self.record.log(box.found[row := self.random.choice(rows)].name)
            driving.press(*["Down"] * row, "Return")
        self.come_back(window)

    def move_playhead(self):
        self.press(*MOVES.split())

    def jump_to_a_step(self):
        playback = self.session.playback
        self.record.log(str(step := self.random.randint(0, playback.last)))
        playback.seek(step)

    def let_time_pass(self):
        self.record.log(f"{(seconds := self.random.choice([0.1, 0.3, 2]))} s")
        self.session.playback.advance(seconds)

    def use(self, name, field):
        field.setFocus()
        self.record.note("field", name)
        window = field.window()
        if isinstance(field, QLineEdit | QPlainTextEdit):
            numeric = type(field).__name__ in ("NumberField", "CountField")
            self.type(*(NUMBERS if numeric and self.random.random() < 0.9 else WORDS))
            self.come_back(window)
            self.leave_field()
        elif isinstance(field, QComboBox):
            # Thousands of trials would take long, and try nothing new.
            if rows := [r for r in range(field.count()) if ",000" not in field.itemText(r)]:
                self.record.log(field.itemText(row := self.random.choice(rows)))
                field.setCurrentIndex(row)
                field.activated.emit(row)
        else:
            User.press(self, *(["Left", "Right"] if isinstance(field, QSlider) else ["Space"]))
            self.come_back(window)

    def leave_field(self):
        driving.press("Tab")

    def type(self, *choices):
        self.record.log(f"type {(text := self.random.choice(choices))!r}")
        driving.press("Ctrl+A", "Del")
        driving.type_text(text)

    def come_back(self, window):
        """Closes a menu or dialog. Offscreen, even a closed popup stays the active window."""
        spin()
        opened = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if opened and opened is not window:
            opened.close()
        if opened or QApplication.activeWindow() is not window:
            window.activateWindow()
            until(lambda: QApplication.activeWindow() is window)
