"""The animation of a few steps, in which each distinct part is painted and stored once."""

import json
import zlib
from collections.abc import Callable, Sequence
from hashlib import sha256

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from engine.language import speaking
from engine.progress import Progress
from gui.export.job import Job, as_bytes
from gui.export.sequence import Shot
from gui.export.web import phone
from gui.export.web.recorder import Numbering, Recorder, RecordingCanvas, RecordingDevice
from gui.frames.frame import Frame
from gui.frames.parts import Part
from gui.frames.plane_parts import Shading
from gui.stage.painters import paint_ground, paint_part

# The ground reaches the edges of a window of any shape.
_EVERYWHERE = QRectF(-8000, -8000, 18_000, 18_000)
_LARGEST_PNG = 300_000


class Pictures:
    """Numbers the pictures of a whole file, and has each written when it is first drawn."""

    def __init__(self, write: Callable[[int, bytes], None]) -> None:
        self._write = write
        self._numbers = Numbering()

    def keep(self, image: QImage, is_smooth: bool) -> int:
        key = image.width(), image.format(), sha256(image.constBits()).digest()
        if key not in self._numbers:
            self._write(self._numbers[key], _encoded(image, is_smooth))
        return self._numbers[key]


def _encoded(image: QImage, is_smooth: bool) -> bytes:
    """As a PNG, but for a photograph, which is several times smaller as a JPEG."""
    png = as_bytes(image)
    if len(png) <= _LARGEST_PNG or not is_smooth or image.hasAlphaChannel():
        return png
    jpeg = as_bytes(image, "JPEG", 90)
    return jpeg if 0 < 2 * len(jpeg) < len(png) else png


def recorded(
    job: Job, shots: Sequence[Shot], is_for_phone: bool, pictures: Pictures, progress: Progress
) -> bytes:
    """Compressed JSON with every frame of some steps. A step's last frame is the one at rest.

    A frame is a list of panels: the whole stage, or a phone's picture and evidence.
    """
    sequence, recorder = job.sequence, Recorder(pictures.keep)
    drawings, viewports, known = Numbering(), Numbering(), dict[tuple[Part, str], int]()

    def numbered(panel: Frame) -> list[float]:
        """Its viewport, and then a drawing and an opacity for each layer."""
        paint_ground(panel, painter, job.theme, _EVERYWHERE)
        numbers: list[float] = [viewports[panel.viewport], drawings[recorder.take()], 1]
        for part, opacity in panel.layers:
            if (drawing := known.get((part, panel.language))) is None:
                # Unlike a reader of SVG or PDF, the player keeps the pixels of a vote map sharp.
                canvas.wants_pixels = isinstance(part, Shading)
                with speaking(panel.language):
                    paint_part(part, canvas)
                drawing = known[part, panel.language] = drawings[recorder.take()]
            numbers += drawing, round(float(opacity), 2)
        return numbers

    device, steps = RecordingDevice(recorder), []
    with QPainter(device) as painter:
        canvas = RecordingCanvas(painter, job.theme, recorder)
        for done, shot in enumerate(shots):
            frames, at_rest = [], phone.frame_of(sequence, shot) if is_for_phone else None
            for share in sequence.motion(shot, job.fps):
                progress((done + share) / len(shots))
                if at_rest:
                    panels = phone.panels(phone.frame_of(sequence, shot, share), at_rest)
                else:
                    panels = [sequence.frame(shot, share)]
                frames.append(list(map(numbered, panels)))
            steps.append(frames)
    content = {
        "shapes": list(recorder.shapes),
        "styles": list(recorder.styles),
        "marks": list(recorder.marks),
        "places": list(recorder.places),
        "crowds": list(recorder.crowds),
        "drawings": list(drawings),
        "viewports": list(viewports),
        "steps": steps,
    }
    return zlib.compress(json.dumps(content, separators=(",", ":"), default=float).encode())
