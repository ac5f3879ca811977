"""The problems of a scene."""

from collections.abc import Iterator

from engine.axes import Names
from engine.language import ENGLISH, speaking
from engine.lesson.schema import FIRST_PLANE, Scene
from engine.setups.words import FIRST, LAST
from gui.frames import markup, prose
from gui.frames.layout import Layout
from gui.proofreading import texts
from gui.proofreading.painted import PROJECTORS, on_stage
from gui.proofreading.problem import Problem
from gui.show.cue_places import described, find, plays, short_name
from gui.show.cues import Cue, repeats
from gui.show.show import Show
from gui.show.steps import Anchor
from gui.stage import pictures

_POINTS = Names(point="point")


def _anchor(show: Show, cue: Cue | None) -> Anchor | None:
    index = find(show, cue) if cue else None
    return None if index is None else show.steps[index].anchor


def in_typing(show: Show) -> Iterator[Problem | None]:
    """Bad formulas and unknown placeholders. None comes between pieces of work."""
    scene, known = show.scene, texts.placeholders_of(show)
    for lead, subject, text, cue in texts.typed_texts(scene):
        names = known if known is None or subject != "caption" else [*known, "caption"]
        for fault in texts.faults(text, scene.macros, names) if text else ():
            yield Problem(lead + fault.message, subject, _anchor(show, cue))
        yield None


def in_picture(scene: Scene) -> Iterator[Problem | None]:
    for fault in pictures.faults(scene):
        yield Problem(fault, "picture") if fault else None


def in_settings(scene: Scene) -> Iterator[Problem]:
    for fault in texts.macro_faults(scene.macros):
        yield Problem(f"The macros: {fault}", is_shared=True)
    for number, note in enumerate(scene.annotations, 1):
        if not scene.traits.has_plane:
            yield Problem(f"Note {number} is not shown, since a slide has no plane.")
        elif not all(scene.space.holds(*place) for place in (note.at, note.to or note.at)):
            yield Problem(f"Note {number} on the plane lies outside the axes.", "annotation")
        elif note.line > len(markup.read(scene.text).portions):
            message = f"Note {number} on the plane waits for line {note.line}, past the text."
            yield Problem(message, "annotation")
    first_names = {axis["name"] for axis in FIRST_PLANE["space"].values()}
    if scene.language != ENGLISH and scene.traits.has_plane:
        for name in sorted(first_names & {scene.space.x.name, scene.space.y.name}):
            yield Problem(
                f"The axis “{name}” is still English. Rename it under Axes.", is_shared=True
            )
    names = scene.names
    with speaking(scene.language):
        lacks_plural = names.noun(2) == _POINTS.noun(2) and names.noun(1) != _POINTS.noun(1)
    if lacks_plural and not names.points and len(scene.traits.steps) > 1:
        message = f"“{names.point}” has no plural, so the stage says “points”. Give it under Axes."
        yield Problem(message, is_shared=True)


def in_timing(show: Show) -> Iterator[Problem]:
    """What is tied to a step or a round that the scene does not play."""
    scene = show.scene
    ends_in_a_slide = (scene.text.strip() or scene.picture) and show.slides.text_step() is not None
    if scene.subtitle.strip() and scene.traits.has_plane and not ends_in_a_slide:
        yield Problem("The subtitle is not shown, since only a slide has one.", "title")
    for lead, subject, _, cue in texts.typed_texts(scene):
        if cue and not plays(show, cue, by_name=subject == "caption" and repeats(scene, cue)):
            yield Problem(f"{lead}the scene never plays {described(cue)}.", subject)
    timed = [("from", cue) for cue in prose.cues(scene.text)]
    timed += (("at", cue) for line in markup.read(scene.text).lines for cue in line.cues)
    for command, (step, round) in dict.fromkeys(timed):
        cue = Cue(step, round)
        if cue.step not in (steps := (FIRST, *scene.traits.steps, LAST)):
            message = f"“{cue.step}” is no step of this view, which has {', '.join(steps)}."
            yield Problem(f"\\{command}{{{short_name(cue)}}}: {message}", "text")
        elif not plays(show, cue):
            message = f"the scene never plays {described(cue)}."
            yield Problem(f"\\{command}{{{short_name(cue)}}}: {message}", "text")
    for number, question in enumerate(scene.questions, 1):
        cue = Cue(question.before or "", question.round if scene.traits.runs == "one" else None)
        if question.before and not (index := show.slides.step_named(cue.step, question.round)):
            cause = "no step comes before" if index == 0 else "the scene never plays"
            message = f"Question {number}: {cause} {described(cue)}. It is asked at the end."
            yield Problem(message, "question")


def in_staging(show: Show, shapes: dict[str, Layout] = PROJECTORS) -> Iterator[Problem | None]:
    """All problems but those of `in_typing`."""
    yield from in_picture(show.scene)
    yield from in_settings(show.scene)
    if texts.placeholders_of(show) is not None:
        yield from in_timing(show)
        yield from on_stage(show, shapes=shapes)
