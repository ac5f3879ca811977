"""The places at which the recent lessons were left. The next start opens the latest."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QSettings, Qt

from gui.show.steps import Anchor
from gui.state.session import Session

_KEY = "last-place"
_MOST_PLACES = 10


class Place(NamedTuple):
    path: Path
    scene_index: int
    anchor: Anchor

    def __str__(self) -> str:
        return f"{self.scene_index} {self.anchor.round} {self.anchor.phase} {self.path}"


def read() -> list[Place]:
    """The latest comes first. One that is spoilt is left out."""
    lines: list[object] = QSettings().value(_KEY, [], type=list)  # type: ignore[assignment]
    places = []
    for line in lines:
        with suppress(ValueError):
            scene_index, round_index, phase, path = str(line).split(" ", 3)
            anchor = Anchor(int(round_index), int(phase))
            places.append(Place(Path(path), max(int(scene_index), 0), anchor))
    return places


def return_to(session: Session, path: Path | None, places: list[Place]) -> None:
    """Goes to the place at which that file was left, if its lesson still has the scene."""
    for place in places:
        if place.path == path and place.scene_index < len(session.lesson.scenes):
            session.select_scene(place.scene_index, place.anchor)


class Recorder(QObject):
    """Notes the place at each move, so that it outlasts a crash too."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._noted: Place | None = None
        self._signals = session.playback.moved, session.scene_changed, session.document.file_changed
        for signal in self._signals:
            signal.connect(self._note)
        # Closing rewinds the playhead.
        session.closing.connect(self._stop, Qt.ConnectionType.SingleShotConnection)
        self._note()

    def _note(self) -> None:
        source = self._session.document.source
        if source and (place := Place(source, *self._session.position)) != self._noted:
            self._noted = place
            places = [place, *(other for other in read() if other.path != source)]
            QSettings().setValue(_KEY, [str(each) for each in places[:_MOST_PLACES]])

    def _stop(self) -> None:
        for signal in self._signals:
            signal.disconnect(self._note)
