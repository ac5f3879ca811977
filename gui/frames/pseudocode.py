r"""Reads the environment `algorithmic`, whether it spells \State or \STATE, into statements."""

import re
from dataclasses import dataclass, field

from engine import tex
from gui.frames import prose
from gui.frames.pasted import BOLD, PLAIN

# What each command prints. A word is a keyword, and # is an argument.
_OPENING = {
    "for": "for # do",
    "forall": "forall # do",
    "while": "while # do",
    "if": "if # then",
    "repeat": "repeat",
    "loop": "loop",
    "function": "function #",
    "procedure": "procedure #",
}
_DIVIDING = {"elsif": "else if # then", "elseif": "else if # then", "else": "else"}
_CLOSING = {"until": "until #"} | {
    f"end{name}": f"end {name}" for name in ("for", "while", "if", "loop", "function", "procedure")
}
_UNNUMBERED = {"statex": ""} | {name: name for name in ("require", "ensure", "input", "output")}
_STARTING = _OPENING | _DIVIDING | _CLOSING | _UNNUMBERED | {"state": "", "print": "print"}
_WITHIN_A_LINE = "return", "and", "or", "xor", "not", "to", "true", "false"
# The keywords that do not print as they are named.
_KEYWORDS = {"forall": "for all"} | {name: f"{name.title()}:" for name in _UNNUMBERED}
# The block that a command belongs to, where its name does not say so.
_BLOCKS = {"forall": "for", "until": "repeat"} | dict.fromkeys(_DIVIDING, "if")

_LONGEST_ARGUMENT = 600
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)", re.DOTALL)
_RENAMED = re.compile(r"\\(?:renewcommand|algrenewcommand|def)\*?\{?\\algorithmic([a-z]+)\}?(?=\{)")
_COMMENT = re.compile(r"(?<!\S)%.*")
_SPACE = re.compile(r"\\(?:q?quad(?![a-zA-Z])|hfill|hspace\*?\{[^{}]*\}|[,; ])|(?<!\\)~")
_SIZE = re.compile(r"\\(?:small|footnotesize|scriptsize|normalsize|centering)(?![a-zA-Z])")


@dataclass
class Statement:
    """A line of an algorithm. Its words and its comment may hold styles and formulas."""

    words: str
    depth: int
    number: str = ""
    comment: str = ""
    cues: list[tuple[str, int | None]] = field(default_factory=list)


def renamed_keywords(source: str) -> tuple[dict[str, str], str]:
    r"""The keywords that a source renames, and the source without those definitions.

    >>> renamed_keywords(r"\renewcommand{\algorithmicrequire}{Input:} So")
    ({'require': 'Input:'}, ' So')
    """
    keywords = {}
    while (found := _RENAMED.search(source)) and (end := tex.group_end(source, found.end())):
        keywords[found[1]] = source[found.end() + 1 : end - 1]
        source = source[: found.start()] + source[end:]
    return keywords, source


def without_sizes(source: str) -> str:
    """The stage chooses the size and the place of an algorithm itself."""
    return _SIZE.sub("", source)


class Pseudocode:
    r"""One environment, which is read in parts, since a \pause may stand anywhere in it."""

    def __init__(self, every: int, keywords: dict[str, str], faults: list[str]) -> None:
        """It numbers `every` so many lines, or none, and adds what is wrong to `faults`."""
        self._every, self._keywords, self._faults = every, _KEYWORDS | keywords, faults
        # For each open block, its kind and the command as typed.
        self._blocks: list[tuple[str, str]] = []
        self._statements: list[Statement] = []
        self._count = 0

    @property
    def depth(self) -> int:
        return len(self._blocks)

    def read(self, source: str) -> list[Statement]:
        source = _SPACE.sub(" ", without_sizes(_COMMENT.sub("", source)))
        # For words that come before any command.
        self._statements = [Statement("", self.depth)]
        self._scan(source)
        lead, *others = self._statements
        statements = [lead, *others] if lead.words.strip() or lead.comment else others
        for statement in statements:
            statement.words = _ungrouped(statement.words)
            statement.comment = _ungrouped(statement.comment)
        return statements

    def end(self, depth: int = 0) -> None:
        """Ends the blocks that lie deeper, each of which lacks its own end."""
        self._faults += (f"{typed} is never ended." for _, typed in self._blocks[depth:])
        del self._blocks[depth:]

    def _scan(self, source: str) -> None:
        while found := _COMMAND.search(source):
            before, rest = source[: found.start()], source[found.end() :]
            self._statements[-1].words += before
            name, last = found[1].lower(), self._statements[-1]
            # \Return goes on after \State, and within a typed line as in "if … then return".
            goes_on = not last.words.strip() or not (found[1].isupper() or "\n" in before)
            if name == "return" and not (goes_on and self._statements[1:]):
                self._start()
            source = self._run(found[0], name, rest)
        self._statements[-1].words += source

    def _run(self, typed: str, name: str, rest: str) -> str:
        """Does what a command says, and returns the source that is still to be read."""
        last = self._statements[-1]
        if name in _STARTING or name == "\\":
            return self._start_line(typed, name if name in _STARTING else "statex", rest)
        if name in _WITHIN_A_LINE:
            return self._keyword(name) + rest
        if name == "call":
            called, rest = self._call(typed, rest)
            return called + rest
        if name == "comment":
            comment, rest = self._argument(typed, rest)
            last.comment += f" {comment}"
        elif typed == r"\at":
            steps, rest = self._argument(typed, rest)
            last.cues += prose.steps_named(steps)
            if not last.cues or not self._statements[1:]:
                self._faults.append(r"\at needs a step’s name, and a line to light before it.")
        else:
            last.words += typed
        return rest

    def _start_line(self, typed: str, name: str, rest: str) -> str:
        block = _BLOCKS.get(name, name.removeprefix("end"))
        opener = typed if name in _OPENING else ""
        if name in _DIVIDING or name in _CLOSING:
            opener = self._leave(block, typed)
        statement = self._start(is_numbered=name not in _UNNUMBERED)
        if opener and name not in _CLOSING:
            self._blocks.append((block, opener))
        if opener and (found := re.match(r"\[([^\]]*)\]", rest)):
            statement.comment, rest = found[1], rest[found.end() :]
        words = []
        for word in _STARTING[name].split():
            if word == "#":
                read = self._call if block in ("function", "procedure") else self._argument
                argument, rest = read(typed, rest)
                words.append(argument)
            else:
                words.append(self._keyword(word))
        return " ".join([*words, rest])

    def _leave(self, block: str, typed: str) -> str:
        """Leaves the innermost block of a kind, and returns the command that opened it."""
        depths = [depth for depth, (kind, _) in enumerate(self._blocks) if kind == block]
        if not depths:
            self._faults.append(f"{typed} has no “{block}” before it.")
            return ""
        self.end(depths[-1] + 1)
        return self._blocks.pop()[1]

    def _start(self, is_numbered: bool = True) -> Statement:
        self._count += is_numbered
        has_number = is_numbered and self._every and self._count % self._every == 0
        self._statements.append(Statement("", self.depth, f"{self._count}:" if has_number else ""))
        return self._statements[-1]

    def _keyword(self, name: str) -> str:
        return f"{BOLD}{self._keywords.get(name, name)}{PLAIN}"

    def _argument(self, typed: str, rest: str) -> tuple[str, str]:
        group = rest.lstrip()
        # An argument whose brace is not closed is looked for no further than this.
        if group.startswith("{") and (end := tex.group_end(group[:_LONGEST_ARGUMENT], 0)):
            return group[1 : end - 1], group[end:]
        self._faults.append(f"{typed} needs an argument in braces.")
        return "", rest

    def _call(self, typed: str, rest: str) -> tuple[str, str]:
        """A name and its parameters, which are in parentheses if there are any."""
        name, rest = self._argument(typed, rest)
        given, rest = self._argument(typed, rest) if rest.lstrip(" ")[:1] == "{" else ("", rest)
        return f"{name}({given})" if given.strip() else name, rest


def _ungrouped(words: str) -> str:
    """On one line, and without the braces that only group. An unknown command keeps its own."""
    kept = r"(\\[a-zA-Z]+(?:\{[^{}]*\})*|\\.)|[{}]"
    return " ".join(re.sub(kept, lambda found: found[1] or "", words).split())
