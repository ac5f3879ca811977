"""What the fuzzers of PDFs, SVGs and bitmaps share: from a file to a painted slide."""

import re
import tempfile
from base64 import b64encode
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from engine import worker
from engine.edits import story
from engine.lesson import files
from engine.lesson.schema import FORMAT, Lesson, Scene
from engine.pdf import reading
from gui.proofreading.scenes import in_picture
from gui.views.shows import show_of
from tests.fuzz.staging import application, paint

# The share of the inputs that get a new process and a 4K image, as in the app.
_AS_IN_THE_APP = 0.02


class _LastingWorker(worker.Worker):
    """Keeps its process for the next input, and draws an SVG small. Both save most of the time."""

    def __exit__(self, *_):
        pass

    def run(self, task, *arguments):
        return super().run(
            task.replace("gui.state.picture_svg", "tests.fuzz.small_svg"), *arguments
        )


_lasting = _LastingWorker()


@contextmanager
def as_file(content, name, random):
    """The path of a file that is about to be read."""
    application()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as patches:
        if random.random() > _AS_IN_THE_APP:
            for module in worker, reading:
                patches.enter_context(patch.object(module, "Worker", lambda *_: _lasting))
            patches.enter_context(patch.object(worker, "MOST_SECONDS", 2))
        (path := Path(folder, name)).write_bytes(content)
        yield path


def refused(error, name):
    """The first words of the cause, which must come with the name of what was refused."""
    assert name in str(error), error
    cause = re.split(r"[;(<.]", str(error).replace(name, "").split("used:")[-1])[0]
    return "refused: " + " ".join(re.findall("[A-Za-z]+", cause)[:7])


def with_figure(data):
    scene = story.set_picture(Scene(view="text", title="A figure"), data)
    return Lesson(format=FORMAT, scenes=(scene,))


def faults_on_stage(lesson):
    """Saves and loads a lesson, and paints its last scene."""
    application()
    loaded = files.parse(files.serialise(lesson))
    assert loaded == lesson
    paint(show_of(scene := loaded.scenes[-1]).frame(0))
    return [fault.message for fault in in_picture(scene) if fault]


def opened(lesson):
    """What the app has taken in, it must also show. But the import times only one size."""
    faults = faults_on_stage(lesson)
    assert all("seconds to draw" in fault for fault in faults), faults
    return "explained on stage" if faults else "opened"


def within_a_lesson(content):
    """A lesson from elsewhere may hold a picture that no import has checked."""
    faults = faults_on_stage(with_figure(b64encode(content).decode()))
    return "in a lesson, explained" if faults else "in a lesson, opened"
