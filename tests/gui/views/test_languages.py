"""ERM and shatter scenes are wholly translated, and can be read in every language."""

import pytest

from engine.language import speaking
from engine.lesson import files
from gui.frames import scales
from gui.frames.parts import Cards
from gui.show.message import MessageShow
from gui.views.erm import captions
from gui.views.shows import show_of
from tests.engine.lesson.published import FIXTURES
from tests.gui.views import languages
from tests.gui.views.scenes import BUILT_IN, TRUTH, at, lesson, points, scene, study

LOANS = {"negative": "abgelehnt", "positive": "bewilligt", "point": "Antrag", "points": "Anträge"}


def scenes():
    found = {f"{name}-{number}": lesson(name).scene(number) for name, number in BUILT_IN}
    for path in FIXTURES:
        found |= {f"{path.stem}-{i}": each for i, each in enumerate(files.load(path).scenes, 1)}
    found["noisy"] = study(world={"target": TRUTH, "noise": 0.125}, epsilon=0.125, names=LOANS)
    found["clicked"] = scene("erm", points=points((10, 10, 1), (50, 20, 0), (90, 30, 1)))
    found["empty"] = scene("erm")
    found["unshattered"] = scene("shatter", points=points((10, 10, 1), (50, 20, 0), (90, 30, 1)))
    # Fewer trials change numbers, but no sentence.
    return [
        pytest.param(each.revised(trials=min(each.trials, 20)), id=name)
        for name, each in found.items()
        if each.view in ("erm", "shatter")
    ]


@pytest.mark.parametrize("shown", scenes())
def test_a_scene_is_all_messages_and_can_be_read_in_every_language(qapp, shown):
    untranslated, faults = languages.stretched_faults(shown)
    for code in languages.TRANSLATED:
        faults += (f"{code}, {fault}" for fault in languages.unreadable(shown, code))
    assert untranslated + faults == []


def test_the_pseudo_language_tells_a_message_from_plain_text():
    assert languages.stretch("Of {ties} fits") == "Óƒƒ {ties} ƒíţšš"
    assert all(map(languages.is_untranslated, ["3 fits", "0.5", "1,000", "5%", r"\text{so}"]))
    assert not any(map(languages.is_untranslated, ["3 ƒíţšš", "0·5", r"\log_2 h"]))


@pytest.mark.parametrize("caption", ["Plain words", "Too long " * 100])
def test_the_walk_finds_a_caption_that_is_plain_or_too_long(qapp, monkeypatch, caption):
    monkeypatch.setitem(captions.OF_STEP, "sample", lambda known, at: caption)
    untranslated, faults = languages.stretched_faults(study(steps=["sample"]))
    assert untranslated
    assert bool(faults) == (len(caption) > 100)


def test_a_lecturers_plural_stands_in_a_german_sentence():
    show = show_of(study(language="de", names=LOANS, steps=["sample"]))
    assert at(show, "sample").caption == "Die Stichprobe: 30 Anträge, fair gezogen."


def test_cached_ticks_and_cards_follow_the_language():
    for code, tick, card in ("en", "0.5", "never"), ("de", "0,5", "nie"), ("en", "0.5", "never"):
        with speaking(code):
            assert scales.ticks(0, 1, 2)[1][1] == tick
        show = show_of(study(language=code, hypotheses={"kind": "thresholds"}))
        (cards,) = show.frame(0).parts(Cards)
        assert card in [each.name for each in cards.cards]


def test_the_axes_beside_a_message_follow_the_language():
    assert MessageShow(scene(language="fr"), "").frame(0).language == "fr"
