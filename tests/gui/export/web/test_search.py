"""The page's search."""

from engine.lesson import files
from tests.gui.export.web.pages import IN_ONE_BROWSER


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
