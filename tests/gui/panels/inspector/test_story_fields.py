"""Writing a scene's text, captions and notes on the plane."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine import edits
from engine.lesson.schema import FIRST_PLANE
from engine.lesson.views import VIEWS
from gui.frames import markup
from gui.frames.parts import Caption, Prose, Title
from gui.frames.plane_parts import Remark
from gui.panels.widgets.notes import Note
from gui.state.tools.table import TOOLS
from gui.views.new_scenes import new_scenes
from tests.gui.driving import LEFT, click, lesson_of, named, online, press, spin, type_text, until

BLANK = edits.blank_lesson().scenes[0]
POINTS = (50, 10, 0), (90, 30, 1)


@pytest.fixture
def she(lecturer):
    def sit_down(**keys):
        return lecturer(lesson_of(online("One", *POINTS) | keys).scenes[0])

    return sit_down


def insert(she, start):
    she.push(she.field("Insert"))
    menu = QApplication.activePopupWidget()
    if start.startswith("{"):
        menu.setActiveAction(menu.actions()[-1])
        QTest.keyClick(menu, Qt.Key.Key_Right)
        menu = QApplication.activePopupWidget()
    (action,) = (action for action in menu.actions() if action.text().startswith(start))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    she.window.activateWindow()
    until(she.window.isActiveWindow)
    spin(20)


def captions(she):
    return [(caption.step, caption.round, caption.text) for caption in she.scene.captions]


def test_the_stage_follows_a_proof_as_it_is_typed_and_it_undoes_as_one(she):
    she = she(view="text")
    she.press("Shift+F3")
    type_text("\\begin{proof}")
    press("Return")
    for number, line in enumerate(("First.", "Second.", "Third."), 1):
        type_text(line)
        until(lambda n=number: [part.stop for part in she.frame.parts(Prose)] == [n])
        until(lambda line=line: line in she.frame.parts(Prose)[0].text)
        press("Return")
    press("Esc")
    assert she.scene.text == "\\begin{proof}\nFirst.\nSecond.\nThird."
    press("Ctrl+Z")
    assert she.scene.text == ""


def test_a_box_is_inserted_around_the_selection_on_lines_of_its_own(she):
    she = she(text="So it holds")
    she.press("Shift+F3")
    press("Ctrl+Shift+Left")
    insert(she, "Theorem")
    press("Esc")
    assert she.scene.text == "So it \n\\begin{theorem}\nholds\n\\end{theorem}"


def test_the_insert_menu_knows_the_step_and_the_numbers(she):
    she = she()
    she.press(*["Right"] * 4, "Shift+F3")
    insert(she, "From the step on stage")
    insert(she, "{hypotheses}\t6")
    insert(she, "Formula")
    type_text("N=")
    insert(she, "{hypotheses}")
    press("Esc")
    assert she.scene.text == "\\from{label 1}\n{hypotheses}$N=\\val{hypotheses}$"


@pytest.mark.parametrize(
    ("typed", "text"),
    [("So {", "So {mistakes}"), (r"$M = \val{", r"$M = \val{mistakes}")],
)
@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Tab])
def test_a_placeholder_is_completed(she, typed, text, key):
    she = she()
    she.press("Shift+F3")
    type_text(typed)
    QTest.keyClicks(QApplication.activePopupWidget(), "mi")
    QTest.keyClick(QApplication.activePopupWidget(), key)
    assert QApplication.activePopupWidget() is None
    assert named(she.window, "Text on stage").value() == text


@pytest.mark.parametrize("typed", [r"$x^{", r"\emph{", r"$$ \frac{1}{"])
def test_the_braces_of_tex_offer_nothing(she, typed):
    she().press("Shift+F3")
    type_text(typed)
    assert QApplication.activePopupWidget() is None


def test_bold_and_italics_take_their_keys_only_in_a_box(she):
    she = she()
    she.press("Shift+F3")
    press("Ctrl+B")
    type_text("Very")
    press("Ctrl+B")
    type_text(" wet")
    press("Ctrl+Shift+Left", "Ctrl+I", "Ctrl+B", "Ctrl+B", "Esc")
    assert she.scene.text == "**Very** *wet*"


@pytest.mark.parametrize("name", ["Title", "Text on stage", "Caption", "Ask", "Note’s text"])
def test_faults_are_underlined_with_their_cause(she, name):
    she = she(questions=[{"ask": "Why?"}], annotations=[{"at": [5, 5]}])
    box = she.field(name)
    box.setFocus()
    box.selectAll()
    box.insertPlainText(r" 𝟙 $x$ \(\alfa\) {mistakes} {nothing}")
    until(box.extraSelections)
    marks = box.extraSelections()
    assert [mark.cursor.selectedText() for mark in marks] == [r"\(\alfa\)", "{nothing}"]
    notes = [note.text() for note in she.window.findChildren(Note) if note.isVisible()]
    assert sum(r"\alfa is not a known command" in note for note in notes) == 1


def test_a_caption_is_typed_over_added_to_hidden_and_restored(she):
    she = she()
    she.press("Right", "Right")
    sentence, band = she.frame.caption, she.frame.parts(Caption)[0].area
    she.click_pixel(she.on_stage(*band.centre))
    box = QApplication.focusWidget()
    assert box.textCursor().selectedText() == sentence
    press("Right")
    type_text(" Look.")
    until(lambda: she.frame.caption == f"{sentence} Look.")
    assert captions(she) == [("vote", 1, "{caption} Look.")]
    press("Ctrl+A")
    type_text("Mine.")
    press("Esc")
    assert (she.frame.caption, captions(she)) == ("Mine.", [("vote", 1, "Mine.")])
    she.push(she.field("Hide the caption"))
    assert (she.frame.caption, box.value()) == ("", "")
    she.push(she.field("Restore the caption"))
    assert (she.frame.caption, box.value(), captions(she)) == (sentence, sentence, [])


def test_a_caption_holds_in_every_round_and_the_list_jumps_to_it(she):
    she = she(captions=[{"step": "label", "round": 2, "text": "Late."}])
    she.press("Right", "Right", "Ctrl+Shift+K")
    type_text("We vote.")
    spin()
    she.push(she.field("Caption in every round"))
    assert captions(she)[1:] == [("vote", None, "We vote.")]
    she.press(*["Right"] * 5)
    assert (she.frame.caption, she.field("Caption").value()) == ("We vote.", "We vote.")
    she.choose("Own captions", "Label, round 2: Late.")
    assert (she.frame.caption, she.field("Caption").value()) == ("Late.", "Late.")


def test_a_half_typed_caption_stays_with_its_step(she):
    she = she()
    she.press("Right", "Ctrl+Shift+K")
    type_text("Here")
    she.session.playback.seek(2)
    spin()
    assert captions(she) == [("point", 1, "Here")]
    assert she.session.playback.index == 2
    assert she.field("Caption").value() == she.frame.caption != "Here"


def test_a_caption_that_never_plays_can_be_removed(she):
    she = she(captions=[{"step": "label", "round": 9, "text": "Lost."}])
    she.press("Ctrl+Shift+K")
    she.choose("Own captions", "Label, round 9: Lost.")
    assert she.field("Caption").value() == "Lost."
    she.push(she.field("Restore the caption"))
    assert captions(she) == []


def test_notes_and_arrows_are_drawn_moved_retimed_and_erased(she):
    she = she()
    she.press("Right", "Shift+L")
    she.click(20, 30)
    type_text("Dry")
    she.drag((70, 5), (50, 20))
    type_text("Look")
    press("Esc")
    assert [part.text for part in she.frame.parts(Remark)] == ["Dry", "Look"]
    note, arrow = she.scene.annotations
    assert (note.to, note.step, note.round) == (None, "point", 1)
    assert (*arrow.at, *arrow.to) == pytest.approx((70, 5, 50, 20), abs=0.5)
    she.drag((50, 20), (60, 25))
    she.drag((20, 30), (30, 35))
    note, arrow = she.scene.annotations
    assert (*note.at, *arrow.at, *arrow.to) == pytest.approx((30, 35, 70, 5, 60, 25), abs=0.7)
    she.press("Right")
    she.push(she.field("Show the note from the step on stage"))
    she.press("Left")
    assert [part.text for part in she.frame.parts(Remark)] == ["Look"]
    she.press("Shift+F")
    she.click(70, 5)
    assert [note.text for note in she.scene.annotations] == ["Dry"]
    she.push(she.field("Remove the note"))
    assert (she.scene.annotations, len(she.scene.points)) == ((), 2)


def test_a_note_drawn_at_a_line_comes_with_that_line_and_takes_a_shape(she):
    she = she(text="A\n\\pause\nB\n\\pause\nC")
    she.press("Right", "Shift+L")
    she.drag((20, 5), (50, 20))
    press("Esc")
    she.choose("Note’s shape", "Box")
    assert [(note.line, note.shape) for note in she.scene.annotations] == [(2, "box")]
    assert [part.shape for part in she.frame.parts(Remark)] == ["box"]
    she.choose("Note’s line", "3")
    assert not she.frame.parts(Remark)


def test_a_scene_starts_at_the_typed_round(she):
    she = she()
    she.type("Start at round", "2")
    assert she.scene.start == 2
    notices = []
    she.session.noticed.connect(lambda text, is_refusal: notices.append(text))
    she.type("Start at round", "0,5")
    assert (she.scene.start, "is not a whole number" in notices[0]) == (2, True)


@pytest.mark.parametrize("size", [(1366, 768), (910, 512)])
def test_the_editor_under_the_stage_is_as_wide_and_gives_the_room_back(window, size):
    opened = window(lesson_of(online("One"), online("Two")))
    opened.resize(*size)
    press("Ctrl+2")
    spin()
    before = opened.view.size()
    press("Shift+F3")
    spin(20)
    box, page = QApplication.focusWidget(), opened.writer.currentWidget()
    assert opened.size().toTuple() == size
    assert box.visibleRegion().boundingRect() == box.rect()
    assert (box.width() > 0.9 * before.width(), box.height() > 0.75 * page.height()) == (True, True)
    assert opened.view.height() > 0.55 * before.height()
    type_text("Rain")
    click(opened.writer.done)
    spin()
    assert (opened.view.size(), opened.session.scene.text) == (before, "Rain")
    assert opened.view.hasFocus()


@pytest.mark.parametrize("view", VIEWS)
def test_a_click_on_the_title_types_it_in_every_view(lecturer, view):
    she = lecturer(next(each for each in new_scenes(BLANK).values() if each.view == view))
    (title,) = she.frame.parts(Title)
    she.click_pixel(she.on_stage(title.area.left + 30, title.area.centre[1]))
    type_text("Mine")
    press("Esc")
    assert she.scene.title == "Mine"


def test_a_german_caption_with_a_percentage_stays_live_when_it_is_added_to(she):
    she = she(language="de", **FIRST_PLANE)
    she.window.session.playback.seek(2)
    assert "\xa0%" in she.frame.caption
    she.press("Ctrl+Shift+K")
    press("Ctrl+End")
    type_text(" Gut.")
    press("Esc")
    assert captions(she) == [("vote", 1, "{caption} Gut.")]


def test_a_new_note_and_a_new_question_start_in_the_scenes_language(she):
    she = she(language="de")
    she.press("Shift+L")
    she.click(30, 30)
    she.push(she.field("Add a question"))
    assert she.scene.annotations[0].text == "Notiz"
    assert she.scene.questions[0].ask == "Was passiert als Nächstes?"


def test_the_stage_shows_a_question_and_its_answer_as_they_are_typed(she):
    she = she()
    she.push(she.field("Add a question"))
    type_text("Why?")
    until(lambda: she.frame.caption == "Why?")
    press("Tab")
    type_text("Because.")
    until(lambda: she.frame.caption == "Because.")


def test_a_question_at_the_end_asks_for_no_round(she):
    she = she(questions=[{"ask": "Why?"}])
    with pytest.raises(LookupError):
        she.field("Asked in round")
    she.choose("Asked before", "Vote")
    she.type("Asked in round", "2")
    assert she.scene.questions[0].round == 2


def test_no_hint_puts_an_article_before_the_lecturers_word():
    assert [tool.name for tool in TOOLS if " a {" in tool.hint] == []


@pytest.mark.parametrize(
    ("snippet", "kind"),
    [("Heading", "heading"), ("Code", "code"), ("Algorithm", "statement"), ("Nested", "words")],
)
def test_a_snippet_is_whole_as_it_comes(she, snippet, kind):
    she = she(view="text")
    she.press("Shift+F3")
    insert(she, snippet)
    until(lambda: she.scene.text)
    document = markup.read(she.scene.text)
    assert ({line.kind for line in document.lines}, document.faults) == ({kind}, ())


def test_code_at_the_start_of_a_text_keeps_its_indentation(she):
    she = she(view="text")
    she.press("Shift+F3")
    type_text("    x")
    until(lambda: she.scene.text)
    assert she.scene.text == "    x"
