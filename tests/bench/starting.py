"""From exec to the roster, and the memory held there."""

from functools import partial

from tests.bench import peers
from tests.bench.lab import ON_THE_ROSTER, SIZES


def run(lab):
    lab.fresh(*SIZES)
    programs = {
        "floor": lab.floor,
        "Posting": peers.posting(lab),
        "Harlequin": peers.harlequin(lab),
        **{name: (ON_THE_ROSTER, lab.xptui, "open", name) for name in SIZES},
    }
    took = lab.side_by_side({name: partial(lab.start, *program) for name, program in programs.items()})
    held = {name: _megabytes(lab, *program) for name, program in programs.items()}
    report = lab.report
    report.table("Start and memory")
    for name, most in zip(SIZES, (1.5, 1.8, 4), strict=True):
        report.row(f"Start, {SIZES[name]}", took[name], "floor", took["floor"], at_most=most)
    for peer in ("Posting", "Harlequin"):
        report.row("Start, the demo", took["demo"], peer, took[peer], quicker=2)
    for name in SIZES:
        most = 1.5 if name == "demo" else None
        report.row(f"Memory, {SIZES[name]}", held[name], "floor", held["floor"], at_most=most, unit="MB")
    for peer in ("Posting", "Harlequin"):
        report.row("Memory, the demo", held["demo"], peer, held[peer], unit="MB")


def _megabytes(lab, wanted, *command):
    with lab.terminal(*command) as terminal:
        terminal.shows(wanted)
        terminal.settle(1)
        return terminal.megabytes
