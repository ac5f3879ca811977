"""The window appears before the typesetter is loaded, and then completes its picture."""

import subprocess
import sys
from pathlib import Path

_START = """
import gc, os, sys, main
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from tests.benchmarks.desk import keep_apart

def watching(*_, loop=QApplication.exec):
    (window,) = (w for w in QApplication.topLevelWidgets() if hasattr(w, "session"))
    view, loaded = window.view, []
    view.painted.connect(lambda: loaded.append("quickjs" in sys.modules))

    def look():
        if gc.isenabled():
            shown = window.screen().grabWindow(window.winId()).toImage()
            frame, view.stage = view.stage.frame, type(view.stage)(view.stage.theme)
            view.show_frame(frame)
            window.repaint()
            is_whole = shown == window.screen().grabWindow(window.winId()).toImage()
            print(loaded[0], loaded[-1], is_whole, flush=True)
            os._exit(0)

    QTimer(window, interval=50, timeout=look).start()
    return loop()

keep_apart()
QApplication.exec = watching
main.main([])
"""


_UNSEEN = """
import gc, os, main
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
from tests.benchmarks.desk import keep_apart

def watching(*_, loop=QApplication.exec):
    timer = QTimer(interval=50, timeout=lambda: gc.isenabled() and os._exit(0))
    timer.start()
    QTimer.singleShot(20_000, lambda: os._exit(1))
    return loop()

keep_apart()
QMainWindow.show = lambda _: None
QApplication.exec = watching
main.main([])
"""


_LATER = """
import gc, os, sys, main
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from tests.benchmarks.desk import keep_apart

def watching(*_, loop=QApplication.exec):
    (window,) = (w for w in QApplication.topLevelWidgets() if hasattr(w, "session"))
    cache = window.session.scene_cache
    print(cache.jobs.busy, *sys.modules, flush=True)
    cache.show_added.connect(lambda: os._exit(0))
    QTimer.singleShot(60_000, lambda: os._exit(1))
    return loop()

keep_apart()
QApplication.exec = watching
main.main(["lecture-boosting"])
"""


def run(program):
    root = Path(__file__).parents[2]
    return subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, text=True, timeout=120
    )


def test_garbage_is_collected_even_if_the_editor_is_never_painted():
    ran = run(_UNSEEN)
    assert ran.returncode == 0, ran.stderr


def test_the_next_scene_and_the_readers_of_files_wait_until_the_window_is_up():
    ran = run(_LATER)
    assert ran.returncode == 0, ran.stderr
    was_busy, *loaded = ran.stdout.split()
    assert was_busy == "False"
    assert "gui.window" in loaded
    assert not {"PIL", "chardet", "clevercsv", "scipy", "engine.tables"} & set(loaded)


def test_a_lesson_without_text_opens_without_the_markdown_parser():
    ran = run(_LATER.replace("lecture-boosting", "twenty-thresholds").replace("60_000", "0"))
    loaded = ran.stdout.split()
    assert "gui.window" in loaded, ran.stderr
    assert "markdown_it" not in loaded


def test_the_formula_follows_the_first_picture_unasked():
    ran = run(_START)
    assert ran.stdout.split() == ["False", "True", "True"], ran.stderr
