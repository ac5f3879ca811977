"""Picture files that hold private metadata, and a reader of what a file holds beside pixels."""

from io import BytesIO

from PIL import Image, PngImagePlugin
from PIL.ExifTags import Base as Tag
from PySide6.QtGui import QColorSpace

SECRET = "PRIVATE"
_HARMLESS = {"dpi", "jfif", "jfif_version", "jfif_unit", "jfif_density"}


def as_file(image, kind, **settings):
    image.save(buffer := BytesIO(), kind, **settings)
    return buffer.getvalue()


def linear_profile():
    """In it, the level 128 is half the light, which is sRGB's 188."""
    space = QColorSpace(QColorSpace.Primaries.SRgb, QColorSpace.TransferFunction.Linear)
    space.setDescription(SECRET)
    return bytes(space.iccProfile().data())


def with_metadata(kind):
    """A grey picture with a secret in every place that its format has for one."""
    (exif := Image.Exif())[Tag.Artist] = SECRET
    xmp = f'<x:xmpmeta xmlns:x="adobe:ns:meta/">{SECRET}</x:xmpmeta>'
    (texts := PngImagePlugin.PngInfo()).add_text("Author", SECRET)
    texts.add_text("Comment", SECRET, zip=True)
    texts.add_itxt("XML:com.adobe.xmp", xmp)
    settings = {"exif": exif, "xmp": xmp.encode(), "comment": SECRET, "pnginfo": texts}
    image = Image.new("RGB", (60, 40), (128, 128, 128))
    return as_file(image, kind, icc_profile=linear_profile(), **settings)


def metadata(content):
    with Image.open(BytesIO(content)) as image:
        image.load()
        return {key: value for key, value in image.info.items() if key not in _HARMLESS}
