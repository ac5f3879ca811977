"""What the stage shows of the Perceptron."""

import numpy as np
import pytest

from engine import edits
from gui.frames.parts import Formula, Text
from gui.frames.plane_parts import Arrow, Callout, Lines, Points
from gui.frames.plots import Chart
from gui.views.online.displays import vectors
from gui.views.shows import show_of
from tests.gui.views.scenes import at, figures, points, scene

# The cells (1, 1), (6, 6), (2, 5), (5, 3), (3, 2) and (4, 6).
SIX = points((19, 7, 0), (81, 32, 1), (31, 27, 0), (69, 17, 1), (44, 12, 0), (56, 32, 1))


def perceptron(days=SIX, passes=5):
    keys = {"hypotheses": {"kind": "half-planes"}, "learner": {"kind": "perceptron"}}
    return scene(points=days, environment={"kind": "points", "passes": passes}, **keys)


def test_an_update_draws_the_sum_and_writes_it():
    frame = show_of(perceptron()).frame(10)
    old, new, added = frame.parts(Arrow)
    assert (added.name, added.tail, added.tip) == ("+z", old.tip, pytest.approx(new.tip))
    entries = [text.text for text in frame.parts(Text)]
    assert entries[entries.index("w") :][:12] == [
        *("w", "0.625", "0.625", "−1.000"),
        *("+ z", "0.625", "0.625", "1.000"),
        *("new w", "1.250", "1.250", "0.000"),
    ]


@pytest.mark.parametrize("progress", [0.2, 0.6, 0.8, 1])
def test_w_stands_at_right_angles_to_the_line_throughout_an_update(progress):
    frame = show_of(perceptron()).frame(20, progress)
    (w,) = (arrow for arrow in frame.parts(Arrow) if arrow.name == "w")
    (ends,) = (s.array for p in frame.parts(Lines) for k, s in p.strokes if k == vectors.LINE)
    line = np.diff(w.plane.corner_to_stage(ends[0, ::2], ends[0, 1::2])).ravel()
    normal = np.subtract(w.plane.area.at(*w.tip), w.plane.area.at(*w.tail))
    assert line @ normal == pytest.approx(0, abs=1e-6)


def test_the_end_shows_the_margin_and_each_point_once():
    frame = at(show_of(perceptron()), "Margin")
    assert figures(frame) == {
        "mistakes so far": "4",
        "bound so far": "23.4",
        "margin γ, rounded": "0.276",
    }
    assert sum(part.rows.shape[0] for part in frame.parts(Points)) == 6


def test_without_a_separator_it_says_so_and_plays_on():
    show = show_of(perceptron(points((19, 7, 1), (81, 7, 0), (81, 32, 1), (19, 32, 0)), 2))
    assert show.frame(20).caption.startswith("No line separates these points")
    assert "After 8 rounds" in at(show, "End").parts(Text)[1].text
    assert at(show, "End").parts(Formula)[-1].struck


def test_no_frame_depends_on_the_label_to_come():
    for t in range(6):
        one, other = (
            show_of(perceptron(passes=1)),
            show_of(edits.flip_point(perceptron(passes=1), t)),
        )
        for index in range(1 + 5 * t + 3):
            assert one.frame(index, 0.5) == other.frame(index, 0.5)


def test_the_words_beside_the_point_make_way_for_the_arrows_of_an_update():
    show = show_of(perceptron())
    assert show.frame(9).parts(Callout)[0].lines == ("predicted dry", "was rain")
    assert not show.frame(10).parts(Callout)


def test_the_captions_own_up_to_a_line_off_the_plane_and_to_the_third_weight():
    days = points((22.5, 25, 0), (47.5, 11, 1))
    keys = {"hypotheses": {"kind": "half-planes"}, "learner": {"kind": "perceptron"}}
    show = show_of(scene(cells=(20, 20), points=days, hide=["bound"], **keys))
    frames = [show.frame(index) for index in range(len(show.steps))]
    said = " ".join(frame.caption for frame in frames)
    assert "z = (−0.55, 0.25, 1)" in said
    assert "We subtract z from w. The new line lies outside the picture." in said
    assert "w·z = −0.915: the two arrows give 0.085, and the third weight −1." in said
    assert [chart.y.log for chart in frames[-1].parts(Chart)] == [False]


def test_a_right_prediction_shows_no_update_in_a_round_that_an_edit_reused():
    days = points((81, 32, 1), (19, 7, 0), (69, 17, 1))
    show_of(perceptron(days[:2], passes=1))
    frame = show_of(perceptron(days, passes=1)).frame(5)
    assert "stays as it is" in frame.caption
    assert [arrow.name for arrow in frame.parts(Arrow)] == ["z"]
