"""Random damage to a file's bytes, and to the values in its JSON."""

import re
from copy import deepcopy

_MOST_BYTES = 1_000_000
_NUMBERS = (
    *("0", "1", "-1", "2", "7", "255", "65536", "1048576", "999999999", "4294967296", "9" * 5000),
    *("1e308", "-1e308", "1e999", "1e-320", "1e100", "-0.0", "0.1", "1,5", "1.000", "1 000", ""),
    *("NaN", "inf", "?", "٣", "²", "½", "5%", "$5", "12:30", "2024-01-02", "(3)", "1_0", "0x10"),
)
_SIGNS = (
    *",;:|\t\n\r \"'\\#%@{}[]<>&=.-\0\x1a",
    "\r\n",
    "\ufeff",
    "\u2028",
    "é",
    "中",
    "😀",
    "null",
)
_WORDS = b"\0\0\0\0", b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\0\x40", b"\x01\0\0\0"
_BY_TYPE = {
    bool: (True, False),
    int: (0, 0, 1, 1, 2, 3, 7, 64, 512, 1000, 10**5, 10**9, 2**63, 10**30, -1),
    float: (0, 1, -1, 0.5, 1e-9, 1 - 1e-16, 1e-300, 5e-324, 1e15, 1e100, -1e100, 1e308, -0.0),
    str: ("", " ", "x", "y", "\0", "\ud800", "{x}", "{", "%s", "$", "$\\frac$", "א", "W" * 3000),
    list: ([], [[]], [0], [0, 0], [1, 0], [None], [{}]),
    dict: ({}, {"kind": ""}, {"kind": []}, {"kind": None}),
    type(None): (None, float("nan"), float("inf")),
}


def _some_match(pattern, content, random):
    found = list(re.finditer(pattern, content))
    return random.choice(found).span() if found else (0, 0)


def _damaged_once(content, random, is_text):
    start = random.randrange(len(content) + 1)
    stop = start + random.choice([1, 1, 2, 4, 16, 200])
    # Most binary formats would notice at once if their length changed.
    weights = (1, 1, 1, 1, 3, 1, 6, 5, 3, 1) if is_text else (8, 4, 6, 1, 1, 1, 1, 0, 0, 0)
    match random.choices(range(10), weights)[0]:
        case 0:
            new = random.randbytes(len(content[start:stop][:4]))
            stop = start + len(new)
        case 1:
            stop = start + 1
            new = bytes(byte ^ 1 << random.randrange(8) for byte in content[start:stop])
        case 2:
            stop, new = start + 4, random.choice(_WORDS)
        case 3:
            stop, new = len(content), b""
        case 4:
            new = b""
        case 5:
            new = content[start:stop] * random.choice([2, 3, 50, 3000])
        case 6:
            start, stop = _some_match(rb"-?\d+(\.\d+)?", content, random)
            new = random.choice(_NUMBERS).encode()
        case 7:
            stop = start + random.randrange(2)
            new = random.choice(_SIGNS).encode() * random.choice([1, 1, 1, 2, 5, 20_000])
        case 8:
            start, stop = _some_match(rb"(?m)^.*\n", content, random)
            new = content[start:stop][:300] * random.choice([0, 0, 2, 30])
        case _:
            start, stop = _some_match(rb"[A-Za-z]+", content, random)
            new = content[slice(*_some_match(rb"[A-Za-z]+", content, random))]
    return content[:start] + new + content[stop:]


def damaged(content, random, is_text=True):
    for _ in range(random.choice([1, 1, 1, 2, 3, 6])):
        content = _damaged_once(content, random, is_text)[:_MOST_BYTES]
    return content


def places(value):
    """Every list or object within a value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(min(len(value), 3)):
            yield value, key
            yield from places(value[key])


def extreme_like(old, random):
    kind = float if type(old) is int and random.random() < 0.3 else type(old)
    return deepcopy(random.choice(_BY_TYPE[kind]))


def any_extreme(random):
    return deepcopy(random.choice(sum(_BY_TYPE.values(), ())))
