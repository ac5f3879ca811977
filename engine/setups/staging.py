"""How a scene is staged: the parts that it hides, and the pace of its rounds."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from engine.model import MAX_POINTS, Count, Flag
from engine.setups.base import Setup

Round = Annotated[Count, Field(ge=1, le=MAX_POINTS)]
StagePart = Literal[
    "vote", "vote-bar", "version-space", "cards", "chart", "figures", "bound", "legend", "caption"
]

# Together they make up "vote", without which nothing shows how the learner decides.
_VOTE = {"vote-bar", "version-space"}


def spelled_out(parts: Iterable[str]) -> set[str]:
    """Parts of the stage with "vote" and its two halves, if either is among them."""
    given = set(parts)
    return given | _VOTE | {"vote"} if "vote" in given or given >= _VOTE else given


class Staging(Setup):
    """The keys that change what the stage shows of a result, and never the result."""

    hide: tuple[StagePart, ...] = ()
    # Whether the stage shows the version space's boundaries, S and G.
    boundaries: Flag = False
    skim: Flag | None = None
    # How many rounds one step plays, after the first.
    stride: Annotated[Count, Field(ge=1, le=MAX_POINTS)] = 1
    # The rounds that play by themselves even where others are skimmed, as a clicked point's does.
    in_full: tuple[Round, ...] = Field(default=(), max_length=MAX_POINTS)
    # The round that the scene opens before. The earlier ones have been played by then.
    start: Round = 1
