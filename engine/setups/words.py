"""The `captions`, `annotations`, `picture` and `handout` of a scene."""

from typing import Annotated

from pydantic import Field

from engine.model import MAX_POINTS, Count, Flag, Model
from engine.setups.worlds import Place

# Every view has these two moments, beside its own steps.
FIRST, LAST = "start", "end"

Round = Annotated[Count, Field(ge=1, le=MAX_POINTS)]


class CaptionSpec(Model):
    step: str
    # Without one, it holds in every round that has no caption of its own.
    round: Round | None = None
    # {caption} stands for the app's sentence. An empty text hides the caption.
    text: str


class Annotation(Model):
    """A note on the plane, with an arrow if it points `to` a place."""

    text: str = ""
    at: Place
    to: Place | None = None
    step: str = FIRST
    round: Round | None = None
    # Whether it stays to the end of the scene, and not just for its step.
    stays: Flag = True


class PrintedStep(Model):
    """A step that the handout prints."""

    step: str
    round: Round | None = None


class Picture(Model):
    # A PNG or JPEG file in base64. Only the stage decodes it, so a damaged one costs no more.
    data: str = ""
    # Shown under the picture, such as its source.
    caption: str = ""
