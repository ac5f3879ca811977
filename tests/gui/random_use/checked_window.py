"""A window, its random user, and the checks that follow each action."""

from PySide6.QtWidgets import QApplication

from tests.gui.driving import drought, lecture, spin
from tests.gui.random_use import checks
from tests.gui.random_use.editing import Editing
from tests.gui.random_use.presenting import Presenting


class CheckedWindow:
    def __init__(self, open_window, random, record, folder):
        scenes = [scene.revised(trials=10) for scene in lecture().scenes]
        self.window = open_window(lecture().revised(scenes=(*scenes, drought())))
        self.window.resize(800, 500)
        self.user = self._editing = Editing(self.window, random, record, folder)
        self._fresh, self._folder = checks.FreshLoad(), folder

    def act(self, number):
        window, user = self.window, self.user
        user.act()
        self._editing.files.follow_the_export()
        if not window.presenter:
            user = self.user = self._editing
        elif user is self._editing:
            user = self.user = Presenting(window, user.random, user.record, self._folder)
        # Now and then the next action comes before the result of this one.
        if user.random.random() < 0.8 or number % 5 == 0:
            user.wait_for_the_show()
            self.check(number)
        user.record.note_stage(user)

    def check(self, number=0):
        """The dearer checks follow only some actions. All of them follow number 0."""
        window, user = self.window, self.user
        if number % 200 == 0:
            self._fresh.forget()
        self._fresh.check(user.session)
        if window.presenter:
            assert user.view.stage.frame == window.presenter.frames.frame()
        else:
            checks.check_controls(window)
        if number % 5 == 0:
            checks.check_screen(user.view)
        if number % 25 == 0:
            checks.check_kept_pictures(user.view)
        if number % 100 == 0 and not window.presenter:
            checks.check_inspector(window)

    def describe(self):
        session = self.user.session
        scene = session.scene.model_dump_json(exclude_unset=True)
        return f"At step {session.playback.index} and {session.layout.stage} of {scene}"

    def abandon(self):
        for widget in QApplication.activePopupWidget(), QApplication.activeModalWidget():
            if widget:
                widget.close()
        self.window.view.setFocus()
        self.window.exporting.close()
        if self.window.presenter:
            self.window.presenter.leave()
        self.window.session.live_changes.clear()
        self.window.session.live_ink.clear()
        self.window.session.document.history.setClean()
        self.window.close()
        spin()
