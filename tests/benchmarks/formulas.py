"""The typesetter's start, a new formula, and one whose number changes in every frame."""

import time
from functools import partial
from pathlib import Path

import numpy as np

from gui.frames.frame import Frame, Layer
from gui.frames.geometry import Rect
from gui.frames.parts import Formula, Prose
from gui.stage import typeset, typesetter
from gui.stage.paint_prose import text_faults
from gui.stage.stage import Stage
from gui.theme import LIGHT
from tests.benchmarks.desk import FULL_HD, ROOT, application
from tests.benchmarks.measuring import FRAME, Row, timed, within, written

_BOUND = r"M \le \frac{\ln |\mathcal{H}| + %d \ln(1/\beta)}{\ln(2/(1+\beta))} \le %.1f"


def _frame(count):
    tex = _BOUND % (count, 2.41 * count)
    parts = Formula(Rect(40, 40, 900, 80), tex), Prose(Rect(40, 200, 900, 200), f"${tex}$")
    return Frame(tuple(Layer(part, 1) for part in parts))


def typesetting_rows():
    application()
    typesetter._mathjax.cache_clear()
    yield Row("Loading the typesetter", written(timed(partial(typeset.fault, str(time.time())))))
    macros, lines = Path(ROOT, "tests/gui/stage/formulas.tex").read_text("utf-8").split("\n\n")
    texts = [f"\\[{line}\\]" for line in lines.splitlines() if not line.startswith("%")]
    times = [timed(partial(list, text_faults(text, macros))) for text in texts]
    yield within(f"A new formula, the median of {len(times)} from slides", np.median(times), FRAME)
    stage = Stage(LIGHT)
    times = [timed(partial(stage.picture, _frame(count), *FULL_HD)) for count in range(600)]
    what = "A frame in which two formulas change their numbers, 99th percentile"
    yield within(what, np.percentile(times, 99), FRAME)
    yield within("Refusing a runaway macro", timed(partial(typeset.fault, r"\def\a{x\a}\a")), 0.5)
