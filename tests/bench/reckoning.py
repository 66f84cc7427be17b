"""Exact odds, Suggest and a year of training, beside icepool."""

from tests.bench import percentile
from tests.bench.report import side_by_side, timed


def run(lab):
    ours = lab.side_by_side(
        {
            18: lambda: timed(percentile.odds(18)),
            48: lambda: timed(percentile.odds(48)),
            "Suggest, 50 + 18 + 30 rolls over 60 skills": lambda: timed(percentile.suggest()),
            "A year's advance for eight characters, with its rolls": lambda: timed(percentile.year()),
            "What should I train, 80 skills": lambda: timed(percentile.advice("as earned")),
            "The same, with rolls kept": lambda: timed(percentile.advice("kept")),
        }
    )
    theirs = side_by_side(3, {rolls: lambda n=rolls: timed(percentile.icepool_odds(n)) for rolls in (18, 48)})
    lab.report.table("Odds and planning")
    for work, took in ours.items():
        if work in theirs:
            lab.report.row(f"Exact odds of {work} rolls", took, "icepool", theirs[work], quicker=100)
        else:
            lab.report.row(work, took, "icepool's 18 rolls", theirs[18], quicker=5)
