"""The one cache of slow results, keyed by the function and its frozen arguments."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

import cachetools

P = ParamSpec("P")
T = TypeVar("T")

_MOST_BYTES = 400_000_000
_BYTES_A_RESULT = 8_000_000


def _bytes_of(result: Any) -> int:
    """A result's `cached_bytes` if it knows them, and else a flat rate plus any `nbytes`."""
    return getattr(result, "cached_bytes", _BYTES_A_RESULT + getattr(result, "nbytes", 0))


_results: cachetools.LRUCache[Any, Any] = cachetools.LRUCache(_MOST_BYTES, _bytes_of)
_lock = Lock()


def cached(work: Callable[P, T]) -> Callable[P, T]:
    """Keeps a function's recent results. An argument `progress=` is no part of the key."""

    def key(*arguments: Any, progress: Any = None) -> tuple[Any, ...]:
        return work, *arguments

    return cast(Callable[P, T], cachetools.cached(_results, key, _lock)(work))


def get(key: Hashable) -> Any:
    """The result that was stored under a key, or None."""
    with _lock:
        return _results.get(key)


def setdefault(key: Hashable, default: T) -> T:
    """The result under a key, for work that adds to it. If there is none, it becomes this one."""
    with _lock:
        return cast(T, _results.setdefault(key, default))


def store(key: Hashable, result: object) -> None:
    """Keeps a result at the size that it has now, or drops it if it is larger than the cache."""
    with _lock, suppress(ValueError):
        _results.pop(key, None)
        _results[key] = result


def clear() -> None:
    with _lock:
        _results.clear()
