"""The exported web page, played in real browsers."""

import base64
import html
from contextlib import ExitStack
from functools import cache

import numpy as np
import pytest
from PySide6.QtGui import QFontDatabase, QImage
from scipy import ndimage

from engine.lesson import files
from gui.export.formats import export
from gui.export.job import as_bytes
from gui.export.options import Options
from gui.export.sequence import FrameSequence
from gui.export.web import phone
from gui.frames.layout import SMALLEST_TEXT
from gui.show.handout import printed
from gui.stage.stage import Stage
from gui.theme import themed
from tests.benchmarks.measuring import iid, rainy_scene
from tests.gui.export.browser import PHONE, PROGRAMS, Reader, opened
from tests.gui.export.readers import difference, last_picture, on_stage, one_scene_of_each_kind

ASK, ANSWER = "Will it rain?", "The majority says so."
SLIDE = r"""First line: the VC dimension comes next.
\pause
\begin{definition}[VC dimension]
Second line, on $\mathcal{H}$.
\end{definition}"""
MARKUP = "</script></title><img src=x onerror=document.title=1><b $title &amp;"
LIGHT = themed("light", "normal")
# Counts the frames that reach the canvas.
COUNTING = """{
  const draw = Stage.prototype.draw;
  window.drawn = 0;
  Stage.prototype.draw = function (...panel) { window.drawn++; draw.apply(this, panel); };
}"""
FIRST_FRAME = """framesOf(0, 0).then(
  ({ chunk, frames }) => new Stage(byId("stage")).draw(chunk, frames[0][0]))"""
# The sizes of the words in sight, apart from the scripts of formulas.
SIZES = """all("body :not(math *)")
  .filter((each) => each.checkVisibility() && !each.closest(".unseen"))
  .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize))"""
IN_ONE_BROWSER = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


@pytest.fixture(scope="module")
def browsers():
    """Starts each browser when it is first asked for."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(opened(name)))


@pytest.fixture(params=PROGRAMS)
def browser(request, browsers):
    if not PROGRAMS[request.param]:
        pytest.skip(f"needs {request.param}")
    return browsers(request.param)


@pytest.fixture
def read(browser):
    """Opens a page. Whatever the test does, the page fetches nothing and reports no error."""
    readers = []

    def open_page(path, *arguments, fails=False, **settings):
        readers.append((reader := Reader(browser, path, *arguments, **settings), path, fails))
        return reader

    yield open_page
    for reader, path, fails in readers:
        requests, errors = reader.close()
        assert {url.split("#")[0] for url in requests} <= {path.as_uri()}
        assert bool(errors) == fails, errors


@pytest.fixture(scope="module")
def lecture():
    """Two rounds with a question, and a slide. That is more steps than one chunk holds."""
    whole = files.load(files.find("twenty-thresholds"))
    scene = whole.scenes[0]
    question = {"ask": ASK, "answer": ANSWER, "round": 1, "before": "predict"}
    run = scene.revised(title="Run", notes="Secret", points=scene.points[:2], questions=[question])
    slide = scene.revised(title="Slide", view="text", text=SLIDE)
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


def assert_shows(reader, frame, theme=LIGHT, canvas="stage"):
    """Qt and the browser smooth edges differently, but a missing word or point is far past that."""
    assert_alike(reader.picture(canvas), frame, theme)


def assert_alike(picture, frame, theme=LIGHT):
    seen = QImage.fromData(picture)
    painted = Stage(theme).picture(frame, seen.width(), seen.height())
    difference = np.abs(blurred(seen) - blurred(painted))
    assert difference.max() < 90
    assert difference.mean() < 1.5


def question_of(lecture):
    shots = shots_of(lecture)
    at = next(n for n, shot in enumerate(shots) if shot.show.steps[shot.step_index].pauses)
    return [address_of(shot) for shot in shots[at - 1 : at + 2]]


def framed(deck, folder, sandbox=""):
    """A page that holds the deck as text, as a course system does."""
    inner = html.escape(deck.read_text("utf-8"))
    (path := folder / "course.html").write_text(
        '<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">'
        f'<iframe {sandbox} style="border:0;position:fixed;inset:0;width:100%;height:100%" '
        f'srcdoc="{inner}"></iframe>',
        "utf-8",
    )
    return path


def test_a_clicker_reaches_every_step_and_its_words(read, deck, lecture):
    reader, shots = read(deck), shots_of(lecture)
    assert len(shots) > 12
    for shot in shots:
        assert reader.rest() == address_of(shot)
        assert reader.value("location.hash") == f"#{address_of(shot)}"
        assert " ".join(shot.show.frame(shot.step_index).caption.split()) in reader.text("#spoken")
        reader.think()
        reader.type(["PageDown"])
    assert reader.text("#spoken") == "Definition (VC dimension) Second line, on ℋ."
    assert reader.value("all('#text math mi')[0] instanceof MathMLElement")
    for shot in reversed(shots):
        assert reader.rest() == address_of(shot)
        reader.type(["PageUp"])
    keys = " ", "Right", "Left", "]", "End", "[", "Home"
    assert list(map(reader.press, keys)) == ["1.2", "1.3", "1.2", "2.1", "2.2", "2.1", "1.1"]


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


@IN_ONE_BROWSER
def test_a_step_moves_forward_and_on_replay_but_not_back_or_with_reduced_motion(
    browser, exported, lecture
):
    path = exported(lecture, ".html", rounds=(1, 1), fps=4, speed=0.5)
    with opened("chromium", reduced_motion=True) as calm:
        for chosen, moves in (browser, True), (calm, False):
            (reader := Reader(chosen, path)).rest()
            before = reader.picture()
            reader.value(f"(() => {COUNTING})()")
            reader.press("Right")
            assert (reader.value("drawn") > 1) == moves
            assert (after := reader.picture()) != before
            reader.value("drawn = 0")
            reader.click("#replay")
            reader.rest()
            assert reader.value("drawn") > 1
            assert reader.picture() == after
            reader.value("drawn = 0")
            reader.press("Left")
            assert reader.value("drawn") == 1
            assert reader.picture() == before
            assert reader.close()[1] == []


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


def test_a_phone_scrolls_to_the_new_line_of_a_proof_and_lights_an_algorithm(
    read, exported, lecture
):
    lines = "\n".join(f"Line {number}." for number in range(12))
    algorithm = r"\begin{algorithmic}\State look \at{start}\State rest\end{algorithmic}"
    text = f"{algorithm}\n\\begin{{proof}}\n{lines}\n\\end{{proof}}"
    scene = lecture.scenes[0].revised(text=text, points=(), questions=())
    reader = read(exported(lecture.revised(scenes=(scene,)), ".html", fps=1), size=PHONE)
    reader.rest()
    assert reader.texts(".lit") == ["look"]
    reader.press("End")
    assert reader.texts("#text p")[-1] == "Line 11."
    last, room = (
        f"all('{name}').at(-1).getBoundingClientRect()" for name in ("#text p", "#scroller")
    )
    assert 0 < reader.value(f"{last}.top") < reader.value(f"{last}.bottom")
    assert reader.value(f"{last}.bottom <= {room}.bottom")


def test_taps_swipes_and_a_drag_of_the_bar(read, deck):
    reader = read(deck, "#1.2", PHONE)
    assert [reader.rest(), reader.tap(300, 300), reader.tap(30, 300)] == ["1.2", "1.3", "1.2"]
    swipes = ((300, 300), (100, 320)), ((100, 300), (300, 280)), ((200, 100), (210, 400))
    for swipe, address in zip(swipes, ("1.3", "1.2", "1.2"), strict=True):
        reader.drag(*swipe)
        assert reader.rest() == address
    height = reader.box("#progress")["y"] + 12
    reader.drag((30, height), (358, height), "mouse")
    assert reader.rest() == "2.2"
    assert reader.press("Left") == "2.1"


def test_a_question_waits_through_playing_a_held_key_and_a_double_tap(read, deck, lecture):
    before, asked, answered = question_of(lecture)
    (reader := read(deck, size=PHONE)).rest()
    reader.click("#play")
    reader.wait_for('.at-question #play[aria-pressed="false"]')
    assert reader.rest() == asked
    assert reader.text("#spoken") == ASK
    assert reader.press("Left") == before
    for _ in range(3):
        reader.keys(("keyDown", "Right"))
        reader.think()
    reader.keys(("keyUp", "Right"))
    assert reader.rest() == asked
    reader.press("Left")
    assert [reader.tap(300, 300), reader.tap(300, 300)] == [asked, asked]
    reader.think()
    assert reader.tap(300, 300) == answered
    assert ANSWER in reader.text("#spoken")


def test_the_list_shows_nothing_of_a_scene_after_its_question(read, deck, lecture):
    _, asked, answered = question_of(lecture)
    (reader := read(deck)).rest()
    reader.press("c")
    reader.click(".steps > summary")
    assert reader.texts(".step > a", visible=True)[-1] == asked
    reader.click("#search")
    reader.type("majority says so")
    assert reader.texts(".step > a", visible=True) == [asked]
    reader.click(".answer > summary")
    assert answered in reader.texts(".step > a", visible=True)


def test_the_search_marks_its_matches_and_enter_goes_to_the_definition(read, deck):
    (reader := read(deck)).rest()
    reader.click("#open")
    reader.type("vc DIMENSION")
    assert reader.texts(".entry, .step > a", visible=True) == [
        "2.2 Definition (VC dimension) Slide",
        "2.1",
        "2.2",
    ]
    assert set(reader.value("[...CSS.highlights.get('found')].map(String)")) == {"VC", "dimension"}
    assert reader.press("Enter") == "2.2"
    reader.wait_until("location.hash === '#2.2'")
    assert not reader.texts("#search", visible=True)
    reader.press("/")
    reader.type("on h")
    assert "ℋ" in reader.value("[...CSS.highlights.get('found')].map(String)")
    reader.type("zzz")
    assert reader.texts("#nothing-found", visible=True)


@IN_ONE_BROWSER
def test_the_search_finds_what_a_keyboard_lacks(read, exported, lecture):
    slide = lecture.scenes[-1].revised(text=r"Sauer’s lemma has no $\varepsilon$.")
    (reader := read(exported(lecture.revised(scenes=(slide,)), ".html"))).rest()
    reader.click("#open")
    reader.type("sauer's epsilon")
    assert reader.texts(".step > a", visible=True) == ["1.1"]
    assert len(reader.value("[...CSS.highlights.get('found')].map(String)")) == 2


def test_addresses_back_the_copied_link_and_the_keys(read, deck):
    reader = read(deck, "#1.3.")
    assert reader.rest() == "1.3"
    for address, step in ("#2", "2.1"), ("#no-such-step", "2.1"), ("#1.2),", "1.2"):
        reader.value(f"location.hash = {address!r}")
        reader.wait_until(f"location.hash === '#{step}'")
        assert reader.rest() == step
    reader.press("c")
    reader.command("browsingContext.traverseHistory", delta=-1)
    reader.wait_for("#contents[hidden]")
    assert reader.rest() == "1.2"
    reader.click("#copy")
    reader.press("c")
    reader.keys(("keyDown", "Ctrl"), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", "Ctrl"))
    assert reader.value("byId('search').value") == f"{deck.as_uri()}#1.2"
    reader.press("Escape")
    reader.press("?")
    assert "Play this step again" in reader.texts("#keys dd", visible=True)
    reader.click("nav section:last-of-type h2")
    reader.wait_until("location.hash === '#2.1'")
    reader.command("browsingContext.reload", wait="complete")
    assert reader.rest() == "2.1"
    reader.command("browsingContext.traverseHistory", delta=-1)
    reader.wait_until("all('#position')[0]?.textContent === '1.2'")
    reader.click("#full-screen")
    reader.wait_for(":fullscreen #stage")
    reader.type("f")
    reader.wait_for("html:not(:fullscreen) #stage")


def test_a_link_in_a_frame_without_an_address_stays_in_the_lesson(read, deck, tmp_path):
    (reader := read(framed(deck, tmp_path))).rest()
    reader.click("#open")
    reader.click("nav section:last-of-type h2 a")
    reader.wait_until("all('#position')[0]?.textContent === '2.1'")
    assert reader.press("Right") == "2.2"
    assert reader.value("page.URL").startswith("about:srcdoc")
    assert reader.value("all('#copy')[0].disabled")


def test_a_lessons_text_stays_text(read, exported, lecture):
    text = MARKUP + "\n\n" + r"$\text{</math><img src=x>} \mmlToken{mi}[href='x']{y}$"
    slide = lecture.scenes[1].revised(title=MARKUP, text=text, notes=MARKUP)
    hostile = lecture.revised(title=MARKUP, credit=MARKUP, scenes=(slide,))
    reader = read(exported(hostile, ".html", notes=True))
    reader.rest()
    assert reader.value("page.title") == MARKUP
    for place in "h1", "h2 span", ".notes p", ".credit", "#scene-title", "#text p:first-child":
        assert set(reader.texts(place)) == {MARKUP}
    assert "</math><img src=x>" in reader.text("#spoken")
    assert reader.value("all('img, .passage [href]').length") == 0


def test_the_policy_stops_any_other_script(read, deck, tmp_path):
    added = b"<script>document.title = 'run'</script></body>"
    (path := tmp_path / "edited.html").write_bytes(deck.read_bytes().replace(b"</body>", added))
    reader = read(path, fails=True)
    assert reader.rest() == "1.1"
    assert reader.value("page.title") != "run"


def test_without_scripts_the_page_is_the_handout(browser, deck, lecture, tmp_path):
    reader = Reader(browser, framed(deck, tmp_path, 'sandbox="allow-same-origin"'), size=PHONE)
    assert reader.texts("#cannot-play", visible=True)
    assert not reader.texts("nav, canvas, footer", visible=True)
    assert reader.texts("#handout h2", visible=True) == ["1 Run", "2 Slide"]
    words = reader.texts("#handout p", visible=True)
    assert {ASK, "Second line, on ℋ."} <= set(words)
    assert ANSWER not in words
    reader.click("#handout .answer summary")
    assert ANSWER in reader.texts("#handout p", visible=True)
    assert min(reader.value(SIZES)) >= 12
    assert SMALLEST_TEXT * reader.box("#handout img")["width"] / phone.WIDTH >= 12
    reader.wait_until("all('#handout img')[0].naturalWidth > 0")
    show = shots_of(lecture)[0].show
    frame = printed(show, range(len(show.steps)), phone.LAYOUT).items[0].frame
    source = reader.value("all('#handout img')[0].src")
    assert_alike(base64.b64decode(source.split(",")[1]), phone.panels(frame, frame)[0])
    reader.close()


def test_when_the_file_is_cut_short_the_text_remains(read, deck, tmp_path):
    content = deck.read_bytes()
    (short := tmp_path / "short.html").write_bytes(content[: content.index(b'id="chunk-0-0"') + 99])
    reader = read(short, fails=True)
    reader.wait_for("html:not(.playable)")
    reader.click("nav section:last-of-type .steps > summary")
    assert "Second line, on ℋ." in reader.texts("nav p", visible=True)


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


@IN_ONE_BROWSER
def test_the_search_leaves_out_the_descriptions_of_charts(read, exported):
    pac = files.load(files.find("lecture-pac"))
    (reader := read(exported(pac.revised(scenes=(pac.scenes[22],)), ".html"))).rest()
    assert "δ\xa0=\xa00.05" in reader.value("document.querySelector('.step').textContent")
    description = reader.value("document.querySelector('.step .chart').textContent")
    reader.click("#open")
    reader.type("noise")
    assert reader.texts(".step > a", visible=True) == ["1.1"]
    assert reader.texts(".step .chart", visible=True) == []
    assert reader.value(f"search(byId('contents'), {description!r}).length") == 0
