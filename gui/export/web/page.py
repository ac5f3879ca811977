"""HTML: the player, the lesson's text, and the steps' drawings for a wide and a tall window."""

from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from string import Template
from typing import TextIO

import resources
from engine.language import speaking
from engine.progress import split_progress
from gui.export.job import Job
from gui.export.options import SIZES
from gui.export.sequence import FrameSequence
from gui.export.web import chunks, transcript
from gui.export.web.transcript import escaped
from gui.theme import Theme, themed
from gui.views import player

# The export holds one chunk at a time, and the player only those near its step.
_STEPS_A_CHUNK = 12
_SCRIPTS = "chunks.js", "drawing.js", "contents.js", "player.js"


def write(job: Job) -> None:
    stages, shots = _stages(job), job.sequence.shots
    starts = range(0, len(shots), _STEPS_A_CHUNK)
    groups = [shots[start : start + _STEPS_A_CHUNK] for start in starts]
    work = [sum(job.sequence.ticks(shot, job.fps)[0] + 1 for shot in group) for group in groups]
    shares = iter(split_progress(job.progress, [frames for frames in work for _ in stages]))
    before_scenes, after_scenes = _source("page.html").split("$scenes")
    fields = _fields(job, [sequence for sequence, _ in stages])
    with job.scratch_file(job.path).open("w", encoding="utf-8", newline="\n") as file:
        file.write(Template(before_scenes).substitute(fields))
        for scene in transcript.scenes(job.sequence, job.fps):
            job.progress(0)
            file.write(scene)
        file.write(Template(after_scenes).substitute(fields))
        pictures = chunks.Pictures(lambda number, data: _embed(file, f"picture-{number}", data))
        for number, group in enumerate(groups):
            for stage, (sequence, theme) in enumerate(stages):
                content = chunks.recorded(sequence, group, job.fps, theme, pictures, next(shares))
                _embed(file, f"chunk-{stage}-{number}", content)
        file.write("</body>\n</html>\n")


def _stages(job: Job) -> list[tuple[FrameSequence, Theme]]:
    """The steps in the chosen shape, and once more for a phone, with the largest text."""
    sequence, options = job.sequence, job.sequence.options
    if sequence.layout.width < sequence.layout.height:
        return [(sequence, job.theme)]
    upright = replace(sequence, options=replace(options, size=SIZES["portrait"]))
    return [(sequence, job.theme), (upright, themed(options.theme, "largest"))]


def _fields(job: Job, stages: list[FrameSequence]) -> dict[str, str]:
    sequence = job.sequence
    language = sequence.options.language or sequence.first_scene.language
    with speaking(language):
        texts = player.labels()
    texts |= {
        "language": language,
        "title": sequence.title,
        "credit": sequence.lesson.credit,
        "shapes": " ".join(f"{stage.layout.width / stage.layout.height:.4f}" for stage in stages),
        "steps_a_chunk": str(_STEPS_A_CHUNK),
    }
    inks = "".join(f"--{ink.name.lower()}:{colour};" for ink, colour in job.theme.colours.items())
    style = f":root{{{inks}}}\n{_source('player.css')}"
    script = "\n".join(['"use strict";', *map(_source, _SCRIPTS)])
    # Only this style and this script may run, and nothing may be fetched.
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    fields = {name: escaped(text) for name, text in texts.items()}
    icon = b64encode(resources.ICON.read_bytes()).decode()
    return fields | {"style": style, "script": script, "policy": policy, "icon": icon}


def _source(name: str) -> str:
    return (resources.PLAYER / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _embed(file: TextIO, name: str, data: bytes) -> None:
    encoded = b64encode(data).decode()
    file.write(f'<script type="application/octet-stream" id="{name}">{encoded}</script>\n')
