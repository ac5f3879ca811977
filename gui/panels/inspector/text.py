"""The editors of a scene's title and its text, with the Insert menu and a preview at the caret."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu

from gui.frames import markup
from gui.panels.inspector.form import Form
from gui.panels.inspector.proofreading import Proofreader
from gui.panels.widgets.actions import escape_ampersands
from gui.panels.widgets.buttons import small_button
from gui.panels.widgets.markup import MarkupBox
from gui.proofreading.texts import formula_spans
from gui.show.cue_places import cue_on_stage, short_name
from gui.show.script import Position
from gui.views.controls.items import key


class _Snippet(NamedTuple):
    name: str
    before: str
    # What is selected afterwards, to be typed over.
    sample: str = ""
    after: str = ""
    is_block: bool = True


def _box(kind: str, sample: str) -> _Snippet:
    return _Snippet(kind.title(), f"\\begin{{{kind}}}\n", sample, f"\n\\end{{{kind}}}")


_SNIPPETS = (
    (
        _Snippet("Formula", "$", "x", "$", is_block=False),
        _Snippet("Displayed formula", "$$", r"M \le \log_2 |H|", "$$"),
        _Snippet("Aligned lines", "\\begin{align*}\n", "a &= b \\\\\n  &\\le c", "\n\\end{align*}"),
    ),
    (
        _Snippet("Heading", "## ", "Heading"),
        _Snippet("List", "- ", "First point", "\n- Second point\n"),
        _Snippet("Nested list", "1. ", "First point", "\n   - Its detail\n2. Second point\n"),
        _Snippet("Code", "```\n", "for day in days:\n    vote(day)", "\n```"),
        _Snippet("Table", "\n| ", "Name", " | Value |\n|---|---|\n| a | 1 |\n| b | 2 |\n"),
    ),
    (
        _box("theorem", "The claim."),
        _box("definition", "The meaning."),
        _box("proof", "Each line comes with a click."),
        _Snippet(
            "Algorithm",
            "\\begin{algorithm}\n\\caption{",
            "Its name",
            "}\n\\begin{algorithmic}[1]\n\\For{each round}\n  \\State predict\n\\EndFor\n"
            "\\end{algorithmic}\n\\end{algorithm}",
        ),
    ),
    (_Snippet("Pause until the next click", "\\pause"),),
)


def add_title(form: Form) -> tuple[MarkupBox, MarkupBox]:
    """The boxes for the title and for a slide's subtitle."""
    reader = Proofreader(form)
    title, subtitle = MarkupBox(1, 4, one_paragraph=True), MarkupBox(1, 4)
    title.setPlaceholderText("Type the title. The stage follows.")
    reader.field(None, key("Title", "paragraphs", "title"), title)
    with form.only(lambda scene: not scene.traits.has_plane):
        subtitle.setPlaceholderText("Subtitle")
        reader.field(None, key("Subtitle", "paragraphs", "subtitle"), subtitle)
    reader.remarks("title")
    return title, subtitle


class TextEditor(QObject):
    def __init__(self, form: Form) -> None:
        super().__init__(form)
        reader = Proofreader(form)
        self._session, self._reader = form.session, reader
        self.box = box = MarkupBox(2)
        box.setPlaceholderText("Markdown, with $formulas$. Type { for the scene’s numbers.")
        self._menu, self._numbers = QMenu(box), QMenu("Placeholder", box)
        self.insert = small_button("Insert…", "Insert", self._open_menu)
        reader.field(None, key("Text on stage", "paragraphs", "text"), box)
        reader.remarks("text")
        self._preview = QTimer(self, singleShot=True, interval=0)
        self._preview.timeout.connect(self._show_the_caret)
        box.cursorPositionChanged.connect(self._preview.start)
        box.committed.connect(self._preview.start)
        self._session.settled.connect(self._preview.start)

    def _open_menu(self) -> None:
        menu, session = self._menu, self._session
        menu.clear()
        for group in _SNIPPETS:
            menu.addSeparator()
            for name, *how in group:
                menu.addAction(name, partial(self.box.put, *how))  # type: ignore[arg-type]
        if len(session.scene.traits.steps) > 1:
            cue = cue_on_stage(session.show, session.playback.index)
            line = f"\\from{{{short_name(cue)}}}"
            put = partial(self.box.put, line, is_block=True)
            menu.addAction(f"From the step on stage\t{line}", put)
            tie = f"\\at{{{cue.step}}}"
            put = partial(self.box.put, f" {tie}")
            menu.addAction(f"Light this line of an algorithm at that step\t{tie}", put)
        menu.addSeparator()
        self._numbers.clear()
        for name, value in self._reader.placeholders().items():
            text = escape_ampersands(f"{{{name}}}\t{value}")
            self._numbers.addAction(text, partial(self.box.put_placeholder, name))
        menu.addMenu(self._numbers).setEnabled(not self._numbers.isEmpty())
        menu.popup(self.insert.mapToGlobal(self.insert.rect().bottomLeft()))

    def _show_the_caret(self) -> None:
        """Moves the playhead on, if the line with the caret is not on stage yet."""
        session, box = self._session, self.box
        show, text = session.show, box.toPlainText()
        if not (box.hasFocus() and session.at_rest and show.scene.text == box.value() != ""):
            return
        caret = len(box.before_caret)
        # A formula is read whole, since its start alone would count as lines of words.
        caret = next((span.stop for span in formula_spans(text) if caret in span), caret)
        so_far = text[:caret] + text[caret:].partition("\n")[0]
        whole = len(markup.read(show.scene.text).portions)
        portions = min(len(markup.read(so_far).portions), whole)
        has_slide = show.slides.text_step() is not None
        if whole == 1 and not has_slide:
            return

        def shows(position: Position) -> bool:
            return position.portions >= portions and position.is_text == has_slide

        if not shows(show.script[session.playback.index]):
            found = (index for index, position in enumerate(show.script) if shows(position))
            session.playback.seek(next(found, session.playback.index))
