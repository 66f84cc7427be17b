"""Keeping EP with the player who earned it, and turning Trouble into more."""

from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.common.text import count, fold
from xptui.core.command import Command, Decision
from xptui.core.question import Question
from xptui.core.sheet_edits import SheetEdited
from xptui.core.state import State
from xptui.systems.orkfudge.events.orkums import BonusTraded, OrkMoved, OrkumRenamed, TroubleSpent
from xptui.systems.orkfudge.sheet_form import MAX_COUNT
from xptui.systems.orkfudge.state import OrkFudge, Orkum

SAME_PLAYER = "The same player"
ANOTHER_PLAYER = "Another player"


def same_orkum(state: State, character: str, ork: str | None) -> bool:
    """Whether the player of a character may spend on an ork."""
    if ork not in state.characters or state.characters[ork].hidden:
        return False
    game = OrkFudge.of(state)
    return ork == character or game.orkum_of(state, ork).id == game.orkum_of(state, character).id


def follow_player(decision: Decision, character: str) -> None:
    """An ork's player has another name: either it is a new spelling, or the ork has changed hands."""
    state, game = decision.state, OrkFudge.of(decision.state)
    player = state.character(character).player
    if character not in game.sheets or not player:
        return
    mine, theirs = game.orkum_of(state, character), game.orkum_played_by(state, player, but=character)
    alone = game.orks(mine.id) == [character]
    if theirs is mine:
        if player != mine.player and (alone or fold(player) == fold(mine.player)):
            decision.emit(OrkumRenamed(character, player))
    elif theirs:
        merges = alone and mine.ep and _is_same_player(decision, character, mine, ANOTHER_PLAYER)
        decision.emit(OrkMoved(character, player, decision.new_id(), mine.ep if merges else 0))
    elif (alone and not mine.ep) or _is_same_player(decision, character, mine, SAME_PLAYER):
        decision.emit(OrkumRenamed(character, player))
    else:
        decision.emit(OrkMoved(character, player, decision.new_id()))


def _is_same_player(decision: Decision, character: str, orkum: Orkum, default: str) -> bool:
    if not orkum.player:
        return True
    ork = decision.state.character(character)
    details = (
        f"{ork.name} is in {orkum.title}, which has {orkum.ep:,} EP.",
        f"The same player keeps that EP. Another takes {ork.name}, and the EP stays with {orkum.player}.",
    )
    choices = (default, *({SAME_PLAYER, ANOTHER_PLAYER} - {default}))
    text = f"Is {ork.player} the same player as {orkum.player}?"
    question = Question(f"orkum {character} {ork.player}", text, details, choices, default=default)
    return decision.ask(question, str, default) == SAME_PLAYER


def check_one_balance(decision: Decision, character: str) -> None:
    """Two rows of one import may not give the same player different EP."""
    game = OrkFudge.of(decision.state)
    orkum = game.orkum_of(decision.state, character)
    given = [
        f"{change.after['value']} EP for {decision.state.name_of(event.character)}"
        for event in decision.events
        if isinstance(event, SheetEdited) and event.book == game.key and game.sheet(event.character).orkum == orkum.id
        for change in event.changes
        if change.after and change.id == "ep"
    ]
    if len(given) > 1:
        raise Refused(
            f"There is {given[0]} and {given[1]}, but both are in {orkum.title}, which has one balance. "
            "Give the same EP on each row, or on one row only.",
            "ep",
        )


class SpendTrouble(Command, frozen=True):
    title = "Trouble spent"
    kind = "trouble"
    character: str
    trouble: int
    bonus: int

    def decide(self, decision: Decision) -> None:
        name = decision.state.character(self.character).name
        sheet = OrkFudge.of(decision.state).sheet(self.character)
        require(sheet.trouble, f"{name} has no Trouble to spend.", "trouble")
        within(self.trouble, f"The Trouble that {name} can spend", 1, sheet.trouble, "trouble")
        within(self.bonus, "The number of bonus points", 0, MAX_COUNT - sheet.bonus, "bonus")
        decision.emit(TroubleSpent(self.character, self.trouble, self.bonus))


class TradeBonus(Command, frozen=True):
    title = "Bonus points traded"
    kind = "trouble"
    spends = True
    character: str
    points: int

    def decide(self, decision: Decision) -> None:
        name = decision.state.character(self.character).name
        held = OrkFudge.of(decision.state).sheet(self.character).bonus
        require(held, f"{name} has no bonus points. Spending Trouble gives them.", "points")
        require(1 <= self.points <= held, f"{name} has {count(held, 'bonus point')}. Trade 1 to {held}.", "points")
        decision.emit(BonusTraded(self.character, self.points))

    def open_to(self, character: str, state: State) -> bool:
        return same_orkum(state, character, self.character)
