"""A percentile party with rolls to place, and a seat for each role."""

import pytest

from tests.helpers import add
from xptui.core.actor import TABLE, Actor
from xptui.core.calendar import EndRun
from xptui.core.host_controls import HostControls
from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Queued
from xptui.systems.percentile.commands.awards import AwardRolls, MarkSkill
from xptui.systems.percentile.commands.placing import PlaceRolls, Placing
from xptui.systems.percentile.state import Percentile


class Evening:
    """Mira and Tobin have rolls to place. They used Sword; their Whittling is too low for experience rolls."""

    def __init__(self, gm):
        self.gm, self.controls = gm, HostControls(gm)
        skills = {"Sword (physical 7)": 2.0, "Whittling (mental)": 0.5}
        self.mira, self.tobin = (add(gm, name, percentile=skills) for name in ("Mira", "Tobin"))
        self.spy = add(gm, "The Spy", npc=True, hidden=True, note="Poisons wells", percentile=skills)
        for id in (self.mira, self.tobin):
            gm.run(MarkSkill(id, self.skill("Sword", id)))
        gm.run(EndRun(1, (self.mira, self.tobin), awards=(AwardRolls(30, 0, {self.mira: 10, self.tobin: 10}),)))
        self.ann = Seat(gm.campaign, Actor("player", "Ann", self.mira))
        self.table = Seat(gm.campaign, TABLE)

    def skill(self, name, character):
        skills = Percentile.of(self.gm.state).sheet(character).skills.values()
        return next(each.id for each in skills if each.name == name)

    def placing(self, name="Sword", of=None, **rolls):
        character = of or self.mira
        return PlaceRolls(character, 1, (Placing(self.skill(name, character), **(rolls or {"character": 3})),))

    def ask_for_leave(self):
        with pytest.raises(Queued):
            self.ann.run(self.placing(experience=4))
        return self.gm.approvals.requests[-1]
