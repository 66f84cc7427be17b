"""The next round of a fight, for several characters at once."""

from xptui.common.refusal import require
from xptui.core.command import Command, Decision
from xptui.core.state import State
from xptui.systems.anime.commands.spending import Spend
from xptui.systems.anime.events.exp import EffectsEnded, PaidRoundUsed
from xptui.systems.anime.state import Anime
from xptui.systems.anime.state.rounds import next_round


class PayRound(Command, frozen=True):
    """One more round of all that they have running. Whoever cannot pay is named, and the others still do."""

    title = "Next round"
    kind = "spent in play"
    spends = True
    characters: tuple[str, ...]

    def open_to(self, character: str, state: State) -> bool:
        return self.characters == (character,)

    def decide(self, decision: Decision) -> None:
        state, game, unpaid = decision.state, Anime.of(decision.state), []
        for character in dict.fromkeys(self.characters):
            name = state.active(character).name
            for effect, outcome, _, short in next_round(game, game.sheet(character), state.run):
                if outcome == "pays":
                    Spend(character, effect.item, 1, effect.target).decide(decision)
                elif outcome == "paid ahead":
                    decision.emit(PaidRoundUsed(character, effect.item, effect.target, effect.label))
                elif outcome == "ends":
                    decision.emit(EffectsEnded(character, effect.item, effect.target, effect.label))
                elif outcome == "short":
                    unpaid.append(f"{name} cannot pay for {effect.label}: {short:,} exp short.")
        require(decision.events, " ".join(unpaid) or "Nothing is running that is paid for by the round.")
        decision.remarks[:0] = unpaid
