"""Putting a picture into a scene."""

import base64
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QBuffer, QMimeData, Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from gui.frames.parts import Photo
from gui.state import picture_files
from tests.gui.driving import lesson_of, named, online, until
from tests.gui.picture_samples import SECRET, metadata, with_metadata


def noise(width, height):
    pixels = np.random.default_rng(1).integers(0, 256, (height, width, 3), dtype=np.uint8)
    return QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def saved(image, kind):
    image.save(buffer := QBuffer(), kind)
    return bytes(buffer.data().data())


def kept(data):
    content = base64.b64decode(data)
    return content[:3], QImage.fromData(content).size().toTuple()


def with_header(width, height):
    png = saved(noise(4, 4), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.fixture
def she(lecturer):
    yield lecturer(lesson_of(online("Slide", view="text")).scenes[0])
    QApplication.clipboard().clear()


def test_a_picture_is_chosen_captioned_and_removed(she, tmp_path):
    (path := tmp_path / "figure.bmp").write_bytes(saved(noise(30, 20), "BMP"))
    she.push(she.field("Choose a picture"))
    dialog = she.window.findChild(QFileDialog)
    dialog.selectFile(str(path))
    dialog.accept()
    until(lambda: she.frame.parts(Photo) and QApplication.activeModalWidget() is None)
    she.window.activateWindow()
    until(she.window.isActiveWindow)
    assert kept(she.scene.picture.data) == (b"\x89PN", (30, 20))
    she.type("Picture’s caption", "Our own")
    assert she.frame.parts(Photo)[0].caption == "Our own"
    she.push(she.field("Remove the picture"))
    assert she.scene.picture is None


@pytest.mark.parametrize("keys", [["Ctrl+V"], ["Shift+F3"]])
def test_a_pasted_photograph_is_scaled_down(she, keys):
    QApplication.clipboard().setImage(noise(3000, 900))
    she.press(*keys)
    if she.scene.picture is None:
        she.qtbot.keySequence(QApplication.focusWidget(), "Ctrl+V")
    assert kept(she.scene.picture.data) == (b"\xff\xd8\xff", (2000, 600))


def test_a_photograph_is_turned_upright(qapp, tmp_path):
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01" + struct.pack(">HHIHHI", 0x112, 3, 1, 6, 0, 0)
    jpeg = saved(noise(2400, 60), "JPEG")
    segment = b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif
    (path := tmp_path / "photo.jpg").write_bytes(jpeg[:2] + segment + jpeg[2:])
    assert kept(picture_files.read(path))[1] == (50, 2000)


def test_a_clear_ground_stays_clear(she):
    image = noise(1200, 900).convertToFormat(QImage.Format.Format_ARGB32)
    image.setPixelColor(0, 0, Qt.GlobalColor.transparent)
    QApplication.clipboard().setImage(image)
    she.push(she.field("Paste a picture"))
    assert kept(she.scene.picture.data)[0] == b"\x89PN"


def test_a_pasted_picture_loses_its_texts_and_its_profile(she):
    QApplication.clipboard().setImage(QImage.fromData(with_metadata("PNG")))
    assert QApplication.clipboard().image().text("Author") == SECRET
    she.push(she.field("Paste a picture"))
    assert metadata(base64.b64decode(she.scene.picture.data)) == {}


@pytest.mark.parametrize("suffix", picture_files.OF_PIXELS)
def test_a_copied_file_of_each_format_is_pasted(she, tmp_path, suffix):
    Image.new("RGB", (30, 20), "red").save(path := tmp_path / f"figure{suffix}")
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    QApplication.clipboard().setMimeData(data)
    she.push(she.field("Paste a picture"))
    until(lambda: she.frame.parts(Photo))
    assert kept(she.scene.picture.data)[1] == (30, 20)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "No such file"),
        (lambda: b"", "is not a PNG"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "is not a PNG"),
        (lambda: saved(noise(90, 90), "PNG")[:4000], "damaged"),
        (lambda: saved(noise(90, 90), "JPEG")[:2000], "damaged"),
        (lambda: with_header(50_000, 50_000), "50,000 × 50,000 pixels"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(she, tmp_path, content, said):
    path = tmp_path / "figure.png"
    if content:
        path.write_bytes(content())
    picture_files.put_file(she.session, path)
    hint = named(she.window, "Hint").text()
    assert "“figure.png”" in hint
    assert said in hint
    assert not she.session.document.modified


def test_the_lesson_stays_within_its_size(she, monkeypatch):
    monkeypatch.setattr(picture_files, "MAX_BYTES", 10**6)
    QApplication.clipboard().setImage(noise(600, 600))
    she.push(she.field("Paste a picture"))
    assert "lesson would be larger than 1 MB" in named(she.window, "Hint").text()
    assert she.scene.picture is None


def test_a_pasted_picture_that_no_png_can_hold_is_named(she):
    QApplication.clipboard().setImage(noise(1_100_000, 1))
    she.push(she.field("Paste a picture"))
    assert "1,100,000 × 1 pixels" in named(she.window, "Hint").text()
