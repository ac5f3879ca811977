"""A picture of any format is kept as it looks, and with nothing but its pixels."""

from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import Base as Tag

from engine.model import LessonError
from gui.state.picture_encoding import encoded
from tests.gui.picture_samples import SECRET, as_file, metadata, with_metadata

RED, GREEN, BLUE, WHITE = CORNERS = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]
UPRIGHT = np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8).repeat(16, 0).repeat(32, 1)
# How a camera stores the upright pixels, by Exif's orientation.
STORED = {
    1: UPRIGHT,
    2: UPRIGHT[:, ::-1],
    3: UPRIGHT[::-1, ::-1],
    4: UPRIGHT[::-1],
    5: UPRIGHT.swapaxes(0, 1),
    6: np.rot90(UPRIGHT),
    7: UPRIGHT[::-1, ::-1].swapaxes(0, 1),
    8: np.rot90(UPRIGHT, -1),
}


def kept(content):
    return np.asarray(Image.open(BytesIO(b64decode(encoded(content, "It")))), int)


def assert_upright(pixels):
    assert pixels.shape == UPRIGHT.shape
    assert np.abs(pixels - UPRIGHT)[8::16, 16::32].max() <= 12


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *((kind, "RGB") for kind in ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")),
        *((kind, "P") for kind in ("PNG", "BMP", "TIFF")),
        *(("JPEG", "CMYK"), ("TIFF", "CMYK"), ("PNG", "RGBA")),
    ],
)
def test_the_colours_are_kept(kind, mode):
    assert_upright(kept(as_file(Image.fromarray(UPRIGHT).convert(mode), kind)))


@pytest.mark.parametrize("compression", ["tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg"])
def test_a_compressed_tiff(compression):
    assert_upright(kept(as_file(Image.fromarray(UPRIGHT), "TIFF", compression=compression)))


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TIFF"])
def test_a_picture_is_turned_upright(kind, orientation):
    (exif := Image.Exif())[Tag.Orientation] = orientation
    assert_upright(kept(as_file(Image.fromarray(STORED[orientation]), kind, exif=exif)))


@pytest.mark.parametrize(
    ("kind", "levels", "settings", "greys"),
    [
        ("PNG", np.array([0, 0x4040, 0xFFFF], "<u2"), {}, [0, 64, 255]),
        ("TIFF", np.array([0, 0x4040, 0xFFFF], "<u2"), {}, [0, 64, 255]),
        ("TIFF", np.array([0, 0x4040, 0xFFFF], ">u2"), {}, [0, 64, 255]),
        ("TIFF", np.array([0, 0x4040], "<u2"), {"tiffinfo": {262: 0}}, [255, 191]),
        ("TIFF", np.array([0, 0.25, 1, np.nan], "f4"), {}, [0, 64, 255, 0]),
        ("TIFF", np.array([-1000, 0, 3000], "i4"), {}, [0, 64, 255]),
        ("TIFF", np.array([False, True]), {"compression": "group4"}, [0, 255]),
    ],
)
def test_greys_of_any_depth(kind, levels, settings, greys):
    pixels = kept(as_file(Image.fromarray(levels[None]), kind, **settings))
    assert pixels[0].tolist() == [[grey] * 3 for grey in greys]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [*((kind, "RGBA") for kind in ("PNG", "GIF", "WEBP", "TIFF")), ("PNG", "LA"), ("TIFF", "LA")],
)
def test_what_was_erased_is_clear_and_gone(kind, mode):
    image = Image.fromarray(np.array([[[90, 90, 90, 255], [200, 200, 200, 0]]], np.uint8))
    pixels = kept(as_file(image.convert(mode), kind, lossless=True, exact=True))
    assert pixels[0].tolist() == [[90, 90, 90, 255], [0, 0, 0, 0]]


def test_a_deep_grey_can_be_the_clear_one():
    image = Image.fromarray(np.array([[0x4040, 0x4041]], "<u2"))
    assert kept(as_file(image, "PNG", transparency=0x4041))[0, :, 3].tolist() == [255, 0]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "TIFF"])
def test_no_metadata_is_kept_and_a_profile_is_applied(kind):
    assert SECRET.encode() in (content := with_metadata(kind))
    assert metadata(b64decode(encoded(content, "It"))) == {}
    assert np.abs(kept(content) - (128 if kind == "GIF" else 188)).max() <= 2


@pytest.mark.parametrize("faulty", [{"icc_profile": b"none"}, {"exif": b"Exif\0\0MM\0*\0\0\0\x08"}])
def test_faulty_metadata_does_not_cost_the_picture(faulty):
    assert_upright(kept(as_file(Image.fromarray(UPRIGHT), "JPEG", **faulty)))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"])
def test_a_cut_file_is_refused(kind):
    noise = np.random.default_rng(1).integers(0, 256, (64, 64, 3), dtype=np.uint8)
    content = as_file(Image.fromarray(noise), kind)
    with pytest.raises(LessonError, match="It is damaged"):
        encoded(content[: len(content) // 2], "It")
