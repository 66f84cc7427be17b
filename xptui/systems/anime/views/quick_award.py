"""An award in the middle of play: the deed, who earned it, and how much."""

from xptui.common.numbers import whole
from xptui.common.refusal import require
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView, PickView
from xptui.core.views.fields import Field, Values, ticked
from xptui.core.views.lists import Column
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.rules.awards import MAX_AWARD, offered
from xptui.systems.anime.state import Anime

_ALL, _SEVERAL = "all", "several"
_OTHER = "Something else"


def which_deed(state: State) -> PickView[str]:
    require(state.party, "There is no one to award. Add a character on the roster first.")
    options = {deed.key: (deed.label, look.info(deed.rate)) for deed in Anime.of(state).deeds}
    options[""] = (_OTHER, look.muted("any"))
    return PickView("Award exp for", options, [Column(grow=1), Column(width=15, right=True)])


def whom(state: State, key: str, proposed: str | None) -> PickView[str]:
    game = Anime.of(state)
    people = {_ALL: ("All present", look.muted(f"{len(state.present)} of {len(state.party)}"))}
    for each in state.party:
        people[each.id] = (each.name, look.muted(f"{'absent, ' * each.absent}{game.sheet(each.id).exp:,} exp"))
    people[_SEVERAL] = ("Several…", look.muted(""))
    title, at = game.catalogue[key].label if key else _OTHER, _ALL if key.endswith("-quest") else proposed
    return PickView(f"{title}: who?", people, [Column(grow=1), Column(width=24, right=True)], at)


def award_form(state: State, key: str, who: str) -> FormView[AwardExp]:
    deed = Anime.of(state).catalogue.get(key)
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
        return AwardExp(characters, exp, key, values["reason"])

    return FormView(
        deed.label if deed else _OTHER, fields, build, [look.muted(deed.note)] if deed and deed.note else ()
    )
