"""The window's thread never works out a slow weighted vote for the steps near the playhead."""

import threading

import pytest

from engine import cache
from engine.topics.online import weighted_votes
from tests.engine.building import points_of, scene_of

POINTS = points_of([((9 * t % 40, 17 * t % 40), t % 2) for t in range(1, 5)])


@pytest.fixture
def drawn_on(monkeypatch):
    """Whether it was the window's thread, for each vote or lead that was worked out."""
    found = []
    for name in "_vote_of", "_lead_of":

        def noting(H, state, work=getattr(weighted_votes, name)):  # noqa: B008
            found.append(threading.current_thread() is threading.main_thread())
            return work(H, state)

        monkeypatch.setattr(weighted_votes, name, noting)
    yield found
    cache.clear()


@pytest.mark.parametrize(
    "keys",
    [
        {"learner": {"kind": "weighted-majority"}},
        {"learner": {"kind": "follow-the-leader"}, "stride": 3},
        {"view": "race", "race": {"learners": [{"kind": "hedge"}, {"kind": "follow-the-leader"}]}},
    ],
    ids=["rounds", "skimmed", "race"],
)
def test_stepping_and_clicking_find_their_pictures_ready(qtbot, lecturer, drawn_on, keys):
    she = lecturer(scene_of(cells=(40, 40), points=POINTS, **keys))
    playback, ahead = she.session.playback, she.session.look_ahead
    qtbot.waitUntil(lambda: not ahead.jobs.busy, timeout=30_000)
    while playback.index < playback.last:
        for progress in 0.1, 0.5:
            she.session.show.frame(playback.index + 1, progress)
        she.press("Right")
    she.click(20, 20)
    assert len(she.scene.points) == 5
    assert len(drawn_on) > 5
    assert not any(drawn_on)
