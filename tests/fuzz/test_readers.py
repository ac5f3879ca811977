"""Each damaged input opens or is refused with its cause, within a cap on time and memory.

VSLAB_INPUTS sets the number of inputs for each fuzzer, and VSLAB_SEED their seed.
"""

import os
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")
_SEED = int(os.environ.get("VSLAB_SEED", 0))
_COUNTS = {
    "lessons": 150,
    "texts": 100,
    "tables": 200,
    "pdfs": 30,
    "svgs": 20,
    "bitmaps": 60,
    "formulas": 40,
    "recordings": 40,
}


@pytest.mark.parametrize(("fuzzer", "count"), _COUNTS.items(), ids=list(_COUNTS))
def test_no_input_gives_a_fault(fuzzer, count, tmp_path):
    from tests.fuzz import capped

    count = int(os.environ.get("VSLAB_INPUTS", count))
    tally = capped.run(f"tests.fuzz.{fuzzer}", _SEED, count, tmp_path, capped.Caps())
    assert not tally.faults
    # A fuzzer whose inputs all fail the first check would try nothing.
    assert sum(n for word, n in tally.words.items() if "opened" in word) > count / 10
