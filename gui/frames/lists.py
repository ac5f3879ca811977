"""LaTeX's lists: the markers of their items, and the lines of an item's source."""

import re
from dataclasses import dataclass
from string import ascii_lowercase
from textwrap import dedent

KINDS = "itemize", "enumerate", "description"
# How enumerations within each other count.
_PATTERNS = "1.", "(a)", "i.", "A."
_COUNTERS = {"arabic": "1", "alph": "a", "Alph": "A", "roman": "i", "Roman": "I"}
_UNITS = "", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"
_COUNTER = re.compile(r"\b[1aAiI]\b")
_BREAK = re.compile(r"\\\\(?:\[[-\d.]+\w\w\] *\n?| +)")
# Not after a forced break or a blank line, and not before an item or a row of Markdown.
_RUNS_ON = re.compile(r"(?<=[^\s|]) ?\n *(?![\s|]|(?:[-*]|\d+\.) )")


@dataclass
class TexList:
    r"""One that has begun and not yet ended.

    >>> TexList("enumerate", r"label=(\roman*), start=4", 1, [], 0).next_marker()
    '(iv)'
    """

    kind: str
    options: str
    depth: int
    # Where the words of the Markdown items around it start.
    margins: list[int]
    # How many enumerations lie around it.
    level: int
    # The first portion that shows its current item.
    portion: int = 0
    count: int = 0

    @property
    def overlay(self) -> str:
        """The one for the items that have none of their own."""
        return "".join(re.findall(r"<([^<>]*)>", self.options))

    def next_marker(self) -> str:
        if self.kind != "enumerate":
            return "•" if self.kind == "itemize" else ""
        start = re.search(r"start\s*=\s*(\d{1,6})", self.options)
        number, self.count = self.count + (int(start[1]) if start else 1), self.count + 1
        return _COUNTER.sub(lambda found: _numeral(number, found[0]), self._pattern(), count=1)

    def _pattern(self) -> str:
        options = re.sub(r"\\(\w+)\*", lambda found: _COUNTERS.get(found[1], "1"), self.options)
        for option in re.sub(r"<[^<>]*>|label\s*=|[{}\[\]\ue000-\uf8ff]", "", options).split(","):
            if _COUNTER.search(option) and "=" not in option:
                return option.strip()
        return _PATTERNS[self.level % len(_PATTERNS)]


def _numeral(number: int, style: str) -> str:
    numeral = str(number)
    if style in "aA" and 0 < number <= len(ascii_lowercase):
        numeral = ascii_lowercase[number - 1]
    elif style in "iI" and 0 < number < 40:
        numeral = "x" * (number // 10) + _UNITS[number % 10]
    return numeral.upper() if style.isupper() else numeral


def joined(item: str) -> str:
    r"""The source of an item as Markdown, in which the lines of a paragraph are one.

    >>> joined(" One\n    line\n    - and an item\n")
    'One line\n- and an item'
    """
    first, _, rest = item.expandtabs(4).partition("\n")
    text = _BREAK.sub("  \n", f"{first}\n{dedent(rest)}").strip()
    return re.sub(r"(?<=\S) +", " ", _RUNS_ON.sub(" ", text))
