import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.hypotheses.bit_matrix import BitMatrix
from engine.hypotheses.half_plane import HalfPlane
from engine.hypotheses.half_planes import families, runs, search
from engine.hypotheses.hypothesis import CellSet
from engine.hypotheses.table import CLASSES
from engine.model import LessonError
from engine.online import dimensions
from engine.topics.shatter.result import measure
from tests import brute_force as brute
from tests.contracts.registered import as_arrays, randoms, some_examples
from tests.engine.building import class_of, grid_of, scene_of
from tests.gui.views.scenes import scene

SPEC = CLASSES["half-planes"](kind="half-planes")


def separable_sets(shape):
    """Every threshold along every direction that is fine enough to tell all cells apart."""
    i, j = np.indices(shape)
    reach = range(-2 * max(shape), 2 * max(shape) + 1)
    sums = (a * i + b * j for a, b in product(reach, repeat=2))
    return {(each >= cut).tobytes() for each in sums for cut in [*np.unique(each), each.max() + 1]}


@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (4, 1), (2, 2), (3, 5), (6, 4), (7, 7)])
def test_the_members_are_the_separable_sets_each_once(shape):
    masks = [member.mask(shape).tobytes() for member in class_of("half-planes", shape).members()]
    assert sorted(masks) == sorted(separable_sets(shape))


def test_known_sizes_and_dimensions():
    found = [measure(scene_of(cells=(n, n), hypotheses=SPEC)) for n in range(1, 9)]
    assert [each.hypotheses for each in found] == [2, 14, 58, 174, 402, 838, 1498, 2566]
    assert [each.littlestone.exact for each in found] == [1, 3, 5, 7, 8, 9, 10, 11]
    assert [each.vc for each in found] == [1] + [3] * 7
    assert measure(scene_of(cells=(20, 20), hypotheses=SPEC)).littlestone == (11, 16)
    sizes = [SPEC.size(grid_of(shape)) for shape in [(5, 7), (20, 20), (32, 32), (64, 64)]]
    assert sizes == [774, 97_870, 638_694, 10_205_238]


@pytest.mark.parametrize("shape", [(64, 64), (512, 8)])
def test_the_finest_grids_are_exact(shape):
    H, middle = class_of("half-planes", shape), (shape[0] // 2, shape[1] // 2)
    corners = [((0, 0), 0), ((shape[0] - 1, shape[1] - 1), 1), (middle, 1), ((3, 5), 0)]
    V = H.agreeing_with(*as_arrays(corners))
    vote_map, cells = V.vote_map(), [(7 * k % shape[0], 11 * k % shape[1]) for k in range(20)]
    assert [vote_map[cell] for cell in cells] == [V.after(cell, 1).size for cell in cells]
    for rank in np.linspace(0, V.size - 1, 20).astype(int).tolist():
        mask = V.member(rank).mask(shape)
        assert all(mask[cell] == label for cell, label in corners)
        assert H.agreeing_with(np.argwhere(mask | ~mask), mask.ravel() * 1).size == 1


def test_a_finer_grid_is_refused_before_any_work():
    with pytest.raises(LessonError, match="such as 64 × 64, and this grid has 65 × 64"):
        SPEC.build(grid_of((65, 64)))


@settings(max_examples=15)
@given(randoms)
def test_work_in_many_blocks_gives_what_one_block_does(random):
    H = class_of("half-planes", (6, 5))
    plain = BitMatrix.of(H.shape, H.members())
    scores = np.reshape(random.choices([-2, -1, 0, 1], k=60), (2, 6, 5))
    examples, weights = as_arrays(some_examples(H, random, 9, 0)), np.linspace(1, 2, H.size)
    with pytest.MonkeyPatch.context() as patch:
        for module in runs, families:
            patch.setattr(module, "BLOCK", 100)
        assert H.agreeing_with(*examples).members() == plain.agreeing_with(*examples).members()
        assert (H.after((2, 2), 1).vote_map() == plain.after((2, 2), 1).vote_map()).all()
        assert (H.sums(scores) == plain.sums(scores)).all()
        assert H.coverage(weights) == pytest.approx(plain.coverage(weights))
        ours, theirs = H.search().ties(scores), plain.search().ties(scores)
        assert ours.numbers.tolist() == theirs.numbers.tolist()
        assert (
            ours.members(ours.numbers - 1).members() == theirs.members(ours.numbers - 1).members()
        )


@settings(max_examples=60)
@given(randoms, st.sampled_from([(7, 6), (2, 9), (8, 1)]), st.sampled_from([0, 0.1, 0.5]))
def test_the_shortcuts_of_the_search_lose_no_best_member(random, shape, noise):
    H = class_of("half-planes", shape)
    plain, truth = BitMatrix.of(shape, H.members()), H.member(random.randrange(H.size)).mask(shape)

    def drawn(values, weights=None):
        return np.reshape(random.choices(values, weights, k=truth.size), shape)

    signs = (2 * truth - 1) * drawn([1, -1], [1 - noise, noise])
    scores = (signs * drawn([0, 1, 3], [random.choice([1, 30]), 2, 1]))[None]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_A_WEDGE", random.choice([1, 3, 10]))
        patch.setattr(search, "_FEW_RANKS", 0)
        ours, theirs = search.HalfPlaneSearch(H), plain.search()
        assert ours.ties(scores).numbers.tolist() == theirs.ties(scores).numbers.tolist()
        for by in drawn([-1, 0, 2]), drawn([-(2**33), 5]):
            found = ours.best(scores, by)
            assert found.members() == theirs.best(scores, by).members()
            assert found.sums(by).tolist() == [by[found.member(0).mask(shape)].sum()]
        for largest in False, True:
            found = ours.best_by_area(scores, largest)
            assert found.members() == theirs.best_by_area(scores, largest).members()


@settings(max_examples=60)
@given(st.integers(0, 97_869))
def test_the_line_and_the_inequality_of_a_member_give_exactly_its_cells(rank):
    space, shape = scene(cells=(20, 20)).space, (20, 20)
    member = SPEC.on(space.grid).member(rank)
    (a, b, c), (i, j) = member.line(shape), np.indices(shape) + 0.5
    assert ((a * i + b * j + c > 0) == member.mask(shape)).all()
    (words,) = member.conditions(space)
    found = re.fullmatch(r"(\w+) ([≥≤]) (\S+) × (\w+)(.*)", words.replace("−", "-"))
    for column, row in brute.all_cells(shape) if found else ():
        values = {"Humidity": Fraction(10 * column + 5, 2), "Temperature": 2 * row + 1}
        offset = Fraction(found[5].replace(" ", "") or 0)
        excess = values[found[1]] - Fraction(found[3]) * values[found[4]] - offset
        assert member.says((column, row)) == (excess >= 0 if found[2] == "≥" else excess <= 0)


def test_a_threshold_is_drawn_upright_and_named_as_one():
    space, right = scene(cells=(20, 20)).space, np.indices((20, 20))[0] >= 12
    cells = np.argwhere(right | ~right)
    member = SPEC.on(space.grid).agreeing_with(cells, right.ravel() * 1).member(0)
    assert member.outline((20, 20)) == [pytest.approx((12, 0, 12, 20))]
    assert member.conditions(space) == ("Humidity ≥ 60 %",)


def test_a_drawn_line_takes_the_centres_on_it_and_to_its_left():
    drawn = HalfPlane.left_of(grid_of((3, 3)), (0.5, 0.5), (1e90, 1e90))
    assert drawn.mask((3, 3)).tolist() == np.triu(np.ones((3, 3), dtype=bool)).tolist()


def test_intervals_are_the_runs_of_cells_and_never():
    H = class_of("intervals", (3, 6), axis="y")
    runs = [(0, 2, first, last) for first in range(6) for last in range(first, 6)]
    assert (H.members(), dimensions.vc_dimension(H)) == ([brute.NEVER, *runs], 2)


def test_a_bit_matrix_of_any_sets_has_their_dimensions():
    subsets = [CellSet.of(np.reshape(bits, (3, 2)) > 0) for bits in product((0, 1), repeat=6)]
    H = BitMatrix.of((3, 2), subsets * 2)
    assert (H.size, dimensions.vc_dimension(H)) == (64, 6)
    assert dimensions.littlestone_dimension(H).exact == 6
