"""The two screens, voting and ERM, and the switch that shows ERM's truth."""

from functools import partial

from PySide6.QtCore import QObject

from engine import edits
from engine.lesson.schema import Scene
from engine.lesson.views import VIEWS
from gui.actions.menu import Menu
from gui.show.steps import Anchor, anchor_of
from gui.state.document import END
from gui.state.session import Change, Session
from gui.state.tools.table import BY_TRUTH, POSITIVE
from gui.state.tools.toolbox import Toolbox

_ERM = VIEWS["erm"]
_TRUTH, _TRUE_ERROR = anchor_of(_ERM, "truth"), anchor_of(_ERM, "true-error")


def _with_truth_shown(scene: Scene) -> Scene:
    steps = scene.steps and tuple(dict.fromkeys((*scene.steps, "truth", "true-error")))
    return edits.with_truth(scene).revised(steps=steps)


class Screens(QObject):
    def __init__(self, menu: Menu, session: Session, toolbox: Toolbox) -> None:
        """Adds its commands to a menu."""
        super().__init__(menu)
        self._session, self._toolbox = session, toolbox
        # By a scene's index and title: that scene before and after its last change of screen.
        self._switches: dict[tuple[int, str], tuple[Scene, Scene]] = {}
        self.voting = menu.switch(
            "&Voting: hypotheses vote on each point",
            lambda _: self._go("online", END),
            picture="vote-outline",
        )
        self.voting.setIconText("Voting")
        self.erm = menu.switch(
            "&ERM: fit a sample, and see the true error",
            lambda _: self._go("erm", _TRUE_ERROR),
            picture="vector-rectangle",
        )
        self.erm.setIconText("ERM")
        self.truth = menu.switch(
            "Show the t&ruth", self._show_truth, picture="eye-outline", needs="an ERM scene"
        )
        self.truth.setIconText("Show")
        session.scene_changed.connect(self._follow)
        session.playback.moved.connect(self._follow)
        session.document.replaced.connect(self._switches.clear)
        session.document.replaced.connect(self._suit_the_opened_lesson)
        self._suit_the_opened_lesson()
        self._follow()

    def _go(self, view: str, at: Anchor) -> None:
        session, scene = self._session, self._session.document.current.scene
        place = session.scene_index, scene.title
        left, arrived = self._switches.get(place, (scene, scene))
        change: Change = edits.to_erm if view == "erm" else edits.to_voting
        if (left.view, arrived.view) == (view, scene.view):
            change = partial(edits.return_to, left, arrived)
        if scene.view != view and session.edit("change the screen", change, after=at):
            self._switches[place] = scene, session.document.current.scene
            self._let_the_truth_label()
        self._follow()

    def _let_the_truth_label(self) -> None:
        scene = self._session.scene
        has_truth = scene.view == "erm" and scene.world and scene.world.target
        if has_truth and self._toolbox.tool is POSITIVE:
            self._toolbox.choose(BY_TRUTH)

    def _suit_the_opened_lesson(self) -> None:
        """Points that were clicked in for ERM go on being labelled as they were."""
        if self._session.scene.sample.kind == "points":
            self._let_the_truth_label()

    def _show_truth(self, wanted: bool) -> None:
        session = self._session
        at = _TRUE_ERROR if wanted else anchor_of(_ERM, "sample-error")
        if not (wanted and session.edit("show a truth", _with_truth_shown, after=at)):
            session.playback.seek(session.show.locate(at))
        self._follow()

    def _follow(self) -> None:
        scene, anchor = self._session.scene, self._session.playback.step.anchor
        self.voting.setChecked(scene.view == "online")
        self.erm.setChecked(scene.view == "erm")
        self.truth.setVisible(scene.view == "erm")
        self.truth.setChecked(scene.world is not None and anchor >= _TRUTH)
