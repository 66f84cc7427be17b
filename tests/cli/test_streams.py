"""Commands whose standard streams or folders cannot be used."""

import subprocess
import sys

import pytest

from tests.helpers import begin

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs a POSIX shell and /dev/full")


def shell(line, **options):
    script = f'xptui() {{ "{sys.executable}" -m xptui "$@"; }}; {line}'
    return subprocess.run(script, shell=True, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("xptui list >&-", "Standard output is closed"),
        ("xptui demo <&-", "needs a terminal"),
        ("xptui keys add demo - --role gm <&-", "key"),
        ("xptui list >/dev/full", "no space left"),
        ("xptui --help >/dev/full", "no space left"),
        ("xptui export demo --format json >/dev/full", "no space left"),
        ("xptui export demo --recap >/dev/full", "no space left"),
        ("xptui history demo Grukk --json >/dev/full", "no space left"),
        ("export PYTHONUNBUFFERED=1; ulimit -f 1; xptui --help >$XPTUI_SAVES/out", "file too large"),
        ("xptui list --saves '~nobodyhere/x'", "no such home folder"),
        ("export XPTUI_STATE='~nobodyhere/x'; xptui check demo", "XPTUI_STATE starts with '~nobodyhere'"),
    ],
)
def test_it_fails_with_one_message(folder, line, cause):
    folder.demo()
    done = shell(line)
    (message,) = done.stderr.splitlines()
    assert done.returncode == 1 and cause in message


def test_a_command_that_reads_nothing_and_warns_of_nothing_needs_neither_stream(folder):
    name = begin(library=folder).campaign.name
    done = shell("xptui list <&- 2>&-")
    assert done.returncode == 0 and name in done.stdout


def test_a_reader_that_stops_early_gets_no_complaint(folder):
    folder.demo()
    assert shell("xptui export demo --ledger --format json | head -c 1").stderr == ""
