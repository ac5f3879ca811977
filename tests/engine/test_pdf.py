"""Pages of a PDF: reading them, keeping them in a lesson, and replacing them."""

import json
from base64 import b64decode
from io import BytesIO
from random import Random

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter

from engine import worker
from engine.lesson import files
from engine.lesson.schema import FIRST_PLANE, Scene
from engine.model import LessonError
from engine.pdf import reading, scenes
from engine.setups.words import Page
from main import main
from tests.pdf_samples import SECRET, endless, inflated, pdf, stream

TOPICS = {
    "A": "Aims: what we learn today",
    "B": "Bounds: at most log H mistakes",
    "B2": "Bounds: at most log H mistakes on every sequence",
    "C": "Consistent: any surviving hypothesis will do",
    "D": "Dimension: trees shattered by a class",
    "E": "Exercise: try thresholds yourself",
    "S": "Solution: binary search wins",
    "X": "Extra: a late addition",
    "-": "Pause",
}


def whole(page):
    return b"".join(map(b64decode, page.pdf))


def test_a_page_holds_its_words_and_nothing_of_the_rest_of_the_file():
    content = pdf(TOPICS["A"], TOPICS["S"], TOPICS["C"])
    first, last = reading.read(content, "It", [1, 3])
    assert (first.title, last.title, last.number, last.of) == ("Aims", "Consistent", 3, 3)
    assert "what we learn today" in first.text
    for page in first, last:
        (alone,) = PdfReader(BytesIO(whole(page)), strict=True).pages
        assert page.title in alone.extract_text()
        assert SECRET not in inflated(whole(page))
        assert b"Solution" not in inflated(whole(page))
    assert [b"Consistent" in inflated(whole(page)) for page in (first, last)] == [False, True]


def test_a_photograph_on_a_page_loses_its_metadata_and_no_pixel():
    (exif := Image.Exif())[315] = SECRET.decode()
    Image.new("RGB", (8, 8), "teal").save(photo := BytesIO(), "JPEG", exif=exif, comment=SECRET)
    kind = b"/Subtype/Image/Width 8/Height 8/ColorSpace/DeviceRGB/BitsPerComponent 8"
    more = [stream(b"/I Do"), stream(photo.getvalue(), kind + b"/Filter/DCTDecode")]
    keys = b"/Contents 7 0 R/Resources<</XObject<</I 8 0 R>>>>"
    (page,) = reading.read(pdf("A", page_keys=keys, more=more), "It", None)
    assert SECRET not in whole(page)
    kept = PdfReader(BytesIO(whole(page))).pages[0]["/Resources"]["/XObject"]["/I"].get_data()
    assert Image.open(BytesIO(kept)).tobytes() == Image.open(photo).tobytes()


def test_what_pages_share_is_stored_once_and_goes_with_the_last_of_them():
    pages = reading.read(pdf(*["Same"] * 20, ballast=Random(1).randbytes(600_000)), "It", None)
    lesson = scenes.new_lesson(pages)
    assert 800_000 < len(stored := files.serialise(lesson)) < 900_000
    assert (opened := files.parse(stored)) == lesson
    assert len(files.serialise(opened.revised(scenes=[Scene(view="text")]))) < 1000


def test_a_missing_piece_is_named():
    lesson = {"format": 1, "scenes": [{"view": "text", "page": {"pdf": [3]}}]}
    with pytest.raises(LessonError, match="needs piece 3"):
        files.parse(json.dumps(lesson).encode())


def orphan():
    """Its page gets its size only in the copy that a lesson keeps."""
    return pdf("A", page_keys=b"/CropBox[400 400 500 500]").replace(b"Parent 2", b"Parent 5")


def encrypted():
    (writer := PdfWriter(clone_from=BytesIO(pdf("A")))).encrypt("word")
    writer.write(content := BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a PDF"),
        (lambda: pdf("A")[:200], "damaged"),
        (lambda: pdf("A").replace(b"stream\nx\x9c", b"stream\nx\x00"), "page 1 is damaged"),
        (lambda: pdf("A", page_keys=b"/Contents 3 0 R"), "page 1 is damaged"),
        (lambda: pdf("A", page_keys=b"/CropBox[400 400 500 500]"), "page 1 is cropped to nothing"),
        (orphan, "page 1 is cropped to nothing"),
        (encrypted, "encrypted"),
        (lambda: pdf(*[b""] * 2001), "2,001 pages"),
        (endless, "takes more than 3 seconds"),
    ],
)
def test_a_bad_pdf_is_refused_with_its_cause(content, cause, monkeypatch):
    monkeypatch.setattr(worker, "MOST_SECONDS", 3)
    with pytest.raises(LessonError, match=f"It cannot be used: .*{cause}"):
        reading.read(content(), "It", None)


def test_the_worker_goes_on_after_a_crash():
    with worker.Worker() as running:
        with pytest.raises(worker.Refusal, match="damaged"):
            list(running.run("os:abort"))
        assert list(running.run("builtins:range", 1, 3)) == [1, 2]


def deck(names, mark):
    texts = [TOPICS[name] for name in names.split()]
    return [
        Page(title=text.split(":")[0], text=text, deck=mark, number=number, of=len(texts))
        for number, text in enumerate(texts, 1)
    ]


def lesson_with(pages, order):
    """A number is a page, one with ! has notes, and any other word is a live scene."""

    def scene(word):
        if not word[0].isdigit():
            return Scene(view="online", title=word, **FIRST_PLANE)
        return Scene(view="text", page=pages[int(word[0]) - 1], notes=word[1:])

    return scenes.new_lesson(pages).revised(scenes=[scene(word) for word in order.split()])


def outline(lesson):
    names = {text: name for name, text in TOPICS.items()}
    return " ".join((names[s.page.text] if s.page else s.title) + s.notes for s in lesson.scenes)


@pytest.mark.parametrize(
    ("old", "order", "new", "expected"),
    [
        ("A B C", "1 2! live 3", "A B2 C", "A B2! live C"),
        ("A B C", "1 2! live 3", "X A B C", "X A B! live C"),
        ("A B C", "1 2! live 3", "A B X C", "A B! live X C"),
        ("A B C", "1 2! live 3", "A B B2 C", "A B! B2 live C"),
        ("A B C", "first 1 2 live 3!", "A C", "first A live C!"),
        ("A B C", "1 2! live 3", "A C", "A Bounds! live C"),
        ("A B C", "1 2! live 3", "A X C", "A X! live C"),
        ("A B C", "1 2! live 3", "B C A", "B! live C A"),
        ("A B C", "3 1 live 2 1!", "A B2 C", "C A live B2 A!"),
        ("- A - B", "1 2 3! 4", "X - A - B", "X - A -! B"),
        ("A E S D", "1 2 live 4", "X A E S D", "X A E live D"),
        ("A E S", "1 2", "A E X S", "A E"),
        ("S A B", "2 3", "X S A C B", "A C B"),
    ],
)
def test_replacing_keeps_scenes_and_notes_in_their_places(old, order, new, expected):
    done = scenes.replace(lesson_with(deck(old, "old"), order), deck(new, "new"))
    assert outline(done.lesson) == expected
    assert {scene.page.deck for scene in done.lesson.scenes if scene.page} == {"new"}


def test_only_the_pdf_that_has_changed_is_replaced():
    lesson = scenes.insert(lesson_with(deck("D E", "other"), "1 2"), 0, deck("A B", "old"))
    assert outline(scenes.replace(lesson, deck("A B2 X", "new")).lesson) == "D A B2 E X"


def test_the_command_writes_refuses_and_updates(tmp_path, capsys):
    source, lesson = tmp_path / "private-name.pdf", tmp_path / "talk.vslab"
    source.write_bytes(pdf(*(TOPICS[name] for name in "ABCS")))
    command = ["slides", str(source), "-o", str(lesson)]
    assert main([*command, "--pages", "1-3"]) == 0
    assert "private-name" not in (first := lesson.read_text("utf-8"))
    assert main(command) == main([*command, "--overwrite", "--pages", "4-5"]) == 2
    assert "no page 5" in capsys.readouterr().err
    assert lesson.read_text("utf-8") == first
    source.write_bytes(pdf(*(TOPICS[name] for name in "XACS")))
    assert main([*command, "--update"]) == 0
    said = "Replaced 2 pages. Added page 1. Removed the old page 2. Left out page 4"
    assert said in capsys.readouterr().out
    assert [s.page.title for s in files.load(lesson).scenes] == ["Extra", "Aims", "Consistent"]
