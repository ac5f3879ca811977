"""The online, tree and race views, and the presenter's words, in other languages."""

import pytest

from engine.language import speaking
from engine.lesson import files
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.parts import Figure, Figures, Legend, Pills
from gui.frames.plane_parts import Axes, Callout
from gui.show.inspection import Inquiry, with_answers
from gui.views.differences import live_change_label
from gui.views.online.drawings import VoterDrawing
from gui.views.shows import show_of, what_ifs_of
from tests.engine.lesson import published
from tests.gui.views import languages
from tests.gui.views.legibility import faults
from tests.gui.views.scenes import lesson, points, scene, study

LOANS = {"negative": "abgelehnt", "positive": "bewilligt", "point": "Antrag", "points": "Anträge"}
DAYS = points((60, 10, 1), (20, 30, 0), (80, 20, 1), (90, 35, 0))


def runs():
    """One scene of each kind that the built-ins and the fixtures hold, by where it was found."""
    kinds = {}
    for path in *files.built_ins().values(), *published.FIXTURES:
        for number, each in enumerate(files.load(path).scenes, 1):
            learners = tuple(learner.kind for learner in each.learners)
            kind = each.view, learners, each.environment.kind, bool(each.goal), bool(each.hide)
            if each.plays_rounds:
                kinds.setdefault(kind, (f"{path.stem}-{number}", each.revised(trials=10)))
    return dict(kinds.values())


RUNS = runs()


def of_words(found):
    """In any language, a point on the plane's edge lies over a tick, which no wording can mend."""
    return [fault for fault in found if "overlap: ? /" not in fault]


@pytest.mark.parametrize("name", RUNS)
def test_every_word_is_a_message_and_a_longer_one_fits(qapp, name):
    untranslated, unreadable = languages.stretched_faults(RUNS[name])
    assert (untranslated, of_words(unreadable)) == ([], [])


@pytest.mark.parametrize("name", RUNS)
def test_every_language_can_be_read(qapp, name):
    for code in languages.TRANSLATED:
        assert of_words(languages.unreadable(RUNS[name], code)) == [], code


def answers(asked):
    """The last frame, with the answer to each question that the lecturer can ask of it."""
    show = show_of(asked)
    last = len(show.steps) - 1
    frame, H = show.frame(last), asked.hypotheses.on(asked.space.grid)
    inquiries = [Inquiry(point=index) for index in range(4)]
    inquiries += [Inquiry(hypothesis=H.member(index)) for index in range(0, H.size, 97)]
    inquiries += [Inquiry(shows_even_cells=True, hover=frame.parts(Axes)[0].plane.area.centre)]
    return [with_answers(frame, show, last, inquiry) for inquiry in inquiries]


@pytest.mark.parametrize(
    "asked",
    [scene(points=DAYS), scene(points=DAYS, learner={"kind": "weighted-majority"}), study()],
    ids=["survivors", "weights", "sample"],
)
def test_the_answers_to_questions_are_messages_and_fit(qapp, asked):
    with languages.stretched() as code:
        for frame in answers(asked.revised(language=code)):
            lines = [line for callout in frame.parts(Callout) for line in callout.lines]
            for text in frame.caption, *lines:
                assert not languages.is_untranslated(text, {"humidity", "temperature"}), text
            assert [fault for fault in faults(frame) if fault.startswith("clipped")] == []


@pytest.mark.parametrize(
    "rehearsed", [lesson("twenty-thresholds").scene(1), scene(points=DAYS), study()]
)
def test_the_mark_of_every_what_if_is_translated(rehearsed):
    with languages.stretched() as code:
        rehearsed = rehearsed.revised(language=code)
        for what_if in what_ifs_of(rehearsed):
            for value in what_if.options:
                mark = live_change_label(rehearsed, what_if.write(rehearsed, value))
                assert not languages.is_untranslated(mark, {"humidity", "temperature"}), mark


def test_a_lecturers_nouns_get_no_article_and_no_ending():
    loans = scene(points=DAYS, names=LOANS, language="de")
    assert show_of(loans).frame(1).caption.startswith("Neu: Antrag mit Humidity 60 %")
    assert any("4 Anträge, davon 2 falsch." in frame.caption for frame in answers(loans))
    race = show_of(loans.revised(view="race"))
    assert race.frame(0).caption == "Jeder Lerner sieht dieselben Anträge in derselben Reihenfolge."


def test_a_kept_drawing_names_its_lines_in_the_language_of_the_moment():
    drawn = scene(cells=(3, 3))
    drawing = VoterDrawing(drawn, drawn.hypotheses.on(drawn.space.grid).after((1, 1), 0))
    assert "some say rain" in dict(drawing.keys).values()
    with speaking("de"):
        assert "einige: Regen" in dict(drawing.keys).values()


def test_words_without_spaces_and_overlong_phases_still_fit(qapp):
    figures = Figures(Rect(0, 0, 300, 70), (Figure("1", "到目前为止的错误次数"),) * 3)
    pills = Pills(Rect(0, 100, 384, 33), ("Vorhersagephase",) * 5, 2)
    legend = Legend(Rect(0, 200, 156, 300), ((1, "大多数剩余假设都判为有雨的那一片区域"),))
    assert faults(Frame.of(figures, pills, legend)) == []
