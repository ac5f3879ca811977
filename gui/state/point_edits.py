"""Edits of points, with the playhead's part in them, for the tools, the table and the menus."""

from collections.abc import Collection, Sequence

from engine.lesson import edits
from engine.lesson.schema import Point
from gui.frames.frame import Anchor, Insertion
from gui.frames.online.steps import Phase, end_of
from gui.state.document import START
from gui.state.session import Session


def add(session: Session, points: Sequence[Point], where: Insertion | None = None) -> None:
    where = where or session.show.insertion(session.anchor, len(points))
    asks = points[-1].label is None and where.start != where.end
    end = Anchor(where.end.round, Phase.PREDICT) if asks else where.end
    added = session.edit(
        "add a point" if len(points) == 1 else "brush points",
        lambda scene: edits.insert_points(scene, where.place, points),
        before=where.before,
        after=end,
        play_from=where.start if where.start != where.end else None,
    )
    if added and where.before == where.end and session.scene.view == "online":
        session.noticed.emit(
            "No hypothesis is left, so this point has to wait. "
            "Undo, or flip or erase one of the ringed points.",
            False,
        )


def add_random(session: Session) -> None:
    add(session, [edits.random_point(session.scene)])


def call_label(session: Session, label: int) -> None:
    """Give the waiting point its label, and play the rest of its round."""
    t = None if session.jobs.busy else session.show.waiting_point(session.playback.index)
    if t is not None:
        session.edit(
            "call the label",
            lambda scene: edits.label_point(scene, t, label),
            after=end_of(t),
            play_from=Anchor(t, Phase.LABEL),
        )


def erase(session: Session, indices: Collection[int]) -> None:
    after = session.show.after_erasing(session.anchor, indices)
    session.edit("erase", lambda scene: edits.erase_points(scene, indices), after=after)


def clear(session: Session) -> None:
    session.edit("clear the points", edits.clear_points, after=START)
