"""HTML: the player, the lesson's text, the steps' drawings, and a handout that needs no script."""

import re
from base64 import b64encode
from hashlib import sha256
from string import Template
from typing import TextIO

import resources
from engine.language import speaking
from engine.progress import Progress, split_progress
from gui.export.job import Job
from gui.export.web import chunks
from gui.export.web.handout import Handout
from gui.export.web.prose import Writer, escaped
from gui.export.web.transcript import Transcript
from gui.frames import markup
from gui.frames.parts import Ink
from gui.views import player

# The export holds one chunk at a time, and the player only those near its step.
_STEPS_A_CHUNK = 12
_SCRIPTS = "chunks", "drawing", "search", "contents", "passages", "player", "input"


def write(job: Job) -> None:
    listing, drawing, printing = split_progress(job.progress, (1, 8, 1))
    fields, scenes = _fields(job), job.sequence.by_scene()
    pieces = re.split(r"\$scenes|\$data|\$handout", _source("page.html"))
    before_scenes, before_data, before_handout, ending = map(Template, pieces)
    transcript, handout = Transcript(job, fields), Handout(job.theme, fields)
    with job.file.open("w", encoding="utf-8", newline="\n") as file:
        file.write(before_scenes.substitute(fields))
        for done, scene in enumerate(scenes):
            listing(done / len(scenes))
            file.write(transcript.scene(scene))
        file.write(before_data.substitute(fields, entries=transcript.index()))
        _write_drawings(job, file, drawing)
        # Last, so that the player does not wait for it.
        file.write(before_handout.substitute(fields))
        for done, scene in enumerate(scenes):
            printing(done / len(scenes))
            file.write(handout.scene(scene))
        file.write(ending.substitute(fields))


def _write_drawings(job: Job, file: TextIO, progress: Progress) -> None:
    """Every step twice: in the chosen shape, and for a phone."""
    sequence, shots = job.sequence, job.sequence.shots
    starts = range(0, len(shots), _STEPS_A_CHUNK)
    groups = [shots[start : start + _STEPS_A_CHUNK] for start in starts]
    work = [sum(len(sequence.motion(shot, job.fps)) for shot in group) for group in groups]
    shares = iter(split_progress(progress, [frames for frames in work for _ in range(2)]))
    pictures = chunks.Pictures(lambda number, data: _embed(file, f"picture-{number}", data))
    for number, group in enumerate(groups):
        for stage, is_for_phone in enumerate([False, True]):
            content = chunks.recorded(job, group, is_for_phone, pictures, next(shares))
            _embed(file, f"chunk-{stage}-{number}", content)


def _fields(job: Job) -> dict[str, str]:
    """As HTML, by their names in the template."""
    sequence, lesson = job.sequence, job.sequence.lesson
    language = sequence.options.language or sequence.first_scene.language
    with speaking(language):
        texts = player.labels()
    texts |= {
        "language": language,
        "own_language": lesson.language,
        "title": markup.plain(sequence.title, lesson.macros),
        "credit": lesson.credit,
        "size": f"{sequence.layout.width} {sequence.layout.height}",
        "steps_a_chunk": str(_STEPS_A_CHUNK),
    }
    inks = "".join(f"--{ink.name.lower()}:{colour};" for ink, colour in job.theme.colours.items())
    style = f":root{{{inks}}}\n{_source('player.css')}{_source('text.css')}"
    script = "\n".join(['"use strict";', *(_source(f"{name}.js") for name in _SCRIPTS)])
    # Only this style and this script may run, and nothing may be fetched.
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    fields = {name: escaped(text) for name, text in texts.items()}
    writer = Writer(job.theme.colours[Ink.PAPER], lesson.language)
    fields["heading"] = writer.line(sequence.title, lesson.macros)
    icon = b64encode(resources.ICON.read_bytes()).decode()
    return fields | {"style": style, "script": script, "policy": policy, "icon": icon}


def _source(name: str) -> str:
    return (resources.PLAYER / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _embed(file: TextIO, name: str, data: bytes) -> None:
    encoded = b64encode(data).decode()
    file.write(f'<script type="application/octet-stream" id="{name}">{encoded}</script>\n')
