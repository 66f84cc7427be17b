"""`python -m tests.bench [SECTION...]` times xptui beside its peers. docs/speed.md has the method."""

import platform
import random
import tempfile
from importlib import import_module
from os import cpu_count
from pathlib import Path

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
@click.option("--rounds", default=9, show_default=True, help="Each figure is the median of this many.")
@click.option("--peers", type=Path, default=user_cache_path("xptui-bench"), help="Where the peers are installed.")
def main(sections, seed, rounds, peers):
    seed = random.randrange(10**6) if seed is None else seed
    print(f"Seed {seed}; Python {platform.python_version()}; {platform.machine()}, {cpu_count()} cores.")
    with tempfile.TemporaryDirectory(prefix="xptui-bench-") as scratch:
        lab = Lab(Path(scratch), peers, seed, rounds)
        for section in sections or SECTIONS:
            import_module(f"tests.bench.{section}").run(lab)
    print(f"\n{lab.report.met} targets met, {lab.report.missed} missed.")


main()
