"""The playhead, and the one timer that moves it."""

from collections.abc import Sequence

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from gui.show.steps import Step

_FRAME_MS = 16
# After a stall, carry on from where the audience last saw the stage.
_LONGEST_TICK = 0.1


class Playback(QObject):
    moved = Signal()
    playing_changed = Signal()

    def __init__(self, steps: Sequence[Step], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.steps = steps
        self.index = 0
        self.speed = 1.0
        self._elapsed = 0.0
        # The step at which movement ends; None at rest.
        self.goal: int | None = None
        self.playing = False
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def progress(self) -> float:
        return 1.0 if self._elapsed >= self.step.motion else self._elapsed / self.step.motion

    def load(self, steps: Sequence[Step], index: int, goal: int | None = None) -> None:
        """Takes new steps, and rests on one. With a goal, plays from that step to the goal."""
        self.steps = steps
        if goal is None:
            self.seek(index)
        else:
            self.run(index, goal)

    def seek(self, index: int) -> None:
        """Jumps to the end of a step, and rests there."""
        self.index = min(max(index, 0), self.last)
        self._elapsed = self.step.motion
        self._set_goal(None)

    def run(self, start: int, goal: int) -> None:
        """Plays from the beginning of the step `start` to the end of the step `goal`."""
        self.index, self._elapsed = start, 0.0
        self._set_goal(goal, playing=goal > start)

    def play(self, goal: int | None = None) -> None:
        if self.progress == 1:
            self.index, self._elapsed = (self.index + 1) % len(self.steps), 0.0
        self._set_goal(self.last if goal is None else goal, playing=True)

    def pause(self) -> None:
        """Stops after the current step's animation, so that no half-drawn picture stays."""
        self._set_goal(self.index if self.progress < 1 else None)

    def finish(self) -> None:
        """Skips the rest of the current step's animation."""
        self.seek(self.index)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def step_forward(self) -> None:
        if self.index < self.last:
            self.run(self.index + 1, self.index + 1)
        else:
            self.seek(self.last)

    def step_back(self) -> None:
        self.seek(self.index - 1)

    def round_forward(self) -> None:
        """Jumps to the end of this round, or from there to the end of the next."""
        index = min(self.index + 1, self.last)
        while index < self.last and self._same_round(index, index + 1):
            index += 1
        self.seek(index)

    def round_back(self) -> None:
        index = self.index
        while index > 0 and self._same_round(index, self.index):
            index -= 1
        self.seek(index)

    def _same_round(self, one: int, other: int) -> bool:
        return self.steps[one].anchor.round == self.steps[other].anchor.round

    def advance(self, seconds: float) -> None:
        if self.goal is None:
            return
        before = self.index, self.progress
        self._elapsed += seconds * self.speed
        while not self._stops_here() and self._elapsed >= self.step.motion + self.step.hold:
            self._elapsed -= self.step.motion + self.step.hold
            self.index += 1
        if self._stops_here() and self.progress == 1:
            self.seek(self.index)
        elif (self.index, self.progress) != before:
            self.moved.emit()

    def _stops_here(self) -> bool:
        return self.goal is None or self.index >= self.goal or self.step.pauses

    def _set_goal(self, goal: int | None, playing: bool = False) -> None:
        self.goal = goal
        if goal is None:
            self._timer.stop()
        else:
            self._clock.start()
            self._timer.start()
        self.moved.emit()
        if playing != self.playing:
            self.playing = playing
            self.playing_changed.emit()

    def _tick(self) -> None:
        self.advance(min(self._clock.restart() / 1000, _LONGEST_TICK))
