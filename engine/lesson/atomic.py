"""Writing files so that each is either whole or untouched."""

import errno
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from time import sleep

# Seconds between attempts. On Windows, a virus scanner briefly locks each file that was written.
_PAUSES = 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6


class NotReplaceable(OSError):
    """A file cannot be replaced. `filename` is its name."""

    # Where the finished files are that could not take their places, if they were to be kept.
    kept: tuple[Path, ...] = ()


def _retrying(action: Callable[[], object]) -> None:
    """Does something to a file, and waits for a moment if another program has locked it."""
    for pause in _PAUSES:
        try:
            action()
        except PermissionError:
            sleep(pause)
        else:
            return
    action()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise NotReplaceable(error.errno, error.strerror, str(path)) from None


def _check_replaceable(path: Path) -> None:
    if path.is_dir():
        raise NotReplaceable(errno.EISDIR, "it is a folder", str(path))
    if not path.exists():
        return
    # A rename would go through even where the file itself is write-protected.
    if not os.access(path, os.W_OK):
        raise NotReplaceable(errno.EACCES, os.strerror(errno.EACCES), str(path))
    with _blaming(path):
        # This changes nothing, but Windows refuses it while another program has the file open.
        _retrying(partial(path.replace, path))


def _flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def _put_in_place(scratch_files: dict[Path, Path]) -> None:
    """Renames the scratch files, and takes each off the list when it is in its place."""
    for path, scratch in scratch_files.items():
        with _blaming(path):
            _retrying(partial(_flush, scratch))
        _check_replaceable(path)
        if path.is_file():
            shutil.copymode(path, scratch)
    for path, scratch in list(scratch_files.items()):
        with _blaming(path):
            _retrying(partial(scratch.replace, path))
        del scratch_files[path]


def _set_aside(scratch_files: dict[Path, Path]) -> tuple[Path, ...]:
    """Moves the scratch files into a new folder, under their final names. A locked one stays."""
    first = next(iter(scratch_files))
    folders = (first.with_name(f"unplaced-{number}") for number in count(1))
    folder, places = next(each for each in folders if not os.path.lexists(each)), []
    for path, scratch in scratch_files.items():
        try:
            folder.mkdir(exist_ok=True)
            places.append(scratch.replace(folder / path.name))
        except OSError:
            places.append(scratch)
    with suppress(OSError):
        folder.rmdir()  # only if nothing could be moved
    scratch_files.clear()
    return tuple(places)


@contextmanager
def replacing_together(keeps_finished: bool = False) -> Iterator[Callable[[Path], Path]]:
    """Yields a function that gives the scratch file to write in place of a path.

    That function raises at once if the path cannot be replaced. If the block ends well, and all
    paths can still be replaced, the scratch files take their places in the order of asking. If they
    cannot, `keeps_finished` saves them from deletion, and the error says where they are.
    """
    scratch_files: dict[Path, Path] = {}

    def scratch_file(path: Path) -> Path:
        path = path.resolve()  # a link keeps pointing at the new content
        if path not in scratch_files:
            _check_replaceable(path)
            scratch = path.with_name(f".vslab-{uuid.uuid4().hex[:12]}{path.suffix}")
            scratch.touch(exist_ok=False)
            scratch_files[path] = scratch
        return scratch_files[path]

    try:
        yield scratch_file
        try:
            _put_in_place(scratch_files)
        except NotReplaceable as error:
            if keeps_finished:
                error.kept = _set_aside(scratch_files)
            raise
    finally:
        for scratch in scratch_files.values():
            # A scratch file that stays locked must not hide the error that led here.
            with suppress(OSError):
                _retrying(partial(scratch.unlink, missing_ok=True))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file beside `path`, which takes its place if the block ends well."""
    with replacing_together() as scratch_file:
        yield scratch_file(path)
