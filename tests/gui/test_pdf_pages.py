"""Pages of a PDF and drawings: in the window, on the stage and in exports."""

from base64 import b64decode, b64encode

import pypdfium2
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from engine import worker
from engine.lesson import files
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.pdf import reading, scenes
from gui.frames.parts import Caption, PdfPage, Title
from gui.panels.editor.pdf_commands import PdfDialog
from gui.panels.widgets.gallery import scene_name
from gui.proofreading.scenes import in_picture
from gui.stage.stage import Stage
from gui.state import picture_files
from gui.theme import LIGHT
from gui.views.shows import show_of
from main import main
from tests.gui.driving import lesson_of, named, online, until
from tests.pdf_samples import SECRET, endless, inflated, pdf, stream

RED, WHITE = "#ff0000", "#ffffff"


@pytest.fixture(scope="module")
def page():
    return reading.read(pdf("Halving: votes by majority"), "It", None)[0]


def painted(scene, width=1280, height=720):
    return Stage(LIGHT).picture(show_of(scene).frame(0), width, height)


def drop(window, path):
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in QDragEnterEvent(QPointF(9, 9), *how), QDropEvent(QPointF(9, 9), *how):
        QApplication.sendEvent(window, event)
    until(lambda: isinstance(QApplication.activeModalWidget(), PdfDialog))
    return QApplication.activeModalWidget()


def test_a_dropped_pdf_is_inserted_replaced_and_undone(window, qtbot, tmp_path):
    opened, path = window(lesson_of(online("Live"))), tmp_path / "talk.pdf"
    session = opened.session

    def names():
        return [scene_name(scene) for scene in session.lesson.scenes]

    path.write_bytes(pdf("One: first words", "Two: second thoughts", "Answers"))
    dialog = drop(opened, path)
    qtbot.keyClicks(dialog.pages, "1-2")
    qtbot.keyClick(dialog.pages, Qt.Key.Key_Return)
    until(lambda: names() == ["Live", "One", "Two"])
    until(lambda: "first words" in opened.view.accessibleDescription())

    path.write_bytes(pdf("One: first words", "New", "Two: second thoughts", "Answers"))
    qtbot.mouseClick(drop(opened, path).replace, Qt.MouseButton.LeftButton)
    until(lambda: names() == ["Live", "One", "New", "Two"])
    assert "Added page 2. Left out page 4" in named(opened, "Hint").text()
    session.document.history.undo()
    assert names() == ["Live", "One", "Two"]


def test_a_page_fills_the_stage_and_is_sharp_at_4k(qapp, page):
    image = painted(Scene(view="text", page=page), 3840, 2160)
    colours = [image.pixelColor(*at).name() for at in [(0, 2159), (959, 1620), (960, 1620)]]
    assert colours == [RED, RED, WHITE]


def test_a_mark_that_was_drawn_on_a_page_stays(qapp):
    keys = b"/Annots[<</Subtype/Square/Rect[240 135 320 180]/AP<</N 7 0 R>>>>]"
    mark = stream(b"1 0 0 rg 0 0 80 45 re f", b"/Subtype/Form/BBox[0 0 80 45]")
    (marked,) = reading.read(pdf("A", page_keys=keys, more=[mark]), "It", None)
    image = painted(Scene(view="text", page=marked))
    assert image.pixelColor(1275, 5).name() == image.pixelColor(5, 715).name() == RED


def test_a_title_and_a_question_make_room_for_themselves(page):
    scene = Scene(view="text", page=page, title="Mine", questions=[{"ask": "Why?"}])
    frame = show_of(scene).frame(1)
    (title,), (shown,), (band,) = map(frame.parts, (Title, PdfPage, Caption))
    assert title.area.bottom <= shown.area.top < shown.area.bottom <= band.area.top


def test_a_page_that_never_ends_holds_up_no_window_and_is_explained(window, monkeypatch):
    monkeypatch.setattr(worker, "MOST_SECONDS", 3)
    slide = {"view": "text", "page": {"pdf": [b64encode(endless()).decode()]}}
    opened = window(lesson_of(slide))
    until(lambda: opened.view.stage.is_incomplete)
    until(lambda: not opened.view.stage.is_incomplete)
    (problem,) = filter(None, in_picture(opened.session.scene))
    assert "takes more than 3 seconds" in problem.message


@pytest.mark.parametrize("keys", [b"", b"/Rotate 90", b"/CropBox[20 10 300 170]"])
def test_a_pdf_export_holds_the_page_as_vectors_where_the_stage_has_it(qapp, tmp_path, keys):
    lesson = scenes.new_lesson(reading.read(pdf("Halving", page_keys=keys), "It", None))
    files.save(lesson, source := tmp_path / "talk.vslab")
    path = source.with_suffix(".pdf")
    assert main(["export", str(source), "-o", str(path)]) == 0
    with pypdfium2.PdfDocument(path) as document:
        exported = document[0]
        assert exported.get_textpage().get_text_bounded() == "Halving"
        assert not list(exported.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        seen = exported.render(scale=1280 / exported.get_width()).to_pil().convert("RGB")
    stage = painted(lesson.scenes[0])
    places = [(x, y) for x in range(5, 1280, 20) for y in range(5, 720, 20)]
    red = {at for at in places if stage.pixelColor(*at).name() == RED}
    assert red
    assert red == {at for at in places if seen.getpixel(at) == (255, 0, 0)}


def test_the_web_page_has_the_words_of_a_page(qapp, tmp_path, page):
    files.save(scenes.new_lesson([page]), source := tmp_path / "talk.vslab")
    assert main(["export", str(source), "-o", str(path := tmp_path / "talk.html")]) == 0
    assert "votes by majority" in path.read_text("utf-8")


def svg(folder, body, box="0 0 16 9"):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    (path := folder / "figure.svg").write_text(f'<svg {spaces} viewBox="{box}">{body}</svg>')
    return path


@pytest.mark.parametrize(("clip_width", "right"), [(16, RED), (8, WHITE)])
def test_an_svg_is_drawn_with_its_clipping_and_without_its_metadata(
    qapp, tmp_path, clip_width, right
):
    body = (
        f"<title>{SECRET.decode()}</title><script>alert(1)</script>"
        f'<clipPath id="c"><rect width="{clip_width}" height="9"/></clipPath>'
        '<rect width="16" height="9" fill="red" clip-path="url(#c)"/>'
    )
    data = picture_files.read(svg(tmp_path, body))
    image = painted(Scene(view="text", picture={"data": data}))
    assert [image.pixelColor(x, 400).name() for x in (500, 800)] == [RED, right]
    assert SECRET not in inflated(b64decode(data))
    assert (b"/Image" in b64decode(data)) == (clip_width == 8)


@pytest.mark.parametrize(
    "body",
    [
        '<rect width="16" height="9" fill="hsl(0,100%,50%)"/>',
        '<svg width="16" height="9"><rect width="16" height="9" fill="red"/></svg>',
        '<text x="6" y="12" font-size="16" font-family="No Such Font" fill="red">I</text>',
    ],
)
def test_what_qt_would_get_wrong_in_an_svg_is_drawn(qapp, tmp_path, body):
    data = picture_files.read(svg(tmp_path, body))
    assert painted(Scene(view="text", picture={"data": data})).pixelColor(650, 400).name() == RED


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<image xlink:href="beside.png" width="9" height="9"/>', "another file"),
        ("<style>@import 'beside.css';</style>", "another file"),
        ('<rect width="9" height="9" fill="url(beside.svg#a)"/>', "another file"),
        ("<foreignObject/>", "<foreignObject>"),
        ('<image href="data:image/png;base64,iVBORw0K"/>', "inside it is damaged"),
        ("<g>", "damaged"),
        pytest.param("<g>" * 3000 + "</g>" * 3000, "nested too deeply", id="deep"),
    ],
)
def test_an_svg_that_cannot_be_drawn_whole_is_refused(tmp_path, body, cause):
    with pytest.raises(LessonError, match=cause):
        picture_files.read(svg(tmp_path, body))


@pytest.mark.parametrize("box", ["0 0 16", "0 0 0 9", "0 0 16 x", "0 0 1e999 9"])
def test_an_svg_without_a_size_is_refused(tmp_path, box):
    with pytest.raises(LessonError, match="viewBox gives no width and height"):
        picture_files.read(svg(tmp_path, "", box))


def test_an_svg_that_is_thinner_than_a_pixel_is_drawn(qapp, tmp_path):
    data = picture_files.read(svg(tmp_path, '<rect width="9999" height="1"/>', "0 0 9999 1"))
    assert not any(in_picture(Scene(view="text", picture={"data": data})))


def test_a_dropped_figure_becomes_the_picture(window, qtbot, tmp_path):
    opened, path = window(lesson_of(online("Slide", view="text"))), tmp_path / "figure.pdf"
    path.write_bytes(pdf("Figure", "Other"))
    qtbot.mouseClick(drop(opened, path).picture, Qt.MouseButton.LeftButton)
    until(lambda: opened.session.scene.picture)
    content = inflated(b64decode(opened.session.scene.picture.data))
    assert b"Figure" in content
    assert b"Other" not in content
    assert painted(opened.session.scene).pixelColor(200, 650).name() == RED
