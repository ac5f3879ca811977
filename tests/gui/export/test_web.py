"""The exported web page, played in a real browser."""

import base64
import re

import numpy as np
import pytest
from PySide6.QtGui import QFontDatabase, QImage
from scipy import ndimage

from engine.lesson import files
from engine.model import LessonError
from gui.export.formats import export
from gui.export.job import as_png
from gui.export.options import Options
from gui.export.sequence import FrameSequence
from gui.stage.stage import Stage
from gui.theme import themed
from tests.benchmarks.measuring import iid, rainy_scene
from tests.gui.export.browser import CHROMIUM, PHONE, Reader, chromium
from tests.gui.export.readers import difference, last_picture, on_stage

ASK, ANSWER = "Will it rain?", "The majority says so."
MARKUP = "</script></title><img src=x onerror=\"document.title='run'\"><!-- $title &amp;"
# Counts the frames that reach the canvas.
COUNTING = """() => {
  const draw = Stage.prototype.draw;
  window.drawn = 0;
  Stage.prototype.draw = function (...frame) { window.drawn++; draw.apply(this, frame); };
}"""
FIRST_FRAME = """async () => {
  const { chunk, frames } = await framesOf(0, 0);
  new Stage(byId("stage")).draw(chunk, frames[0]);
}"""


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium")
    with chromium() as opened:
        yield opened


@pytest.fixture
def read(browser):
    """Opens a page. Whatever the test does, the page fetches nothing and reports no error."""
    readers = []

    def open_page(path, *arguments, fails=False, **settings):
        readers.append((reader := Reader(browser, path, *arguments, **settings), path, fails))
        return reader

    yield open_page
    for reader, path, fails in readers:
        reader.page.context.close()
        assert {url.split("#")[0] for url in reader.requests} == {path.as_uri()}
        assert bool(reader.errors) == fails, reader.errors


@pytest.fixture(scope="module")
def lecture():
    """Two rounds with a question, and a slide. That is more steps than one chunk holds."""
    whole = files.load(files.find("twenty-thresholds"))
    scene = whole.scenes[0]
    question = {"ask": ASK, "answer": ANSWER, "round": 1, "before": "predict"}
    run = scene.revised(title="Run", notes="Secret", points=scene.points[:2], questions=[question])
    slide = scene.revised(title="Slide", view="text", text="First line\n\\pause\nSecond line")
    return whole.revised(scenes=(run, slide))


@pytest.fixture(scope="module")
def deck(qapp, lecture, tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "deck.html"
    export(lecture, path, Options(speed=10))
    return path


def address_of(shot):
    return f"{shot.scene_number}.{shot.step_index + 1}"


def shots_of(lesson):
    return FrameSequence.of(lesson, Options()).shots


def blurred(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return ndimage.uniform_filter(pixels[..., :3].astype(np.float32), (5, 5, 0))


def assert_shows(reader, frame, theme):
    """Qt and the browser smooth edges differently, but a missing word or point is far past that."""
    seen = QImage.fromData(base64.b64decode(reader.picture().split(",")[1]))
    painted = Stage(theme).picture(frame, seen.width(), seen.height())
    difference = np.abs(blurred(seen) - blurred(painted))
    assert difference.max() < 90
    assert difference.mean() < 1.5


def test_a_clicker_reaches_every_step_and_its_words(read, deck, lecture):
    reader, shots = read(deck), shots_of(lecture)
    assert len(shots) > 12
    for shot in shots:
        assert reader.rest() == address_of(shot)
        assert reader.page.url.endswith(f"#{address_of(shot)}")
        assert shot.show.frame(shot.step_index).caption in reader.page.text_content("#spoken")
        reader.page.keyboard.press("PageDown")
    assert reader.page.text_content("#spoken") == "Second line"
    for shot in reversed(shots):
        assert reader.rest() == address_of(shot)
        reader.page.keyboard.press("PageUp")
    keys = " ", "ArrowRight", "ArrowLeft", "]", "End", "[", "Home"
    assert list(map(reader.press, keys)) == ["1.2", "1.3", "1.2", "2.1", "2.2", "2.1", "1.1"]


def one_scene_of_each_kind():
    kinds = {}
    for path in files.built_ins().values():
        lesson = files.load(path)
        for number, scene in enumerate(lesson.scenes, 1):
            kind = scene.view, scene.hypotheses.kind if scene.view == "online" else ""
            kinds.setdefault(kind, pytest.param(lesson, number, id="-".join(kind)))
    return kinds.values()


@pytest.mark.parametrize(("whole", "number"), one_scene_of_each_kind())
def test_the_browser_draws_what_the_stage_paints(read, exported, whole, number):
    step = FrameSequence.of(whole, Options(scene=number)).shots[:6][-1].step_index + 1
    choices = {"scene": number, "step": step, "theme": "dark", "size": (1280, 720)}
    sequence = FrameSequence.of(whole, Options(**choices))
    shot, theme = sequence.shots[0], themed("dark", "normal")
    reader = read(exported(whole, ".html", fps=3, **choices))
    reader.rest()
    assert_shows(reader, sequence.frame(shot), theme)
    reader.page.evaluate(FIRST_FRAME)
    assert_shows(reader, sequence.frame(shot, 1 / (sequence.ticks(shot, 3)[0] + 1)), theme)


def test_a_crowd_of_weighted_points_is_drawn_from_a_few_shapes(read, exported, lecture):
    keys = {"hypotheses": {"kind": "stumps"}, "sample": iid(400), "rounds": 4}
    lesson = lecture.revised(scenes=(rainy_scene("boosting", 32, 0.1, **keys),))
    step = shots_of(lesson)[0].show.slides.step_named("weights", 4) + 1
    sequence = FrameSequence.of(lesson, Options(step=step))
    reader = read(exported(lesson, ".html", fps=3, step=step, size=(1280, 720)))
    reader.rest()
    assert_shows(reader, sequence.frame(shot := sequence.shots[0]), themed("light", "normal"))
    reader.page.evaluate(FIRST_FRAME)
    moving = sequence.frame(shot, 1 / (sequence.ticks(shot, 3)[0] + 1))
    assert_shows(reader, moving, themed("light", "normal"))
    assert reader.page.evaluate("async () => (await framesOf(0, 0)).chunk.marks.length") < 800


def test_emoji_are_drawn_in_a_page_and_in_a_figure(read, exported, lecture):
    if "Noto Color Emoji" not in QFontDatabase.families():
        pytest.skip("needs the font Noto Color Emoji")
    text = "Wet 🌧️ days\n\nDry 😀 days, and wet 🌧️ ones"
    lesson = lecture.revised(scenes=(lecture.scenes[1].revised(title="Rain 🌧️ or 😀", text=text),))
    frame, size = shots_of(lesson)[0].show.frame(0), (1280, 720)
    painted = on_stage(frame, size)
    reader = read(exported(lesson, ".html", size=size))
    reader.rest()
    assert_shows(reader, frame, themed("light", "normal"))
    figure = last_picture(exported(lesson, ".svg", size=size), size)
    assert difference(figure, painted) < 24


def test_a_step_moves_forward_but_not_back_or_with_reduced_motion(read, exported, lecture):
    path = exported(lecture, ".html", rounds=(1, 1), fps=4, speed=0.5, size=(720, 1280))
    for preference, moves in ("no-preference", True), ("reduce", False):
        reader = read(path, reduced_motion=preference)
        reader.rest()
        before = reader.picture()
        reader.page.evaluate(COUNTING)
        reader.press("ArrowRight")
        assert (reader.page.evaluate("drawn") > 1) == moves
        assert reader.picture() != before
        reader.page.evaluate("drawn = 0")
        reader.press("ArrowLeft")
        assert reader.page.evaluate("drawn") == 1
        assert reader.picture() == before


def test_a_phone_gets_an_upright_sharp_stage_and_taps_and_swipes(read, deck, lecture):
    reader = read(deck, "#1.3", PHONE, device_scale_factor=3)
    page = reader.page
    assert reader.rest() == "1.3"
    assert page.get_attribute("#stage", "width") == "1170"
    upright = FrameSequence.of(lecture, Options(size=(720, 1280)))
    assert_shows(reader, upright.frame(upright.shots[2]), themed("light", "largest"))
    page.touchscreen.tap(300, 300)
    assert reader.rest() == "1.4"
    page.touchscreen.tap(30, 300)
    assert reader.rest() == "1.3"
    assert reader.swipe((300, 300), (100, 320)) == "1.4"
    assert reader.swipe((100, 300), (300, 280)) == "1.3"
    assert reader.swipe((200, 100), (210, 400)) == "1.3"
    for width, height in (320, 560), (750, 340):
        page.set_viewport_size({"width": width, "height": height})
        for button in page.locator("footer button").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= width
            assert box["y"] + box["height"] <= height


def test_a_question_waits_and_its_answer_is_folded_away(read, deck):
    reader = read(deck)
    page = reader.page
    page.get_by_role("button", name="Play by itself").click()
    page.wait_for_selector('.at-question #play[aria-pressed="false"]')
    asked = reader.rest()
    assert page.text_content("#spoken") == ASK
    reader.press("ArrowLeft")
    for _ in range(4):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    assert reader.rest() == asked
    reader.press("c")
    page.get_by_text("Text of each step").first.click()
    assert page.get_by_role("link", name=ASK).is_visible()
    assert not page.locator("nav").get_by_text(ANSWER).is_visible()
    reader.press("Escape")
    reader.press(" ")
    assert page.text_content("#spoken") == ANSWER


def test_scenes_search_links_and_full_screen(read, deck):
    reader = read(deck, "#no-such-step")
    page = reader.page
    assert reader.rest() == "1.1"
    page.get_by_role("button", name="Scenes and text").click()
    page.get_by_role("link", name="2 Slide").click()
    page.wait_for_selector("#position:text-is('2.1')")
    assert not page.is_visible("#search")
    reader.press("c")
    page.get_by_role("searchbox").press_sequentially("SECOND li")
    assert page.locator("li:visible").all_text_contents() == ["Second line"]
    page.get_by_role("link", name="Second line").click()
    page.wait_for_selector("#position:text-is('2.2')")
    page.reload()
    assert reader.rest() == "2.2"
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_selector(":fullscreen #stage")
    page.keyboard.press("f")
    page.wait_for_selector("html:not(:fullscreen) #stage")


def test_a_lessons_text_stays_text(read, exported, lecture):
    slide = lecture.scenes[1].revised(title=MARKUP, text=MARKUP, notes=MARKUP)
    hostile = lecture.revised(title=MARKUP, credit=MARKUP, scenes=(slide,))
    reader = read(exported(hostile, ".html", notes=True))
    reader.rest()
    assert reader.page.title() == MARKUP
    for place in "h1", "h2 span", ".notes p", "#credit", "#scene-title":
        assert reader.page.text_content(place) == MARKUP
    assert "<img src=x" in reader.page.text_content("#spoken")
    assert reader.page.locator("img").count() == 0


def test_the_policy_stops_any_other_script(read, deck, tmp_path):
    added = "<script>document.title = 'run'</script></body>"
    (path := tmp_path / "edited.html").write_bytes(
        deck.read_bytes().replace(b"</body>", added.encode())
    )
    reader = read(path, fails=True)
    assert reader.rest() == "1.1"
    assert reader.page.title() != "run"


def test_without_scripts_or_when_cut_short_the_text_remains(read, deck, tmp_path):
    content = deck.read_bytes()
    (short := tmp_path / "short.html").write_bytes(content[: content.index(b'id="chunk-0-0"') + 99])
    for reader in read(deck, java_script_enabled=False), read(short, fails=True):
        reader.page.get_by_role("alert").wait_for()
        reader.page.get_by_text("Text of each step").last.click()
        assert reader.page.get_by_role("link", name="Second line").is_visible()


def test_a_photograph_is_stored_once_and_drawn(read, exported, lecture):
    noise = np.random.default_rng(0).integers(100, 140, (500, 700, 3), dtype=np.uint8)
    photo = as_png(QImage(noise.data, 700, 500, QImage.Format.Format_RGB888))
    slide = lecture.scenes[1].revised(picture={"data": base64.b64encode(photo).decode()})
    shown = lecture.revised(scenes=(slide,))
    reader = read(path := exported(shown, ".html", fps=2))
    assert path.read_bytes().count(b' id="picture-') == 1
    assert path.stat().st_size < len(photo)
    reader.rest()
    sequence = FrameSequence.of(shown, Options())
    assert_shows(reader, sequence.frame(sequence.shots[0]), themed("light", "normal"))


def test_notes_go_in_only_on_request(exported, deck, lecture):
    assert b"Secret" not in deck.read_bytes()
    assert b"Secret" in exported(lecture, ".html", step=1, notes=True).read_bytes()
    with pytest.raises(LessonError, match=r"--notes goes only with a \.pptx file or a \.html"):
        exported(lecture, ".svg", notes=True)


def test_the_player_speaks_the_lessons_language(exported, lecture):
    page = exported(lecture, ".html", step=1, language="de").read_text("utf-8")
    assert '<html lang="de"' in page
    assert 'aria-label="Nächster Schritt"' in page


def test_the_text_of_the_page_keeps_the_lines_of_an_algorithm(qapp, lecture, tmp_path):
    text = r"\begin{algorithmic}\Loop \State a < b \pause \State c \EndLoop\end{algorithmic}"
    slide = lecture.scenes[1].revised(text=text)
    export(lecture.revised(scenes=(slide,)), path := tmp_path / "a.html", Options(speed=10))
    blocks = re.findall(r'<span class="lines">(.*?)\n</span>', path.read_text("utf-8"), re.DOTALL)
    assert blocks == ["loop\n    a &lt; b", "    c\nend loop"]
