r"""Gives \ref and \eqref the tags of the formulas that they refer to."""

import re
from collections.abc import Iterator

from engine import tex
from gui.frames import prose

_LABEL = re.compile(r"\\label\{([^{}]*)\}")
_TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\}){1,60}+)\}")
_REFERENCE = re.compile(r"(?P<tie>~?)\\(?P<bracketed>eq)?ref\{(?P<label>[^{}]*)\}")


def _tags(text: str) -> Iterator[tuple[str, str]]:
    for found in prose.FORMULA.finditer(text):
        body = tex.uncommented(found[found.lastgroup]) if found.lastgroup else ""
        is_one_equation = (found["name"] or "").startswith("multline")
        for row in [body] if is_one_equation else tex.split(body, "\\\\"):
            if tag := _TAG.search(row):
                yield from ((label, tag[1]) for label in _LABEL.findall(row))


def resolved(text: str) -> str:
    r"""A reference to a label that has no tag in this text stays as it is.

    >>> print(resolved(r"\[a \tag{A}\label{a}\] By~\eqref{a}, $\ref{a}$ and \ref{b}"))
    \[a \tag{A}\label{a}\] By (A), $\textup{A}$ and \ref{b}
    """
    if not (_REFERENCE.search(text) and (tags := dict(_tags(text)))):
        return text
    formulas = [range(*found.span()) for found in prose.FORMULA.finditer(text)]

    def printed(found: re.Match[str]) -> str:
        if (tag := tags.get(found["label"])) is None:
            return found[0]
        words = f"({tag})" if found["bracketed"] else tag
        if any(found.start() in formula for formula in formulas):
            return rf"{found['tie']}\textup{{{words}}}"
        return f" {words}" if found["tie"] else words

    return _REFERENCE.sub(printed, text)
