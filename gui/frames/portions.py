"""Counts the clicks of a text, as Beamer counts the slides of a frame."""

import re
from collections.abc import Sequence

from gui.frames.document import Line, Portion
from gui.frames.prose import MAX_FORMULAS


class Portions:
    def __init__(self) -> None:
        # The portion of what is read next, and the one that <+-> stands for.
        self.now = self._count = 0
        self._latest = 0
        self._cued: dict[int, Portion] = {}

    def pause(self) -> None:
        self.now = self._count = self._count + 1

    def wait_for(self, step: str, round: int | None) -> None:
        self.now = self._count = max(self._count, self._latest) + 1
        self._cued[self.now] = Portion(step, round)

    def of_overlay(self, overlay: str) -> int:
        """The first portion of such as 2-, +- or 3-|alert@3. What has come stays."""
        plain = next((part for part in overlay.split("|") if not re.search("[@:]", part)), "")
        found = re.match(r"\s*(?:(\d{1,6})|([+.])(?:\((-?\d{1,6})\))?)", plain)
        first = 0
        if found and found[1]:
            first = int(found[1]) - 1
        elif found:
            first = self._count - (found[2] == ".") + int(found[3] or 0)
        self._count += "+" in overlay
        self._latest = max(self._latest, first)
        return first

    def numbered(self, lines: Sequence[Line]) -> tuple[tuple[Line, ...], tuple[Portion, ...]]:
        """The lines and their portions, without the clicks that would bring nothing."""
        used = {0, *(line.portion for line in lines)}
        last = max(used)
        kept = sorted(used.union(at for at in self._cued if at < last))[: MAX_FORMULAS + 1]
        numbers = {at: number for number, at in enumerate(kept)}
        return (
            tuple(line._replace(portion=numbers.get(line.portion, MAX_FORMULAS)) for line in lines),
            tuple(self._cued.get(at, Portion()) for at in kept),
        )
