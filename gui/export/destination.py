"""Writing an export's files without harm to the lesson or to other files."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from engine import words
from engine.lesson.atomic import NotReplaceable, replacing_together
from engine.model import LessonError


class FilesExist(LessonError):
    """An export would replace files that the user has not agreed to lose."""

    def __init__(self, paths: Sequence[Path]) -> None:
        names = [path.name for path in paths]
        more = [f"{len(names) - 2} more"] if len(names) > 3 else names[2:]
        reason = f"{paths[0].absolute().parent} already holds {words.listing([*names[:2], *more])}"
        self.question = f"{reason}. Replace {'it' if len(names) == 1 else 'them'}?"
        super().__init__(f"{reason}. Write to another place, or give --overwrite.")


def refuse_existing(paths: Iterable[Path]) -> None:
    if taken := [path for path in paths if os.path.lexists(path)]:
        raise FilesExist(taken)


@contextmanager
def writing(output: Path, source: Path | None) -> Iterator[Callable[[Path], Path]]:
    """Like `replacing_together`, but it spares the lesson's own file, and words any failure."""
    try:
        with replacing_together(keeps_finished=True) as scratch_file:

            def sparing_the_source(path: Path) -> Path:
                if source and source.exists() and path.exists() and path.samefile(source):
                    raise LessonError(f"{path} is the lesson itself; write to another place")
                return scratch_file(path)

            yield sparing_the_source
    except NotReplaceable as error:
        failure = f"Could not write {error.filename}: {str(error.strerror).rstrip('.')}."
        raise LessonError(words.sentences(failure, _whereabouts(error.kept))) from None
    except OSError as error:
        raise LessonError(f"Could not write {output}: {error.strerror}") from None


def _whereabouts(kept: Sequence[Path]) -> str:
    if not kept:
        return ""
    if len(kept) == 1:
        return f"The finished file is kept as {kept[0]}."
    folders = dict.fromkeys(str(path.parent) for path in kept)
    return f"The finished files are kept in {words.listing(list(folders))}."
