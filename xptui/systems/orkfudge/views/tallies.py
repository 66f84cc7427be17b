"""Each ork's attempts and gains in a tale, and the teller's share."""

from xptui.common.text import count
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Row
from xptui.core.views.styled import Styled
from xptui.systems.orkfudge.rules.tale import Tally
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.state.tale import Deed, Tale
from xptui.systems.orkfudge.views.drawing import faces

_MOST_PIPS = 7


def pips(tally: Tally, zhoosha: int) -> look.Text:
    """A dot for each attempt: used, left, or pushed past the cap."""
    if max(zhoosha, tally.attempts) > _MOST_PIPS:
        return f"{tally.attempts}/{zhoosha}"
    left = max(0, zhoosha - tally.attempts)
    return look.join(
        "●" * min(tally.attempts, zhoosha),
        look.warn("▲" * (tally.attempts - zhoosha)),
        look.muted("×" * left) if tally.locked_out else look.info("○" * left),
    )


def outcome(deed: Deed) -> look.Text:
    told = deed.telling
    if not told:
        return look.warn("vetoed") if deed.vetoed else ""
    style = look.good if told.gain else look.bad if told.brought_trouble else look.muted
    return look.join(faces(told.roll), style(deed.reward), gap=" ")


def share_line(state: State, tale: Tale) -> Styled:
    """`tale` names its teller."""
    teller = state.characters.get(tale.teller or "")
    if teller is None or teller.npc:
        return look.muted("An NPC takes no share.")
    return look.join(look.muted("Teller's share, the lowest: "), look.accent(f"{tale.share} EP"))


def for_the_table(state: State) -> list[look.Text]:
    game = OrkFudge.of(state)
    lines: list[look.Text] = []
    for tale in game.tales.values():
        if not tale.teller:
            continue
        zhoosha = game.sheet(tale.teller).zhoosha or 0
        heading = look.join(look.strong(state.name_of(tale.teller)), f" tells the tale of run {tale.run}")
        tallies = {id: tale.tally(id) for id in tale.others}
        orks = (
            look.join(
                look.glued(state.name_of(id)),
                pips(tally, zhoosha),
                look.good(f"+{tally.gain}") if tally.gain else "",
                look.bad(look.glued("locked out")) if tally.locked_out else "",
                gap=look.GLUE,
            )
            for id, tally in tallies.items()
        )
        lines += [look.join(heading, share_line(state, tale), gap=look.muted(" · ")), look.join(*orks, gap="   ")]
    return lines


def tally_row(state: State, tale: Tale, id: str, zhoosha: int) -> Row:
    name, tally, trouble = state.name_of(id), tale.tally(id), OrkFudge.of(state).sheet(id).trouble
    troubled = look.bad(str(trouble)) if trouble else look.NIL
    if tale.played is None:
        deeds = sum(deed.character == id and not deed.item for deed in tale.deeds.values())
        return [name, look.muted(count(deeds, "deed")), "", troubled]
    if id == tale.teller:
        share = "" if state.characters[id].npc else look.accent(f"+{tale.share}")
        return [name, look.accent("the teller"), share, troubled]
    if not tale.was_played(id):
        return [look.muted(name), look.muted("not played"), "", troubled]
    attempts = look.bad("locked out") if tally.locked_out else pips(tally, zhoosha)
    return [name, attempts, look.good(f"+{tally.gain}") if tally.gain else look.NIL, troubled]
