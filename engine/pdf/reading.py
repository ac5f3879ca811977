"""From a PDF file to the pages that a lesson keeps."""

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from engine.model import LessonError
from engine.progress import Progress, no_progress
from engine.setups.words import Page
from engine.worker import Refusal, Worker

_MOST_BYTES = 200_000_000


def page_numbers(text: str) -> list[int]:
    """
    >>> page_numbers("2-4, 7")
    [2, 3, 4, 7]
    """
    numbers = set[int]()
    for part in text.replace(" ", "").split(","):
        match = re.fullmatch(r"([1-9]\d{0,4})(?:[-–]([1-9]\d{0,4}))?", part)
        if not (match and (run := range(int(match[1]), int(match[2] or match[1]) + 1))):
            raise LessonError(f"“{text}” names no pages; give them as 3, 2-5 or 1-4,9")
        numbers.update(run)
    return sorted(numbers)


def read_file(path: Path, chosen: Sequence[int] | None, progress: Progress) -> list[Page]:
    name = f"“{path.name}”"
    try:
        if path.exists() and not path.is_file():
            raise LessonError(f"{name} is not a file")
        if path.stat().st_size > _MOST_BYTES:
            raise LessonError(f"{name} is larger than {_MOST_BYTES // 10**6} MB")
        return read(path.read_bytes(), name, chosen, progress)
    except OSError as error:
        raise LessonError(f"Could not read {name}: {error.strerror}") from None


def read(
    content: bytes, name: str, chosen: Sequence[int] | None, progress: Progress = no_progress
) -> list[Page]:
    """The pages with the chosen numbers, or all. Errors begin with `name`."""
    try:
        with Worker() as worker:
            items = worker.run("engine.pdf.tasks:read", content, chosen)
            count, found = next(items), list[Any]()
            numbers = chosen or range(1, count + 1)
            for item in items:
                progress(len(found) / (3 * len(numbers)))
                found.append(item)
    except Refusal as refusal:
        raise LessonError(f"{name} cannot be used: {refusal}") from None
    deck = sha256(content).hexdigest()[:8]
    return [
        Page(title=title, text=text, deck=deck, number=number, of=count, pdf=tuple(pieces))
        for number, (title, text), pieces in zip(numbers, found, found[-1], strict=False)
    ]
