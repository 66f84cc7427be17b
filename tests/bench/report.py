"""Figures, each beside what it is measured against, printed as Markdown tables."""

from statistics import median
from time import perf_counter


def timed(work):
    """Milliseconds that a call takes."""
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def side_by_side(rounds, measures):
    """The median of each measure, taken in turns so that a busy moment falls on all of them alike."""
    taken = [{name: measure() for name, measure in measures.items()} for _ in range(rounds)]
    return {name: median(each[name] for each in taken) for name in measures}


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


class Report:
    def __init__(self):
        self.met = self.missed = 0

    def table(self, title, columns=("Work", "xptui", "Beside", "Ratio", "Target")):
        print(f"\n### {title}\n")
        self.cells(*columns)
        print("|---" * len(columns) + "|")

    def cells(self, *cells):
        print("| " + " | ".join(cells) + " |", flush=True)

    def row(self, work, ours, peer="", theirs=None, *, at_most=None, quicker=None, unit="ms"):
        """`at_most` bounds ours over theirs, or ours itself if there is no peer. `quicker` bounds theirs over ours."""
        if theirs is None:
            target = self.verdict(f"≤ {at_most} {unit}", ours <= at_most) if at_most else ""
            self.cells(work, f"{figure(ours)} {unit}", peer, "", target)
            return
        ratio, target = f"{figure(ours / theirs)}×", ""
        if quicker:
            ratio = f"{figure(theirs / ours)}× quicker"
            target = self.verdict(f"≥ {quicker}×", theirs / ours >= quicker)
        elif at_most:
            target = self.verdict(f"≤ {at_most}×", ours / theirs <= at_most)
        self.cells(work, f"{figure(ours)} {unit}", f"{peer} {figure(theirs)} {unit}", ratio, target)

    def verdict(self, target, met):
        self.met += met
        self.missed += not met
        return f"{target}: {'met' if met else '**missed**'}"
