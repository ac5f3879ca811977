"""Which page of a changed PDF is which page of a lesson."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, takewhile

import numpy as np

from engine.arrays import Floats
from engine.setups.words import Page

# Pages that share less of their rarer words than this are different pages.
_LEAST_LIKENESS = 0.4


def _terms(page: Page) -> set[str]:
    """Its words and its title. A page without words is known by its pieces."""
    words = re.findall(r"\w+", page.text.lower())
    titled = (f"title {word}" for word in [page.title, *page.title.lower().split()])
    return {*words, *titled} if words else set(page.pieces[1:-1])


def likeness(old: Sequence[Page], new: Sequence[Page]) -> Floats:
    """For each pair, the cosine of their terms, where those on many pages count for little."""
    from scipy.sparse import lil_array

    terms = [_terms(page) for page in (*old, *new)]
    counts = Counter(term for page in terms for term in page)
    columns = {term: column for column, term in enumerate(counts)}
    vectors = lil_array((len(terms), len(columns) + 1))
    for row, page in enumerate(terms):
        weights = np.log((len(terms) + 1) / np.array([max(counts[term], 2) for term in page]))
        vectors[row, [columns[term] for term in page]] = weights / np.linalg.norm(weights)
    rows = vectors.tocsr()
    return (rows[: len(old)] @ rows[len(old) :].T).toarray()


def match(old: Sequence[Page], new: Sequence[Page]) -> tuple[dict[int, Page], list[Page]]:
    """The new page for each old number that has one, and the pages that have been added.

    The other new pages stand where the old PDF had pages that the lesson does not hold.
    """
    from scipy.optimize import linear_sum_assignment

    alike = likeness(old, new)
    # Of equal pages, the first goes with the first.
    apart = np.subtract.outer([page.number for page in old], [page.number for page in new])
    gain = np.where(alike < _LEAST_LIKENESS, 0, alike - 1e-9 * apart**2)
    pairs = zip(*linear_sum_assignment(gain, maximize=True), strict=True)
    found = {old[row].number: new[column] for row, column in pairs if gain[row, column]}

    old_numbers = {page.number: number for number, page in found.items()}
    anchors = set(found)
    held, added, before = {page.number for page in old}, [], 0
    for is_known, group in groupby(new, lambda page: page.number in old_numbers):
        run = list(group)
        if is_known:
            before = old_numbers[run[-1].number]
            continue
        place = list(takewhile(lambda n: n not in anchors, range(before + 1, old[0].of + 1)))
        if len(place) == len(run):  # They were rewritten.
            found |= {n: page for n, page in zip(place, run, strict=True) if n in held}
        elif held.issuperset(place):
            added += run
    return found, added
