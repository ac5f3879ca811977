"""Finds the code blocks of a text, within which nothing is markup, a formula or a placeholder."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from textwrap import dedent
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_VERBATIM = re.compile(
    r"\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|(?P<minted>minted))\}"
    r"(?:\[(?P<options>(?:\{[^{}]*\}|[^\]{}])*+)\](?=[ \t]*[\r\n{]))?(?(minted)\{[^{}]*\})"
    r"(?P<code>.*?)(?:(?P<end>\\end\{(?P=name)\})|\Z)",
    re.DOTALL,
)
# Markdown takes no fence that is indented as far as the source of a list may be.
_DEEP_FENCE = re.compile(r"^( {4,}|\t+)(```|~~~)\w*\r?\n(.*?)^\1\2", re.DOTALL | re.MULTILINE)
_CAPTION = re.compile(r"\b(?:caption|title)\s*=\s*(?:\{([^{}]*)\}|([^,]*))")
_MAY_BE_MARKDOWN = re.compile(r"```|~~~|    |\t")
_OPENING, _CLOSING = re.compile(r"\\begin\{|(?<!\\)\\\["), re.compile(r"\\end\{|\\\]")
_LINE_END = re.compile(r"\r\n?|\n")


class Listing(NamedTuple):
    # Its place in the text, with its fences.
    start: int
    stop: int
    code: str
    caption: str = ""
    fault: str = ""


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # A lesson without text starts without it.

    return MarkdownIt("zero").enable(["list", "heading", "code", "fence"])


def _in_markdown(text: str) -> Iterator[tuple[Listing, bool]]:
    """Each with whether only its indentation makes it code."""
    lines = _LINE_END.split(text)
    starts = [0, *(found.end() for found in _LINE_END.finditer(text))]
    for token in _markdown().parse(text):
        if token.map and token.type in ("fence", "code_block"):
            first, last = token.map[0], token.map[1] - 1
            opening = token.markup + token.info or token.content.partition("\n")[0].lstrip()
            start = starts[first] + max(lines[first].rfind(opening), 0)
            yield Listing(start, starts[last] + len(lines[last]), token.content), not token.markup


def _in_tex(text: str) -> Iterator[tuple[Listing, bool]]:
    for found in _VERBATIM.finditer(text):
        caption = "".join(next(iter(_CAPTION.findall(found["options"] or "")), ""))
        fault = "" if found["end"] else f"\\begin{{{found['name']}}} has no \\end."
        code = dedent(_LINE_END.sub("\n", found["code"]))
        yield Listing(*found.span(), code, caption, fault), False
    for found in _DEEP_FENCE.finditer(text):
        if _is_within_tex(text[: found.start()]):
            code = dedent(_LINE_END.sub("\n", found[3]))
            yield Listing(found.start(2), found.end(), code), False


def _is_within_tex(before: str) -> bool:
    is_open = len(_OPENING.findall(before)) > len(_CLOSING.findall(before))
    return is_open or before.count("$$") % 2 == 1


def _is_indented_tex(before: str, code: str) -> bool:
    """The source of a paper or a slide is indented freely."""
    return _is_within_tex(before) or code.lstrip().startswith(("\\", "$"))


@lru_cache(maxsize=256)
def listings(text: str) -> tuple[Listing, ...]:
    found = [*_in_tex(text), *(_in_markdown(text) if _MAY_BE_MARKDOWN.search(text) else ())]
    kept, outside, done = [], "", 0
    for listing, is_indented in sorted(found):
        before = outside + text[done : listing.start]
        if listing.start >= done and not (is_indented and _is_indented_tex(before, listing.code)):
            code = re.sub(r"\A\s*\n", "", listing.code).rstrip().expandtabs(4)
            kept.append(listing._replace(code=code))
            outside, done = before, listing.stop
    return tuple(kept)


def masked(text: str) -> str:
    r"""The text with line ends in the place of its code, so that all else keeps its position.

    >>> masked("$a$\n~~~\n$b$")
    '$a$\n\n\n\n\n\n\n\n'
    """
    for start, stop, *_ in listings(text):
        text = text[:start] + "\n" * (stop - start) + text[stop:]
    return text
