"""Turning the content of a picture file into upright sRGB pixels, and nothing else."""

import warnings
from base64 import b64encode
from contextlib import suppress
from io import BytesIO

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base as Tag

from engine.model import LessonError

_LONGEST_SIDE = 2000
# Only formats of plain pixels: a drawing such as an EPS is a program.
_FORMATS = "PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"
_MOST_PIXELS = 64_000_000
# An opaque picture that takes more as a PNG is a photograph, and is kept as a JPEG.
_LARGEST_PNG = 1_500_000
_WHITE_IS_ZERO = 0

# Pillow's own limit would refuse a huge picture without telling its sides.
Image.MAX_IMAGE_PIXELS = None


def encoded(content: bytes, name: str) -> str:
    """A PNG or JPEG in base64, no larger than a projector can use. Errors begin with `name`."""
    try:
        # Pillow warns of faulty metadata, which is dropped anyway.
        with warnings.catch_warnings(action="ignore"):
            source = _opened(content, name)
            image = _bare_pixels(source)
            # Only the orientation is taken over, since Pillow would trip over faulty metadata.
            image.getexif()[Tag.Orientation] = source.getexif().get(Tag.Orientation, 1)
            ImageOps.exif_transpose(image, in_place=True)
    except LessonError:
        raise
    except Exception:  # Pillow's readers raise errors of many kinds.
        raise LessonError(f"{name} is damaged, and cannot be read as a picture.") from None
    is_photo = source.format in ("JPEG", "MPO")
    stored = b"" if is_photo else _saved(image, "PNG")
    if is_photo or (len(stored) > _LARGEST_PNG and image.mode == "RGB"):
        stored = _saved(image, "JPEG", quality=90, subsampling="4:4:4")
    return b64encode(stored).decode()


def _opened(content: bytes, name: str) -> Image.Image:
    try:
        image = Image.open(BytesIO(content), formats=_FORMATS)
    except UnidentifiedImageError:
        raise LessonError(
            f"{name} is not a PNG, JPEG, GIF, BMP, WebP, TIFF, SVG or PDF picture that can be "
            "read. Save it as a PNG first."
        ) from None
    if image.width * image.height > _MOST_PIXELS:
        raise LessonError(
            f"{name} has {image.width:,} × {image.height:,} pixels, and the limit is "
            f"{_MOST_PIXELS // 10**6} million."
        )
    return image


def _bare_pixels(source: Image.Image) -> Image.Image:
    """A new RGB image, or an RGBA one if some of it is see-through."""
    source.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))  # a JPEG decodes far quicker at that size
    source.load()
    image = _in_eight_bits(source) if source.mode.startswith(("I", "F")) else source
    if image.has_transparency_data:
        image = image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA")
    elif image.mode not in ("L", "CMYK"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))

    bare = Image.new("RGB", image.size)
    colours = _in_srgb(image, source.info.get("icc_profile"))
    if not image.has_transparency_data:
        bare.paste(colours)
        return bare
    alpha = image.getchannel("A")
    # What was erased from a picture often lives on in the colours of its clear pixels.
    bare.paste(colours, mask=alpha.point(lambda level: 255 if level else 0))
    if np.asarray(alpha).min() < 255:
        bare.putalpha(alpha)
    return bare


def _in_eight_bits(grey: Image.Image) -> Image.Image:
    """Scales deep greys down. Pillow's own conversion would turn all above 255 white."""
    levels, tags = np.nan_to_num(np.asarray(grey, np.float32), posinf=0, neginf=0), grey.getexif()
    is_tiff = grey.format == "TIFF"
    if grey.mode.startswith("I;16"):
        bits = np.max(tags[Tag.BitsPerSample]) if is_tiff else 16
        black, white = 0.0, 2.0**bits - 1
    else:
        # Signed and floating-point samples have no fixed range.
        black, white = min(float(levels.min()), 0), max(float(levels.max()), 1)
    if is_tiff and tags.get(Tag.PhotometricInterpretation) == _WHITE_IS_ZERO:
        black, white = white, black
    image = Image.fromarray(np.rint((levels - black) * (255 / (white - black))).astype(np.uint8))
    if "transparency" in grey.info:
        image.putalpha(Image.fromarray(levels != grey.info["transparency"]))
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The colours without their alpha. Like any viewer, it ignores a profile that does not fit."""
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB")
            colours = converted or colours
    return colours.convert("RGB")


def _saved(image: Image.Image, kind: str, **settings: object) -> bytes:
    image.save(buffer := BytesIO(), kind, **settings)
    return buffer.getvalue()
