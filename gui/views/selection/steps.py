"""How a selection scene divides into steps."""

from engine.topics.selection.result import SelectionResult

_NEED_A_WORLD = "validation", "true-error", "split"
_NEED_A_DRAW = "more-data", "mean", "optimism"


def possible(result: SelectionResult, name: str) -> bool:
    if name in _NEED_A_DRAW:
        return bool(result.sampler and result.size and (name != "more-data" or result.sizes[1:]))
    if name in _NEED_A_WORLD:
        return result.world is not None
    return name != "penalty" or result.size > 0
