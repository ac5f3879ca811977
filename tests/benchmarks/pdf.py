"""A deck of 100 pages from a PDF: inserting it, and stepping through it."""

import time

from engine.pdf import reading, scenes
from tests.benchmarks.desk import application
from tests.benchmarks.measuring import FRAME, timed, within
from tests.benchmarks.what_ifs import Paints, wait
from tests.benchmarks.window import presenting, run_for
from tests.pdf_samples import drawn, pdf


def _page(number):
    """Thirty lines of words."""
    lines = b"(Every mistake of Halving removes at least half of the hypotheses.) ' " * 30
    return drawn(f"Lemma {number}") + b" BT /F 4 Tf 4 TL 100 135 Td %s ET" % lines


def pages_rows():
    application()
    content, made = pdf(*map(_page, range(100))), []
    seconds = timed(lambda: made.append(scenes.new_lesson(reading.read(content, "It", None))))
    yield within("100 pages of a PDF inserted", seconds, 10)
    with presenting(made[0]) as presenter:
        paints, delays = Paints(presenter), []
        run_for(2)  # The process that draws the pages starts with the first.
        for _ in range(99):
            run_for(0.4)
            paints.times.clear()
            start = time.perf_counter()
            presenter.navigation.step(1)
            wait(lambda: paints.times and not paints.view.stage.is_incomplete)
            delays.append(paints.times[-1] - start)
    yield within("The next of those pages at 1080p, median of 99", sorted(delays)[49], FRAME)
    yield within("The next of those pages at 1080p, slowest of 99", max(delays), FRAME)
