"""Input far past a limit is refused by a process that may use 512 MB of memory and 10 seconds of a processor."""

import subprocess
import sys

import pytest

from tests.exchange.rosters import far_corner
from tests.helpers import begin

resource = pytest.importorskip("resource")


def _cap():
    resource.setrlimit(resource.RLIMIT_AS, (512 << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def refusal(*words):
    done = subprocess.run([sys.executable, "-m", "xptui", *words], preexec_fn=_cap, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


ROSTERS = {
    "larger than 10 MB": lambda file: file.truncate(2 * 10**9),
    "more than 100,000 rows": lambda file: file.write("Name" + "\n" * 9_000_000 + "Ann"),
    "more than 2,000 columns": lambda file: file.write("Name" + ",a" * 4_000_000 + "\nAnn"),
    "takes 200,000 values": lambda file: file.write("Name" + ",a" * 490 + ("\nAnn" + ",1" * 490) * 2000),
    "overlong cell": lambda file: file.write("Name,Note\nAnn," + "x" * 9_000_000),
    "A rank is a number": lambda file: file.write("Name,Bow (mental)\nAnn,9e999999999"),
}
SAVES = {
    "at most 500 megabytes": lambda file, _: file.truncate(2 * 10**9),
    "nested far deeper": lambda file, save: file.write(save.replace('"GM"', "[" * 10**6 + "]" * 10**6)),
    "out of range": lambda file, save: file.write(save.replace('"day":1', '"day":' + "9" * 10**6)),
}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to a cap on memory")


@pytest.mark.parametrize("cause", ROSTERS)
def test_a_roster_past_a_limit(folder, tmp_path, cause):
    begin(library=folder)
    with (tmp_path / "party.csv").open("w") as file:
        ROSTERS[cause](file)
    assert cause in refusal("import", "test", file.name, "--system", "percentile")


def test_a_workbook_with_a_cell_in_the_far_corner(folder, tmp_path):
    begin(library=folder)
    (tmp_path / "party.xlsx").write_bytes(far_corner())
    assert "very far from the others" in refusal("import", "test", tmp_path / "party.xlsx")


@pytest.mark.parametrize("to_file", [False, True])
def test_an_export_that_a_limit_on_files_cuts_short_fails(folder, tmp_path, to_file):
    folder.demo()
    (old := tmp_path / "old.json").write_text("old")
    with (tmp_path / "out").open("wb") as out:
        done = subprocess.run(
            [sys.executable, "-u", "-m", "xptui", "export", "demo", "--format", "json", *["--output", old] * to_file],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
            stdout=out,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, old.read_text()) == (1, "old") and b"file too large" in done.stderr
    assert not list(tmp_path.glob(".*.tmp"))


@pytest.mark.parametrize("cause", SAVES)
def test_a_save_past_a_limit(folder, cause):
    path = begin(library=folder).campaign.store.path
    save = path.read_text()
    with path.open("w") as file:
        SAVES[cause](file, save)
    assert cause in refusal("check", "test")
