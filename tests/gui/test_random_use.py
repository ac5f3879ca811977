"""A user who does anything, in any order, in the editor and while presenting.

Any exception or Qt warning is a fault, and so is a window that differs from a fresh load of its
saved lesson. After a fault the run goes on in a new window, and fails at its end. VSLAB_ACTIONS
sets the length of the run and VSLAB_SEED its seed. VSLAB_SCREENS=1 gives it a small screen, which
is quicker, and 2 adds a projector.
"""

import faulthandler
import json
import os
import random
import sys
import time
import traceback

import pytest
from PySide6.QtCore import QtMsgType, qInstallMessageHandler, qWarning
from PySide6.QtGui import QColor

from gui.state import loader, scene_cache
from gui.views.shows import show_of
from tests.gui.driving import press, settle
from tests.gui.random_use import memory
from tests.gui.random_use.checked_window import CheckedWindow
from tests.gui.random_use.checks import StalePicture
from tests.gui.random_use.presenting import Presenting
from tests.gui.random_use.record import Record

_ACTIONS = int(os.environ.get("VSLAB_ACTIONS", 400))
_SEED = int(os.environ.get("VSLAB_SEED", 0))
_LONGEST_ACTION = 120
_SCREENS = [
    {"name": "laptop", "x": 0, "y": 0, "width": 800, "height": 500},
    {"name": "projector", "x": 800, "y": 0, "width": 512, "height": 384},
]


@pytest.fixture(scope="session")
def qapp_args(qapp_args, tmp_path_factory):
    if not (count := int(os.environ.get("VSLAB_SCREENS", 0))):
        return qapp_args
    path = tmp_path_factory.mktemp("screens") / "screens.json"
    path.write_text(json.dumps({"screens": _SCREENS[:count]}))
    return ["vslab", "-platform", f"offscreen:configfile={path}"]


def report(error, number, checked, folder):
    """Prints a fault with the actions that led to it, and saves the pictures that differ."""
    fault = f"Fault in seed {_SEED} at action {number}:\n"
    fault += "".join(traceback.format_exception(error))
    print(fault, *checked.user.record.latest, "\n" + checked.describe(), flush=True)
    for name, picture in getattr(error, "pictures", {}).items():
        picture.save(str(folder / f"{number}-{name}.png"))
    return fault


@pytest.fixture
def warnings():
    """Those of Qt. pytest-qt collects none under -s, with which a long run shows its progress."""
    found = []

    def note(kind, context, message):
        if kind != QtMsgType.QtDebugMsg and "This plugin does not support" not in message:
            found.append(message)

    before = qInstallMessageHandler(note)
    yield found
    qInstallMessageHandler(before)


def test_any_use_leaves_a_window_that_equals_a_fresh_load(window, qtbot, warnings, tmp_path):
    chance, record, faults, usages = random.Random(_SEED), Record(), [], []
    checked = CheckedWindow(window, chance, record, tmp_path)
    with qtbot.captureExceptions() as raised:
        for number in range(1, _ACTIONS + 1):
            # A dialog that waits for an answer would hold up the run for ever.
            faulthandler.dump_traceback_later(_LONGEST_ACTION, exit=True, file=sys.__stderr__)
            try:
                checked.act(number)
                assert not warnings
            except Exception as error:
                raised.append((type(error), error, None))
            if raised:
                faults.append(report(raised[0][1], number, checked, tmp_path))
                checked.abandon()
                checked = CheckedWindow(window, chance, record, tmp_path)
                raised.clear()
            warnings.clear()
            if number % 500 == 0 or number == _ACTIONS:
                usages.append(memory.usage())
                seconds = time.process_time()
                print(f"After action {number}: {usages[-1]}, {seconds:.0f} s", flush=True)
    faulthandler.cancel_dump_traceback_later()
    print(
        f"With the free memory handed back: {memory.usage(trims=True)}", record.summary(), sep="\n"
    )
    checked.abandon()
    assert not faults
    assert not memory.growing(usages)


def test_the_checks_notice_a_warning_of_qt(warnings):
    qWarning("Something is amiss")
    assert warnings == ["Something is amiss"]


def test_the_check_of_memory_notices_steady_growth():
    samples = [memory.Usage(500, 100 + 10 * n, 3000, min(n, 5)) for n in range(20)]
    assert memory.growing(samples) == ["allocated"]


@pytest.fixture
def checked(window, tmp_path):
    """A window that passes the checks, for a test to break."""
    made = CheckedWindow(window, random.Random(0), Record(), tmp_path)
    settle(made.window.session)
    made.check()
    return made


def test_a_run_goes_on_past_the_dialog_that_starts_a_recording(checked, tmp_path):
    press("F5")
    user = Presenting(checked.window, random.Random(0), Record(), tmp_path)

    def click_record():
        user.presenter.actions["record"].trigger()

    user.weights = lambda: {click_record: 1}
    user.act()
    assert user.record.counts["action"] == {"click_record": 1}
    assert checked.window.recordings.recorder is None


def test_the_checks_notice_an_area_that_was_not_repainted(checked, monkeypatch):
    stage = checked.window.view.stage
    monkeypatch.setattr(stage, "show", lambda frame, show=stage.show: show(frame)[:0])
    press("PgDown")
    settle(checked.window.session)
    with pytest.raises(StalePicture, match="the screen is stale"):
        checked.check()


def test_the_checks_notice_a_kept_picture_that_is_wrong(checked):
    for sprite in checked.window.view.stage._layers:
        sprite.image.fill(QColor("red"))
    checked.window.view.viewport().update()
    with pytest.raises(StalePicture, match="a kept picture is stale"):
        checked.check()


def test_the_checks_notice_the_result_of_an_earlier_scene(checked, monkeypatch):
    live = checked.window.session
    stale = show_of(live.scene)
    edited = live.scene.revised(points=live.scene.points[:1])
    stale.scene = edited
    for module in loader, scene_cache:
        monkeypatch.setattr(module, "show_of", lambda *_, **__: stale)
    live.edit("remove a point", lambda _: edited)
    settle(live)
    with pytest.raises(AssertionError, match="the show is stale"):
        checked.check()
