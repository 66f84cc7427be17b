"""The sample, with something that only the GM may know wherever one can be put."""

from tests.helpers import run, sample
from xptui.core.calendar import AdvanceDays
from xptui.core.party import Details, EditCharacter
from xptui.systems.anime.commands.awards import AwardExp

SECRET = "Zzyzx"


def with_secrets():
    """Its NPCs, who teach, tell tales and take courses, are hidden. There are notes, and an override's reason."""
    gm = sample()
    for place, each in enumerate(list(gm.state.characters.values())):
        details = Details(f"{SECRET} {place}", hidden=True) if each.npc else Details(note=SECRET)
        gm.run(EditCharacter(each.id, details))
    gm.run(AdvanceDays(1))
    run(gm, AwardExp((gm.state.party[0].id,), 5000, "minor-quest"), SECRET)
    return gm
