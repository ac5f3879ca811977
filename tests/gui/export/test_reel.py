from engine.progress import unwatched
from gui.export.options import Options
from gui.export.reel import Reel
from tests.gui.frames.scenes import lesson


def test_all_rounds_also_undoes_a_stride():
    lecture = lesson("lecture-halving")
    number = [scene.title for scene in lecture.scenes].index("Real penguins") + 1
    reels = (
        Reel.of(lecture, Options(scene=number, all_rounds=a), unwatched) for a in (False, True)
    )
    assert [len(reel.shots) for reel in reels] == [5, 343]
