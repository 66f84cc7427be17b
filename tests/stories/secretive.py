"""The sample story, with a secret wherever a GM can keep one."""

from functools import cache

from tests.helpers import MemoryStore, seat_at
from tests.stories import Story
from xptui.core.actor import TABLE, Actor
from xptui.core.journal.pages import Log
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.seat import Seat
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.orkfudge.commands.deeds import JotDeed
from xptui.systems.orkfudge.commands.items import SaveItem
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.condition import LogExhaustion
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.spacemaster.commands.courses import AdjustCourse

SECRETS = ("SECRET", "Oduya", "Imre", "Ulga", "harbour guild", "Agreed at the table", "chase over the rooftops")
"""The stories' NPCs teach, study and hold things. Here they are all hidden."""


@cache
def _pages():
    story = Story(5)
    first = story.state.party[0].id
    for each in list(story.state.characters.values()):
        story.do(EditCharacter(each.id, Details(hidden=each.npc, note=f"SECRET note on {each.name}")))
    for _ in range(3):
        story.week()
    story.finish()
    spy = story.add("SECRET spy", {"anime": {"exp": 900}, "orkfudge": {"EP": 4}}, npc=True, hidden=True)
    story.do(SaveItem(None, "SECRET dagger", spy))
    story.do(AwardExp((first, spy), 5, reason="Shared a meal"))
    story.do(JotDeed(first, "SECRET deed, not yet told"))
    story.do(LogExhaustion(first, 1, 1, "SECRET poison"))
    story.do(AdjustCourse(first, 2, "SECRET sabotage"))
    story.do(PlanWeek((Booking("Spear", (first,), (6,), 30, any_kind=True),)))
    story.do(AwardExp((first,), 5, reason="SECRET slip, undone"))
    return [page.raw for page in Log.of(story.entries).pages]


def secretive():
    """The seats of the GM, of the first character's player, and of the table."""
    gm = seat_at(MemoryStore("test", _pages()))
    gm.run(Undo())
    player = Actor("player", "Ann", gm.state.party[0].id)
    return gm, Seat(gm.campaign, player), Seat(gm.campaign, TABLE)


def leaked(value):
    text = str(value)
    return [text[max(0, at - 80) : at + 80] for secret in SECRETS if (at := text.find(secret)) >= 0]
