"""Importing a workbook that has a stray cell in its last row, beside the same one without it."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.desk import ROOT
from tests.benchmarks.measuring import Row, written
from tests.engine.tables.samples import write_workbook

# It prints the seconds, and its peak memory in kB. Unlike getrusage, that leaves out the parent's.
_MEASURE = """
import re, sys, time
from pathlib import Path
from engine.tables.importing import Request, import_table
start = time.perf_counter()
import_table(Path(sys.argv[1]), Request("1", "2", "3"))
seconds = time.perf_counter() - start
print(seconds, re.search(r"VmHWM:\\s+(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def _measured(more):
    """The megabytes that the import takes in a new process, and those with its time as text."""
    with TemporaryDirectory() as folder:
        path = write_workbook(Path(folder, "days.xlsx"), more)
        printed = subprocess.check_output([sys.executable, "-c", _MEASURE, path], cwd=ROOT)
    seconds, kilobytes = map(float, printed.split())
    return kilobytes / 1000, f"{kilobytes / 1000:.0f} MB, {written(seconds)}"


def stray_cell_rows():
    (peak, measured), (bare_peak, bare) = _measured({"Z1048576": "x"}), _measured({})
    what = "Importing a workbook with a stray cell in Z1048576"
    yield Row(what, measured, f"without it: {bare}", "memory within 1.5×", peak <= 1.5 * bare_peak)
