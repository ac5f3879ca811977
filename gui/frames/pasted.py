"""The commands outside formulas that come with LaTeX pasted from a paper."""

import re
import unicodedata

from engine import tex

# Characters for private use start a style, and end the latest.
BOLD, ITALIC, PLAIN, MONO, UNCHANGED = "\ue002", "\ue003", "\ue004", "\ue005", "\ue006"
# And these stand to either side of the number of a formula or a code block that is set aside.
FORMULA, CODE = "\ue001", "\ue007"
_STYLES = {
    **dict.fromkeys(["emph", "textit", "textsl", "em", "it", "itshape"], ITALIC),
    **dict.fromkeys(["textbf", "bf", "bfseries", "alert", "structure", "paragraph"], BOLD),
    **dict.fromkeys(["section", "subsection", "subsubsection"], BOLD),
    **dict.fromkeys(["texttt", "tt", "ttfamily"], MONO),
    **dict.fromkeys(["textsc", "sc", "textrm", "textsf", "textnormal", "text", "mbox"], UNCHANGED),
}
STYLE = re.compile(
    r"(?<!\\)\{(?=\\(?P<switch>em|it|bf|tt|sc|itshape|bfseries|ttfamily)\s)\\\w+\s+"
    rf"|\\(?P<command>{'|'.join(_STYLES)})\*?\{{"
)
_ACCENTS = {'"': "\u0308", "'": "\u0301", "^": "\u0302", "~": "\u0303"}
_SIGNS = {"dots": "…", "ldots": "…", "ss": "ß"}
_COMMAND = re.compile(
    r"(?P<line_end>(?<=[^\\\n])\\\\[ \t]*$)|\\\\"
    r"""|\\(?P<accent>["'^~])(?:\{(?P<braced>[a-zA-Z])\}|(?P<vowel>[aeiouAEIOU]))"""
    r"|\\(?P<sign>l?dots|ss)(?![a-zA-Z])(?:\{\})?"
    r"|(?P<unprinted>\\label\{[^{}]*\}|\\(?:noindent|(?:small|med|big)skip)(?![a-zA-Z]) *"
    r"|\\vspace\*?\{[^{}]*\}|\\setlength\{?\\[a-z]+\}?\{[^{}]*\})"
    r"|(?<=\.)(?P<space>\\ )"
    r"|``(?P<quoted>[^`'\n]{1,200})''",
    re.MULTILINE,
)
_NESTING = re.compile(
    r"^[ \t]*%.*\n|\\(begin|end)\{(?:itemize|enumerate|description|algorithm\*?|algorithmic)\}",
    re.MULTILINE,
)


def without_comment_lines(text: str) -> str:
    """Only lists and algorithms lose them. Elsewhere a line may well start with a per cent sign."""
    return without_comments(text, _NESTING)


def without_comments(text: str, pattern: re.Pattern[str]) -> str:
    """The text without the comments that stand inside certain environments.

    The pattern finds the comments and those environments, whose "begin" or "end" is its group 1.
    """
    depth = 0

    def kept(found: re.Match[str]) -> str:
        nonlocal depth
        if found[1]:
            depth += 1 if found[1] == "begin" else -1
        return found[0] if found[1] or depth <= 0 else ""

    return pattern.sub(kept, text)


def tidied(text: str) -> str:
    r"""The text with accents and signs as letters, and without what prints nothing.

    >>> tidied(r"\noindent M\"uller\label{a} \dots")
    'Müller …'
    """

    def printed(found: re.Match[str]) -> str:
        if found["accent"]:
            letter = found["braced"] or found["vowel"]
            return unicodedata.normalize("NFC", letter + _ACCENTS[found["accent"]])
        if found["sign"]:
            return _SIGNS[found["sign"]]
        if found["quoted"]:
            return f"“{tidied(found['quoted'])}”"
        if found["line_end"]:
            return "  "  # Markdown's forced break.
        if found["unprinted"]:
            return ""
        return " " if found["space"] else found[0]

    return _COMMAND.sub(printed, text)


def styled(text: str) -> str:
    r"""The text with a mark to either side of the words of \textbf{…}, {\em …} and the like."""
    for found in reversed(list(STYLE.finditer(text))):
        if end := tex.group_end(text, text.index("{", found.start())):
            mark, words = _STYLES[found["switch"] or found["command"]], text[found.end() : end - 1]
            text = f"{text[: found.start()]}{mark}{words}{PLAIN}{text[end:]}"
    return text
