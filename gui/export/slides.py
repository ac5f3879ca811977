"""PPTX: a slide for each step, or a slide with a video for each scene."""

import io
import tempfile
from pathlib import Path
from typing import Any

import pptx
from pptx.util import Emu

from gui.export import video
from gui.export.job import Job
from gui.export.reel import Shot
from gui.frames.words import printable

# 13⅓ inches in English Metric Units, and the heights that PowerPoint accepts.
_WIDTH = 12_192_000
_HEIGHTS = (914_400, 51_206_400)
_TITLE_ONLY = 5
_LONGEST_PROPERTY = 255


def write(job: Job) -> None:
    if job.reel.options.videos:
        video.make_even(job)
    deck = pptx.Presentation()
    height = min(max(_WIDTH * job.size[1] // job.size[0], _HEIGHTS[0]), _HEIGHTS[1])
    whole_slide = 0, 0, Emu(_WIDTH), Emu(height)
    deck.slide_width, deck.slide_height = whole_slide[2:]
    properties = deck.core_properties
    properties.title = job.reel.title[:_LONGEST_PROPERTY]
    properties.last_modified_by = properties.comments = ""
    (_add_videos if job.reel.options.videos else _add_pictures)(job, deck, whole_slide)
    deck.save(str(job.draft(job.path)))


def _add_pictures(job: Job, deck: Any, place: tuple[int, ...]) -> None:
    for shot, frame in job.reel.stills(job.progress):
        slide = _slide(deck, shot, [shot.caption])
        _describe(slide.shapes.add_picture(io.BytesIO(job.png(frame)), *place), shot.caption)


def _add_videos(job: Job, deck: Any, place: tuple[int, ...]) -> None:
    scenes = job.reel.by_scene()
    with tempfile.TemporaryDirectory() as folder:
        for done, scene in enumerate(scenes):
            path = Path(folder, f"scene-{done + 1}.mp4")
            video.encode(
                job, scene, path, job.stretch(done / len(scenes), (done + 1) / len(scenes))
            )
            first = scene.shots[0]
            slide = _slide(deck, first, [shot.caption for shot in scene.shots])
            poster = io.BytesIO(job.png(scene.frame(first)))
            _describe(slide.shapes.add_movie(str(path), *place, poster, "video/mp4"), first.caption)


def _slide(deck: Any, shot: Shot, captions: list[str]) -> Any:
    """The title lies behind the picture, for the outline view and for screen readers."""
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
    slide.shapes.title.text = shot.title
    notes = [printable(line) for line in shot.show.notes(shot.step_index).splitlines()]
    slide.notes_slide.notes_text_frame.text = "\n".join([*captions, "", *notes]).strip()
    return slide


def _describe(shape: Any, text: str) -> None:
    """python-pptx has no property for alternative text."""
    shape.element.xpath(".//p:cNvPr")[0].set("descr", text)
