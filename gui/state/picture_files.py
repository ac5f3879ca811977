"""From a picture file or a pasted image to the data that a lesson keeps."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QGuiApplication

from engine.edits import story
from engine.lesson import files
from engine.model import MAX_BYTES, LessonError
from gui.state.background import read_then
from gui.state.session import Session

_DRAWINGS = ".svg", ".pdf"
OF_PIXELS = ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"
SUFFIXES = *OF_PIXELS, *_DRAWINGS


def _encoded(content: bytes, name: str) -> str:
    from gui.state.picture_encoding import encoded  # Pillow would slow every start

    return encoded(content, name)


def _as_pdf(content: bytes, name: str, is_svg: bool, page: int) -> str:
    """A PDF of the drawing alone, in base64."""
    from engine import worker
    from engine.pdf import reading

    if is_svg:
        try:
            content = worker.result("gui.state.picture_svg:as_pdf", content)
        except worker.Refusal as refusal:
            raise LessonError(f"{name} cannot be used: {refusal}") from None
    [figure] = reading.read(content, name, [page])
    return b64encode(b"".join(map(b64decode, figure.pieces))).decode()


def read(path: Path, page: int = 1) -> str:
    try:
        if path.exists() and not path.is_file():
            raise LessonError(f"“{path.name}” is not a file.")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LessonError(f"Could not read “{path.name}”: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise LessonError(f"“{path.name}” is larger than {MAX_BYTES // 10**6} MB.")
    if (suffix := path.suffix.lower()) in _DRAWINGS:
        return _as_pdf(content, f"“{path.name}”", suffix == ".svg", page)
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
    if (image := QGuiApplication.clipboard().image()).isNull():
        raise LessonError("The clipboard holds no picture.")
    # The highest quality is the least compression, which is quickest.
    if not image.save(buffer := QBuffer(), "PNG", 100):  # type: ignore[call-overload]
        size = f"{image.width():,} × {image.height():,} pixels"
        raise LessonError(f"The pasted picture has {size}, which is too large.")
    return _encoded(bytes(buffer.data().data()), "The pasted picture")


def _put(session: Session, source: Callable[[], str]) -> None:
    with session.refusing():
        data, old = source(), session.scene.picture
        growth = len(data) - (len(old.data) if old else -100)
        if len(files.serialise(session.lesson)) + growth > MAX_BYTES:
            raise LessonError(
                f"With this picture the lesson would be larger than {MAX_BYTES // 10**6} MB."
            )
        session.edit("put in a picture", partial(story.set_picture, data=data))


def put_file(session: Session, path: Path, page: int = 1) -> None:
    if path.suffix.lower() not in _DRAWINGS:
        _put(session, partial(read, path))
        return
    index = session.scene_index

    def put(data: str) -> None:
        if session.scene_index != index:
            raise LessonError(f"“{path.name}” was not put in, since you left its scene.")
        session.noticed.emit(f"“{path.name}” is read.", False)
        _put(session, lambda: data)

    read_then(session, path.name, lambda progress: read(path, page), put)


def paste(session: Session) -> None:
    if path := _copied_file():
        put_file(session, path)
    else:
        _put(session, _pasted)
