"""A recording on disk. Only an index is held in memory, and the rest is read as it is played."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from pydantic import ValidationError

from engine.lesson import files
from engine.model import LessonError, explain
from engine.recording import cuts, sound
from engine.recording.cuts import Cut, Span
from engine.recording.events import Event, State
from engine.recording.records import LONGEST_MS, OPENING, Kind, Record, read_records

# A scene that was only passed on the way to another gets no chapter.
SHORTEST_CHAPTER_MS = 1000
_MOST_CUTS, _MOST_STEPS, _LARGEST_PACKET = 1000, 500_000, 8000


class Chapter(NamedTuple):
    """One stay in a scene, with its times in the talk."""

    scene_number: int
    start: int
    end: int


class _Stay(NamedTuple):
    """The time from which a step is on stage."""

    time: int
    scene_number: int
    round: int | None
    step_number: int


class Recording:
    def __init__(self, path: Path) -> None:
        self.path = path
        # The latest time and the last whole byte, and whether the recording was stopped properly.
        self.end = self.size = 0
        self.is_finished = False
        self._cuts = [[Span(0, LONGEST_MS)]]
        self._stays: list[_Stay] = []
        # The time and the first byte of each event from which playing can begin.
        self._entries = [(0, len(OPENING))]
        self._latest_event = 0
        self._arrivals, self._packet_ends, self._packet_sizes = array("q"), array("q"), array("q")
        with self._reading() as file:
            self.size_on_disk = path.stat().st_size
            records = read_records(file)
            if (first := next(records, None)) is None or first.kind != Kind.LESSON:
                raise LessonError("it holds no lesson")
            self.lesson = files.parse(first.content)
            self.size = first.end
            for record in records:
                self._index(record)
            self._close_cut()
            if not self._stays or not 0 < cuts.length(self.spans) <= LONGEST_MS:
                raise LessonError("nothing is recorded in it, or more than 24 hours")
        self._packet_starts = sound.packet_starts(np.array(self._arrivals, float))

    @property
    def spans(self) -> list[Span]:
        return self._cuts[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._cuts) > 1

    @property
    def has_sound(self) -> bool:
        return bool(self._arrivals)

    def chapters(self, spans: Sequence[Span]) -> list[Chapter]:
        chapters, end = list[Chapter](), 0
        for number, stays in groupby(self._stays_in(spans), lambda each: each[0].scene_number):
            start, end = end, end + cuts.length(span for _, span in stays)
            is_short = end - start < SHORTEST_CHAPTER_MS
            if chapters and (is_short or number == chapters[-1].scene_number):
                chapters[-1] = chapters[-1]._replace(end=end)
            elif chapters and start < SHORTEST_CHAPTER_MS:
                chapters[-1] = Chapter(number, 0, end)
            else:
                chapters.append(Chapter(number, start, end))
        return chapters

    def spans_where(self, is_wanted: Callable[[int, int | None, int], bool]) -> list[Span]:
        """The parts of the talk whose scene, round and step are wanted."""
        spans: list[Span] = []
        for stay, span in self._stays_in(self.spans):
            if is_wanted(*stay[1:]):
                joins = spans and spans[-1].end == span.start
                spans.append(Span(spans.pop().start, span.end) if joins else span)
        return spans

    def states(self, spans: Sequence[Span]) -> Iterator[tuple[int, State]]:
        """Each state of the stage, with the time in the talk at which it gives way to the next."""
        passed = 0
        for start, end in spans:
            timeline = self._timeline(start)
            until, state = next(timeline)
            while until < end:
                if until > start:
                    yield passed + until - start, state
                until, state = next(timeline)
            passed += end - start
            yield passed, state

    def sound(self, spans: Sequence[Span]) -> Iterator[sound.Samples]:
        with self._reading() as file:

            def packet(index: int) -> bytes:
                file.seek(self._packet_ends[index] - self._packet_sizes[index])
                return file.read(self._packet_sizes[index])

            for span in spans:
                yield from sound.between(self._packet_starts, packet, *span)

    def _timeline(self, start: int) -> Iterator[tuple[int, State]]:
        """The states from some time before the start, each with its end."""
        state, entry = None, bisect_right(self._entries, start, key=lambda entry: entry[0]) - 1
        with self._reading() as file:
            for record in read_records(file, self._entries[entry][1]):
                if record.kind == Kind.EVENT:
                    if state:
                        yield record.time, state
                    state = Event.model_validate_json(record.content).after(state or State())
        yield LONGEST_MS, state or State()

    def _stays_in(self, spans: Sequence[Span]) -> Iterator[tuple[_Stay, Span]]:
        times = [0, *(stay.time for stay in self._stays[1:]), LONGEST_MS]
        for start, end in spans:
            for index in range(bisect_right(times, start) - 1, bisect_left(times, end)):
                yield self._stays[index], Span(max(times[index], start), min(times[index + 1], end))

    def _index(self, record: Record) -> None:
        first_byte, (kind, time, content, self.size) = self.size, record
        if kind == Kind.EVENT:
            self._index_event(time, content, first_byte)
        elif kind == Kind.SOUND and 0 < len(content) <= _LARGEST_PACKET:
            self._arrivals.append(time)
            self._packet_ends.append(self.size)
            self._packet_sizes.append(len(content))
        elif kind == Kind.CUT:
            self._close_cut()
            self._cuts.append(list(Cut.model_validate_json(content).spans))
        elif kind == Kind.UNDO and self.can_undo:
            self._cuts.pop()
        elif kind not in (Kind.TIME, Kind.FINISH):
            raise LessonError(f"the record before byte {self.size:,} makes no sense")
        if len(self._cuts) > _MOST_CUTS or len(self._stays) > _MOST_STEPS:
            raise LessonError(f"it has more than {_MOST_CUTS:,} cuts or {_MOST_STEPS:,} steps")
        if kind not in (Kind.CUT, Kind.UNDO):
            self.end, self.is_finished = max(self.end, time), kind == Kind.FINISH

    def _index_event(self, time: int, content: bytes, first_byte: int) -> None:
        if time < self._latest_event:
            raise LessonError("its events are out of order")
        self._latest_event = time
        # Most events only move something, and are read when they play.
        if self._stays and b'"scene"' not in content and b'"place"' not in content:
            return
        if (event := Event.model_validate_json(content)).is_complete:
            self._entries.append((time, first_byte))
        stay = self._stays[-1]._replace(time=time) if self._stays else _Stay(time, 1, None, 1)
        if "scene" in event.model_fields_set:
            self.lesson.scene(event.scene.number)
            stay = stay._replace(scene_number=event.scene.number)
        if "place" in event.model_fields_set:
            stay = stay._replace(round=event.place.round, step_number=event.place.number)
        if not self._stays or stay[1:] != self._stays[-1][1:]:
            self._stays.append(stay)

    def _close_cut(self) -> None:
        closed = (Span(start, min(end, self.end)) for start, end in self.spans)
        self._cuts[-1] = [span for span in closed if span.start < span.end]

    @contextmanager
    def _reading(self) -> Iterator[BinaryIO]:
        try:
            # It is read more than once, which a pipe would not allow.
            if self.path.exists() and not self.path.is_file():
                raise LessonError("not a file")
            with self.path.open("rb") as file:
                yield file
        except OSError as error:
            raise LessonError(f"{self.path}: {error.strerror}") from None
        except ValidationError as error:
            raise LessonError(f"{self.path}: {explain(error, None)}") from None
        except LessonError as error:
            raise LessonError(f"{self.path}: {error}") from None
