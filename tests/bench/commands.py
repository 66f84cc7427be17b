"""Commands that open no screen, from exec to exit."""

from functools import partial

from tests.bench.lab import SIZES

QUOTES = (
    "quote lesson --student 2 --teacher 8 --teaching 5",
    "quote odds --rank 4.5 --rolls 18",
    "quote course --cost 1/2 --ranks 16 --dp 34 --factor 0.1",
    "quote level --xp 10000 --to 5 --factor 0.1",
    "quote raise --from Fair --to Great",
)
ON_A_CAMPAIGN = (
    "award {} Grukk --exp 5 --reason Bravery --override Benchmark",
    "undo {}",
    "export {} --format json",
    "export {} --format md",
)


def run(lab):
    lab.fresh(*SIZES)
    lines = ["list", *QUOTES, "check demo", *(line.format(name) for name in SIZES for line in ON_A_CAMPAIGN)]
    measures = {line: partial(lab.command, *line.split()) for line in lines}
    took = lab.side_by_side({"floor": partial(lab.start, *lab.floor), **measures})
    lab.report.table("Commands")
    for line in lines:
        shown = line if line.startswith("export") else line.split(" --")[0]
        most = None if "100000" in line.split() else 1
        lab.report.row(f"`xptui {shown}`", took[line], "floor", took["floor"], at_most=most)
