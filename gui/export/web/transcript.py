"""The list of scenes with the words of every step, as HTML. The player reads its steps from it."""

import html
from collections.abc import Iterator

from engine.language import speaking
from engine.words import printable
from gui.export.sequence import FrameSequence, Shot
from gui.frames import markup
from gui.frames.frame import Frame
from gui.frames.parts import Photo, Prose
from gui.frames.plane_parts import Remark
from gui.views import player


def escaped(text: str) -> str:
    """Every text of a lesson enters the page through here."""
    return html.escape(printable(text))


def scenes(sequence: FrameSequence, fps: int) -> Iterator[str]:
    for part in sequence.by_scene():
        with speaking(part.first_scene.language):
            written = "".join(_scene(part, fps))
        yield written


def _address(shot: Shot) -> str:
    """The numbers that --scene and --step take."""
    return f"{shot.scene_number}.{shot.step_index + 1}"


def _scene(sequence: FrameSequence, fps: int) -> Iterator[str]:
    first = sequence.shots[0]
    scene = first.show.scene
    yield (
        f'<section lang="{escaped(scene.language)}"><h2><a href="#{_address(first)}">'
        f'<b>{first.scene_number}</b> <span dir="auto">{escaped(first.title)}</span></a></h2>\n'
    )
    if sequence.options.notes and scene.notes.strip():
        lines = (markup.plain(line, scene.macros) for line in scene.notes.splitlines())
        yield f'<details class="notes" open><summary>{escaped(player.notes_heading())}</summary>'
        yield from (f'<p dir="auto">{escaped(line)}</p>' for line in lines if line.strip())
        yield "</details>\n"
    yield f'<details class="steps"><summary>{escaped(player.steps_heading())}</summary><ol>\n'
    before: list[str] = []
    was_question = False
    for shot in sequence.shots:
        now = _texts(frame := sequence.frame(shot))
        added = [*(_added(text, before) for text in now), frame.caption]
        words = " ".join(map(_with_its_lines, filter(None, added))) or escaped(shot.title)
        link = f'<a href="#{_address(shot)}" dir="auto">{words}</a>'
        is_question = shot.show.steps[shot.step_index].pauses
        if was_question and not is_question:
            link = f"<details><summary>{escaped(player.answer_heading())}</summary>{link}</details>"
        moving, resting = (round(1000 * ticks / fps) for ticks in sequence.ticks(shot, fps))
        yield (
            f'<li value="{shot.step_index + 1}" data-moving="{moving}" data-resting="{resting}"'
            f"{' data-question' if is_question else ''}>{link}</li>\n"
        )
        before, was_question = now, is_question
    yield "</ol></details></section>\n"


def _texts(frame: Frame) -> list[str]:
    """What the lecturer has written on the stage, apart from the title and the caption."""
    return [
        frame.page_text,
        *(markup.read(p.text, p.macros).words(p.first, p.stop) for p in frame.parts(Prose)),
        *(markup.plain(photo.caption, photo.macros) for photo in frame.parts(Photo)),
        *(markup.plain(remark.text, remark.macros) for remark in frame.parts(Remark)),
    ]


def _added(text: str, before: list[str]) -> str:
    """The part of a text that the previous step did not have, so that a proof is read once."""
    starts = (old for old in before if f"{text} ".startswith((f"{old} ", f"{old}\n")))
    return text.removeprefix(max(starts, key=len, default="")).removeprefix(" ").strip("\n")


def _with_its_lines(text: str) -> str:
    """Only a text with code or an algorithm has several lines, or one that is indented."""
    lines = "\n".join(map(escaped, text.split("\n")))
    return f'<span class="lines">{lines}\n</span>' if "\n" in text or text[0] == " " else lines
