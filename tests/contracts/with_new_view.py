"""Run by test_worked_example.py, in a copy of the source that has the view of extending.md."""

import pytest

from engine.lesson.schema import Lesson
from gui.export.formats import export
from gui.export.options import Options
from gui.frames.plots import Chart
from gui.views.shows import show_of
from tests.gui.driving import present, press
from tests.gui.export.readers import difference, last_picture, on_stage
from tests.gui.views.scenes import study


@pytest.fixture
def unseen():
    return study(text="Empty: {unseen}").revised(view="unseen")


def test_the_unseen_view_is_presented(lecturer, unseen):
    she = lecturer(unseen)
    presenter = present(she.window, "F5")
    frames = [presenter.session.frame()]
    for _ in range(2):
        press("PgDown")
        she.qtbot.waitUntil(lambda: presenter.session.at_rest, timeout=30_000)
        frames.append(presenter.session.frame())
    count = 64 - len({*map(tuple, presenter.session.show.slides.result.sample.cells.tolist())})
    assert [frame.text for frame in frames] == ["Empty: ?", f"Empty: {count}", f"Empty: {count}"]
    assert frames[1].caption == f"No point fell into {count} cells."
    assert [len(frame.parts(Chart)) for frame in frames] == [0, 0, 1]
    bars = frames[2].parts(Chart)[0].marks[0].rows
    assert bars[:, 2].sum() == 100
    mean = (bars[:, :2].mean(axis=1) * bars[:, 2]).sum() / 100
    assert mean == pytest.approx(64 * (63 / 64) ** 30, abs=0.6)


@pytest.mark.parametrize("suffix", [".mp4", ".gif", ".png", ".svg", ".pdf"])
def test_the_unseen_view_is_exported(qapp, tmp_path, unseen, suffix):
    path, size = tmp_path / f"unseen{suffix}", (1280, 720)
    export(Lesson(format=1, scenes=(unseen,)), path, Options(size=size, fps=1))
    assert difference(last_picture(path, size), on_stage(show_of(unseen).frame(2), size)) < 24
