"""PNG: one step, or a numbered sequence."""

import re
from itertools import islice
from pathlib import Path

from PySide6.QtGui import QImageReader

from engine.words import counted
from gui.export.job import Job

# The height leaves room for the frame's title and the player's buttons.
_BEAMER_OPTIONS = r"controls,width=\linewidth,height=0.7\textheight,keepaspectratio"
# LaTeX's names for the characters that it would not take literally. Unlike \%, they work in the
# name of a file.
_SIGNS = {
    "%": "c_percent_str",
    "#": "c_hash_str",
    "{": "c_left_brace_str",
    "}": "c_right_brace_str",
    "~": "c_tilde_str",
    "^": "c_circumflex_str",
    "\\": "c_backslash_str",
}


def write(job: Job) -> None:
    if job.options.sequence:
        _sequence(job)
    else:
        job.file.write_bytes(job.png(job.sequence.frame(job.sequence.shots[-1])))


def _sequence(job: Job) -> None:
    count, stem = job.sequence.length(job.fps), f"{job.path.stem}-"
    numbers = [f"{number:0{len(str(count - 1))}}" for number in range(count)]
    paths = [job.path.with_name(f"{stem}{number}.png") for number in numbers]
    for path in filter(Path.exists, paths):
        job.scratch_file(path)  # so that one that cannot be replaced fails before the painting
    # An export counts from 0, unlike most other series of pictures.
    job.refuse_to_replace(paths, lambda path: paths[0].exists() and _is_bare_png(path))
    remaining = iter(paths)
    for frame, ticks in job.sequence.video_frames(job.fps, job.progress):
        content = job.png(frame)
        for path in islice(remaining, ticks):
            job.scratch_file(path).write_bytes(content)
    job.path = paths[0]
    job.remarks.append(f"It is the first of {counted(count, 'picture')}.")
    numbered = re.compile(rf"{re.escape(stem)}\d+\.png")
    beside = {path for path in job.path.parent.iterdir() if numbered.fullmatch(path.name)}
    if older := len(beside.difference(paths)):
        job.remarks.append(f"The folder also holds {counted(older, 'older picture')} of that name.")
    line = beamer_line(stem, job.fps, numbers[0], numbers[-1])
    job.remarks.append(f"In Beamer: {line}")


def _is_bare_png(path: Path) -> bool:
    """Whether it is a PNG without any text, such as another program's name."""
    reader = QImageReader(str(path), b"png")
    reader.setAutoDetectImageFormat(False)
    return reader.canRead() and not reader.textKeys()


def beamer_line(stem: str, fps: int, first: str, last: str) -> str:
    """The command of LaTeX's `animate` package that plays the pictures within one frame."""
    name = re.sub(r"[%#{}~^\\]", lambda sign: rf"\csname {_SIGNS[sign[0]]}\endcsname ", stem)
    name = re.sub(r"(?<= ) ", r"\\space ", name)  # TeX reads several spaces as one
    return rf"\animategraphics[{_BEAMER_OPTIONS}]{{{fps}}}{{{name}}}{{{first}}}{{{last}}}"
