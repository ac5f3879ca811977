"""Pages and figures of PDFs as images. Another process draws them, so that none can freeze us."""

import atexit
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from engine.worker import Refusal, Worker

# How long a window waits for an image, in seconds. After that it goes on, and shows it later.
PATIENCE = 0.2
# An image for a 4K screen takes 33 MB.
_MOST_KEPT = 5
Pieces = tuple[str, ...]
# The image, or the reason why there is none.
Drawing = Future[QImage | str]


class _Request(NamedTuple):
    drawing: Drawing
    since: float


_worker, _thread = Worker(), ThreadPoolExecutor(max_workers=1)
atexit.register(_worker.stop)
_requests: dict[tuple[Pieces, int, int], _Request] = {}
_refused: dict[Pieces, Drawing] = {}


def _draw(pieces: Pieces, size: QSize) -> QImage | str:
    if pieces in _refused:
        return _refused[pieces].result()
    try:
        [(width, height, rows)] = _worker.run(
            "engine.pdf.tasks:draw", pieces, size.width(), size.height()
        )
    except Refusal as refusal:
        (failed := Drawing()).set_result(str(refusal))
        _refused[pieces] = failed
        return str(refusal)
    return QImage(rows, width, height, QImage.Format.Format_RGB32).copy()


def drawn(pieces: Pieces, size: QSize, patience: float | None) -> Drawing:
    """The page as large as fits a size. With a `patience`, it may not be done yet."""
    if pieces in _refused:
        return _refused[pieces]
    key, now = (pieces, size.width(), size.height()), time.monotonic()
    request = _requests.pop(key, None) or _Request(_thread.submit(_draw, pieces, size), now)
    _requests[key] = request
    if len(_requests) > _MOST_KEPT:
        _requests.pop(next(iter(_requests))).drawing.cancel()
    # Behind a slow page, more waiting would be in vain.
    oldest = min((each.since for each in _requests.values() if not each.drawing.done()), default=0)
    wait([request.drawing], None if patience is None else max(oldest + patience - now, 0))
    return request.drawing
