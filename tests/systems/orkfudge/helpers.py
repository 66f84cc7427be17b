"""OrkFUDGE parties for tests to work on."""

from tests.helpers import add, begin, run
from xptui.core.calendar import EndRun
from xptui.core.question import YES
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.commands.items import SaveItem
from xptui.systems.orkfudge.commands.telling import TellDeed
from xptui.systems.orkfudge.state import OrkFudge

HIT, MISS = "0000", "----"


class Band:
    """A Good Tala, T, and some other orks, each with a player of their own. A character's name finds their id."""

    def __init__(self, others="AB", zhoosha=2, gm=None, **sheet):
        self.gm = gm or begin("orkfudge")
        add(self.gm, "T", player="Player T", orkfudge={"Zhoosha": zhoosha, "Tell Stories (Cunning)": "Good"})
        for name in others:
            add(self.gm, name, player=f"Player {name}", orkfudge={"Spear (Prowess)": "Fair"} | sheet)

    def __getitem__(self, name):
        return self.gm.state.named(name).id

    @property
    def book(self):
        return OrkFudge.of(self.gm.state)

    def sheet(self, name):
        return self.book.sheet(self[name])

    def ep(self, name):
        return self.book.orkum_of(self.gm.state, self[name]).ep

    def end_run(self, absent=()):
        present = tuple(each.id for each in self.gm.state.party if each.name not in absent)
        return self.gm.run(EndRun(self.gm.state.run, present))

    def jot(self, name, what="a deed", run=1, **details):
        """Gives the id of the deed, or of the item's part in it."""
        return self.gm.run(JotDeed(self[name], what, run=run, **details)).events[-1].deed

    def tell(self, name, dice=HIT, **details):
        return self.gm.run(TellDeed(1, self.jot(name), dice=dice, **details))

    def item(self, name, holder="A", **details):
        return self.gm.run(SaveItem(None, name, self[holder], **details)).events[0].item

    def tell_item(self, item, dice=HIT, name="A", what="a deed"):
        return run(self.gm, TellDeed(1, self.jot(name, what, item=item), dice=dice), YES)
