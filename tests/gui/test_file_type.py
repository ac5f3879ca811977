"""Registering lesson files with the desktop."""

import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from gui.panels.widgets.actions import plain_name
from tests.gui.driving import click, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="this is about Linux")
Button = QMessageBox.StandardButton


def choose_and_answer(opened, button):
    """Returns the notices."""
    notices = []
    opened.session.noticed.connect(lambda *notice: notices.append(notice))
    QTimer.singleShot(0, lambda: click(QApplication.activeModalWidget().button(button)))
    actions = {plain_name(action): action for action in opened.commands.help.actions()}
    actions["Open lessons by double click"].trigger()
    return notices


@pytest.mark.skipif(
    not all(map(shutil.which, ("gio", "update-mime-database", "update-desktop-database"))),
    reason="it needs libglib2.0-bin, shared-mime-info and desktop-file-utils",
)
@pytest.mark.parametrize("name", ['Zoë’s "$HOME" `a` \\ b', "100% full"])
def test_the_desktop_then_opens_a_lesson_with_this_program(window, tmp_path, monkeypatch, name):
    (folder := tmp_path / name).mkdir()
    (program := folder / "Version Space Lab").write_text('#!/bin/sh\necho "$@" > "$1.opened"\n')
    program.chmod(0o755)
    (lesson := tmp_path / "día 1.vslab").write_text("{}")
    monkeypatch.setattr("sys.argv", [str(program)])
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    choose_and_answer(window("first-points"), Button.Yes)
    subprocess.run(["gio", "open", lesson], check=True)
    opened = tmp_path / "día 1.vslab.opened"
    until(lambda: opened.exists() and opened.read_text())
    assert opened.read_text() == f"{lesson}\n"


def test_no_changes_nothing(window, tmp_path):
    assert choose_and_answer(window("first-points"), Button.No) == []
    assert not (tmp_path / "data/applications").exists()


def test_a_folder_that_cannot_be_written_is_reported(window, tmp_path, monkeypatch):
    opened = window("first-points")
    (tmp_path / "a file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "a file"))
    ((text, is_error),) = choose_and_answer(opened, Button.Yes)
    assert is_error
    assert "a file" in text
