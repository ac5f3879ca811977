"""Edits of points, with the playhead's part in them, for the tools, the table and the menus."""

from collections.abc import Collection, Sequence
from functools import partial

from engine import edits
from engine.edits import rounds, what_ifs
from engine.lesson.schema import Scene
from engine.online.learners.audience import Audience
from engine.setups.plane import Point
from gui.show.rounds import end_of, skims
from gui.show.steps import Anchor, Insertion
from gui.state.document import START
from gui.state.session import Change, Session
from gui.views import unavailable
from gui.views.online.steps import Phase


def inserting(session: Session, index: int, points: Sequence[Point]) -> Change:
    insert = what_ifs.insert_as_labelled if session.is_live else edits.insert_points

    def change(scene: Scene) -> Scene:
        scene = insert(scene, index, points)
        if not scene.plays_rounds:
            return scene
        if session.is_live:
            earlier = len(scene.points) - len(points)
            scene = rounds.move_words(scene, rounds.after_inserting(index, len(points)), earlier)
        if scene.stride > 1 or skims(scene, len(scene.points) * scene.passes):
            # Or the stage would run on, to the end of the stretch that the last one falls in.
            last = min(index + len(points), len(scene.points))
            scene = rounds.play_in_full(scene, [*scene.in_full, last])
        return scene

    return change


def erasing(session: Session, indices: Collection[int]) -> Change:
    def change(scene: Scene) -> Scene:
        same = what_ifs.with_same_labels(scene) if session.is_live else scene
        scene = edits.erase_points(same, indices)
        if not (session.is_live and scene.plays_rounds):
            return scene
        earlier = len(scene.points) + len(indices)
        return rounds.move_words(scene, rounds.after_erasing(indices), earlier)

    return change


def add(session: Session, points: Sequence[Point], where: Insertion | None = None) -> None:
    written = _rounds_to_write(session)
    if written:
        end = end_of(written + len(points) - 1)
        where = Insertion(written, end_of(written - 1), Anchor(written, 0), end)
    where = where or session.show.slides.insertion(session.anchor, len(points))
    if reason := session.show.slides.refusal(where.place, points[0]):
        session.refuse(reason)
        return
    asks = points[-1].label is None and where.start != where.end
    end = Anchor(where.end.round, Phase.PREDICT) if asks else where.end
    insert = inserting(session, where.place, points)
    added = session.edit(
        "add a point" if len(points) == 1 else "brush points",
        lambda scene: insert(what_ifs.with_passes_written(scene, written) if written else scene),
        before=where.before,
        after=end,
        play_from=where.start if where.start != where.end else None,
        only_adds=True,
    )
    if added and (surprise := _surprise(session.scene, where, points)):
        session.noticed.emit(surprise, False)


def _surprise(scene: Scene, where: Insertion, points: Sequence[Point]) -> str:
    """Why new points do not show as they were clicked, if they do not."""
    if where.start == where.end == where.before and scene.traits.runs == "one":
        return (
            "No hypothesis is left, so this point has to wait. "
            "Undo, or flip or erase one of the ringed points."
        )
    if (label := what_ifs.overruling_label(scene, where.place, points)) is None:
        return ""
    return overruled(scene, label)


def overruled(scene: Scene, label: int) -> str:
    """The notice for a new point to which the truth gives another label than the click did."""
    return (
        "The truth gives the labels, and here it says "
        f"{scene.names.of(label)}. The Flip tool (F) overrules it."
    )


def _rounds_to_write(session: Session) -> int:
    """The rounds on stage, if a new point is to follow them although they span several passes."""
    scene = session.scene
    if not (session.is_live and scene.passes > 1) or session.loader.is_waiting:
        return 0
    shown = max((each.rounds for each in session.slide.samples), default=0)
    return shown if shown > len(scene.points) else 0


def add_random(session: Session) -> None:
    with session.refusing():
        add(session, [edits.random_point(session.scene)])


def call_label(session: Session, label: int) -> None:
    """Give the waiting round the audience's prediction or its label, and play the rest of it."""
    show = session.show
    if session.loader.is_waiting:
        return
    if (t := session.slide.waiting_point) is None:
        session.refuse(unavailable.nothing_waits(session.scene))
        return
    learner = session.scene.learner
    if isinstance(learner, Audience) and len(learner.predictions) <= t:
        # On to the next question, at which playing stops by itself.
        change = partial(edits.call_prediction, label=label)
        after, start = Anchor(t + 1, Phase.VOTE), Anchor(t, Phase.PREDICT)
        session.edit("call the prediction", change, after=after, play_from=start)
        return
    x, y = show.slides.places[t % len(show.slides.places)].tolist()
    if reason := show.slides.refusal(t, Point(x=x, y=y, label=label)):
        session.refuse(reason)
        return
    session.edit(
        "call the label",
        partial(edits.label_point, index=t, label=label),
        after=end_of(t),
        play_from=Anchor(t, Phase.LABEL),
        only_adds=True,
    )


def erase(session: Session, indices: Collection[int]) -> None:
    after = session.show.slides.after_erasing(session.anchor, indices)
    session.edit("erase", erasing(session, indices), after=after)


def clear(session: Session) -> None:
    after = None if session.scene.view == "erm" else START
    session.edit("clear the points", edits.clear_points, after=after)
