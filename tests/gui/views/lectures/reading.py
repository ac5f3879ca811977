"""Ways to get at a built-in scene by its title."""

from engine.lesson import files
from engine.results.runs import run_online
from engine.topics.erm.result import ErmResult
from tests.gui.views.scenes import built_in, lesson

LECTURES = [name for name in files.built_ins() if name.startswith("lecture-")]


def titled(title):
    for name in (*LECTURES, "half-planes"):
        for number, scene in enumerate(lesson(name).scenes, 1):
            if scene.title == title:
                return built_in(name, number)
    raise LookupError(title)


def studied(title):
    return ErmResult(titled(title).scene)


def last(title):
    show = titled(title)
    return show.frame(len(show.steps) - 1)


def answer(title):
    show = titled(title)
    return next(filter(None, map(show.answer, range(len(show.steps)))))


def played(title):
    return run_online(titled(title).scene)


def says(scene, *phrases):
    """Ties the numbers that a test has checked to the note that gives them."""
    return all(phrase in scene.notes for phrase in phrases)


def resampled(scene, **changes):
    return ErmResult(scene.revised(sample=scene.sample.revised(**changes)))


def words_of(scene):
    asked = (f"{question.ask} {question.answer}" for question in scene.questions)
    return " ".join([scene.title, scene.notes, scene.text, *asked])
