"""OrkFUDGE in a campaign."""

from typing import TYPE_CHECKING, Any

from xptui.campaign.orkfudge import purchase_events as purchase_events
from xptui.campaign.orkfudge.book import Bearer, OrkFudge
from xptui.campaign.orkfudge.form import OrkFudgeForm
from xptui.campaign.orkfudge.tale_events import TaleDue
from xptui.campaign.state import State
from xptui.campaign.system import System
from xptui.rules.orkfudge.ladder import show_level

if TYPE_CHECKING:
    from xptui.campaign.act import Act


class OrkFudgeSystem(System):
    key = OrkFudge.key
    title = "OrkFUDGE"
    book = OrkFudge
    form = OrkFudgeForm()
    kinds = ("deed", "tale", "trouble", "purchase")

    def export(self, state: State, character: str) -> dict[str, Any]:
        book = OrkFudge.of(state)
        sheet, orkum, names = book.sheet(character), book.orkum_of(state, character), book.rules.virtue_names
        return {
            "orkum": orkum.id,
            "ep": orkum.ep,
            "virtues": dict(zip(names, map(show_level, sheet.virtues), strict=True)),
            "skills": _traits(sheet, names),
            "gifts": sheet.gifts,
            "zhoosha": sheet.zhoosha,
            "trouble": sheet.trouble,
            "bonus_points": sheet.bonus,
        }

    def export_campaign(self, state: State) -> dict[str, Any]:
        book = OrkFudge.of(state)
        items = [
            {key: getattr(item, key) for key in ("id", "name", "holder", "spear", "awake", "fana", "gifts")}
            | {"traits": _traits(item, []), "tales": [{"run": run, "deed": deed} for run, deed in item.tales]}
            for item in book.items.values()
        ]
        return {"orkums": list(book.orkums.values()), "items": items, "tales": list(book.tales.values())}

    def player_changed(self, act: "Act", character: str) -> None:
        from xptui.campaign.orkfudge.orkums import follow_player

        follow_player(act, character)

    def sheet_edited(self, act: "Act", character: str) -> None:
        from xptui.campaign.orkfudge.orkums import check_one_balance

        check_one_balance(act, character)

    def end_run(self, act: "Act") -> None:
        if (run := act.state.run - 1) in OrkFudge.of(act.state).tales:
            act.emit(TaleDue(run))


def _traits(bearer: Bearer, virtues: list[str]) -> list[dict[str, Any]]:
    return [
        {"id": each.id, "name": each.name, "level": show_level(each.level)}
        | ({"virtue": None if each.virtue is None else virtues[each.virtue]} if virtues else {"limit": each.condition})
        for each in bearer.traits.values()
    ]


SYSTEM = OrkFudgeSystem()
