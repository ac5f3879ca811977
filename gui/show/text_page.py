"""A page of the lecturer's own words: a title, a text, a picture and a page of a PDF."""

from collections.abc import Iterator
from dataclasses import replace

from engine.lesson.schema import Scene
from engine.setups.words import Page
from gui.frames import markup
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.layout import Layout
from gui.frames.parts import Caption, Ink, Part, PdfPage, Photo, Prose, Title
from gui.frames.widths import line_count
from gui.show.steps import Anchor, Step

TEXT_STEP = Step(Anchor(-1, 0), "Text", 0, 6, -1)


def _beside_pdf(area: Rect, scene: Scene, page: Page) -> Iterator[Part]:
    """The page of a PDF, which leaves a third of the room to a text or a picture."""
    if scene.text.strip() or scene.picture:
        if area.width > area.height:
            rest = area.inset(2 / 3 * area.width + 24, 0, 0, 0)
            area = area.column(0, 2 / 3 * area.width)
        else:
            rest, area = area.inset(0, area.height / 2 + 16, 0, 0), area.row(0, area.height / 2)
        yield from _text_and_picture(rest, scene)
    yield PdfPage(area, page, role="plane")


def _text_and_picture(page: Rect, scene: Scene) -> Iterator[Part]:
    has_text, picture = bool(scene.text.strip()), scene.picture
    words = frame = page
    if has_text and picture and page.width > page.height:
        words = page.column(0, page.width / 2 - 16)
        frame = page.inset(words.width + 32, 0, 0, 0)
    elif has_text and picture:
        words = page.row(0, min(markup.read(scene.text).height(page.width, 28), page.height / 2))
        frame = page.inset(0, words.height + 16, 0, 0)
    if has_text:
        # A few lines alone on a slide are set larger, and nearer its middle.
        is_short = markup.read(scene.text).height(words.width, 38) < 0.7 * words.height
        size = 28 if picture else 38 if is_short else 32
        yield Prose(words, scene.text, size, drop=0.35 if is_short else 0.15)
    if picture:
        yield Photo(frame, picture.data, picture.caption)


def text_page(layout: Layout, scene: Scene, with_band: bool) -> Frame:
    """The title over the text and the picture. Without those, it is a title slide."""
    band = [Caption(layout.caption, "")] if with_band else []
    pdf = None if scene.traits.has_plane else scene.page
    if pdf and not (scene.title or scene.subtitle.strip()):
        area = layout.stage.inset(0, 0, 0, layout.caption.height if with_band else 0)
        if scene.text.strip() or scene.picture:
            area = area.grown(-24)
        return Frame.on(layout, *_beside_pdf(area, scene, pdf), *band)
    if not (scene.text.strip() or scene.picture or pdf):
        middle = layout.stage.row(layout.height / 2 - 125, 200).inset(60, 0, 60, 0)
        title = Title(middle, scene.title, 56, bold=True, align="centre")
        if not scene.subtitle.strip():
            return Frame.on(layout, title, *band)
        title = replace(title, area=middle.row(-90, 200), drop=1)
        subtitle = Prose(middle.row(140, 240), scene.subtitle, 28, Ink.MUTED, True, role="heading")
        return Frame.on(layout, title, subtitle, *band)
    # A long title takes a second line, and the page moves down.
    is_long = line_count(markup.plain(scene.title), layout.title.width, 30, bold=True) > 1
    area = layout.title.row(4, 78 if is_long else 48)
    head: list[Part] = [Title(area, scene.title, 36, bold=True)]
    if scene.subtitle.strip():
        height = min(max(markup.read(scene.subtitle).height(area.width, 22), 34), 130)
        area = area.row(area.height, height)
        head.append(Prose(area, scene.subtitle, 22, Ink.MUTED, role="heading"))
    top, bottom = area.bottom + 18, layout.body.bottom if with_band else layout.height - 32
    page = layout.body._replace(top=top, height=bottom - top)
    body = _beside_pdf(page, scene, pdf) if pdf else _text_and_picture(page, scene)
    return Frame.on(layout, *head, *body, *band)
