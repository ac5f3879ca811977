"""An export that does not finish leaves no file, and harms none."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import main
from engine.model import LessonError
from engine.progress import Cancelled
from gui.export.formats import export
from gui.export.options import Options
from tests.gui.export.readers import probe

KINDS = [
    (".mp4", {"subtitles": True}),
    (".gif", {}),
    (".png", {}),
    (".png", {"sequence": True}),
    (".svg", {}),
    (".pdf", {}),
    (".pptx", {}),
    (".pptx", {"videos": True}),
    (".pptx", {"animated": True}),
    (".pdf", {"handout": True}),
    (".html", {}),
    (".csv", {}),
]


@pytest.fixture(params=KINDS, ids=lambda kind: "-".join([kind[0], *kind[1]]))
def attempt(request, qapp, lesson, tmp_path, monkeypatch):
    """Exports over an older file. Afterwards that must be all there is, scratch files included."""
    suffix, choices = request.param
    old = tmp_path / f"out{suffix}"
    old.write_text("older")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def run(progress=lambda share: None, folder=tmp_path):
        options = Options(size=(320, 180), fps=2, replaces="anything", **choices)
        export(lesson, folder / old.name, options, progress)

    yield run
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(old, "older")]


@pytest.mark.parametrize("when", [0.3, 1])
def test_cancel(attempt, when):
    def cancel(share):
        if share >= when:
            raise Cancelled

    with pytest.raises(Cancelled):
        attempt(cancel)


@contextmanager
def room_for(size):
    """The system refuses to write past it, as on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk(attempt):
    with pytest.raises(LessonError, match=r"Could not write .*too large"), room_for(100):
        attempt()


def test_a_folder_that_cannot_be_written(attempt, tmp_path):
    # Permissions would not stop root.
    with pytest.raises(LessonError, match=r"Could not write .*No such file"):
        attempt(folder=tmp_path / "unplugged")


@pytest.fixture
def held_open(monkeypatch):
    """A set of paths that cannot be renamed or replaced, as on Windows while they are open."""
    paths, replace = set(), Path.replace

    def refusing(source, target):
        if paths & {source, target}:
            raise PermissionError(13, "It is being used by another process")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("engine.lesson.atomic.sleep", lambda seconds: None)
    return paths


@pytest.mark.parametrize("name", ["out.mp4", "out.vtt"])
@pytest.mark.parametrize("at_the_end", [False, True])
def test_a_file_that_is_open_elsewhere(qapp, lesson, tmp_path, held_open, name, at_the_end):
    olds, shares = [tmp_path / "out.mp4", tmp_path / "out.vtt"], []
    for path in olds:
        path.write_text("older")
    if not at_the_end:
        held_open.add(tmp_path / name)

    def progress(share):
        shares.append(share)
        held_open.add(tmp_path / name)

    options = Options(size=(64, 64), fps=1, subtitles=True, replaces="anything")
    with pytest.raises(LessonError, match=f"{name}: It is being used") as failure:
        export(lesson, olds[0], options, progress)
    assert shares[-1:] == [1] * at_the_end
    left = {path: path.read_text() for path in tmp_path.iterdir() if path.is_file()}
    assert left == dict.fromkeys(olds, "older")
    folder = tmp_path / "unplaced-1"
    assert folder.exists() == (f"are kept in {folder}." in str(failure.value)) == at_the_end
    if at_the_end:
        assert (folder / "out.vtt").read_text("utf-8").startswith("WEBVTT")
        assert probe(folder / "out.mp4", "-show_streams")["streams"][0]["width"] == 64


def test_a_sequence_fails_before_painting_if_its_last_file_is_open(exported, lesson, held_open):
    path = exported(lesson, ".png", scene=1, sequence=True, fps=1)
    held_open.add(last := max(path.parent.iterdir()))
    shares = []
    with pytest.raises(LessonError, match=f"{last.name}: It is being used"):
        export(lesson, path, Options(scene=1, sequence=True, fps=1), shares.append)
    assert max(shares) <= 0.2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal for a single process")
def test_ctrl_c_in_the_terminal(qtbot, tmp_path):
    command = [sys.executable, main.__file__, "export", "penguins", "-o", tmp_path / "out.mp4"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            qtbot.waitUntil(lambda: any(tmp_path.iterdir()), timeout=60_000)
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == ("vslab: cancelled\n", 130)
    assert not list(tmp_path.iterdir())


def test_a_fault_in_painting_ends_the_export(tmp_path):
    script = "import main, gui.stage.stage as s; s.paint_part = lambda *_: 1 / 0; main.main()"
    command = [sys.executable, "-c", script, "export", "penguins", "-o", tmp_path / "out.png"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(main.__file__).parent)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        1,
        "ZeroDivisionError: division by zero",
    )
    assert not list(tmp_path.iterdir())
