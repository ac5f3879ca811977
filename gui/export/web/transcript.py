"""The list of scenes with the words of every step, as HTML. The player reads its steps from it."""

from collections.abc import Iterator
from itertools import count

from engine.language import speaking
from gui.export.job import Job
from gui.export.sequence import FrameSequence, Shot
from gui.export.web.passages import passages
from gui.export.web.prose import Passage, Writer, escaped
from gui.frames.frame import Frame
from gui.frames.parts import Ink, Prose, Title


def writer_of(scene: FrameSequence, paper: str) -> Writer:
    typed = scene.lesson.scene(scene.shots[0].scene_number)
    return Writer(paper, typed.language, (typed if typed.title else scene.first_scene).language)


def title(scene: FrameSequence, writer: Writer) -> str:
    shot = scene.shots[0]
    on_stage = shot.show.frame(shot.step_index).parts(Title)
    words = "".join(writer.line(part.text, part.macros) for part in on_stage) or escaped(shot.title)
    return f'<span lang="{writer.title_language}" dir="auto">{words}</span>'


def heading(scene: FrameSequence, writer: Writer) -> str:
    return f"<b>{scene.shots[0].scene_number}</b> {title(scene, writer)}"


def notes(scene: FrameSequence, writer: Writer, labels: dict[str, str]) -> str:
    text, macros = scene.first_scene.notes, scene.first_scene.macros
    if not (scene.options.notes and text.strip()):
        return ""
    lines = (writer.line(line, macros) for line in text.splitlines() if line.strip())
    said = "".join(f'<p lang="{writer.language}" dir="auto">{line}</p>' for line in lines)
    return f'<details class="notes" open><summary>{labels["notes"]}</summary>{said}</details>\n'


class Transcript:
    """A step holds the passages that it brings, and the numbers of all that it has on stage."""

    def __init__(self, job: Job, labels: dict[str, str]) -> None:
        """`labels` are the player's own words, as HTML."""
        self._fps, self._paper, self._labels = job.fps, job.theme.colours[Ink.PAPER], labels
        self._numbers = count()
        # The entries of the index of definitions and theorems, by their scene and heading.
        self._index: dict[tuple[int, str], str] = {}

    def scene(self, scene: FrameSequence) -> str:
        writer = writer_of(scene, self._paper)
        with speaking(scene.first_scene.language):
            return (
                f'<section><h2><a href="{_address(scene.shots[0])}">{heading(scene, writer)}</a>'
                f"</h2>\n{notes(scene, writer, self._labels)}"
                f'<details class="steps"><summary>{self._labels["steps"]}</summary>\n'
                f"{''.join(self._steps(scene, writer))}</details></section>\n"
            )

    def index(self) -> str:
        """Of the scenes that have been written."""
        if not self._index:
            return ""
        entries = "".join(f'<div class="entry">{each}</div>\n' for each in self._index.values())
        return f'<details id="index"><summary>{self._labels["index"]}</summary>{entries}</details>'

    def _steps(self, scene: FrameSequence, writer: Writer) -> Iterator[str]:
        before: dict[Passage, int] = {}
        folds = 0
        for shot in scene.shots:
            now = passages(frame := scene.frame(shot), writer)
            new = {passage: next(self._numbers) for passage in now if passage not in before}
            before = {passage: (before | new)[passage] for passage in now}
            moving, resting = (round(1000 * n / self._fps) for n in scene.ticks(shot, self._fps))
            is_question = shot.show.steps[shot.step_index].pauses
            yield (
                f'<div class="step{" question" if is_question else ""}" data-moving="{moving}" '
                f'data-resting="{resting}" data-shows="{" ".join(map(str, before.values()))}" '
                f'data-cue="{escaped(_cue(frame))}">{_link(shot)}\n'
                f"<div>{''.join(passage.element for passage in new)}</div></div>\n"
            )
            for statement in filter(None, (passage.statement for passage in new)):
                name = f'{statement} <span class="scene">{title(scene, writer)}</span>'
                entry = f'{_link(shot)}\n<div lang="{writer.language}">{name}</div>'
                self._index.setdefault((shot.scene_number, statement), entry)
            # Any later step of the scene may give the answer away.
            if is_question and shot is not scene.shots[-1]:
                yield f'<details class="answer"><summary>{self._labels["answer"]}</summary>\n'
                folds += 1
        yield "</details>" * folds


def _address(shot: Shot) -> str:
    """With the numbers that --scene and --step take."""
    return f"#{shot.scene_number}.{shot.step_index + 1}"


def _link(shot: Shot) -> str:
    return f'<a href="{_address(shot)}">{_address(shot)[1:]}</a>'


def _cue(frame: Frame) -> str:
    """The step and the round whose lines of an algorithm are lit."""
    cues = (part.cue for part in frame.parts(Prose) if part.cue)
    return next((f"{step}:{number or ''}" for step, number in cues), "")
