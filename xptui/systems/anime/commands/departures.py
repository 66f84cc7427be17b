"""What becomes of a character's exp and purchases when they die or leave, and what a copy of the sheet takes."""

from collections.abc import Iterator

from msgspec import structs

from xptui.common.text import listed
from xptui.core.command import Decision
from xptui.core.sheet_form import Cell
from xptui.core.state import State
from xptui.systems.anime.events.exp import EffectsEnded
from xptui.systems.anime.rules.rating import Rating
from xptui.systems.anime.sheet_form import AnimeForm
from xptui.systems.anime.state import Anime


def settle(decision: Decision, character: str) -> None:
    sheet = Anime.of(decision.state).sheet(character)
    if sheet.under_way(decision.state.run):
        decision.emit(EffectsEnded(character))
    if pending := [each.name + " (a quest)" * bool(each.quest) for each in sheet.everything() if each.pending]:
        decision.remark(f"Left unfinished, with no refund: {listed(pending)}.")
    if sheet.exp:
        decision.remark(f"The sheet keeps {sheet.exp:,} exp.")


def copy(state: State, character: str) -> Iterator[Cell]:
    """Full HP and MP, and of the rest what has been earned."""
    sheet = Anime.of(state).sheet(character)
    yield from (Cell(name, str(pool.max)) for name, pool in (("HP", sheet.hp), ("MP", sheet.mp)) if pool)
    for trait in sheet.everything():
        if trait.kind == "attribute":
            yield Cell(trait.name, str(trait.level))
        else:
            yield AnimeForm().show_trait(structs.replace(trait, rating=Rating(trait.level, trait.level), quest=None))
