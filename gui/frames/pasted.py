"""Rewrites LaTeX outside formulas, pasted from a paper or a slide, as the stage's markup."""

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
OVERLAYS = "only", "uncover", "visible", "onslide"
_OVERLAY = re.compile(rf"^[ \t]*\\(?:{'|'.join(OVERLAYS)})(<[^<>\n]*>)\s*\{{", re.MULTILINE)
_SIZE = r"\\(?:tiny|small|(?:script|footnote|normal)size|[lL]arge|LARGE|[hH]uge)(?![a-zA-Z]) *"
_SIZED = re.compile(rf"(?<![\w\\}}\]>])\{{\s*{_SIZE}")
# Not one within a path, such as data\small.
_LONE_SIZE = re.compile(rf"(?<![\w:.\\]){_SIZE}")
_COLOUR = r"(?:\[\w+\])?\{[^{}]*\}"
# What words cannot have: how it is typed, what takes its place, and the sentence that says so.
_REPLACED = (
    (rf"\\textcolor{_COLOUR}\s*\{{", r"\\textbf{", r"\textcolor shows as bold outside a formula."),
    (rf"\{{\s*\\color{_COLOUR}\s*", r"{\\bf ", r"\color shows as bold outside a formula."),
    (r"\\underline\{", r"\\emph{", r"\underline shows as italics outside a formula."),
)
# Only lists and tables lose their comments. A per cent sign after a number, or alone in a cell
# or in parentheses, starts none.
_ENVIRONMENT = r"\\(begin|end)\{(?:itemize|enumerate|description|tabular)\}"
_COMMENT = re.compile(
    rf"{_ENVIRONMENT}|(?:(?<![\d\\{FORMULA}])(?<!\d\s)|(?<=\d )(?=%%))"
    r"%(?! *[|&)]|.*\\end\{).*(?=\n)"
)
# Either reading is likely in "at most 5 % note", so the words stay and the lecturer is told.
# A line with further per cent signs speaks of shares.
_DOUBTFUL = re.compile(rf"{_ENVIRONMENT}|(?<=\d )%(?= *(?:[^\W\d]|\\item))(?!.*%)")
_DOUBT = (
    r"% after a number shows as a per cent sign, and the words after it show too. Write \% for "
    "the sign, or %% for a comment."
)
_TABULAR = re.compile(
    r"\\begin\{tabular\}(?:\[\w\])?\s*\{(?P<columns>(?:[^{}]|\{[^{}]*\})*+)\}"
    r"(?P<rows>(?:(?!\\pause|\\begin\{).)*?)\\end\{tabular\}",
    re.DOTALL,
)
_RULE = re.compile(r"\\(?:hline|(?:top|mid|bottom)rule|(?:cline|cmidrule(?:\(\w+\))?)\{[^{}]*\})")
_ROW_END = re.compile(r"\\\\(?:\[[-\d.]+\w\w\])?")
_ALIGNS = {"c": ":-:", "r": "--:"}


def without_comment_lines(text: str) -> str:
    """Only lists and algorithms lose them. Elsewhere a line may well start with a per cent sign."""
    return _without_comments(text, _NESTING)


def _without_comments(text: str, pattern: re.Pattern[str]) -> str:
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


def from_beamer(text: str) -> tuple[str, list[str]]:
    """A text whose formulas are set aside, and a sentence for each style that had to change."""
    faults = []
    for typed, replacement, fault in _REPLACED:
        text, count = re.subn(typed, replacement, text)
        if count:
            faults.append(fault)
    text = _without_comments(text, _COMMENT)
    if _without_comments(text, _DOUBTFUL) != text:
        faults.append(_DOUBT)
    text = _TABULAR.sub(_as_markdown, text)
    return _with_overlays_as_environments(_without_sizes(text)), faults


def _without_sizes(text: str) -> str:
    """The stage chooses the size itself."""
    for found in reversed(list(_SIZED.finditer(text))):
        if end := tex.group_end(text, found.start()):
            text = text[: found.start()] + text[found.end() : end - 1] + text[end:]
    return _LONE_SIZE.sub("", text)


def _with_overlays_as_environments(text: str) -> str:
    """Only those that hold whole lines, since a line comes on stage as one."""
    for found in reversed(list(_OVERLAY.finditer(text))):
        end = tex.group_end(text, found.end() - 1)
        if end and text[end:].partition("\n")[0].strip() in ("", "\\\\"):
            held = rf"\begin{{onlyenv}}{found[1]}{text[found.end() : end - 1]}\end{{onlyenv}}"
            text = text[: found.start()] + held + text[end:]
    return text


def _as_markdown(table: re.Match[str]) -> str:
    typed = filter(str.strip, _ROW_END.split(_RULE.sub("", table["rows"])))
    rows = [
        [" ".join(cell.split()).replace("|", r"\|") for cell in re.split(r"(?<!\\)&", row)]
        for row in typed
    ]
    if not rows:
        return ""
    columns = re.sub(r"\*\{(\d)\}\{([^{}]*)\}", lambda n: n[2] * int(n[1]), table["columns"])
    letters = re.findall("[a-zA-Z]", re.sub(r"\{[^{}]*\}", "", columns))
    count = max(map(len, rows))
    rows.insert(1, [_ALIGNS.get(letter, "---") for letter in (letters + ["l"] * count)[:count]])
    lines = (" | ".join(row + [""] * (count - len(row))) for row in rows)
    return "\n\n" + "".join(f"| {line} |\n" for line in lines) + "\n"
