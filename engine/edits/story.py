"""Edits of a scene's own captions, annotations and picture."""

from typing import Any

from engine.lesson.schema import Scene
from engine.setups.words import Annotation, CaptionSpec, Picture


def own_caption(scene: Scene, step: str, round: int | None) -> CaptionSpec | None:
    """The caption that holds at a step: that of its round, or else that of every round."""
    fitting = [c for c in scene.captions if c.step == step and c.round in (round, None)]
    return min(fitting, key=lambda caption: caption.round is None, default=None)


def set_caption(scene: Scene, step: str, round: int | None, text: str | None) -> Scene:
    """Gives a step its caption, in one round or in every one. None takes the caption away."""
    others = [c for c in scene.captions if (c.step, c.round) != (step, round)]
    when: dict[str, Any] = {"step": step} | ({"round": round} if round else {})
    new = [] if text is None else [CaptionSpec(**when, text=text)]
    return scene.revised(captions=(*others, *new))


def annotate(scene: Scene, new: Annotation) -> Scene:
    return scene.revised(annotations=(*scene.annotations, new))


def change_annotation(scene: Scene, index: int, **changes: Any) -> Scene:
    notes = scene.annotations
    changed = notes[index].revised(**changes)
    return scene.revised(annotations=(*notes[:index], changed, *notes[index + 1 :]))


def remove_annotation(scene: Scene, index: int) -> Scene:
    return scene.revised(annotations=scene.annotations[:index] + scene.annotations[index + 1 :])


def set_picture(scene: Scene, data: str | None) -> Scene:
    """Puts in a picture, which keeps the caption of the one before. None takes it away."""
    if data is None:
        return scene.revised(picture=None)
    return scene.revised(picture=(scene.picture or Picture()).revised(data=data))
