"""A slow experiment leaves the stage in use."""

import threading

import pytest

from engine.topics.erm import experiments as erm_experiments
from gui.state import jobs
from gui.state.jobs import Jobs
from tests.gui.driving import drought, lesson_of, online, position, press, settle, until


@pytest.fixture
def slow_trials(monkeypatch):
    """Holds up every experiment with more trials than `allowed`."""
    real = erm_experiments.repeated

    def repeated(result, progress):
        while result.scene.trials > repeated.allowed:
            progress(0.5)
            threading.Event().wait(0.002)
        return real(result, progress)

    repeated.allowed = 0
    monkeypatch.setattr(erm_experiments, "repeated", repeated)
    yield repeated
    repeated.allowed = 10**9


def test_the_ready_steps_play_and_the_trials_come_in(window, slow_trials):
    slow = drought() | {"trials": 640, "steps": ["sample", "fit", "repeats"]}
    session = window(lesson_of(online("First"), slow, online("Last"))).session
    press("Ctrl+PgDown")
    until(lambda: not session.loader.is_waiting)
    assert session.jobs.busy
    assert session.frame().caption.startswith("The sample")
    press("PgDown", "PgDown")
    assert position(session) == (1, 1)
    for count in 10, 40, 160, 640:
        slow_trials.allowed = count
        until(
            lambda count=count: (
                session.show.scene.trials == count and not session.show.slides.abridged
            )
        )
        assert position(session) == (1, 2)
        assert f"of {count} biased samples" in session.show.frame(2).caption
    settle(session)
    assert session.scene_cache.get(session.scene) is session.show


def test_the_time_left_follows_from_the_pace(qapp, monkeypatch):
    now, release = [100.0], threading.Event()
    monkeypatch.setattr(jobs.time, "monotonic", lambda: now[0])
    running = Jobs(pause_while=lambda: False)
    running.start(lambda progress: release.wait())
    progress = running._running[1]
    progress.started = now[0]
    assert running.seconds_left is None
    for now[0], share in (101, 0.2), (105, 0.4):
        progress(share)
    assert running.seconds_left == pytest.approx(12)
    release.set()
    running.close()
