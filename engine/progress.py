"""How long work reports on itself."""

from collections.abc import Callable

# Called with the share that is done. To cancel the work, it raises Cancelled.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """Nobody wants the result any more."""


def unwatched(share: float) -> None:
    """The progress of work that nobody follows."""


def stretch(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of several equal stretches of work."""
    return lambda share: progress((index + share) / count)


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of the work that lies between two shares of the whole."""
    return lambda share: progress(start + share * (end - start))
