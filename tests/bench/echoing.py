"""From a typed key to its echo."""

from contextlib import ExitStack
from functools import partial

from tests.bench import peers
from tests.bench.lab import ON_THE_ROSTER, SIZES


def echo(terminal):
    """Milliseconds for one more letter to show in the focused field, in which “zq” has been typed."""
    count = terminal.text.count("zq")
    terminal.send("z")
    took = terminal.time("q", lambda text: text.count("zq") > count)
    if count > 5:
        terminal.send(*["backspace"] * 10)
        terminal.settle()
    return took


def run(lab):
    lab.fresh(*SIZES)
    programs = {
        "floor": (*lab.floor, "input"),
        "Posting": peers.posting(lab),
        "Harlequin": peers.harlequin(lab),
        **{name: (ON_THE_ROSTER, lab.xptui, "open", name) for name in SIZES},
    }
    with ExitStack() as stack:
        terminals = {}
        for name, (wanted, *command) in programs.items():
            terminal = terminals[name] = stack.enter_context(lab.terminal(*command))
            terminal.shows(wanted)
            terminal.settle(0.4)
            if name in SIZES:
                terminal.time("n")
            terminal.time("zq", "zq")
        took = lab.side_by_side({name: partial(echo, each) for name, each in terminals.items()}, 3 * lab.rounds)
    lab.report.table("A typed key to its echo")
    for name, title in SIZES.items():
        lab.report.row(f"A name, {title}", took[name], "Posting", took["Posting"], at_most=0.5)
    for peer in ("Harlequin", "floor"):
        lab.report.row("A name, the demo", took["demo"], peer, took[peer])
