"""Tooltips that show their text as it was typed."""

import html


def plain_tooltip(*lines: str) -> str:
    """Qt guesses whether a tooltip is HTML, so any that could be is marked as such and escaped."""
    if len(lines) == 1 and not set(lines[0]) & set("<&"):
        return lines[0]
    return "<qt>" + "<br>".join(map(html.escape, lines))
