"""All that a lecturer typed, and every note on a result, is painted or is marked as lost."""

import base64
from functools import cache

import pytest
from PySide6.QtGui import QImage, QPainter

from engine.language import speaking
from gui.export.job import as_bytes
from gui.frames import column, markup
from gui.frames.geometry import Rect
from gui.frames.layout import Layout
from gui.frames.parts import Caption, Ink, Omission, Photo, Prose, Text, Title
from gui.frames.plane_parts import Axes, Remark
from gui.proofreading.painted import on_stage
from gui.stage.canvas import Canvas
from gui.stage.painters import paint_part
from gui.theme import TEXT_SIZES, themed
from gui.views.shows import show_of
from tests.gui.views.legibility import SHAPES, faults
from tests.gui.views.scenes import BUILT_IN, built_in, points, scene, study

pytestmark = pytest.mark.usefixtures("qapp")
PHONES = (390, 844), (844, 390)
LAYOUTS = [Layout.filling(*size) for size in (*SHAPES, *PHONES)]
SQUARE = Layout.filling(1, 1)
NOTICE = "(The rest of this text is cut off.)"
TYPED = Prose, Title, Caption, Remark, Photo


class Watched(Canvas):
    """Keeps the letters and formulas that reach the painter, and the squares that end proofs."""

    def __init__(self, painter, theme):
        super().__init__(painter, theme)
        self.drawn, self.squares = [], 0

    def write(self, text, font, ink, baseline):
        self.drawn.append(text)
        super().write(text, font, ink, baseline)

    def outline(self, tex, *more):
        self.drawn.append(tex)
        super().outline(tex, *more)

    def box(self, area, fill=None, *more, **named):
        self.squares += fill == Ink.TEXT and area.height > 0
        super().box(area, fill, *more, **named)


def painted(part, text_size="normal", language="en"):
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter, speaking(language):
        paint_part(part, canvas := Watched(painter, themed("light", text_size)))
    return canvas


def signs(texts):
    """The letters and digits alone, since a line may break anywhere, also within a formula."""
    return "".join(filter(str.isalnum, "".join(texts).replace(r"\text", "")))


def wanted(part):
    """The words and formulas of each line that a part is to show."""
    if isinstance(part, Caption) and not part.typed:
        return [part.text]
    read = markup.read_line if isinstance(part, Title | Caption) else markup.read
    document = read(part.caption if isinstance(part, Photo) else part.text, part.macros)
    stop = getattr(part, "stop", None)
    lines = (line for line in document.lines if stop is None or line.portion < stop)
    return ["".join(span.text for cell in line.cells for span in cell) for line in lines]


def undrawn(part, text_size="normal", language="en"):
    """The first line that is not painted in its turn, or else the words that are marked as cut."""
    canvas = painted(part, text_size, language)
    rest = signs(canvas.drawn)
    for line in filter(None, (signs([line]) for line in wanted(part))):
        _, found, rest = rest.partition(line)
        if not found:
            return line
    _, top, _, height = part.bounds
    for text in canvas.written:
        if text.cut or not top <= text.area.top() <= text.area.bottom() <= top + height:
            return text.text
    return None


@pytest.mark.parametrize(("name", "number"), BUILT_IN)
def test_every_line_of_a_built_in_is_drawn_in_every_shape_and_text_size(name, number, monkeypatch):
    show, placed, dropped = built_in(name, number), column._placed, []

    def watched(layout, scene, hidden, blocks):
        found = placed(layout, scene, hidden, blocks)
        kept = [block for block, _ in found.values()]
        dropped.extend(b for b in blocks if b.is_note and b.name not in hidden and b not in kept)
        return found

    monkeypatch.setattr(column, "_placed", watched)
    own = show.scene
    for layout in LAYOUTS:
        frames = [show.frame(index, layout=layout) for index in range(len(show.steps))]
        parts = {part for frame in frames for part in frame.parts((*TYPED, Omission))}
        texts = [part for part in parts if isinstance(part, Prose) and part.role == "evidence"]
        portions = len(markup.read(own.text).portions) if own.text.strip() else 0
        assert max((part.stop for part in texts), default=0) == portions, layout
        notes = {part.at for part in parts if isinstance(part, Remark)}
        assert notes == {note.at for note in own.annotations}, layout
        assert any(isinstance(part, Photo) for part in parts) == bool(own.picture), layout
        for part in parts:
            for text_size in TEXT_SIZES:
                assert undrawn(part, text_size, own.language) is None, (layout, text_size)
    assert dropped == []


def test_a_proof_ends_in_its_square_only_if_every_line_is_there():
    text = "\\begin{proof}\nFirst.\n$$a = b$$\nSecond.\nLast.\n\\end{proof}"
    outcomes = set()
    for height in range(240, 880):
        canvas = painted(part := Prose(Rect(0, 0, 500, height / 4), text))
        is_whole = "Last." in canvas.drawn
        assert canvas.squares == is_whole, part.area
        assert is_whole or canvas.drawn[-1] in (NOTICE, "[…]"), part.area
        outcomes.add(is_whole)
    assert outcomes == {False, True}


def test_the_notice_comes_with_the_first_line_that_is_lost():
    text = "\n\\pause\n".join(f"Line {number}." for number in range(1, 21))
    shown = [painted(Prose(Rect(0, 0, 500, 200), text, stop=stop)).drawn for stop in range(1, 21)]
    for count, drawn in enumerate(shown, 1):
        assert (NOTICE in drawn) == (f"Line {count}." not in drawn)
    assert NOTICE in shown[-1]


def test_a_box_within_a_proof_neither_ends_it_nor_starts_it_again():
    text = r"\begin{proof}One. \begin{claim}Two.\end{claim} Three.\end{proof}"
    canvas = painted(Prose(Rect(0, 0, 500, 500), text))
    assert (canvas.drawn, canvas.squares) == (["Proof", "One.", "Claim", "Two.", "Three."], 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"\begin{theorem}[Sauer]\end{theorem}", "Theorem Sauer"),
        (r"\begin{lemma}[Sauer]\begin{proof}So.\end{proof}\end{lemma}", "Lemma Sauer Proof So"),
        (r"\begin{itemize}[nosep] Since \item this\end{itemize}", "Since this"),
        ("| a | b |\n|---|---|\n| size | log |H| bits |", "a b size log H bits"),
    ],
)
def test_markup_drops_no_words(text, words):
    assert signs(painted(Prose(Rect(0, 0, 500, 500), text)).drawn) == signs(words)


def test_a_wide_table_goes_on_underneath():
    head, row = ([f"{letter}{index}" for index in range(15)] for letter in "ab")
    text = "\n".join("|".join(cells) for cells in (head, ["---"] * 15, row))
    drawn = painted(Prose(Rect(0, 0, 1200, 500), text)).drawn
    assert drawn == [*head[:12], *row[:12], "a0", *head[12:], "b0", *row[12:]]


@cache
def picture(caption=""):
    (image := QImage(4, 2, QImage.Format.Format_RGB32)).fill(0)
    return {"data": base64.b64encode(as_bytes(image)).decode(), "caption": caption}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_subtitle_and_a_pictures_caption_take_the_lines_that_they_need(layout):
    words = "A sentence that runs on for a while. " * 8
    slide = scene("text", title="A", subtitle=words, picture=picture(words))
    parts = show_of(slide).frame(0, layout=layout).parts(TYPED)
    assert [undrawn(part) for part in parts] == [None] * 3


def test_a_long_note_spreads_over_the_plane():
    note = {"at": [50, 20], "text": "A sentence that runs on for a while. " * 25}
    (part,) = show_of(scene(annotations=[note])).frame(0).parts(Remark)
    assert undrawn(part) is None


@pytest.mark.parametrize("size", [*SHAPES, *PHONES])
@pytest.mark.parametrize("lines", [0, 5, 60])
def test_no_text_displaces_the_reason_why_a_bound_does_not_hold(size, lines):
    biased = study(sample={"kind": "region", "x": [0, 75], "y": [0, 40], "size": 30})
    for own, start in (
        (built_in("lecture-experts", 18).scene.revised(questions=()), "No bound"),
        (biased, "Does not"),
    ):
        show = show_of(own.revised(text="A line.\n" * lines))
        frame = show.frame(len(show.steps) - 1, layout=Layout.filling(*size))
        (reason,) = (part for part in frame.parts(Text) if part.text.startswith(start))
        assert signs(painted(reason).drawn) == signs(reason.text)
        assert set(faults(frame, size)) <= {f"clipped: {NOTICE}", "clipped: […]"}


def test_a_picture_stays_beside_a_text_or_its_loss_is_told():
    def outcome(lines):
        show = show_of(scene(text="A line.\n" * lines, picture=picture()))
        frame = show.frame(0, layout=SQUARE)
        problems = filter(None, on_stage(show, shapes={"1:1": SQUARE}))
        notices = [painted(part).drawn for part in frame.parts(Omission)]
        return len(frame.parts(Photo)), notices, [problem.message for problem in problems]

    assert outcome(5) == (1, [], [])
    count, notices, messages = outcome(30)
    assert (count, notices) == (0, [["(There is no room for the picture.)"]])
    assert "The picture has no room beside the text at 1:1, and is left out." in messages


def test_a_chart_that_the_text_leaves_no_room_is_named_on_stage_and_by_the_check():
    show = show_of(study(text=("It goes on " * 6 + "\n") * 7, steps=["repeats"]))
    (notice,) = show.frame(0, layout=SQUARE).parts(Omission)
    assert notice.text == "(There is no room for this step’s numbers.)"
    messages = [each.message for each in on_stage(show, shapes={"1:1": SQUARE}) if each]
    assert any(message.startswith("The step’s chart or table has no room") for message in messages)


def test_an_axis_name_that_gives_way_to_its_offset_counts_as_cut():
    far = {"name": "Time since the start " * 9, "min": 1e9, "max": 1e9 + 2, "cells": 8}
    own = scene(space={"x": far, "y": {"name": "y", "min": 0, "max": 1, "cells": 8}})
    (axes,) = show_of(own).frame(0).parts(Axes)
    assert [text.text[:4] for text in painted(axes).written if text.cut] == ["Time"]


def captions_of(**keys):
    show = show_of(scene(points=points((50, 10, 0)), **keys))
    return [show.frame(index).caption for index in range(len(show.steps))]


def test_an_answer_does_not_displace_the_lecturers_caption():
    question = {"ask": "Which?", "answer": "Dry.", "before": "label"}
    caption = {"step": "label", "round": 1, "text": "{caption} Look."}
    assert "Dry. Look." in map(
        " ".join, map(str.split, captions_of(questions=[question], captions=[caption]))
    )


def test_captions_that_fall_on_one_step_are_all_shown():
    captions = [{"step": step, "round": 1, "text": f"At {step}."} for step in ("vote", "label")]
    assert "At vote. At label." in captions_of(steps=["label"], captions=captions)
