"""An award in the middle of play: the deed, who earned it, and how much."""

from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values, ticked
from xptui.core.views.lists import Column
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.rules.awards import MAX_AWARD, offered
from xptui.systems.anime.rules.catalogue import Row
from xptui.systems.anime.state import Anime
from xptui.systems.anime.views.help import AWARDS
from xptui.ui.app import Xptui
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick

_ALL, _SEVERAL = "all", "several"


class _AwardForm(CommandForm):
    RULES = AWARDS


async def award(app: Xptui) -> None:
    state = app.seat.state
    require(state.party, "There is no one to award. Add a character on the roster first.")
    deeds = {deed.key: deed for deed in Anime.of(state).deeds}
    options: dict[str, list[look.Text]] = {key: [deed.label, look.info(deed.rate)] for key, deed in deeds.items()}
    options[""] = ["Something else", look.muted("any")]
    key = await app.ask(Pick("Award exp for", options, [Column(grow=1), Column(width=15, right=True)]))
    if key is None:
        return
    deed = deeds.get(key)
    at = _ALL if key.endswith("-quest") else app.chosen
    title = deed.label if deed else "Something else"
    who = await app.ask(Pick(f"{title}: who?", _people(state), [Column(grow=1), Column(width=24, right=True)], at))
    if who is not None:
        await app.ask(_form(state, title, deed, who))


def _people(state: State) -> dict[str, list[look.Text]]:
    game = Anime.of(state)
    people: dict[str, list[look.Text]] = {
        _ALL: ["All present", look.muted(f"{len(state.present)} of {len(state.party)}")]
    }
    for each in state.party:
        people[each.id] = [each.name, look.muted(f"{'absent, ' * each.absent}{game.sheet(each.id).exp:,} exp")]
    return people | {_SEVERAL: ["Several…", ""]}


def _form(state: State, title: str, deed: Row | None, who: str) -> CommandForm:
    party = {each.id: each.name for each in state.party}
    chosen = tuple(each.id for each in state.present) if who == _ALL else (who,)
    limits = f"the range is {deed.rate}" if deed else ""
    fields = [
        *([Field("characters", "Who", options=party, many=True, needed=True, onward=True)] if who == _SEVERAL else []),
        Field("exp", "Exp", str(offered(deed)) if deed else "", needed=True, note=lambda _: limits),
        Field("reason", "Reason", needed=not deed, placeholder="optional; the players see it" if deed else ""),
    ]

    def build(values: Values) -> AwardExp:
        characters = ticked(values["characters"]) if who == _SEVERAL else chosen
        exp = whole(values["exp"], "An award of exp", 1, MAX_AWARD, "exp")
        return AwardExp(characters, exp, deed.key if deed else "", values["reason"])

    return _AwardForm(title, fields, build, [look.muted(deed.note)] if deed and deed.note else ())
