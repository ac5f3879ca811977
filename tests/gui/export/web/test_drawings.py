"""A browser draws what the stage paints."""

import base64

import numpy as np
import pytest
from PySide6.QtGui import QFontDatabase, QImage

from gui.export.job import as_bytes
from gui.export.options import Options
from gui.export.sequence import FrameSequence
from gui.export.web import phone
from gui.frames.layout import SMALLEST_TEXT
from gui.theme import themed
from tests.benchmarks.measuring import iid, rainy_scene
from tests.gui.export.browser import PHONE
from tests.gui.export.readers import difference, last_picture, on_stage, one_scene_of_each_kind
from tests.gui.export.web.pages import (
    IN_ONE_BROWSER,
    SIZES,
    assert_shows,
    shots_of,
)

FIRST_FRAME = """framesOf(0, 0).then(
  ({ chunk, frames }) => new Stage(byId("stage")).draw(chunk, frames[0][0]))"""


@IN_ONE_BROWSER
@pytest.mark.parametrize(("whole", "number"), one_scene_of_each_kind())
def test_the_browser_draws_what_the_stage_paints(read, exported, whole, number):
    step = FrameSequence.of(whole, Options(scene=number)).shots[:6][-1].step_index + 1
    choices = {"scene": number, "step": step, "theme": "dark", "size": (1280, 720)}
    sequence = FrameSequence.of(whole, Options(**choices))
    shot, theme = sequence.shots[0], themed("dark", "normal")
    reader = read(exported(whole, ".html", fps=3, **choices))
    reader.rest()
    assert_shows(reader, sequence.frame(shot), theme)
    reader.value(FIRST_FRAME)
    assert_shows(reader, sequence.frame(shot, 1 / (sequence.ticks(shot, 3)[0] + 1)), theme)


def test_a_crowd_of_weighted_points_is_drawn_from_a_few_shapes(read, exported, lecture):
    keys = {"hypotheses": {"kind": "stumps"}, "sample": iid(400), "rounds": 4}
    lesson = lecture.revised(scenes=(rainy_scene("boosting", 32, 0.1, **keys),))
    step = shots_of(lesson)[0].show.slides.step_named("weights", 4) + 1
    sequence = FrameSequence.of(lesson, Options(step=step))
    reader = read(exported(lesson, ".html", fps=3, step=step, size=(1280, 720)))
    reader.rest()
    assert_shows(reader, sequence.frame(shot := sequence.shots[0]))
    reader.value(FIRST_FRAME)
    moving = sequence.frame(shot, 1 / (sequence.ticks(shot, 3)[0] + 1))
    assert_shows(reader, moving)
    assert reader.value("(await framesOf(0, 0)).chunk.marks.length") < 800


@IN_ONE_BROWSER
def test_emoji_are_drawn_in_a_page_and_in_a_figure(read, exported, lecture):
    if "Noto Color Emoji" not in QFontDatabase.families():
        pytest.skip("needs the font Noto Color Emoji")
    text = "Wet 🌧️ days\n\nDry 😀 days, and wet 🌧️ ones"
    lesson = lecture.revised(scenes=(lecture.scenes[1].revised(title="Rain 🌧️ or 😀", text=text),))
    frame, size = shots_of(lesson)[0].show.frame(0), (1280, 720)
    painted = on_stage(frame, size)
    reader = read(exported(lesson, ".html", size=size))
    reader.rest()
    assert_shows(reader, frame)
    figure = last_picture(exported(lesson, ".svg", size=size), size)
    assert difference(figure, painted) < 24


def test_a_phone_gets_sharp_drawings_and_words_of_12_pixels(read, deck, lecture):
    reader, sequence = read(deck, "#1.3", PHONE, 4), FrameSequence.of(lecture, Options())
    assert reader.rest() == "1.3"
    frame = phone.frame_of(sequence, sequence.shots[2])
    assert reader.value("byId('stage').width") == 1440
    for canvas, panel in zip(("stage", "evidence"), phone.panels(frame, frame), strict=True):
        assert_shows(reader, panel, canvas=canvas)
    assert reader.texts("#caption", visible=True) == [frame.caption]
    for width, height in PHONE, (320, 560), (750, 340), (820, 1100):
        reader.resize((width, height))
        reader.wait_until(f"innerWidth === {width} && page.body.matches('.small')")
        assert min(reader.value(SIZES)) >= 12
        for canvas in "#stage", "#evidence":
            assert SMALLEST_TEXT * reader.box(canvas)["width"] / phone.WIDTH >= 12
        for box in reader.value("all('footer button').map((b) => b.getBoundingClientRect())"):
            assert box["width"] == 0 or min(box["width"], box["height"]) >= 44
            assert box["right"] <= width
            assert box["bottom"] <= height


@IN_ONE_BROWSER
def test_a_photograph_is_stored_once_and_drawn(read, exported, lecture):
    noise = np.random.default_rng(0).integers(100, 140, (500, 700, 3), dtype=np.uint8)
    photo = as_bytes(QImage(noise.data, 700, 500, QImage.Format.Format_RGB888))
    slide = lecture.scenes[1].revised(picture={"data": base64.b64encode(photo).decode()})
    shown = lecture.revised(scenes=(slide,))
    reader = read(path := exported(shown, ".html", fps=2))
    assert path.read_bytes().count(b' id="picture-') == 1
    assert path.stat().st_size < len(photo)
    reader.rest()
    sequence = FrameSequence.of(shown, Options())
    assert_shows(reader, sequence.frame(sequence.shots[0]))
