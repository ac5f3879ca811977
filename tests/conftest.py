import os

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # where that platform does not find the fonts by itself
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + "/Fonts"
# Presenting must leave the real screen saver alone.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
# No test may open the real microphone. Those that need one start a sound server of their own.
os.environ["PULSE_SERVER"] = f"unix:{os.devnull}"
os.environ["ALSA_CONFIG_PATH"] = os.devnull

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def window(qtbot, tmp_path, monkeypatch):
    """Opens a lesson, or a built-in by name, in a window that keeps its settings to itself."""
    from PySide6.QtCore import QCoreApplication, QSettings

    from engine.lesson import files
    from gui.panels.widgets.text_fields import settle_typing
    from gui.window import Window

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    QCoreApplication.setOrganizationName("Version Space Lab tests")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))

    def forget_changes(opened):
        """Closing must not ask about unsaved work."""
        settle_typing()
        if opened.presenter:
            opened.presenter.leave()
        opened.session.live_changes.clear()
        opened.session.live_ink.clear()
        opened.session.document.history.setClean()

    def open_window(lesson):
        opened = Window(files.load(files.find(lesson)) if isinstance(lesson, str) else lesson)
        qtbot.addWidget(opened, before_close_func=forget_changes)
        opened.commands.view.inspector.setChecked(True)
        opened.showNormal()
        opened.resize(1366, 768)
        with qtbot.waitActive(opened):
            opened.activateWindow()
        qtbot.waitUntil(lambda: not opened.session.jobs.busy, timeout=60_000)
        return opened

    return open_window


@pytest.fixture
def lecturer(qtbot, window):
    from engine.lesson.schema import Lesson
    from tests.gui.lecturer import Lecturer

    def sit_down(scene):
        lesson = scene if isinstance(scene, str) else Lesson(format=1, scenes=(scene,))
        return Lecturer(qtbot, window(lesson))

    return sit_down
