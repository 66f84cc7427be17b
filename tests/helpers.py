"""Campaigns for tests to work on."""

from contextlib import nullcontext
from functools import cache
from random import Random

from xptui.core.campaign import Campaign
from xptui.core.party import Details, EditCharacter
from xptui.core.question import Asked
from xptui.core.registry import SYSTEMS
from xptui.core.seat import Seat
from xptui.core.sheet_form import Cell, split_brackets

NOW = "2027-01-05T21:00:00Z"


class MemoryStore:
    def __init__(self, name, pages):
        self.name, self.pages, self.notes = name, list(pages), {}

    def read(self):
        return list(self.pages)

    def changed(self):
        return False

    def locked(self):
        return nullcontext()

    def write(self, index, page, run):
        self.pages[index : index + 1] = [page]

    def other_copies(self):
        return []

    def read_note(self, key):
        return self.notes.get(key)

    def write_note(self, key, data):
        self.notes[key] = data


class _Memory:
    create = MemoryStore


def seat_at(store, seed=1):
    """The GM's seat, with seeded dice and a stopped clock."""
    return Seat(Campaign(store, Random(seed), lambda: NOW))


def begin(*systems, library=_Memory, name="test"):
    return seat_at(Campaign.begin(library, name, systems or tuple(SYSTEMS), lambda: NOW).store)


def reopened(seat):
    return seat_at(seat.campaign.store)


def cells(values):
    """`{"Karate (physical 6)": 3.7}` as the cells of a sheet."""
    split = [(*split_brackets(header), value) for header, value in values.items()]
    return tuple(Cell(name, str(value), detail) for name, detail, value in split)


def add(seat, name, **given):
    """Add a character and give their id: `add(gm, "Mira", player="Ann", percentile={"Sword": 2.8})`."""
    sheets = {key: cells(given.pop(key)) for key in SYSTEMS if key in given}
    seat.run(EditCharacter(None, Details(name, **given), sheets))
    return seat.state.named(name).id


def run(seat, command, *answers):
    """Run a command, and answer its questions in order. Every answer must be called for."""
    attempt, answers = seat.attempt(command), list(answers)
    while True:
        try:
            outcome = seat.run(attempt)
        except Asked as asked:
            if not answers:
                raise
            attempt = attempt.answered(asked.question, answers.pop(0))
        else:
            assert not answers, f"Never asked for {answers}"
            return outcome


def sample(*systems):
    """The GM's seat at the sample story, with only these systems, so that a change to another leaves it alone."""
    return seat_at(MemoryStore("demo", _sample_pages(systems or tuple(SYSTEMS))))


@cache
def _sample_pages(systems):
    from tests.stories.__main__ import sample

    return [page.raw for page in sample(systems).pages]
