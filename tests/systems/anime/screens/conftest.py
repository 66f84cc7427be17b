import pytest

from tests.helpers import add, begin
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.spending import SetGoal, Spend
from xptui.systems.anime.state import Goal


@pytest.fixture
def gm():
    """Mira has 120 exp, Tobin 35 and Zoë 510. Kestrel is absent."""
    gm = begin("anime")
    gifts = {"Flight (super power)": 1, "Stage Fright (Bad Thing)": 2, "Spark (spell)": "yes"}
    mira = add(gm, "Mira", anime={"Exp": 100, "HP": 30, "MP": 10, "Strength": 60, "Logic": 48, "Kendo": 58} | gifts)
    add(gm, "Tobin [the Bold]", anime={"Exp": 35, "HP": 42, "Strength": 78})
    zoe = add(gm, "Zoë", anime={"Exp": 510, "HP": 22, "Mecha Piloting": "61/70"})
    add(gm, "Kestrel", absent=True)
    gm.run(AwardExp((mira,), 25, "role-playing", "The farewell on the pier"))
    gm.run(Spend(mira, "other-roll", 5))
    gm.run(SetGoal(zoe, Goal(1500, "Giant Form")))
    return gm
