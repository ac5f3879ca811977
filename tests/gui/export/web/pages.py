"""What the played page holds, and how it is compared with the stage."""

import numpy as np
import pytest
from PySide6.QtGui import QImage
from scipy import ndimage

from gui.export.options import Options
from gui.export.sequence import FrameSequence
from gui.stage.stage import Stage
from gui.theme import themed

ASK, ANSWER = "Will it rain?", "The majority says so."
SLIDE = r"""First line: the VC dimension comes next.
\pause
\begin{definition}[VC dimension]
Second line, on $\mathcal{H}$.
\end{definition}"""
LIGHT = themed("light", "normal")
# The sizes of the words in sight, apart from the scripts of formulas.
SIZES = """all("body :not(math *)")
  .filter((each) => each.checkVisibility() && !each.closest(".unseen"))
  .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize))"""
IN_ONE_BROWSER = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def shots_of(lesson):
    return FrameSequence.of(lesson, Options()).shots


def blurred(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return ndimage.uniform_filter(pixels[..., :3].astype(np.float32), (5, 5, 0))


def assert_shows(reader, frame, theme=LIGHT, canvas="stage"):
    """Qt and the browser smooth edges differently, but a missing word or point is far past that."""
    assert_alike(reader.picture(canvas), frame, theme)


def assert_alike(picture, frame, theme=LIGHT):
    seen = QImage.fromData(picture)
    painted = Stage(theme).picture(frame, seen.width(), seen.height())
    difference = np.abs(blurred(seen) - blurred(painted))
    assert difference.max() < 90
    assert difference.mean() < 1.5
