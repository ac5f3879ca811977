"""The app starts where it was left."""

import json
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QSettings

from engine.lesson import files
from gui.state import last_place
from tests.gui.driving import lecture, lesson_of, online, position, press, settle

# Starts the app with its files in a folder, presses some keys, says where it is, and quits.
_APP = """
import json, os, sys, main
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
import gui.app
from tests.gui.driving import position, press, settle, until

folder, keys, *arguments = sys.argv[1:]
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
gui.app.data_folder = lambda: main.Path(folder)

def name_the_dialog():
    if dialog := QApplication.activeModalWidget():
        print(json.dumps(type(dialog).__name__), flush=True)
        os._exit(0)

def use(*_):
    if keys == "dialog":
        (timer := QTimer()).timeout.connect(name_the_dialog)
        timer.start(10)
        until(lambda: False)
    until(QApplication.activeWindow)
    (window,) = (each for each in QApplication.topLevelWidgets() if hasattr(each, "commands"))
    for key in [*keys.split(), "Esc"]:
        settle(window.session)
        press(key)
    print(json.dumps([window.session.document.name, *position(window.session)]))
    window.close()
    QSettings().sync()
    return 0

QApplication.exec = use
main.main(arguments)
"""


def start(folder, keys="", *arguments):
    ran = subprocess.run(
        [sys.executable, "-c", _APP, folder, keys, *arguments],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def test_the_last_lesson_opens_at_its_scene_and_step_unless_it_is_gone(tmp_path):
    files.save(lecture(), path := tmp_path / "my talk.vslab")
    assert start(tmp_path, "Ctrl+PgDown Right Right", path) == ["my talk.vslab", 1, 2]
    assert start(tmp_path) == ["my talk.vslab", 1, 2]
    path.unlink()
    assert start(tmp_path)[0] != "my talk.vslab"


def test_a_named_lesson_opens_where_it_was_left_but_a_talk_and_a_built_in_do_not(tmp_path):
    files.save(lecture(), path := tmp_path / "talk.vslab")
    start(tmp_path, "Ctrl+PgDown Right Right", path)
    assert start(tmp_path, "Right Right", "twenty-thresholds")[1:] == [0, 2]
    assert start(tmp_path, "", "twenty-thresholds")[1:] == [0, 0]
    assert start(tmp_path, "", path) == ["talk.vslab", 1, 2]
    assert start(tmp_path, "", path, "--present") == ["talk.vslab", 0, 0]


def test_each_recent_lesson_opens_from_the_menu_at_its_own_place(window, tmp_path):
    opened = window(lecture())
    last_place.Recorder(session := opened.session)
    for name, keys in ("a", ["Ctrl+PgDown", "Right"]), ("b", ["Right", "Right"]):
        files.save(lecture(), tmp_path / f"{name}.vslab")
        opened.file_commands.open(tmp_path / f"{name}.vslab")
        for key in keys:
            press(key)
            settle(session)
    for name, place in ("a", (1, 1)), ("b", (0, 2)):
        opened.file_commands.open(tmp_path / f"{name}.vslab")
        settle(session)
        assert position(session) == place
    files.save(lesson_of(online("The only scene")), tmp_path / "a.vslab")
    opened.file_commands.open(tmp_path / "a.vslab")
    assert position(session) == (0, 0)


def test_a_table_that_is_dropped_on_the_program_opens_the_import(tmp_path):
    (path := tmp_path / "days.csv").write_text("a,b,wet\n1,2,1\n3,1,0\n")
    assert start(tmp_path, "dialog", path) == "ImportDialog"


def test_a_new_lesson_is_remembered_once_it_has_a_file(window, tmp_path):
    session = window(lecture()).session
    last_place.Recorder(session)
    press("Ctrl+PgDown")
    settle(session)
    assert not last_place.read()
    session.document.save(path := tmp_path / "talk.vslab")
    assert last_place.read() == [(path.resolve(), 1, session.anchor)]


def test_a_spoilt_setting_is_no_place(window):
    window(lecture())
    for value in "", "a b c d", ["1", "2"]:
        QSettings().setValue("last-place", value)
        assert not last_place.read()
