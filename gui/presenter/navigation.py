"""The presenter's navigation keys, which act on a pop-up if one is open, or else on the lesson."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gui.panels.widgets.thumbnails import Thumbnails
from gui.presenter.live_session import LiveSession
from gui.presenter.popups import Badge, KeySheet, Overview
from gui.presenter.stage_overlay import StageOverlay
from gui.show.slide import SuggestedEdit
from gui.state.navigator import Navigator
from gui.views import notices, unavailable
from gui.views.controls.items import WhatIf
from gui.views.differences import translated, translated_what_ifs

_MOST_DIGITS = 3
_DIGITS = "1234567890"


class Navigation(QObject):
    # A WhatIf, and the value that a digit has chosen.
    chosen = Signal(object, object)

    def __init__(self, session: LiveSession, overlay: StageOverlay, thumbnails: Thumbnails) -> None:
        super().__init__(session)
        self._session, self._overlay = session, overlay
        self._navigator = Navigator(session)
        self.overview = Overview(session.rehearsed, thumbnails)
        self.key_sheet = KeySheet()
        self.badge = Badge()
        self.overview.chosen.connect(self.to_scene)
        # What each digit chooses after the key of a what-if, or else a scene's number so far.
        self._choices: dict[str, tuple[WhatIf, object]] | None = None
        self._digits = ""
        self._offer: SuggestedEdit | None = None
        self._has_warned = False
        self.badge.button.clicked.connect(self.take_offer)
        session.document.changed.connect(self.say)
        # Whether the audience sees the overview too.
        self._is_public = True
        session.extended.connect(self._fill_overview)

    def set_public(self, is_public: bool) -> None:
        self._is_public = is_public
        self._fill_overview()

    def _fill_overview(self) -> None:
        lesson, row = self._session.rehearsed, self.overview.gallery.row
        guarded = self._session.scene_index + 1 if self._is_public else len(lesson.scenes)
        self.overview.set_lesson(lesson, guarded)
        self.overview.gallery.set_row(row)

    def list_options(self, key: str) -> None:
        """Lists the options of the what-if with that key, for a digit to choose from."""
        scene = self._session.scene
        what_if = next((w for w in translated_what_ifs(scene) if w.key == key), None)
        self.dismiss()
        if what_if is None:
            self.say(unavailable.reason(scene, key))
            self._choices = {}  # A digit that follows is no scene's number.
            return
        values = dict(zip(_DIGITS, what_if.options, strict=False))
        texts = (
            f"[{digit}] {what_if.options[value]}{' ✓' if value in what_if.chosen else ''}"
            for digit, value in values.items()
        )
        # Spaces that do not break keep each digit with its option.
        listed = "    ".join(text.replace(" ", "\u00a0") for text in texts)
        self.say(f"{translated(scene, what_if.name)}:    {listed}")
        self._choices = {digit: (what_if, value) for digit, value in values.items()}

    def say(self, text: str = "", offer: SuggestedEdit | None = None) -> None:
        """Replaces what the badge says, and with it what a digit or the key U would have done."""
        self._choices, self._digits, self._offer, self._has_warned = None, "", offer, False
        button = f"{translated(self._session.scene, offer.text)}  (U)" if offer else ""
        self.badge.say(text, button)

    def take_offer(self) -> None:
        session = self._session
        if offer := self._offer or session.slide.offer:
            session.edit(offer.text.lower(), offer.change)

    def step(self, direction: int) -> None:
        session, playback = self._session, self._session.playback
        if self.overview.isVisible():
            self.overview.gallery.set_row(self.overview.gallery.row + direction)
            return
        if self.key_sheet.isVisible() or self._overlay.blank:
            self.show_stage()
            return
        warned = self._has_warned
        self.say()
        if direction < 0:
            self._navigator.back()
        elif not session.loader.is_waiting and playback.progress < 1:
            playback.finish()
        elif self._would_lose_live_round() and not warned:
            self.say(notices.round_waits(session.scene))
            self._has_warned = True
        else:
            self._navigator.forward()

    def _would_lose_live_round(self) -> bool:
        session, playback = self._session, self._session.playback
        waits = session.slide.waiting_point is not None
        leaves = session.next_scene is not None and playback.index == playback.last
        return session.has_live_changes and waits and leaves

    def step_vertically(self, direction: int) -> None:
        in_overview = self.overview.isVisible()
        self.step(direction * self.overview.gallery.columns if in_overview else direction)

    def enter(self) -> None:
        if self._digits:
            self.to_scene(int(self._digits) - 1)
        elif self.overview.isVisible():
            self.to_scene(self.overview.gallery.row)
        else:
            self.step(1)

    def type_digit(self, text: str) -> None:
        if text.isdecimal() and self._choices is None:
            digits = (self._digits + text)[-_MOST_DIGITS:]
            self.say(notices.scene_number_prompt(self._session.scene, digits))
            self._digits = digits
        elif self._choices and (choice := self._choices.get(text)):
            self.say()
            self.chosen.emit(*choice)

    def to_scene(self, index: int) -> None:
        self.show_stage()
        self._navigator.to_scene(index)

    def by_scenes(self, count: int) -> None:
        self.show_stage()
        self._navigator.by_scenes(count)

    def toggle_overview(self) -> None:
        self._fill_overview()
        self._toggle(self.overview)
        self.overview.gallery.set_row(self._session.scene_index)

    def toggle_key_sheet(self) -> None:
        self.key_sheet.set_names(self._session.scene.names)
        self._toggle(self.key_sheet)

    def dismiss(self) -> bool:
        """Closes the pop-ups. Returns whether any was open."""
        showing = [w for w in (self.overview, self.key_sheet, self.badge) if w.isVisible()]
        for widget in showing:
            widget.hide()
        self.say()
        return bool(showing)

    def _toggle(self, cover: QWidget) -> None:
        wanted = not cover.isVisible()
        self.dismiss()
        cover.setVisible(wanted)
        cover.raise_()

    def show_stage(self) -> None:
        self.dismiss()
        self._overlay.set_blank(False)
