"""The display that suits any learner: where it predicts 1, and its mistakes. Others build on it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from engine.arrays import Floats, Ints
from engine.language import message, say
from engine.lesson.schema import Scene
from engine.online.state import predictions_of
from engine.online.trace import Trace
from engine.progress import Progress
from gui.frames.blocks import figures
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.motion import eased
from gui.frames.parts import Key, Part
from gui.frames.plane_parts import Axes, Lines, Shading
from gui.show.slide import Moment
from gui.views.online import curves, evidence
from gui.views.online.captions import Captions
from gui.views.online.drawings import Drawing, PredictionDrawing
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run


class Plan(NamedTuple):
    """What a display works out from a whole run. A slide gets it only as far as its round."""

    # The learner after so many rounds.
    drawing: Callable[[int], Drawing]
    # Whether a long run may skim a round, and into how many steps it cuts a stretch of those.
    is_quiet: Callable[[int], bool]
    stretches: Callable[[range], int] = lambda quiet: 1
    # By the number of rounds, for the `counts` and the `values` of a `Run`.
    counts: Mapping[str, Ints | Floats] = {}
    values: Mapping[str, Callable[[int], Any]] = {}
    # The name of a last step that the run gets even without a truth to reveal.
    closing: str = ""
    # Added to the movement of the step that follows a mistake.
    update_seconds: float = 0
    # For a drawing that takes a frame's time or more: how often a skimming step draws it, and
    # what another thread may work out for it ahead.
    drawings_a_skim: int | None = None
    draw_ahead: Callable[[int], object] | None = None


class Picture(NamedTuple):
    """The learner on the plane."""

    under_points: Sequence[Part | Layer]
    keys: Sequence[tuple[Key, str]]
    # It lies over the earlier points, and under the point of this round.
    over_points: Sequence[Part | Layer] = ()


def kept(draw: Callable[[int], Drawing]) -> Callable[[int], Drawing]:
    """Keeps a few drawings, never one for each round."""
    return lru_cache(maxsize=4)(draw)


def change_of(before: Drawing, now: Drawing, at: Moment) -> float:
    """How far the plane has turned from one drawing into the next."""
    return 1 if before is now else eased(at.arrival("eliminate"), 0.25)


def picture_of(before: Drawing, now: Drawing, run: Run, at: Moment, plane: Plane) -> Picture:
    change = change_of(before, now, at)
    cell = run.point.cell if run.point and run.votes else None
    layers: list[Part | Layer] = [Shading(plane, before.levels)] if change < 1 else []
    layers += Layer(Shading(plane, now.levels), change), Axes(plane)
    if before is not now:
        layers.append(Layer(Lines(plane, before.lines_voting_on(cell)), 1 - change))
        if lost := before.lines_lost(now):
            layers.append(Layer(Lines(plane, lost), change))
    voting = None if run.phase == "eliminate" else cell
    return Picture([*layers, Layer(Lines(plane, now.lines_voting_on(voting)), change)], now.keys)


class Display:
    """A way to show a learner. It keeps no state, and only `plan` sees the whole run."""

    # Translators: the five phases of a round share one line, so keep each to a short word.
    vote_phase, update_phase = message("Rule"), message("Update")
    captions = Captions()
    needs_square_plane = False

    @property
    def phase_names(self) -> tuple[str, ...]:
        point, predict, label = message("Point"), message("Predict"), message("Label")
        return point, self.vote_phase, predict, label, self.update_phase

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        def draw(t: int) -> Drawing:
            says_one = predictions_of(trace.state_after(t), trace.hypotheses.shape)
            return PredictionDrawing(scene, says_one)

        return Plan(kept(draw), lambda t: not trace.rounds[t].mistake)

    def heading(self, run: Run) -> Sequence[str]:
        """The name of the method, and after it any settings."""
        return [run.learner.title()]

    def picture(self, run: Run, at: Moment, plane: Plane) -> Picture:
        return picture_of(*run.drawings, run, at, plane)

    def evidence(self, run: Run, at: Moment) -> Blocks:
        first = evidence.introduction(run, at)
        if evidence.has_chart(run):
            first = curves.mistakes(run, "bound" not in at.hidden)
        yardstick = evidence.yardstick(run, at, say("bound so far"))
        return [first, figures(evidence.mistakes(run), yardstick), *evidence.bound(run, at)]

    def placeholders(self, run: Run) -> dict[str, str]:
        """Those that it adds."""
        return {}
