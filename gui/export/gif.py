"""GIF: one palette for the whole animation, so that nothing flickers."""

from contextlib import suppress
from fractions import Fraction

import av
from av.filter import Graph
from av.filter.context import FilterContext
from PySide6.QtGui import QImage

from engine.progress import part_of
from gui.export.job import Job
from gui.export.video import as_video_frame

_CENTISECOND = Fraction(1, 100)
# Browsers slow down any frame that is shorter than 20 ms.
_FASTEST = 50
_PALETTE_SAMPLES = 24


def write(job: Job) -> None:
    if job.fps > _FASTEST:
        job.fps = _FASTEST
        job.remarks.append(f"A GIF plays at most {_FASTEST} frames a second.")
    graph = Graph()
    pictures, colours = _source(graph, *job.size), _source(graph, 16, 16)
    mapper = graph.add("paletteuse", "dither=none:diff_mode=rectangle")
    sink = graph.add("buffersink")
    pictures.link_to(mapper, 0, 0)
    colours.link_to(mapper, 0, 1)
    mapper.link_to(sink)
    graph.configure()
    colours.push(_palette(job))
    colours.push(None)

    last_ticks = job.sequence.ticks(job.sequence.shots[-1], job.fps)[1]
    settings = {"loop": "0", "final_delay": str(min(last_ticks * 100 // job.fps, 65535))}
    with av.open(f"file:{job.file}", "w", "gif", container_options=settings) as container:
        stream = container.add_stream("gif", 100)
        codec = stream.codec_context
        codec.width, codec.height = job.size
        codec.pix_fmt = "pal8"

        def add(picture: av.VideoFrame | None) -> None:
            pictures.push(picture)
            with suppress(av.BlockingIOError, av.EOFError):
                while True:
                    container.mux(stream.encode(graph.vpull()))

        start = 0
        for frame, ticks in job.sequence.video_frames(job.fps, part_of(job.progress, 0.05, 1)):
            add(_copied(job.picture(frame), start * 100 // job.fps))
            start += ticks
        add(None)
        container.mux(stream.encode())


def _source(graph: Graph, width: int, height: int) -> FilterContext:
    return graph.add_buffer(
        width=width, height=height, format=av.VideoFormat("bgra"), time_base=_CENTISECOND
    )


def _copied(image: QImage, centiseconds: int) -> av.VideoFrame:
    """A frame with memory of its own, since a filter may keep it after the image is gone."""
    picture = av.VideoFrame.from_ndarray(as_video_frame(image).to_ndarray(), format="bgra")
    picture.pts, picture.time_base = centiseconds, _CENTISECOND
    return picture


def _palette(job: Job) -> av.VideoFrame:
    """The 256 colours, chosen from a sample of the steps at rest and in motion."""
    graph = Graph()
    graph.link_nodes(_source(graph, *job.size), graph.add("palettegen"), graph.add("buffersink"))
    graph.configure()
    shots = job.sequence.shots
    sample = {round(i * (len(shots) - 1) / _PALETTE_SAMPLES) for i in range(_PALETTE_SAMPLES + 1)}
    for done, index in enumerate(sorted(sample)):
        job.progress(0.05 * done / len(sample))
        for progress in 0.6, 1:
            graph.vpush(_copied(job.picture(job.sequence.frame(shots[index], progress)), done))
    graph.vpush(None)
    palette = graph.vpull()
    palette.pts = 0
    return palette
