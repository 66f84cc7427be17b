"""Lifelike play through real commands. It makes the sample campaign and the benchmark's long ones.

Each system has a module here, named by its key, with these functions of the `Story`:

    sheet(story, place)   the opening cells of the party's nth character
    begin(story)          anything else that it needs at the start, such as NPCs
    play(story)           what happens during one run
    awards(story, present)  its part of `EndRun`, as a list of commands
    downtime(story)       what is done before the days between two runs pass
    showcase(story)       leaves the sample with something under way on each of its screens

A story must be able to go on for ever, and issue only commands that are accepted.
"""

from datetime import datetime, timedelta
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from random import Random

from tests.helpers import cells
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.command import Decision
from xptui.core.house_rules import ChooseSystems
from xptui.core.journal.codec import blank_state
from xptui.core.party import Details, EditCharacter
from xptui.core.registry import SYSTEMS

PARTY = ("Isaura Venn", "Bram Okoro", "Noëlle Tarn", "Grukk", "Sefa Lindqvist")


class _Scripted(Decision):
    """Takes the first choice of any question, without running the command again."""

    @cached_property
    def _stream(self):
        return Random(self._seed)

    def random(self, key):
        """The story stays the same whatever its ids are."""
        return self._stream

    def ask(self, question, read, assume):
        if question.kind == "override":
            return read("Agreed at the table")
        typed = "2" if question.key.startswith("days out") else "A sprained wrist"
        return read(question.choices[0] if question.choices else typed)


class Story:
    def __init__(self, seed, names=PARTY, systems=tuple(SYSTEMS)):
        self.random = Random(seed)
        self.state = blank_state()
        self.entries = []
        self.parts = [import_module(f"tests.stories.{key}") for key in systems]
        self._time = datetime(2026, 11, 6, 19)
        self.do(ChooseSystems(tuple(systems)))
        for place, name in enumerate(names):
            sheets = {key: part.sheet(self, place) for key, part in zip(systems, self.parts, strict=True)}
            self.add(name, sheets, player=f"Player {place + 1}")
        self._each("begin")

    def do(self, command):
        self._time += timedelta(minutes=3)
        decision = _Scripted(self.state, len(self.entries) + 1, self.random.getrandbits(64))
        if entry := decision.carry_out(command, f"{self._time.isoformat()}Z"):
            self.entries.append(entry)

    def add(self, name, sheets, **details):
        self.do(EditCharacter(None, Details(name, **details), {key: cells(each) for key, each in sheets.items()}))
        return self.state.named(name).id

    def week(self):
        """One run, its awards, and the days until the next."""
        self._each("play")
        party = [each.id for each in self.state.party]
        away = self.random.choice(party) if self.random.random() < 0.3 else None
        present = tuple(id for id in party if id != away)
        awards = tuple(award for part in self.parts for award in part.awards(self, present))
        self.do(EndRun(self.state.run, present, Fraction(self.random.randint(8, 12), 2), awards))
        self._each("downtime")
        self.do(AdvanceDays(7))
        self._time = self._time.replace(hour=19, minute=0) + timedelta(days=7)

    def finish(self):
        """Leave a run played and ready to award."""
        self._each("play")
        self._each("showcase")

    def _each(self, step):
        for part in self.parts:
            getattr(part, step)(self)
