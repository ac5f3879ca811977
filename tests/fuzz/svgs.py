"""Damaged SVGs, put in as a figure."""

import re
from base64 import b64encode
from functools import cache
from random import Random

from PIL import Image

from engine.model import LessonError
from gui.state import picture_files
from tests.fuzz import figures
from tests.fuzz.damaging import damaged
from tests.gui import picture_samples

_SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_SIZES = (
    *['viewBox="0 0 160 90"'] * 4,
    *('width="160" height="90"', 'width="4cm" height="100%"', 'viewBox="0,0,9,900" width="1"', ""),
)
_PROLOGUES = "", "", '<?xml version="1.0" encoding="UTF-8"?>', '<!DOCTYPE svg [<!ENTITY a "9">]>'
_ELEMENTS = (
    '<rect id="a" x="5" y="5" width="60" height="40" rx="4" fill="#c33" opacity="0.8"/>',
    '<path id="b" d="M9 80C40 9 90 99 150 20A9 5 30 1 0 99 9z" fill="none" stroke="blue"'
    ' stroke-width="2" stroke-dasharray="4 2"/>',
    '<g id="c" transform="rotate(20 9 9) scale(1.5)"><circle cx="40" cy="20" r="9"/></g>',
    '<text x="9" y="60" font-size="14">Error <tspan dy="3" font-weight="700">ε</tspan></text>',
    '<use id="d" xlink:href="#a" x="70"/><use href="#c" y="30"/>',
    '<linearGradient id="e"><stop offset="0"/><stop offset="1" stop-color="red"/></linearGradient>'
    '<ellipse cx="99" cy="50" rx="30" ry="9" fill="url(#e)"/>',
    '<clipPath id="f"><rect width="80" height="50"/></clipPath>'
    '<polygon points="9,9 150,20 70,80" clip-path="url(#f)"/>',
    '<marker id="g" markerWidth="4" markerHeight="4"><path d="M0 0L4 2L0 4z"/></marker>'
    '<polyline points="9,9 50,50 99,9" stroke="green" fill="none" marker-end="url(#g)"/>',
    '<pattern id="h" width="0.2" height="0.2"><circle r="3"/></pattern>'
    '<rect width="50" height="50" fill="url(#h)"/>',
    '<filter id="i"><feGaussianBlur stdDeviation="2"/></filter><circle r="30" filter="url(#i)"/>',
    '<mask id="j"><circle r="40" fill="white"/></mask><circle r="70" mask="url(#j)"/>',
    "<style>rect { fill: teal; stroke-width: 3px }</style><title>Mine</title>",
    '<svg x="80" width="40" height="40" viewBox="0 0 4 4"><line x2="4" y2="4" stroke="red"/></svg>',
    '<switch><foreignObject width="9" height="9"/><text y="20">Words</text></switch>',
)


@cache
def _elements():
    png = b64encode(picture_samples.as_file(Image.new("RGB", (4, 4), "red"), "PNG")).decode()
    return *_ELEMENTS, f'<image width="30" height="30" href="data:image/png;base64,{png}"/>'


def _value_damaged(svg, random):
    """It stays XML, as a rule."""
    start, stop = random.choice(list(re.finditer(rb'(?<==")(?!http)[^"]*', svg))).span()
    return svg[:start] + damaged(svg[start:stop], random) + svg[stop:]


def make(random):
    body = "\n".join(random.sample(_elements(), random.choice([2, 3, 6])))
    if random.random() < 0.15:  # Links then lead to the wrong kind of thing, or in a circle.
        body = re.sub(r'#[a-j](?=[")])', lambda _: "#" + random.choice("abcdefghij"), body)
    depth = random.choices([1, 40, 3000], [30, 2, 1])[0]
    body = '<g stroke-width="1">' * depth + body + "</g>" * depth
    svg = f"{random.choice(_PROLOGUES)}<svg {_SPACES} {random.choice(_SIZES)}>{body}</svg>".encode()
    return damaged(svg, random) if random.random() < 0.3 else _value_damaged(svg, random)


def use(content):
    with figures.as_file(content, "figure.svg", Random(content)) as path:
        try:
            data = picture_files.read(path)
        except LessonError as error:
            return figures.refused(error, path.name)
    return figures.opened(figures.with_figure(data))
