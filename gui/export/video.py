"""MP4: H.264 in yuv420p, and any sound in AAC, which every player and slide program takes."""

import html
import math
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter
from PySide6.QtGui import QImage

from engine.progress import Progress
from engine.recording.sound import RATE, Samples, as_audio_frame
from gui.export.job import Job, Rendering, subtitles_path
from gui.export.sequence import FrameSequence

_BT709 = 1
_LIMITED_RANGE = 1
_PICTURES_IN_FLIGHT = 2
# The seconds from the end of a video's export to that of its subtitles, at the very most.
_WRITTEN_WITHIN = 60
# What H.264's level 5.1 allows, in blocks of 16 × 16 pixels.
_LEVEL_51_BLOCKS, _LEVEL_51_BLOCKS_A_SECOND = 36_864, 983_040
# Each holds frames of its own. More would outrun the painter, and only take memory.
_ENCODER_THREADS = 2
# Slides gain little from a search for motion, so the fastest preset serves, with the three tools
# that keep text sharp and small. A fixed quantiser keeps a held picture from pulsing.
_X264 = {
    "preset": "ultrafast",
    "qp": "22",
    "x264-params": "cabac=1:deblock=0,0:8x8dct=1:partitions=i4x4,i8x8",
}
_AAC = {"b": "96000", "aac_coder": "fast"}
# A recording's video has few frames while the stage is still, and must still be quick to seek in.
_FRAMES_BETWEEN_KEYS = 90


def as_video_frame(image: QImage) -> av.VideoFrame:
    """A frame that shares the image's memory, so keep the image for as long as the frame."""
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return av.VideoFrame.from_numpy_buffer(pixels, format="bgra")


def adapt_to_h264(job: Rendering) -> None:
    """Makes the sides even, and warns of a size and rate that many players cannot decode."""
    width, height = job.size
    if width % 2 or height % 2:
        job.size = width + width % 2, height + height % 2
        job.remarks.append(f"H.264 needs even sides, so the size is {job.size[0]}x{job.size[1]}.")
    blocks = math.ceil(width / 16) * math.ceil(height / 16)
    if blocks > _LEVEL_51_BLOCKS or blocks * job.fps > _LEVEL_51_BLOCKS_A_SECOND:
        job.remarks.append(
            "This size and frame rate need H.264 level 5.2 or above, which many players lack. "
            "4K at 30 fps, or 1080p at 60 fps, plays more widely."
        )


def write(job: Job) -> None:
    with with_subtitles(job) as cues:
        adapt_to_h264(job)
        encode(job, job.sequence, job.file, job.progress)
        if job.options.subtitles:
            cues += ((s.caption, sum(job.sequence.ticks(s, job.fps))) for s in job.sequence.shots)


@contextmanager
def with_subtitles(job: Rendering) -> Iterator[list[tuple[str, int]]]:
    """Gives a list to fill with captions and their ticks, and writes that if it was asked for."""
    path, cues = subtitles_path(job.path), list[tuple[str, int]]()
    if job.options.subtitles:
        job.refuse_to_replace([path], partial(_are_exported_subtitles, video=job.path))
    yield cues
    if job.options.subtitles:
        job.scratch_file(path).write_text(_subtitles(cues, job.fps), encoding="utf-8")
        job.remarks.append(f"The captions are in {path.name}.")
    elif path.exists():
        job.remarks.append(f"{path.name} is older, and a player may show it with this video.")


def _are_exported_subtitles(path: Path, video: Path) -> bool:
    """Whether a file is what an earlier export wrote with a video, and was not corrected later."""
    if video.exists() and path.stat().st_mtime > video.stat().st_mtime + _WRITTEN_WITHIN:
        return False
    return path.read_text("utf-8", "replace").startswith("WEBVTT\n\n00:00:00.000 --> ")


def encode(job: Job, sequence: FrameSequence, path: Path, progress: Progress) -> None:
    pictures = ((job.picture(f), ticks) for f, ticks in sequence.video_frames(job.fps, progress))
    chapters = [(scene.shots[0].title, scene.length(job.fps)) for scene in sequence.by_scene()]
    encode_pictures(pictures, job.size, job.fps, path, sequence.title, chapters)


def encode_pictures(
    pictures: Iterable[tuple[QImage, int]],
    size: tuple[int, int],
    fps: int,
    path: Path,
    title: str,
    chapters: Iterable[tuple[str, int]] = (),
    sound: Iterator[Samples] | None = None,
    repeats: bool = True,
) -> None:
    """Writes pictures and chapters, each for its number of ticks.

    Unless it `repeats`, a picture is one frame however long it stays, and the last lasts a tick.
    """
    with (
        av.open(
            f"file:{path}", "w", "mp4", container_options={"movflags": "+faststart"}
        ) as container,
        ThreadPoolExecutor(max_workers=1) as encoder,
    ):
        container.metadata["title"] = title
        container.set_chapters(_chapters(chapters, fps))
        stream = container.add_stream("libx264", fps, _X264)
        codec = stream.codec_context
        codec.width, codec.height = size
        codec.pix_fmt = "yuv420p"
        codec.thread_type = "FRAME"
        codec.thread_count = _ENCODER_THREADS
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = _LIMITED_RANGE
        if not repeats:
            codec.gop_size = _FRAMES_BETWEEN_KEYS
        track = _SoundTrack(container, sound) if sound else None
        converter = VideoReformatter()
        converted: dict[int, av.VideoFrame] = {}

        def add(image: QImage, start: int, ticks: int) -> None:
            if (key := image.cacheKey()) not in converted:
                converted.clear()
                converted[key] = converter.reformat(
                    as_video_frame(image), format="yuv420p", dst_colorspace=Colorspace.ITU709
                )
            picture = converted[key]
            picture.time_base = Fraction(1, fps)
            for tick in range(start, start + ticks) if repeats else [start]:
                picture.pts = tick
                container.mux(stream.encode(picture))
            if track:
                track.write_until((start + ticks) / fps)

        waiting: deque[Future[None]] = deque()
        start = 0
        for image, ticks in pictures:
            waiting.append(encoder.submit(add, image, start, ticks))
            start += ticks
            if len(waiting) > _PICTURES_IN_FLIGHT:
                waiting.popleft().result()
        for future in waiting:
            future.result()
        container.mux(stream.encode())
        if track:
            track.finish()


class _SoundTrack:
    def __init__(self, container: av.container.OutputContainer, sound: Iterator[Samples]) -> None:
        self._container, self._sound, self._written = container, sound, 0
        self._stream = container.add_stream("aac", RATE, _AAC, layout="mono")

    def write_until(self, seconds: float) -> None:
        while self._written < seconds * RATE and (samples := next(self._sound, None)) is not None:
            frame = as_audio_frame(samples)
            frame.pts, frame.time_base = self._written, Fraction(1, RATE)
            self._container.mux(self._stream.encode(frame))
            self._written += len(samples)

    def finish(self) -> None:
        self.write_until(math.inf)
        self._container.mux(self._stream.encode())


def _spans(lengths: Iterable[tuple[str, int]]) -> Iterator[tuple[str, int, int]]:
    """Texts that follow each other, each with the ticks at which it starts and ends."""
    start = 0
    for text, ticks in lengths:
        yield text, start, start + ticks
        start += ticks


def _chapters(lengths: Iterable[tuple[str, int]], fps: int) -> list[Any]:
    tick = Fraction(1, fps)
    return [
        {"id": number, "start": start, "end": end, "time_base": tick, "metadata": {"title": title}}
        for number, (title, start, end) in enumerate(_spans(lengths), 1)
    ]


def _subtitles(captions: Iterable[tuple[str, int]], fps: int) -> str:
    """The captions as WebVTT, which unlike SRT can escape a typed <."""

    def clock(ticks: int) -> str:
        minutes, milliseconds = divmod(ticks * 1000 // fps, 60_000)
        return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"

    cues = (
        f"\n{clock(start)} --> {clock(end)}\n{html.escape(caption, quote=False)}\n"
        for caption, start, end in _spans(captions)
    )
    return f"WEBVTT\n{''.join(cues)}"
