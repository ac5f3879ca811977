"""MathJax, run in this process under caps on time and memory. Any thread may call it."""

import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from engine.model import LessonError
from resources import mathjax

if TYPE_CHECKING:
    import quickjs

# An element of SVG: its tag, its attributes, and its children or its words.
Element = tuple[str, dict[str, Any], list[Any]]

# QuickJS counts the processor time of all the app's threads. A long formula takes a tenth of it.
_MOST_SECONDS = 2
_MOST_BYTES = 128 * 2**20
# Half of what its thread has.
_MOST_STACK = 4 * 2**20
# By the name of MathJax's error. The others keep its own words.
_CAUSES = {
    "UndefinedControlSequence": "{last_word} is not a known command",
    "ExtraOpenMissingClose": "its braces do not match",
    "ExtraCloseMissingOpen": "its braces do not match",
    "MissingCloseBrace": "its braces do not match",
    "MissingArgFor": "{last_word} lacks an argument",
}
_LIMITS = {
    "MaxMacroSub1": "its macros expand too far",
    "MaxMacroSub2": "its environments expand too far",
    "MaxBufferSize": "its macros expand too far",
    "TooDeep": "it is nested too deeply, or its macros use themselves",
}
# By what QuickJS says when it stops a script.
_STOPS = {
    "interrupted": "it takes too long to typeset",
    "out of memory": "it takes too much memory to typeset",
}
# One formula can take several calls, which another must not come between.
_lock = threading.Lock()


class LimitError(LessonError):
    """A formula would take too much time or memory."""


@cache
def _mathjax() -> "quickjs.Function":
    """QuickJS must stay on one thread, and its `Function` hands every call over to that."""
    import quickjs

    if not (bundle := mathjax.bundle()).exists():
        raise LessonError("the typesetter is not built. Start the app with ./run, which builds it")
    function = quickjs.Function("typeset", bundle.read_text("utf-8"))
    function.set_time_limit(_MOST_SECONDS)
    function.set_memory_limit(_MOST_BYTES)
    function.set_max_stack_size(_MOST_STACK)
    return function


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    import quickjs

    try:
        return _mathjax()(request, run_gc=False)
    except quickjs.JSException as error:
        # It was stopped at an arbitrary point, so the next formula gets a new one.
        _mathjax.cache_clear()
        said = str(error).partition("\n")[0]
        cause = next((cause for sign, cause in _STOPS.items() if sign in said), None)
        raise LimitError(cause or f"the typesetter fails on it ({said})") from error


def to_mathml(tex: str, inline: bool) -> str:
    with _lock:
        return _made(_answer({"tex": tex, "display": not inline, "measured": {}, "mathml": True}))


def to_svg(tex: str, inline: bool, width_of: Callable[[str], float]) -> Element:
    """Typesets a formula. `width_of` measures, in ems, words that MathJax's font lacks."""
    measured: dict[str, float] = {}
    request = {"tex": tex, "display": not inline, "measured": measured}
    with _lock:
        answer = _answer(request)
        while "range" in answer or "unmeasured" in answer:
            if "range" in answer:
                glyphs = (mathjax.BUILT / "ranges" / f"{answer['range']}.js").read_text("utf-8")
                answer = _answer(request | {"range": glyphs})
            else:
                measured.update((words, width_of(words)) for words in answer["unmeasured"])
                answer = _answer(request)
    return _made(answer)


def _made(answer: dict[str, Any]) -> Any:
    """What MathJax has made. Its error is raised, in the app's words."""
    if "made" in answer:
        return answer["made"]
    if answer["error"] in _LIMITS:
        raise LimitError(_LIMITS[answer["error"]])
    message = answer["message"].rstrip(".")
    if cause := _CAUSES.get(answer["error"]):
        raise LessonError(cause.format(last_word=message.split()[-1]))
    raise LessonError(message if answer["error"] == "Refused" else message[0].lower() + message[1:])
