"""Writing while another program locks the files, as a virus scanner does on Windows."""

from pathlib import Path

import pytest

from engine.lesson import atomic
from engine.lesson.atomic import NotReplaceable, replacing, replacing_together


@pytest.fixture
def lock(monkeypatch):
    """Makes a method of `Path` fail for matching files, until some seconds have been waited."""
    waited = []
    monkeypatch.setattr(atomic, "sleep", waited.append)

    def start(method, pattern, seconds):
        unlocked, end = getattr(Path, method), sum(waited) + seconds

        def refusing(path, *others, **keywords):
            named = (each for each in (path, *others) if isinstance(each, Path))
            if sum(waited) < end and any(each.match(pattern) for each in named):
                raise PermissionError(13, "It is being used by another process")
            return unlocked(path, *others, **keywords)

        monkeypatch.setattr(Path, method, refusing)

    return start


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "talk.txt").write_text("old")
    return path


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


def write_and_then(path, action, keeps_finished):
    with replacing_together(keeps_finished) as scratch_file:
        scratch_file(path).write_text("new")
        action()


@pytest.mark.parametrize(
    ("method", "pattern"), [("replace", "talk.txt"), ("replace", ".vslab-*"), ("open", ".vslab-*")]
)
def test_a_brief_lock_is_waited_out(path, lock, method, pattern):
    write_and_then(path, lambda: lock(method, pattern, 1.5), False)
    assert contents(path.parent) == {"talk.txt": "new"}


def test_a_brief_lock_before_the_writing_is_waited_out(path, lock):
    lock("replace", "talk.txt", 1.5)
    with replacing(path) as scratch:
        scratch.write_text("new")
    assert contents(path.parent) == {"talk.txt": "new"}


def test_a_lasting_lock_leaves_only_the_old_file(path, lock):
    with pytest.raises(NotReplaceable, match="being used"):
        write_and_then(path, lambda: lock("replace", "talk.txt", 60), False)
    assert contents(path.parent) == {"talk.txt": "old"}


def test_finished_work_is_set_aside_and_replaces_none_that_was(path, lock):
    (earlier := path.with_name("unplaced-1")).mkdir()
    (earlier / "talk.txt").write_text("earlier")
    with pytest.raises(NotReplaceable) as failure:
        write_and_then(path, lambda: lock("replace", str(path), 60), True)
    assert failure.value.kept == (path.with_name("unplaced-2") / "talk.txt",)
    expected = {"talk.txt": "old", "unplaced-1/talk.txt": "earlier", "unplaced-2/talk.txt": "new"}
    assert contents(path.parent) == expected


def test_finished_work_that_is_itself_locked_stays_where_it_is(path, lock):
    with pytest.raises(NotReplaceable) as failure:
        write_and_then(path, lambda: lock("replace", ".vslab-*", 60), True)
    (kept,) = failure.value.kept
    assert {each: each.read_text() for each in path.parent.iterdir()} == {path: "old", kept: "new"}


@pytest.mark.parametrize(("seconds", "files_left"), [(1.5, 1), (60, 2)])
def test_a_locked_scratch_file_hides_no_other_error(path, lock, seconds, files_left):
    lock("unlink", ".vslab-*", seconds)
    with pytest.raises(ZeroDivisionError):
        write_and_then(path, lambda: 1 / 0, True)
    assert len(contents(path.parent)) == files_left
