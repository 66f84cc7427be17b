"""`python -m tests.bench [SECTION...]` times xptui beside its peers. docs/speed.md has the method."""

import platform
import random
import signal
import tempfile
import traceback
from importlib import import_module
from os import cpu_count
from pathlib import Path
from time import perf_counter

import click
from platformdirs import user_cache_path

from tests.bench.lab import Lab

SECTIONS = (
    "starting",
    "echoing",
    "saving",
    "reckoning",
    "commands",
    "actions",
    "moving",
    "growing",
    "correcting",
    "serving",
    "browsing",
    "exchanging",
)
"""Each is a module here, with a function `run(lab)`."""


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--seed", type=int, help="Of the long campaigns. By default a new one each run.")
@click.option("--rounds", default=5, show_default=True, help="Each figure is the median of this many.")
@click.option("--peers", type=Path, default=user_cache_path("xptui-bench"), help="Where the peers are installed.")
@click.option("--limit", default=360, show_default=True, help="Seconds after which a section is given up.")
def main(sections, seed, rounds, peers, limit):
    seed = random.randrange(10**6) if seed is None else seed
    print(f"Seed {seed}; Python {platform.python_version()}; {platform.machine()}, {cpu_count()} cores.")
    with tempfile.TemporaryDirectory(prefix="xptui-bench-") as scratch:
        lab = Lab(Path(scratch), peers, seed, rounds)
        failed = [section for section in sections or SECTIONS if not _finishes(section, lab, limit)]
    print(f"\n{lab.report.met} targets met, {lab.report.missed} missed.")
    if failed:
        raise click.ClickException(f"These sections did not finish: {', '.join(failed)}.")


def _finishes(section, lab, limit):
    """A section that fails or hangs keeps the rows that it has printed, and the next one goes on."""

    def give_up(*_):
        raise TimeoutError(f"{section} took more than {limit} seconds.")

    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, limit, 10)
    start = perf_counter()
    try:
        import_module(f"tests.bench.{section}").run(lab)
    except Exception:
        traceback.print_exc()
        return False
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(f"\n{section}: {perf_counter() - start:.0f} s", flush=True)
    return True


main()
