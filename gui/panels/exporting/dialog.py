"""The export dialog: the options, a preview, and the length of the result."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLabel, QSlider, QSpinBox, QWidget

from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.progress import Progress
from engine.words import counted
from gui.export.formats import (
    FORMATS,
    Extra,
    Format,
    every_extra,
    format_with,
    loaded,
    sequence_for,
)
from gui.export.options import SIZES, Options
from gui.export.printing import Printout
from gui.export.sequence import FrameSequence
from gui.panels.editor.playback_bar import SPEEDS
from gui.panels.exporting.choices import LANGUAGE_NAMES, SIZE_NAMES, THEME_NAMES
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.dialogs import Dialog, Preview, fit_to_screen
from gui.panels.widgets.fields import Choice, Field, Tick
from gui.panels.widgets.in_pieces import InPieces
from gui.panels.widgets.layouts import GAP, Scrolling, hbox
from gui.panels.widgets.notes import Note
from gui.show.cue_places import last_round
from gui.show.show import Show
from gui.stage.pdf_images import PATIENCE
from gui.stage.stage import Stage
from gui.state.jobs import Jobs
from gui.state.session import Session
from gui.theme import LIGHT, TEXT_SIZES, Theme, themed
from gui.views.shows import show_of

# The result of the dialog when its button for worksheets closes it.
WORKSHEETS = 2
_RANGES = {"step": "This step", "rounds": "Rounds", "scene": "This scene", "lesson": "Whole lesson"}
_TICKS = (
    Extra("captions", "With captions"),
    Extra("ink", "With ink"),
    Extra("plane_only", "Plane only"),
    Extra("all_rounds", "Every round in full"),
)
_PAGE_GAP = 12


def _spread(printout: Printout, first: int, size: QSize, pixel_ratio: float) -> QPixmap:
    """A page and the next one, side by side."""
    room = QSize((size.width() - _PAGE_GAP) // 2, size.height()) * pixel_ratio
    pages = [printout.picture(index, room) for index in range(len(printout.pages))[first:][:2]]
    pitch = pages[0].width() + round(_PAGE_GAP * pixel_ratio)
    made = QPixmap(pitch * (len(pages) - 1) + pages[0].width(), pages[0].height())
    made.fill(Qt.GlobalColor.transparent)
    with QPainter(made) as painter:
        painter.setPen(Qt.GlobalColor.gray)
        for number, page in enumerate(pages):
            painter.drawImage(number * pitch, 0, page)
            painter.drawRect(page.rect().translated(number * pitch, 0).adjusted(0, 0, -1, -1))
    made.setDevicePixelRatio(pixel_ratio)
    return made


class ExportDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Export", parent, go="Export…")
        self._session = session
        self._stage = Stage(LIGHT, PATIENCE)
        self._sequence: FrameSequence | None = None
        self._text_size = "normal"
        # Most choices change no result, so each scene is worked out once.
        self._shows: list[tuple[Scene, Show]] = []
        self._jobs = Jobs(self)
        self._jobs.finished.connect(self._receive)
        self._printout: Printout | None = None
        self._layout = InPieces(self)
        self._layout.yielded.connect(self._receive_pages)
        self.finished.connect(self._forget)

        self.format = Choice({suffix: kind.name for suffix, kind in FORMATS.items()})
        self.range = Choice(_RANGES, "scene")
        # Until the user chooses a range, it follows the format.
        self._is_range_chosen = False
        # The first preview is of the step on stage.
        self._follows_stage = True
        self.first, self.last = (QSpinBox(minimum=1) for _ in range(2))
        self.size_choice = Choice(SIZE_NAMES, "1080p")
        self.size_choice.setMinimumContentsLength(18)
        self.speed = Choice(SPEEDS, 1.0)
        self.theme, self.language = Choice(THEME_NAMES), Choice(LANGUAGE_NAMES)
        # The controls that only some formats have, by their option.
        self.extras: dict[str, Choice | Tick] = {}
        self._labels: dict[str, str] = {}
        for extra in (*_TICKS, *(extra for extra, _ in every_extra())):
            if extra.option not in self.extras:
                control = Choice(dict(extra.choices)) if extra.choices else Tick(extra.label)
                self.extras[extra.option] = control
                self._labels[extra.option] = extra.label if extra.choices else ""
        for option in "captions", "ink":
            self.extras[option].display(True)
        self.preview = Preview()
        self.position = QSlider(Qt.Orientation.Horizontal)
        self.position.setAccessibleName("Previewed step")
        self.summary = Note(role="section")
        self._lay_out()

        self.format.committed.connect(self._adapt_to_format)
        self.range.committed.connect(self._keep_range)
        fields: list[Field] = [self.range, self.size_choice, self.speed, self.theme, self.language]
        for field in fields + [self.extras[tick.option] for tick in _TICKS]:
            field.committed.connect(self._refresh)
        for option in {extra.option for extra, _ in every_extra()}:
            self.extras[option].committed.connect(partial(self._adapt_to_extra, option))
        for box in self.first, self.last:
            box.valueChanged.connect(self._refresh)
        self.position.valueChanged.connect(self._draw)
        self.preview.resized.connect(self._draw)

    def _lay_out(self) -> None:
        self.first.setAccessibleName("First round")
        self.last.setAccessibleName("Last round")
        to = QLabel("to", alignment=Qt.AlignmentFlag.AlignCenter)
        self._rounds = hbox(self.first, to, self.last)
        self._form = form = QFormLayout(choices := QWidget())
        form.setContentsMargins(0, 0, 4, 0)
        form.setSpacing(8)
        form.addRow("&Format", self.format)
        form.addRow("&Range", self.range)
        form.addRow("Rounds", self._rounds)
        form.addRow("&Size", self.size_choice)
        form.addRow("S&peed", self.speed)
        form.addRow("&Theme", self.theme)
        form.addRow("&Language", self.language)
        for option, control in self.extras.items():
            form.addRow(self._labels[option], control)
        self.cancel_button.setAutoDefault(False)
        self.gif = push_button("&GIF of this scene…", self._take_gif)
        self.worksheets = push_button("&Worksheets…", partial(self.done, WORKSHEETS))
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(18)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(0, 1)
        grid.addWidget(self.preview, 0, 0)
        grid.addWidget(self.position, 1, 0)
        grid.addWidget(self.summary, 2, 0)
        grid.addWidget(Scrolling(choices, 350), 0, 1, 3, 1)
        grid.addLayout(hbox(self.gif, self.worksheets, GAP, self.buttons), 3, 0, 1, 2)
        fit_to_screen(self, 970, 460)

    @property
    def suffix(self) -> str:
        return self.format.value()

    @property
    def _kind(self) -> Format:
        return format_with(self.suffix, lambda option: self.extras[option].value())

    def _applies(self, option: str) -> bool:
        kind = self._kind
        if any(option == extra.option for extra, _ in every_extra()):
            return any(option == extra.option for extra in kind.extras)
        whole_rounds = self.range.value() != "step" and not kind.is_one_picture
        return option not in kind.ignores and (option != "all_rounds" or whole_rounds)

    def options(self) -> Options:
        extent = self.range.value()
        options = Options(
            scene=None if extent == "lesson" else self._session.scene_index + 1,
            rounds=(self.first.value(), self.last.value()) if extent == "rounds" else None,
            step=self._session.playback.index + 1 if extent == "step" else None,
            size=SIZES[self.size_choice.value()] if self._applies("size") else None,
            speed=self.speed.value(),
            theme=self.theme.value(),
            text_size=self._text_size,
            language=self.language.value(),
        )
        chosen = {name: each.value() for name, each in self.extras.items() if self._applies(name)}
        return replace(options, **chosen)  # type: ignore[arg-type]

    def prepare(self, theme: Theme, suffix: str = "") -> None:
        """Sets the options from what is on screen: the theme, and the rounds played so far."""
        self.theme.display(theme.name)
        # Last time's file may have been for the speaker, and this one for the students.
        self.extras["notes"].display(False)
        self._text_size = next(size for size in TEXT_SIZES if TEXT_SIZES[size] == theme.text_scale)
        rounds = last_round(self._session.show)
        played = self._session.playback.step.anchor.round + 1
        for box, value in (self.first, 1), (self.last, played):
            with QSignalBlocker(box):
                box.setMaximum(max(rounds, 1))
                box.setValue(value)
        self._is_range_chosen, self._follows_stage = False, True
        self.format.setFocus()
        if suffix:
            self.format.display(suffix)
            self._adapt_to_format()
        else:
            self._adapt_range()

    def _take_gif(self) -> None:
        if self.suffix != ".gif":
            self.format.display(".gif")
            self._adapt_to_format()
        self.range.display("scene")
        self.accept()

    def _forget(self) -> None:
        self._jobs.cancel()
        self._layout.stop()
        self._sequence, self._printout, self._shows = None, None, []

    def _derive(self, scene: Scene, progress: Progress) -> Show:
        shows = self._shows
        if (show := next((show for known, show in shows if known == scene), None)) is None:
            shows.append((scene, show := show_of(scene, progress)))
        return show

    def _adapt_to_format(self) -> None:
        self.size_choice.display(FORMATS[self.suffix].size)
        self._adapt_range()

    def _adapt_to_extra(self, option: str) -> None:
        (extra,) = (extra for extra in self._kind.extras if extra.option == option)
        if extra.excludes:
            self.extras[extra.excludes].display(False)
        if "is_one_picture" in extra.changes:
            self._adapt_range()
        else:
            self._refresh()

    def _keep_range(self) -> None:
        self._is_range_chosen = True

    def _adapt_range(self) -> None:
        extent = self.range.value()
        if self._kind.is_one_picture:
            extent = "step"
        elif extent == "step" or not self._is_range_chosen:
            extent = "lesson" if self._kind.is_document else "scene"
        unsuited = {
            "step": not self._applies("step"),
            "rounds": not self._session.scene.has_rounds,
            "lesson": self._kind.is_one_picture,
        }
        offered = {each: text for each, text in _RANGES.items() if not unsuited.get(each)}
        self.range.offer(offered)
        self.range.display(extent if extent in offered else "scene")
        self._refresh()

    def _refresh(self) -> None:
        form = self._form
        form.setRowVisible(self._rounds, self.range.value() == "rounds")
        form.setRowVisible(self.speed, self._kind.moves)
        for option, field in {"size": self.size_choice, "theme": self.theme, **self.extras}.items():
            form.setRowVisible(field, self._applies(option))
        self._layout.stop()
        self.go.setEnabled(False)
        self.summary.setText("Working it out…")
        try:
            choices = self._session.lesson, self.suffix, self.options()
            self._jobs.start(partial(sequence_for, *choices, derive=self._derive))
        except LessonError as error:
            self._jobs.cancel()
            self._show_error(error)

    def _show_error(self, error: LessonError) -> None:
        self._sequence = self._printout = None
        self.summary.setText(f"Nothing to export: {str(error).rstrip('.')}.")
        self.preview.clear()

    def _receive(self, job: Future[FrameSequence]) -> None:
        try:
            sequence = self._sequence = job.result()
        except LessonError as error:
            self._show_error(error)
            return
        kind, self._printout = self._kind, None
        self.go.setEnabled(True)
        if kind.pages:
            self._layout.start(loaded(kind.pages)(sequence))
            return
        last = len(sequence.shots) - 1
        length = "One picture" if kind.is_one_picture else kind.length_of(sequence)
        self._offer_preview(length, "step", last if kind.is_one_picture else 0, last)
        on_stage = self._session.scene_index + 1, self._session.playback.index
        places = [(shot.scene_number, shot.step_index) for shot in sequence.shots]
        if self._follows_stage and on_stage in places:
            self.position.setValue(places.index(on_stage))
        self._follows_stage = False

    def _receive_pages(self, made: float | Printout) -> None:
        if isinstance(made, Printout):
            self._printout, count = made, len(made.pages)
            self._offer_preview(counted(count, "page"), "page", 0, count - 1)

    def _offer_preview(self, length: str, unit: str, first: int, last: int) -> None:
        self.summary.setText(length)
        with QSignalBlocker(self.position):
            self.position.setRange(first, last)
        self.position.setAccessibleName(f"Previewed {unit}")
        self.position.setEnabled(first < last)
        self._draw()

    def _draw(self) -> None:
        index, sequence = self.position.value(), self._sequence
        if self._printout:
            room, ratio = self.preview.size(), self.devicePixelRatioF()
            self.preview.setPixmap(_spread(self._printout, index, room, ratio))
        elif sequence is not None and (shape := sequence.options.size):
            self._stage.theme = themed(sequence.options.theme, sequence.options.text_size)
            self.preview.show_frame(self._stage, sequence.frame(sequence.shots[index]), shape)
