"""The distinct values of a label or an attribute, told apart from its gaps."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from engine.tables.cells import (
    is_gap,
    is_gap_among_numbers,
    is_word,
    normalised,
    numeral,
    quoted,
    short_list,
    tidy,
)
from engine.tables.choices import GapCodes
from engine.tables.gap_codes import CODES, gap_remarks, is_far

YES = frozenset(
    {"1", "+", "yes", "y", "true", "t", "positive", "pos"}
    | {"ja", "wahr", "oui", "vrai", "sí", "si", "sì", "verdadero", "vero", "sim", "waar"}
)
_NO = frozenset(
    {"0", "-1", "-", "no", "n", "false", "f", "negative", "neg"}
    | {"nein", "falsch", "non", "faux", "falso", "não", "nee", "onwaar"}
)
_CODE_KEYS = frozenset(f"{code:.15g}" for code in CODES) - _NO


def label_key(cell: str) -> str:
    """The key by which labels are compared: Yes equals “yes. ”, and +1 equals 1.000e+00."""
    if (found := numeral(cell)) is None:
        return normalised(cell).rstrip(".\0")
    value = min((value for value in found[:2] if value is not None), key=abs)
    return f"{value + 0.0:.15g}"


def is_yes_no(keys: Collection[str]) -> bool:
    """Whether the values show by themselves which is positive, as yes and no do."""
    # With both 0 and −1 there are three values, or −1 means true.
    return set(keys) <= YES | _NO and not {"0", "-1"} <= set(keys)


class Values:
    """`found` holds each value by its key, as it is first spelt. The `kept` key is never a code."""

    def __init__(
        self, cells: Sequence[str], declared: GapCodes, keys: Sequence[str] = (), kept: str = ""
    ) -> None:
        self._cells, self._listed = cells, set(map(label_key, declared.listed))
        self.keys = keys or [label_key(cell) for cell in cells]
        spelt: dict[str, str] = {}
        for cell, key in zip(cells, self.keys, strict=True):
            spelt.setdefault(key, tidy(cell))
        filled = {k: c for k, c in spelt.items() if not is_gap(c) or (k == "-" and "+" in spelt)}
        codes = set(self._listed)
        if declared.guesses:
            codes |= _likely_codes({k: cell for k, cell in filled.items() if k not in codes})
        others = filled.keys() - codes
        usable = set(filled)
        if any(map(is_word, others)) and not is_yes_no(others):
            # Among names, NA may be North America.
            doubtful = {key for key in spelt.keys() - usable if key.isalpha()}
            usable |= doubtful
            if declared.guesses:
                codes |= doubtful
        codes.discard(kept)
        self._codes = {key: cell for key, cell in spelt.items() if key in usable and key in codes}
        self.found = {k: cell for k, cell in spelt.items() if k in usable and k not in codes}

    def remarks(self, title: str, counts: Sequence[int]) -> list[str]:
        """Says what was read as missing or as one value. `counts` has the rows of each cell."""
        coded: Counter[str] = Counter()
        spellings: dict[str, dict[str, None]] = {}
        for cell, key, count in zip(self._cells, self.keys, counts, strict=True):
            if key in self._codes:
                coded[self._codes[key]] += count
            elif key in self.found and key not in YES and key not in _NO and is_word(cell):
                spellings.setdefault(key, {})[quoted(cell)] = None
        remarks = gap_remarks(title, coded, bool(self._codes.keys() - self._listed))
        if merged := [" = ".join(list(each)[:4]) for each in spellings.values() if len(each) > 1]:
            remarks.append(f"Read as one value in {title}: {short_list(merged, 3)}.")
        return remarks


def _likely_codes(values: dict[str, str]) -> set[str]:
    """Codes such as −9 beside at least two other values, and “unknown” beside yes and no."""
    codes = values.keys() & _CODE_KEYS
    others = values.keys() - codes
    if len(others) < 2:
        return set()
    answers = {key for key in others if not is_gap_among_numbers(values[key])}
    if is_yes_no(answers) and answers & YES and answers & _NO:
        return values.keys() - answers
    numbers = np.array([found.by_point or 0 for found in map(numeral, others) if found])
    return {code for code in codes if is_far(float(code), numbers)}
