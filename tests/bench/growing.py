"""The Growth screen beside the other screens' first opening, and `xptui history` beside the floor."""

from collections import defaultdict
from functools import partial
from statistics import median

from tests.bench.lab import SIZES

_SIZES = ("demo", "10000")
_FRAME = 1000 / 60
_COMMANDS = ("history {} Grukk", "history {} Grukk EP", "history {} Grukk EP --json")
_OTHER_SCREENS = "dtcsfFLlb"
_ANOTHER = "The slowest other screen"


def _look_round(terminal, taken):
    def time(work, key, wanted=None):
        taken[work].append(terminal.time(key, wanted))
        terminal.settle(0.25)

    taken[_ANOTHER].append(max(map(terminal.time, _OTHER_SCREENS)))
    terminal.send("o")
    terminal.settle(0.25)
    time("Open Growth, to its figures", "G", "expected")
    time("Draw a trait", "1", "Steps")
    for _ in range(5):
        time("Move between traits", "down")
    time("Draw the party", "3", "Behind")
    time("Draw the pace", "4", "An hour")


def run(lab):
    lab.fresh(*_SIZES)
    lab.report.table("Growth")
    for name in _SIZES:
        lab.report.row(f"The first `xptui history` of all, on {SIZES[name]}", lab.command("history", name, "Grukk"))
    lines = [line.format(name) for name in _SIZES for line in _COMMANDS]
    measures = {line: partial(lab.command, *line.split()) for line in lines}
    took = lab.side_by_side({"floor": partial(lab.start, *lab.floor), **measures})
    for line in lines:
        lab.report.row(f"`xptui {line}`", took[line], "floor", took["floor"], at_most=1)
    for name in _SIZES:
        taken = defaultdict(list)
        for _ in range(max(1, lab.rounds // 2 + 1)):
            with lab.app(name) as terminal:
                _look_round(terminal, taken)
        another = median(taken.pop(_ANOTHER))
        for work, times in taken.items():
            peer = ("a frame", _FRAME) if work.startswith("Move") else (_ANOTHER.lower(), another)
            lab.report.row(f"{work}, on {SIZES[name]}", median(times), *peer, at_most=1)
