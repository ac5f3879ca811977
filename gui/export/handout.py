"""A handout: each scene's pictures, text and questions on paper, and the answers at the end."""

from collections.abc import Iterator
from dataclasses import replace

from engine.language import say, speaking
from engine.progress import part_of
from engine.words import printable
from gui.export.job import Job
from gui.export.printing import Block, Paper, Printout, flowed, frame_block, text_blocks
from gui.export.sequence import FrameSequence
from gui.frames import markup
from gui.frames.document import Document, Line, Span, plain_document
from gui.frames.parts import Ink, PdfPage, Photo
from gui.show.cue_places import plays
from gui.show.cues import Cue
from gui.show.handout import ANSWERS, NO_ANSWER, QUESTION, Picture, PrintedQuestion, printed
from gui.stage.painters import paint_part

# A picture shrinks by up to this share to fit a page, which leaves its least text at 6 points.
_SPARE = 0.17
_PHOTO_HEIGHT = 480
_TITLE, _HEADING, _SMALL = 40, 28, 18


def _led_by(lead: str, document: Document) -> Document:
    """A one-line text with some bold words in front."""
    spans = Span(f"{lead}  ", bold=True), *document.spans()
    return document._replace(lines=(Line("words", (spans,)),))


def _kept_with_next(blocks: list[Block]) -> list[Block]:
    return [*blocks[:-1], *(block._replace(keeps_with_next=True) for block in blocks[-1:])]


class _Handout:
    """Turns scenes into blocks, and collects the answers to their questions."""

    def __init__(self, width: float, with_captions: bool) -> None:
        self._width, self._with_captions = width, with_captions
        self._asked = 0
        self.blocks: list[Block] = []
        self._answers: list[Block] = []

    def add_title(self, title: Document, credit: str) -> None:
        self.blocks += text_blocks(title, self._width, _TITLE, bold=True)
        self.blocks += text_blocks(
            plain_document(credit), self._width, _SMALL, ink=Ink.MUTED, gap=8
        )

    def add_scene(self, scene: FrameSequence) -> None:
        first = scene.shots[0]
        content = printed(first.show, [shot.step_index for shot in scene.shots])
        title = content.title if content.title.lines else plain_document(first.title)
        blocks = self._heading(_led_by(str(first.scene_number), title), printable(title.words()))
        blocks += text_blocks(content.subtitle, self._width, ink=Ink.MUTED, gap=6)
        for item in content.items:
            match item:
                case Picture():
                    blocks += self._picture(item)
                case PrintedQuestion():
                    blocks = _kept_with_next(blocks) + self._question(item)
                case Photo() | PdfPage():
                    blocks.append(_photo(item))
                case _:
                    # A text under the heading stays with the picture that it introduces.
                    leads = item is content.items[0]
                    blocks += text_blocks(item, self._width, gap=16, keeps_with_next=leads)
        self.blocks += *blocks[:-1], blocks[-1]._replace(keeps_with_next=False)

    def add_answers(self) -> None:
        if self._answers:
            first, *rest = self._heading(plain_document(say(ANSWERS)), say(ANSWERS))
            # On a page of their own, which a lecturer can hold back.
            self.blocks += first._replace(starts_page=True), *rest, *self._answers

    def _heading(self, words: Document, bookmark: str) -> list[Block]:
        first, *rest = text_blocks(words, self._width, _HEADING, bold=True, gap=40)
        return _kept_with_next([first._replace(bookmark=bookmark), *rest])

    def _picture(self, picture: Picture) -> list[Block]:
        frame = picture.frame if self._with_captions else picture.frame.without_caption()
        drawn = frame_block(frame, self._width, gap=16)
        drawn = drawn._replace(spare=_SPARE * drawn.height)
        if not (self._with_captions and picture.caption.lines):
            return [drawn]
        caption = text_blocks(picture.caption, self._width, _SMALL + 1, ink=Ink.MUTED, gap=4)
        return _kept_with_next([drawn]) + caption

    def _question(self, question: PrintedQuestion) -> list[Block]:
        self._asked += 1
        asked = _led_by(say(QUESTION, number=self._asked), question.ask)
        answer = question.answer if question.answer.lines else plain_document(say(NO_ANSWER))
        self._answers += _kept_with_next(text_blocks(asked, self._width, gap=24))
        if question.answer.lines or not question.picture:
            self._answers += text_blocks(answer, self._width, gap=4)
        if question.picture:
            self._answers = _kept_with_next(self._answers) + self._picture(question.picture)
        return text_blocks(asked, self._width, gap=12)


def _photo(photo: Photo | PdfPage) -> Block:
    return Block(
        _PHOTO_HEIGHT, lambda canvas, area: paint_part(replace(photo, area=area), canvas), gap=16
    )


def laying_out(sequence: FrameSequence) -> Iterator[float | Printout]:
    """The share that is done before each scene, so that a window can go on, and then the pages."""
    lesson, options, scenes = sequence.lesson, sequence.options, sequence.by_scene()
    paper, language = Paper.named(options.paper), options.language or lesson.language
    handout = _Handout(paper.body.width, options.captions)
    with speaking(language):
        handout.add_title(markup.read_line(lesson.title, lesson.macros), lesson.credit)
    for done, part in enumerate(scenes):
        yield done / len(scenes)
        with speaking(part.first_scene.language):
            handout.add_scene(part)
    with speaking(language):
        handout.add_answers()
    title = markup.plain(sequence.title, lesson.macros)
    yield Printout(title, paper, flowed(handout.blocks, paper), language)


def _remarks(sequence: FrameSequence, printout: Printout) -> Iterator[str]:
    for number, page in enumerate(printout.pages, 1):
        # Only the heading of the answers insists on a new page.
        if any(block.starts_page for block, _ in page):
            yield f"The answers begin on page {number}."
    for scene in sequence.by_scene():
        number, show, _ = scene.shots[0]
        if not all(plays(show, Cue(mark.step, mark.round)) for mark in show.scene.handout):
            yield f"Scene {number} never plays a step that is marked for printing."


def write(job: Job) -> None:
    for made in laying_out(job.sequence):
        if isinstance(made, Printout):
            made.write(job.file, part_of(job.progress, 0.4, 1))
            job.remarks += _remarks(job.sequence, made)
        else:
            job.progress(0.4 * made)
