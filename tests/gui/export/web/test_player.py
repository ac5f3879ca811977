"""Stepping through the page by keys, taps and links."""

from tests.gui.export.browser import PHONE, Reader, opened
from tests.gui.export.web.pages import ANSWER, ASK, IN_ONE_BROWSER, shots_of

# Counts the frames that reach the canvas.
COUNTING = """{
  const draw = Stage.prototype.draw;
  window.drawn = 0;
  Stage.prototype.draw = function (...panel) { window.drawn++; draw.apply(this, panel); };
}"""


def address_of(shot):
    return f"{shot.scene_number}.{shot.step_index + 1}"


def question_of(lecture):
    shots = shots_of(lecture)
    at = next(n for n, shot in enumerate(shots) if shot.show.steps[shot.step_index].pauses)
    return [address_of(shot) for shot in shots[at - 1 : at + 2]]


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
