"""Real browsers, and a page for them to play."""

from contextlib import ExitStack
from functools import cache

import pytest

from engine.lesson import files
from gui.export.formats import export
from gui.export.options import Options
from tests.gui.export.browser import PROGRAMS, Reader, opened
from tests.gui.export.web.pages import ANSWER, ASK, SLIDE


@pytest.fixture(scope="module")
def browsers():
    """Starts each browser when it is first asked for."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(opened(name)))


@pytest.fixture(params=PROGRAMS)
def browser(request, browsers):
    if not PROGRAMS[request.param]:
        pytest.skip(f"needs {request.param}")
    return browsers(request.param)


@pytest.fixture
def read(browser):
    """Opens a page. Whatever the test does, the page fetches nothing and reports no error."""
    readers = []

    def open_page(path, *arguments, fails=False, **settings):
        readers.append((reader := Reader(browser, path, *arguments, **settings), path, fails))
        return reader

    yield open_page
    for reader, path, fails in readers:
        requests, errors = reader.close()
        assert {url.split("#")[0] for url in requests} <= {path.as_uri()}
        assert bool(errors) == fails, errors


@pytest.fixture(scope="module")
def lecture():
    """Two rounds with a question, and a slide. That is more steps than one chunk holds."""
    whole = files.load(files.find("twenty-thresholds"))
    scene = whole.scenes[0]
    question = {"ask": ASK, "answer": ANSWER, "round": 1, "before": "predict"}
    run = scene.revised(title="Run", notes="Secret", points=scene.points[:2], questions=[question])
    slide = scene.revised(title="Slide", view="text", text=SLIDE)
    return whole.revised(scenes=(run, slide))


@pytest.fixture(scope="module")
def deck(qapp, lecture, tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "deck.html"
    export(lecture, path, Options(speed=10))
    return path
