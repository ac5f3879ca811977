"""From a picture file or a pasted image to the data that a lesson keeps."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QGuiApplication

from engine.edits import story
from engine.lesson import files
from engine.model import MAX_BYTES, LessonError
from gui.state.session import Session

SUFFIXES = ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"


def _encoded(content: bytes, name: str) -> str:
    from gui.state.picture_encoding import encoded  # Pillow would slow every start

    return encoded(content, name)


def read(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise LessonError(f"“{path.name}” is not a file.")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LessonError(f"Could not read “{path.name}”: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise LessonError(f"“{path.name}” is larger than {MAX_BYTES // 10**6} MB.")
    return _encoded(content, f"“{path.name}”")


def _copied_file() -> Path | None:
    data = QGuiApplication.clipboard().mimeData()
    urls = data.urls() if data else []
    return next((Path(url.toLocalFile()) for url in urls if url.isLocalFile()), None)


def is_on_clipboard() -> bool:
    """Whether the clipboard holds a picture. A spreadsheet offers its cells as one too."""
    if path := _copied_file():
        return path.suffix.lower() in SUFFIXES
    data = QGuiApplication.clipboard().mimeData()
    return bool(data and data.hasImage() and not data.hasText())


def _pasted() -> str:
    if path := _copied_file():
        return read(path)
    if (image := QGuiApplication.clipboard().image()).isNull():
        raise LessonError("The clipboard holds no picture.")
    # The highest quality is the least compression, which is quickest.
    image.save(buffer := QBuffer(), "PNG", 100)  # type: ignore[call-overload]
    return _encoded(bytes(buffer.data().data()), "The pasted picture")


def _put(session: Session, source: Callable[[], str]) -> None:
    try:
        data, old = source(), session.scene.picture
        growth = len(data) - (len(old.data) if old else -100)
        if len(files.serialise(session.lesson)) + growth > MAX_BYTES:
            raise LessonError(
                f"With this picture the lesson would be larger than {MAX_BYTES // 10**6} MB."
            )
    except LessonError as error:
        session.refuse(error)
    else:
        session.edit("put in a picture", partial(story.set_picture, data=data))


def put_file(session: Session, path: Path) -> None:
    _put(session, partial(read, path))


def paste(session: Session) -> None:
    _put(session, _pasted)
