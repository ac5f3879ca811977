"""The step at which a caption or an annotation appears, and its name for the lecturer."""

from typing import Any

from engine.setups.words import FIRST, LAST, Annotation
from gui.show.cues import Cue, cue_of, repeats, step_at
from gui.show.script import LINE
from gui.show.show import Show


def described(cue: Cue) -> str:
    """Such as: the step “label” of round 3."""
    if cue.step in (FIRST, LAST):
        return f"the {cue.step}"
    return f"the step “{cue.step}”" + (f" of round {cue.round:,}" if cue.round else "")


def short_name(cue: Cue) -> str:
    r"""As in \from{label 3}."""
    return f"{cue.step} {cue.round}" if cue.round else cue.step


def find(show: Show, cue: Cue) -> int | None:
    """The index of the step that plays a cue, or of the first one after it if it has none."""
    step = step_at(show.scene, show.slides.steps, cue)
    return None if step is None else show.index_of(step)


def plays(show: Show, cue: Cue, by_name: bool = False) -> bool:
    """Whether the show reaches a cue or, `by_name`, has a step of its name."""
    scene = show.scene
    if by_name:
        return any((cue_of(scene, step) or Cue("")).step == cue.step for step in show.steps)
    if (index := find(show, cue)) is None:
        return False
    own = cue_on_stage(show, index).step
    is_past_the_rounds = scene.has_rounds and own in scene.traits.slow_steps
    return not is_past_the_rounds or cue.step in (own, LAST)


def cue_on_stage(show: Show, index: int) -> Cue:
    return cue_of(show.scene, show.steps[show.own_step(index)]) or Cue(FIRST)


def note_timing(show: Show, index: int) -> dict[str, Any]:
    """The keys that make an annotation come with a step, or with the line that it brings."""
    line = show.script[index].portions if show.steps[index].name == LINE else 0
    return cue_on_stage(show, index)._asdict() | {"line": line}


def note_step(show: Show, note: Annotation) -> int | None:
    """The index of the step that brings an annotation."""
    if note.line:
        return next((i for i, at in enumerate(show.script) if at.portions >= note.line), None)
    return find(show, Cue(note.step, note.round))


def last_round(show: Show) -> int:
    """The number of the last round that a show plays, or 0 if it plays none."""
    cues = (cue_of(show.scene, step) for step in reversed(show.steps))
    return next((cue.round for cue in cues if cue and cue.round), 0)


def caption_cue(show: Show, index: int) -> Cue:
    """As `cue_on_stage`, unless the step shows the caption of one that does not play itself."""
    scene, step = show.scene, show.own_step(index)
    cues = (Cue(caption.step, caption.round) for caption in reversed(scene.captions))
    landed = (cue for cue in cues if not repeats(scene, cue) and find(show, cue) == step)
    return next(landed, None) or cue_on_stage(show, index)


def app_caption(show: Show, index: int) -> str:
    """The sentence that the app itself writes at a step."""
    return show.slide(show.own_step(index)).caption
