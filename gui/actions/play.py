"""The Play menu."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.edits.rounds import change_pace
from gui.actions.menu import Menu
from gui.panels.widgets.icons import icon
from gui.show.rounds import skims
from gui.state.navigator import Navigator
from gui.state.scene_commands import ROUNDS
from gui.state.session import Session


class PlayMenu(Menu):
    presenting_wanted = Signal()
    recording_wanted = Signal()
    review_wanted = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__("&Play", window)
        self._session, playback = session, session.playback
        self._navigator = navigator = Navigator(session)
        # PowerPoint's keys, which clickers send. Those with Return are its keys on a Mac.
        self.present = self.command(
            "&Present from this step",
            self.presenting_wanted.emit,
            "Shift+F5 Ctrl+Return",
            picture="presentation-play",
        )
        self.present.setIconText("Present")
        self.command("Present from the &first scene", self._present_all, "F5 Ctrl+Shift+Return")
        self.command("Present and &record…", self.recording_wanted.emit, "F9", picture="microphone")
        review = self.command("&Open a recording…", self.review_wanted.emit)
        review.setStatusTip("Trim it, record a scene again, or make its video")
        self.addSeparator()
        self.moves = [
            self.command(text, act, keys, picture=picture)
            for text, act, keys, picture in (
                ("To the start", partial(playback.seek, 0), "Home", "page-first"),
                ("Round back", playback.round_back, "Shift+Left", "chevron-double-left"),
                ("Step back", playback.step_back, "Left", "chevron-left"),
                ("Play or pause", playback.toggle, "Space K", "play"),
                ("Step forward", playback.step_forward, "Right", "chevron-right"),
                ("Round forward", playback.round_forward, "Shift+Right", "chevron-double-right"),
                ("To the end", lambda: playback.seek(playback.last), "End", "page-last"),
            )
        ]
        self._play = self.moves[3]
        self.addSeparator()
        self.command("Step back through the lesson", navigator.back, "PgUp")
        self.command("Step on through the lesson", navigator.forward, "PgDown")
        self.command("Previous scene", partial(navigator.by_scenes, -1), "Ctrl+PgUp")
        self.command("Next scene", partial(navigator.by_scenes, 1), "Ctrl+PgDown")
        self.addSeparator()
        self.skim = self.switch(
            "S&kip quiet rounds", self._set_skim, "Shift+M", picture="debug-step-over", needs=ROUNDS
        )
        self.skim.setStatusTip("Passes quickly over the rounds in which nothing is learned.")
        session.scene_changed.connect(self._follow_scene)
        session.show_changed.connect(self._follow_scene)
        playback.playing_changed.connect(self._follow_playing)
        self._follow_scene()

    def _present_all(self) -> None:
        self._navigator.to_scene(0)
        self.presenting_wanted.emit()

    def _set_skim(self, wanted: bool) -> None:
        self._session.edit("change skimming", lambda scene: change_pace(scene, skim=wanted))

    def _follow_scene(self) -> None:
        scene = self._session.scene
        self.skim.setEnabled(scene.has_rounds)
        rounds = (
            scene.rounds if scene.traits.has_own_rounds else len(self._session.show.slides.places)
        )
        self.skim.setChecked(skims(scene, rounds))

    def _follow_playing(self) -> None:
        self._play.setIcon(icon("pause" if self._session.playback.playing else "play"))
