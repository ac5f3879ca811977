"""The video of a recording."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

import av
from PySide6.QtGui import QImage

from engine.language import say, speaking
from engine.lesson.schema import Lesson
from engine.model import LessonError
from engine.progress import Progress, no_progress, part_of
from engine.recording import cuts
from engine.recording.cuts import Span
from engine.recording.reading import Recording
from engine.recording.sound import RATE, Samples, as_audio_frame
from engine.words import printable
from gui.export import video
from gui.export.destination import writing
from gui.export.formats import format_of
from gui.export.job import Rendering
from gui.export.options import SIZES, Options
from gui.export.replay import Replay
from gui.frames import markup
from gui.frames.frame import Frame


def export(source: Path, path: Path, options: Options, progress: Progress = no_progress) -> str:
    """Writes the video, or nothing at all. Returns a sentence."""
    if path.suffix.lower() != ".mp4":
        raise LessonError(f"{path}: a recording becomes a video, so the name must end in .mp4")
    if options.all_rounds:
        raise LessonError("--all-rounds is for a lesson; a recording has the rounds that it showed")
    kind, recording = format_of(path, options), Recording(source)
    spans, lesson = _chosen_spans(recording, options), recording.lesson
    with writing(path, source) as scratch_file:
        size = options.size or SIZES[kind.size]
        job = Rendering(options, path, size, options.fps or kind.fps, progress, scratch_file)
        video.adapt_to_h264(job)
        chapters = [
            (chapter_title(lesson, number, options.language), _tick(job, end) - _tick(job, start))
            for number, start, end in recording.chapters(spans)
        ]
        sound = _at_speed(recording.sound(spans), options.speed) if recording.has_sound else None
        with video.with_subtitles(job) as captions:
            pictures = _pictures(job, recording, spans, captions)
            title = printable(lesson.title) or chapters[0][0]
            video.encode_pictures(
                pictures, job.size, job.fps, job.file, title, chapters, sound, repeats=False
            )
        progress(1)
    return " ".join([f"Wrote {path}.", *job.remarks, *remarks_on(recording)])


def remarks_on(recording: Recording) -> Iterator[str]:
    if not recording.has_sound:
        yield "It has no sound, since it was recorded without a microphone."
    if not recording.is_finished:
        yield "The recording was broken off, so its last second may be missing."


def chapter_title(lesson: Lesson, number: int, language: str | None = None) -> str:
    scene = lesson.scene(number)
    title = markup.plain(scene.title, scene.macros) or (scene.page.title if scene.page else "")
    with speaking(language or scene.language):
        return printable(title).strip() or say("Scene {number}", number=number)


def _chosen_spans(recording: Recording, options: Options) -> list[Span]:
    """As for a lesson, a choice of rounds or of a step is within one scene."""
    number, rounds, step = options.scene, options.rounds, options.step
    if number is None and (rounds or step is not None):
        shown = (chapter.scene_number for chapter in recording.chapters(recording.spans))
        number = next((n for n in shown if not rounds or recording.lesson.scene(n).has_rounds), 0)

    def is_wanted(scene_number: int, round_number: int | None, step_number: int) -> bool:
        is_in_rounds = not rounds or rounds[0] <= (round_number or 0) <= rounds[1]
        return number in (None, scene_number) and is_in_rounds and step in (None, step_number)

    if not (spans := recording.spans_where(is_wanted)):
        raise LessonError(f"{recording.path} never shows that scene, step or round")
    return spans


def _tick(job: Rendering, milliseconds: int) -> int:
    return round(milliseconds * job.fps / job.options.speed / 1000)


def _frames(
    job: Rendering, recording: Recording, spans: Sequence[Span]
) -> Iterator[tuple[Frame, int]]:
    """Each frame with the tick at which it ends. A state between two ticks is passed over."""
    replay, done, length = Replay(recording.lesson, job.options), 0, cuts.length(spans)
    for end, state in recording.states(spans):
        if (tick := max(_tick(job, end), end == length)) > done:
            share = done / max(_tick(job, length), 1)
            try:
                yield replay.frame(state, part_of(job.progress, share, share)), tick
            except LessonError as error:
                raise LessonError(f"{recording.path}, at {cuts.clock(end)}: {error}") from None
            done = tick


def _pictures(
    job: Rendering, recording: Recording, spans: Sequence[Span], captions: list[tuple[str, int]]
) -> Iterator[tuple[QImage, int]]:
    """A still picture comes once a second, and the last one again for the last tick."""
    done, total = 0, max(_tick(job, cuts.length(spans)), 1)
    shown, image = None, QImage()
    for frame, end in _frames(job, recording, spans):
        if frame != shown:
            shown, image = frame, job.picture(frame)
        if job.options.subtitles:
            text = printable(frame.caption or frame.text)
            before = captions.pop()[1] if captions and captions[-1][0] == text else 0
            captions.append((text, before + end - done))
        while done < end:
            job.progress(done / total)
            ticks = max(min(job.fps, end - done, total - 1 - done), 1)
            yield image, ticks
            done += ticks


def _at_speed(sound: Iterator[Samples], speed: float) -> Iterator[Samples]:
    """The voice keeps its pitch."""
    if speed == 1:
        yield from sound
        return
    graph = av.filter.Graph()
    # One filter can at most halve the speed.
    count = 1 if speed >= 0.5 else 4
    graph.link_nodes(
        graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono"),
        *(graph.add("atempo", str(speed ** (1 / count))) for _ in range(count)),
        graph.add("abuffersink"),
    ).configure()
    for frame in chain(map(as_audio_frame, sound), [None]):
        graph.push(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while isinstance(changed := graph.pull(), av.AudioFrame):
                yield changed.to_ndarray()[0].astype("float32")
