"""Damaged pictures of every format of pixels: chosen as a file, pasted, or found in a lesson."""

import struct
import zlib
from functools import cache
from random import Random

from PIL import Image
from PySide6.QtGui import QImage

from engine.model import LessonError
from gui.state import picture_files
from tests.fuzz import figures
from tests.fuzz.damaging import damaged
from tests.fuzz.staging import application
from tests.gui.picture_samples import as_file, with_metadata

_MODES = {
    "PNG": ("1", "L", "LA", "P", "RGB", "RGBA", "I;16"),
    "JPEG": ("L", "RGB", "CMYK"),
    "GIF": ("P",),
    "BMP": ("1", "P", "RGB"),
    "WEBP": ("RGB", "RGBA"),
    "TIFF": ("1", "P", "RGBA", "CMYK", "I;16", "I", "F"),
}
_SIDES = 0, 1, 2, 16, 24, 3001, 70_000, 2**31 - 1


@cache
def _samples():
    grey = Image.radial_gradient("L").resize((24, 16))
    frames = {"save_all": True, "append_images": [grey.rotate(90)]}
    return (
        *(as_file(grey.convert(mode), kind) for kind, modes in _MODES.items() for mode in modes),
        *(with_metadata(kind) for kind in ("PNG", "JPEG", "WEBP", "TIFF")),
        *(as_file(grey, kind, **frames) for kind in ("PNG", "GIF", "WEBP", "TIFF", "MPO")),
        *(as_file(grey, "TIFF", compression=way) for way in ("tiff_lzw", "jpeg", "packbits")),
        *(as_file(grey.resize(size), "PNG") for size in [(9000, 1), (1, 9000)]),
        as_file(grey, "JPEG", progressive=True),
        as_file(grey, "PNG", transparency=0),
    )


def _chunk_damaged(png, random):
    """With its checksum put right."""
    chunks, at = [], 8
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        chunks.append([png[at + 4 : at + 8], png[at + 8 : end]])
        at = end + 4
    chunk = random.choice(chunks)
    if chunk[0] == b"IHDR" and random.random() < 0.5:
        chunk[1] = struct.pack(">II", *random.choices(_SIDES, k=2)) + chunk[1][8:]
    elif chunk[0] == b"IDAT":
        chunk[1] = zlib.compress(damaged(zlib.decompress(chunk[1]), random, is_text=False))
    else:
        chunk[1] = damaged(chunk[1], random, is_text=False)
    return png[:8] + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in chunks
    )


def make(random):
    content = random.choice(_samples())
    if content.startswith(b"\x89PNG") and random.random() < 0.8:
        return _chunk_damaged(content, random)
    head = random.choice([200, len(content)])
    return damaged(content[:head], random, is_text=False) + content[head:]


def use(content):
    random = Random(content)
    way = random.choices(["file", "paste", "lesson"], [6, 2, 2])[0]
    if way == "lesson" and content.startswith((b"\x89PNG", b"\xff\xd8")):
        return figures.within_a_lesson(content)
    # Another program offers a picture in one of these formats, and Qt decodes it.
    is_pasted = way == "paste" and content.startswith((b"\x89PNG", b"\xff\xd8", b"BM"))
    with figures.as_file(content, "picture", random) as path:
        try:
            if is_pasted:
                application().clipboard().setImage(QImage.fromData(content))
            data = picture_files._pasted() if is_pasted else picture_files.read(path)
        except LessonError as error:
            return figures.refused(error, "picture")
    return figures.opened(figures.with_figure(data))
