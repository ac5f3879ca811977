"""The `questions` of a scene, and the parts of the stage that it can hide."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from engine.model import MAX_POINTS, Count, Model

StagePart = Literal[
    "vote", "vote-bar", "version-space", "cards", "chart", "figures", "bound", "legend", "caption"
]

# Together they make up "vote", without which nothing shows how the learner decides.
_VOTE = {"vote-bar", "version-space"}


def spelled_out(parts: Iterable[str]) -> set[str]:
    """Parts of the stage with "vote" and its two halves, if either is among them."""
    given = set(parts)
    return given | _VOTE | {"vote"} if "vote" in given or given >= _VOTE else given


class QuestionSpec(Model):
    ask: str = Field(min_length=1)
    # It may name the scene's results, such as {mistakes}.
    answer: str = ""
    # The step that gives the answer. Without one, the question ends the scene.
    before: str | None = None
    round: Annotated[Count, Field(ge=1, le=MAX_POINTS)] = 1
    # Parts of the stage that would give the answer away, and are hidden until it comes.
    covers: tuple[StagePart, ...] = ()
