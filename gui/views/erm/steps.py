"""How an ERM scene divides into steps."""

from engine.lesson.schema import Scene
from engine.lesson.views import VIEWS
from engine.topics.erm.result import ErmResult

ORDER = VIEWS["erm"].steps
REDRAWS = 4
MOST_SWEPT = 200

_NEED_A_WORLD = ("world", "truth", "true-error", "bound")
_NEED_A_FIT = ("search", "fit", "redraw", "repeats", "worst", "bound", "failures")
_NEED_A_HYPOTHESIS = ("sample-error", "true-error", "growth")
MOTION = {"sample": 1.6, "search": 5, "growth": 5, "redraw": 0.9, "repeats": 3, "failures": 3}


def fits(scene: Scene) -> bool:
    """Whether ERM's choice comes on stage. A scene may be about a guess alone, or about neither."""
    wanting = _NEED_A_FIT if scene.guess else _NEED_A_FIT + _NEED_A_HYPOTHESIS
    return any(name in wanting for name in scene.chosen_steps)


def possible(result: ErmResult, name: str) -> bool:
    if name == "guess":
        return result.scene.guess is not None
    if name == "search":
        return not result.scene.hypotheses.is_unrestricted and result.erm.size <= MOST_SWEPT
    if name in result.scene.traits.slow_steps:
        return result.sampler is not None
    return result.world is not None or name not in _NEED_A_WORLD
