"""The preview of a correction, and the replay that it rests on, at 10,000 entries."""

from contextlib import suppress
from functools import partial
from random import Random

from tests.bench.report import timed
from tests.core.slips import SLIPS
from xptui.common.refusal import Refused
from xptui.core.campaign import Campaign
from xptui.core.journal.corrections import Correct, as_made
from xptui.core.journal.wording import Filter
from xptui.core.seat import Seat

_KINDS = {"End of run": "an attendance or award", "Rolls": "a die or a roll", "Deed told": "a deed's roll"}


def _corrections(seat, run, random):
    """One of each kind, for entries of a run."""
    found = {}
    for number in seat.ledger.find(Filter(run=run)):
        with suppress(Refused):
            command = as_made(seat.campaign.history, number)
            if command.title in _KINDS:
                found[_KINDS[command.title]] = Correct(number, SLIPS[type(command)](random, command, seat.state)[0])
    return found


def run(lab):
    seat = Seat(Campaign(lab.fresh("10000").store("10000")))
    works = {"Replay every entry": seat.campaign.check}
    for when, run in (("ten runs ago", seat.state.run - 10), ("in the first run", 1)):
        for kind, command in _corrections(seat, run, Random(lab.seed)).items():
            works[f"Preview {kind}, {when}"] = partial(seat.preview, command)
    lab.report.table("Corrections at 10,000 entries")
    for work, took in lab.side_by_side({name: partial(timed, work) for name, work in works.items()}).items():
        lab.report.row(work, took)
