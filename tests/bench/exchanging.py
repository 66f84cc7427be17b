"""Import, export and `check` at sizes ten times apart, from exec to exit. Each is set beside the size before it."""

import subprocess
import sys
from functools import partial
from itertools import pairwise
from statistics import median
from time import perf_counter

from tests.bench.lab import SIZES
from tests.exchange.rosters import of_size, workbook
from xptui.core.campaign import Campaign
from xptui.core.registry import SYSTEMS
from xptui.storage.folder import Folder

CHARACTERS = (10, 100, 1000)
LEDGERS = ("10000", "100000")
ABOUT_TEN = 11

# A child's `ru_maxrss` starts from its parent's, so the child itself tells its peak.
_MEASURED = """
import atexit, sys
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr))
from xptui.cli import main
main()
"""


def run(lab):
    rounds = min(lab.rounds, 3)
    lab.report.table("Import, export and check: ten times the input")
    sizes = {size: f"{size:,} characters" for size in CHARACTERS}
    for key in SYSTEMS:
        _grow(lab, rounds, f"Import, {key}", sizes, partial(_importing, lab, key))
    for format in ("csv --system percentile", "json", "md", "html", "xlsx"):
        words = f"export percentile-{{}} --format {format}"
        _grow(lab, rounds, f"Export, {format.split()[0]}", sizes, partial(_command, lab, words))
    for size in CHARACTERS:
        pairs = [
            [_importing(lab, "percentile", size, as_workbook)[0] for as_workbook in (True, False)]
            for _ in range(rounds)
        ]
        ours, csv = map(median, zip(*pairs, strict=True))
        lab.report.row(f"Import a workbook, {sizes[size]}", ours, "as CSV:", csv, at_most=1.5)
    lab.fresh(*LEDGERS)
    sizes = {name: SIZES[name] for name in LEDGERS}
    for work, words in (
        ("`check`", "check {}"),
        ("Export, ledger", "export {} --format csv --ledger"),
        ("Export, recap", "export {} --recap"),
    ):
        _grow(lab, rounds, work, sizes, partial(_command, lab, words))


def _grow(lab, rounds, work, sizes, measure):
    taken = [{size: measure(size) for size in sizes} for _ in range(rounds)]
    for place, unit in enumerate(("ms", "MB")):
        figures = [(label, median(each[size][place] for each in taken)) for size, label in sizes.items()]
        for smaller, (label, ours) in pairwise(figures):
            lab.report.row(f"{work}, {label}", ours, f"{smaller[0]}:", smaller[1], at_most=ABOUT_TEN, unit=unit)


def _importing(lab, key, size, as_workbook=False):
    name, roster, text = f"{key}-{size}", lab.scratch / "party", of_size(size, key)
    roster.write_bytes(workbook(Party=text) if as_workbook else text.encode())
    (lab.saves / f"{name}.json").unlink(missing_ok=True)
    Campaign.begin(Folder(lab.saves), name, [key])
    return _cost(lab, "import", name, roster, "--system", key)


def _command(lab, words, size):
    return _cost(lab, *words.format(size).split())


def _cost(lab, *words):
    """Milliseconds, and the peak of resident megabytes."""
    command, start = [sys.executable, "-c", _MEASURED, *words], perf_counter()
    done = subprocess.run(command, env=lab.env, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return (perf_counter() - start) * 1000, int(done.stderr.split()[-1]) / 1024
