"""Edits that put the pages of a PDF into a lesson, and replace them when it has changed."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.edits.scene_list import insert_scenes, plane_at
from engine.lesson import files
from engine.lesson.schema import FORMAT, Lesson, Scene
from engine.model import MAX_BYTES, MAX_SCENES, LessonError
from engine.pdf.matching import likeness, match
from engine.setups.words import Page
from engine.words import counted, runs


class Replacement(NamedTuple):
    """The new lesson, and numbers of pages: of the new PDF, but for those that are gone."""

    lesson: Lesson
    replaced: list[int]
    added: list[int]
    removed: list[int]
    # Those of the removed pages whose scenes stay, for the lecturer's words on them.
    kept_words: list[int]
    left_out: list[int]

    def summary(self) -> str:
        sentences = {
            "Added {}.": self.added,
            "Removed the old {}.": self.removed,
            "Your words on the old {} stay, without the page.": self.kept_words,
            "Left out {}, which the lesson did not hold.": self.left_out,
        }
        said = (text.format(_named(numbers)) for text, numbers in sentences.items() if numbers)
        return " ".join([f"Replaced {counted(len(self.replaced), 'page')}.", *said])


def _named(numbers: list[int]) -> str:
    return f"{'page' if len(numbers) == 1 else 'pages'} {', '.join(runs(numbers))}"


def _check_count(count: int) -> None:
    if count > MAX_SCENES:
        raise LessonError(
            f"That makes {count:,} scenes, and a lesson holds {MAX_SCENES}; choose fewer pages"
        )


def _within_limit(lesson: Lesson) -> Lesson:
    if len(files.serialise(lesson)) > MAX_BYTES:
        raise LessonError(
            f"With these pages the lesson would be larger than {MAX_BYTES // 10**6} MB; "
            "choose fewer, or save the PDF with smaller pictures"
        )
    return lesson


def new_lesson(pages: Sequence[Page]) -> Lesson:
    _check_count(len(pages))
    scenes = tuple(Scene(view="text", page=page) for page in pages)
    return _within_limit(Lesson(format=FORMAT, title=pages[0].title, scenes=scenes))


def _scenes(lesson: Lesson, index: int, pages: Sequence[Page]) -> list[Scene]:
    """With a plane, like any new slide, in case the view is changed."""
    plane = plane_at(lesson, index)
    return [Scene(view="text", page=page, **plane) for page in pages]


def insert(lesson: Lesson, index: int, pages: Sequence[Page]) -> Lesson:
    """A scene for each page, after the scene at an index."""
    _check_count(len(lesson.scenes) + len(pages))
    return _within_limit(insert_scenes(lesson, index + 1, *_scenes(lesson, index, pages)))


def _old_pages(lesson: Lesson, new: Sequence[Page]) -> list[Page]:
    """Those of the lesson's PDF that is most like the new one."""
    decks: dict[str, dict[int, Page]] = {}
    for page in (scene.page for scene in lesson.scenes if scene.page):
        decks.setdefault(page.deck, {})[page.number] = page
    if not decks:
        raise LessonError("The lesson has no pages of a PDF to replace")
    candidates = [list(pages.values()) for pages in decks.values()]
    return max(candidates, key=lambda old: (likeness(old, new).max(axis=1) ** 4).sum())


def _has_own_content(scene: Scene) -> bool:
    texts = scene.title, scene.subtitle, scene.notes, scene.text
    return scene.view != "text" or any([*texts, scene.picture, scene.questions, scene.captions])


def replace(lesson: Lesson, new: Sequence[Page], takes_all: bool = False) -> Replacement:
    """Every other scene stays after the page that it followed.

    Pages that the lesson did not hold stay out, unless it `takes_all`.
    """
    old = _old_pages(lesson, new)
    found, added = match(old, new)
    replaced = sorted(page.number for page in found.values())
    if takes_all:
        added = [page for page in new if page.number not in replaced]

    # Each new page with the scenes that follow it. Those before the first count as page 0.
    groups: list[tuple[int, list[Scene]]] = [(0, [])]
    order, kept_words = [], set()
    for scene in lesson.scenes:
        if not (page := scene.page) or page.deck != old[0].deck:
            groups[-1][1].append(scene)
        elif successor := found.get(page.number):
            groups.append((successor.number, [scene.revised(page=successor)]))
            order.append(page.number)
        elif _has_own_content(scene):
            groups[-1][1].append(scene.revised(page=None, title=scene.title or page.title))
            kept_words.add(page.number)
    if order == sorted(order):  # Else the lecturer has chosen an order, which stays.
        groups.sort(key=lambda group: group[0])
    for page, scene in zip(added, _scenes(lesson, 0, added), strict=True):
        _, before = max((n, at) for at, (n, _) in enumerate(groups) if n < page.number)
        earlier, followers = groups[before][1], []
        # A further overlay of the same slide comes before the scenes that followed that slide.
        if before and page.title and earlier[0].page and earlier[0].page.title == page.title:
            earlier[1:], followers = [], earlier[1:]
        groups.insert(before + 1, (page.number, [scene, *followers]))

    scenes = tuple(scene for _, group in groups for scene in group)
    if not (found or added):
        raise LessonError("None of its pages is like those of the lesson; insert it instead")
    _check_count(len(scenes))
    taken = {number for number, _ in groups}
    return Replacement(
        _within_limit(lesson.revised(scenes=scenes)),
        replaced,
        [page.number for page in added],
        sorted(page.number for page in old if page.number not in found),
        sorted(kept_words),
        [page.number for page in new if page.number not in taken],
    )
