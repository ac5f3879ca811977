"""Reading a file for the open lesson, while the window goes on."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from engine.progress import Progress
from gui.state.jobs import Jobs
from gui.state.session import Session

T = TypeVar("T")


def read_then(
    session: Session, name: str, read: Callable[[Progress], T], use: Callable[[T], None]
) -> None:
    """A LessonError of either becomes a notice. Opening another lesson cancels the reading."""
    jobs = Jobs(session)

    def finish(job: Future[T]) -> None:
        jobs.close()
        jobs.deleteLater()
        with session.refusing():
            use(job.result())

    jobs.finished.connect(finish)
    session.document.replaced.connect(jobs.close)
    session.noticed.emit(f"Reading “{name}”…", False)
    jobs.start(read)
