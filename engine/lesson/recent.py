"""Keeping the last few results of slow work that reports progress."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Unlike `lru_cache`, it takes the key apart from the work, whose progress is no part of it."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, Lock()
        self._kept: dict[Hashable, T] = {}

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        if (result := self._kept.get(key)) is None:
            result = work()
            with self._lock:
                self._kept = dict([*self._kept.items(), (key, result)][-self._most :])
        return result
