"""Work outlives a kill, and the lecture outlives a fault. The kills are real."""

import os
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from pathlib import Path

import pytest

import main
from engine.lesson import files
from engine.recording.writing import Take
from gui.state.recording_note import RecordingNote
from gui.state.recovery import Recovery
from tests.gui.export.dialogs import Button, answering, retitle

PATIENCE = 60_000
# The real app, with its files in a given folder, and a generator that stands for the lecturer.
APP = """
import sys, time
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
import gui.app, gui.window, main
from tests.gui.export.dialogs import Button, retitle

home = Path(sys.argv[1])
gui.app.data_folder = lambda: home
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))

def autosaved(window, title):
    retitle(window, title)
    while not any(title in path.read_text("utf-8") for path in home.glob("*/*/unsaved.vslab")):
        yield

def stall_in_the_next_write():
    write = Path.write_bytes
    def stall(path, content):
        write(path, content[: len(content) // 2])
        print("ready", flush=True)
        time.sleep(600)
    Path.write_bytes = stall

def lecturer(window):
{steps}

def show(window, show=gui.window.Window.show):
    show(window)
    steps, timer = lecturer(window), QTimer(window, interval=20)
    timer.timeout.connect(lambda: next(steps, None))
    timer.start()

gui.window.Window.show = show
sys.exit(main.main(sys.argv[2:]))
"""
EDIT = "yield from autosaved(window, 'Unsaved')\n"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mine.vslab"
    path.write_bytes(files.find("twenty-thresholds").read_bytes())
    return path


@pytest.fixture
def app(home, path, qtbot):
    """Runs the app until the lecturer says “ready”, and then kills it; or else to its end."""

    @contextmanager
    def run(steps, *flags, ends=False):
        script = APP.format(steps=textwrap.indent(textwrap.dedent(steps), "    "))
        command = [sys.executable, "-c", script, home, path, *flags]
        said = path.with_name("said.txt")
        with said.open("w") as output:
            process = subprocess.Popen(command, stdout=output, cwd=Path(main.__file__).parent)
        try:
            qtbot.waitUntil(
                lambda: process.poll() is not None or "ready" in said.read_text(), timeout=PATIENCE
            )
            assert process.poll() == (0 if ends else None)
            yield said.read_text().splitlines()
        finally:
            process.kill()
            process.wait()

    return run


@pytest.fixture
def start(window, home):
    """Opens another window in this process, which answers the offers that it gets."""

    def open_window(*answers):
        opened = window("twenty-thresholds")
        recovery = Recovery(opened.session, home / "recovery")
        opened.instances = answering(
            lambda: opened.file_commands.offer_recovery(recovery), *answers
        )
        return opened

    return open_window


def copies(home):
    return [files.load(path).scenes[0].title for path in home.glob("recovery/*/unsaved.vslab")]


def leave_behind(home, path, window, qtbot, title):
    """As a killed window would: the copy stays, and the lock is free."""
    opened = window("twenty-thresholds")
    opened.session.document.set_file(path)
    recovery = Recovery(opened.session, home / "recovery")
    retitle(opened, title)
    qtbot.waitUntil(lambda: title in copies(home), timeout=PATIENCE)
    recovery._folder.lock.unlock()


def test_the_next_start_offers_the_work_of_a_killed_window(app, home, path):
    with app(EDIT + "print('ready', flush=True)"):
        pass
    steps = """
        while not (offer := QApplication.activeModalWidget()):
            yield
        print("mine.vslab" in offer.text())
        offer.button(Button.Open).click()
        while not window.isWindowModified():
            yield
        window.file_commands.save()
        window.close()
    """
    with app(steps, ends=True) as said:
        assert said == ["True"]
    assert files.load(path).scenes[0].title == "Unsaved"
    assert not list((home / "recovery").iterdir())


def test_the_next_start_offers_a_recording_that_was_broken_off(app, home, path):
    talk = path.with_suffix(".vsrec")
    record = f"""
        from engine.recording.writing import Take
        window.recordings.record(take := Take.first(Path({str(talk)!r}), window.session.lesson))
        size = take.path.stat().st_size
        while take.path.stat().st_size == size or take.milliseconds < 1500:
            yield
        print("ready", flush=True)
    """
    with app(record, "--present"):
        assert list(RecordingNote(home / "recording").broken_off()) == []
    steps = """
        while not (offer := QApplication.activeModalWidget()):
            yield
        print("“mine.vsrec” was broken off" in offer.text())
        offer.button(Button.Open).click()
        while not hasattr(review := QApplication.activeModalWidget(), "recording"):
            yield
        print(review.recording.path.name, review.recording.is_finished)
        review.reject()
        yield
        window.close()
    """
    with app(steps, ends=True) as said:
        assert said == ["True", "mine.vsrec False"]
    assert list(RecordingNote(home / "recording").broken_off()) == []


def test_a_recording_that_was_stopped_leaves_no_note(window, home, path):
    opened, note = window("twenty-thresholds"), RecordingNote(home)
    opened.recording_changed.connect(note.follow)
    opened.recordings.record(Take.first(path.with_suffix(".vsrec"), opened.session.lesson))
    assert list(home.iterdir())
    opened.presenter.leave()
    assert not list(home.iterdir())


def test_a_kill_in_the_middle_of_a_save(app, start, path):
    before = path.read_bytes()
    with app(EDIT + "stall_in_the_next_write()\nwindow.file_commands.save()"):
        pass
    assert path.read_bytes() == before
    opened = start(Button.Open)
    assert (opened.session.scene.title, opened.session.document.path) == ("Unsaved", path)
    assert opened.isWindowModified()


def test_of_two_windows_one_is_killed_in_the_middle_of_an_autosave(app, start, home, qtbot):
    with app(EDIT + "stall_in_the_next_write()\nretitle(window, 'Later')"):
        for lock in home.glob("recovery/*.lock"):
            os.utime(lock, (0, 0))  # However long it has been open, the window is not gone.
        other = start()
        retitle(other, "Other")
        qtbot.waitUntil(lambda: sorted(copies(home)) == ["Other", "Unsaved"], timeout=PATIENCE)
        other.session.document.history.undo()
        assert copies(home) == ["Unsaved"]
    assert start(Button.Open).session.scene.title == "Unsaved"
    # The copy now belongs to the window that took it.
    assert (start().instances, copies(home)) == ([], ["Unsaved"])


def test_later_keeps_the_work_and_discard_goes_on_to_the_next(start, home, path, window, qtbot):
    for title in "Older", "Newer":
        leave_behind(home, path, window, qtbot, title)
    start(Button.Cancel)
    assert start(Button.Discard, Button.Open).session.scene.title == "Older"
    assert copies(home) == ["Older"]


def test_recovered_work_does_not_replace_a_file_saved_since(start, home, path, window, qtbot):
    leave_behind(home, path, window, qtbot, "Stale")
    os.utime(path, (2**32 - 1, 2**32 - 1))
    opened = start(Button.Open)
    assert (opened.session.scene.title, opened.session.document.path) == ("Stale", None)


def test_a_damaged_autosave_is_named_and_kept(app, home, path, window, qtbot):
    leave_behind(home, path, window, qtbot, "Unsaved")
    (copy,) = home.glob("recovery/*/unsaved.vslab")
    copy.write_bytes(damaged := copy.read_bytes()[:100])
    steps = """
        while "recovered" not in window.hint.text.text():
            yield
        print(window.hint.text.text())
        window.close()
    """
    with app(steps, ends=True) as (notice,):
        assert notice.startswith(f"Unsaved work could not be recovered. Mend or delete {copy}: ")
        assert "not valid JSON" in notice
    assert copy.read_bytes() == damaged


def test_work_is_recovered_without_the_name_of_its_file(start, home, path, window, qtbot):
    leave_behind(home, path, window, qtbot, "Unsaved")
    next(home.glob("recovery/*/origin")).unlink()
    opened = start(Button.Open)
    assert (opened.session.scene.title, opened.session.document.path) == ("Unsaved", None)


def test_a_failing_autosave_says_so(start, home, qtbot):
    home.write_text("a file, where the folder belongs")
    opened = start()
    with qtbot.waitSignal(opened.session.noticed, timeout=PATIENCE) as notice:
        retitle(opened, "Unsaved")
    assert notice.args[0].startswith("Autosave failed")


def test_presenting_opens_no_dialog_and_keeps_the_work(app, home, path, window, qtbot):
    leave_behind(home, path, window, qtbot, "Unsaved")
    steps = """
        yield
        print(window.presenter is not None, QApplication.activeModalWidget())
        window.close()
    """
    with app(steps, "--present", ends=True) as said:
        assert said == ["True None"]
    assert copies(home) == ["Unsaved"]


IN_A_SLOT = "window.session.playback.moved.connect(lambda: 1 / 0)"
IN_PAINTING = "import gui.stage.stage; gui.stage.stage.paint_part = lambda *_: 1 / 0"


@pytest.mark.parametrize("fault", [IN_A_SLOT, IN_PAINTING], ids=["slot", "painting"])
def test_a_fault_is_logged_once_and_the_lecture_goes_on(app, home, fault):
    steps = f"""
        notices = []
        window.session.noticed.connect(lambda text, is_refusal: notices.append(text))
        {fault}
        for index in 1, 2, 3:
            window.session.playback.seek(index)
            yield
        while not notices:
            yield
        print(*notices, window.session.playback.index, QApplication.activeModalWidget(), sep="\\n")
        window.close()
    """
    with app(steps, ends=True) as (notice, *state):
        assert "(ZeroDivisionError)" in notice
        assert notice.endswith(str(home / "vslab.log"))
        assert state == ["3", "None"]
    assert (home / "vslab.log").read_text(encoding="utf-8").count("ZeroDivisionError") == 1
