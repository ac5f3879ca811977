"""The page within another one, without scripts or cut short, and with markup in its text."""

import base64
import html

from gui.export.web import phone
from gui.frames.layout import SMALLEST_TEXT
from gui.show.handout import printed
from tests.gui.export.browser import PHONE, Reader
from tests.gui.export.web.pages import (
    ANSWER,
    ASK,
    SIZES,
    assert_alike,
    shots_of,
)

MARKUP = "</script></title><img src=x onerror=document.title=1><b $title &amp;"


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
