"""Telling a tale: the teller, each roll, vetoes and the close."""

from msgspec import structs

from xptui.common.dice import NEW_THROW
from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.common.text import count
from xptui.core.availability import engage
from xptui.core.command import Command, Decision
from xptui.systems.orkfudge.commands.items import wake
from xptui.systems.orkfudge.events.tale import DeedTold, DeedVetoed, TaleBegun, TaleClosed, die_key, untold
from xptui.systems.orkfudge.rules import dice
from xptui.systems.orkfudge.rules import tale as rules
from xptui.systems.orkfudge.rules.ladder import FAIR, HIGHEST, TERRIBLE, Level
from xptui.systems.orkfudge.state import OrkFudge, tellers
from xptui.systems.orkfudge.state.tale import Tale, Telling


class ChooseTeller(Command, frozen=True):
    """The teller can change until the first roll, and the skill at any time."""

    title = "Teller"
    kind = "tale"
    run: int
    character: str
    skill: str | None = None

    def decide(self, decision: Decision) -> None:
        state, game = decision.state, OrkFudge.of(decision.state)
        tale, who, sheet = game.tale(state, self.run), state.active(self.character), game.sheet(self.character)
        require(sheet.zhoosha is not None, f"{who.name} is no Tala. Give them a Zhoosha on their sheet.", "teller")
        require(not who.hidden, f"{who.name} is hidden, and a teller speaks before the party.", "teller")
        require(self.skill is None or self.skill in sheet.traits, f"{who.name} does not have that skill.", "skill")
        if (tale.teller, tale.skill) == (who.id, self.skill):
            return
        chosen = tellers.teller(state, tale, who.id, self.skill)
        first = next(iter(tellers.candidates(state, tale)), chosen)
        if first.precedence < chosen.precedence and tale.teller != who.id:
            claim = "a player's Tala who was there" if first.was_there else "a player's Tala"
            decision.object(f"{state.name_of(first.id)}, {claim}, has the first claim to tell it.")
        decision.emit(TaleBegun(self.run, who.id, self.skill, chosen.skill, chosen.level, chosen.zhoosha))


class TellDeed(Command, frozen=True):
    title = "Deed told"
    kind = "tale"
    run: int
    deed: str
    difficulty: Level = FAIR
    dice: str = ""
    """As typed. Left blank, the app rolls, and `n` has it throw anew."""
    push: bool = False
    witnessed: bool | None = None
    """None is as it was jotted."""

    def decide(self, decision: Decision) -> None:
        state, game = decision.state, OrkFudge.of(decision.state)
        tale, by = _begun(decision, self.run)
        deed = untold(tale, self.deed)
        if obstacle := tellers.obstacle(state, tale, deed, by):
            raise Refused(obstacle.message, "deed")
        within(self.difficulty, "A difficulty", TERRIBLE, HIGHEST, "difficulty")
        pushed = tellers.push_needed(tale, deed, by)
        if pushed and not self.push:
            used = f"{state.name_of(deed.character)} has had the {count(by.zhoosha, 'roll')} that Zhoosha allows"
            raise Refused(f"{'That deed is vetoed' if pushed == 'veto' else used}. The teller may push.", "push")
        roll = dice.read_roll(self._thrown(decision))
        item = game.item(deed.item) if deed.item else None
        if item:
            decision.needs_approval(
                f"A roll for {item.name}: the deed must be noteworthy, and the item must have mattered."
            )
        elif not _may_earn(decision, deed.character):
            return
        seen = by.saw(deed.witnessed if self.witnessed is None else self.witnessed)
        gain = rules.gain(by.level + roll.total, rules.to_meet(self.difficulty, seen), game.rules)
        telling = Telling(roll, by.level, self.difficulty, seen, gain, pushed)
        name, wakes = (item.name, bool(gain and item.spear and not item.awake)) if item else ("", False)
        decision.emit(
            DeedTold(self.run, deed.id, deed.character, deed.what, by.id, by.zhoosha, telling, deed.item, name, wakes)
        )
        if item:
            wake(decision, item.id)

    def _thrown(self, decision: Decision) -> str:
        anew = self.dice.casefold() == NEW_THROW
        if self.dice and not anew:
            return self.dice
        return decision.die(die_key(self.deed), lambda random: dice.roll(random).faces, anew)


class VetoDeed(Command, frozen=True):
    title = "Veto"
    kind = "tale"
    run: int
    deed: str

    def decide(self, decision: Decision) -> None:
        deed = _begun(decision, self.run)[0].deed(self.deed)
        decision.emit(DeedVetoed(self.run, deed.id, deed.character, deed.what))


class CloseTale(Command, frozen=True):
    """Pay the teller's share. A tale that no one has begun is dropped."""

    title = "Tale closed"
    kind = "tale"
    run: int

    def decide(self, decision: Decision) -> None:
        tale = OrkFudge.of(decision.state).tale(decision.state, self.run)
        by = tellers.teller_of(decision.state, tale)
        waiting = (deed for deed in tale.deeds.values() if not (deed.telling or deed.vetoed))
        if left := sum(not (by and tellers.obstacle(decision.state, tale, deed, by)) for deed in waiting):
            decision.remark(f"That leaves {count(left, 'deed')} untold.")
        if not tale.teller:
            decision.emit(TaleClosed(self.run, None))
            return
        unpaid = ""
        if decision.state.character(tale.teller).npc:
            unpaid = "and an NPC takes no share"
        elif tale.share and not _may_earn(decision, tale.teller):
            unpaid = "and the share was passed over"
        gains = tuple((id, tale.tally(id).gain) for id in tale.others)
        decision.emit(TaleClosed(self.run, tale.teller, gains, 0 if unpaid else tale.share, unpaid))


def _begun(decision: Decision, run: int) -> tuple[Tale, tellers.Teller]:
    """The tale and its teller. The one proposed begins it, if no one has."""
    game = OrkFudge.of(decision.state)
    tale = game.tale(decision.state, run)
    require(tale.played is not None, f"Run {run} is still being played. Its tale is told once it has ended.", "run")
    by = tellers.teller_of(decision.state, tale)
    for told in decision.as_played(DeedTold):
        # A deed that is told again has the teller that it had, with the skill and the Zhoosha of that day.
        if tale.teller in (None, told.teller):
            by = tellers.teller(decision.state, tale, told.teller, tale.skill)
            by = structs.replace(by, level=told.telling.skill, zhoosha=told.zhoosha)
    if by is None:
        raise Refused("There is no Tala to tell it. Give a character a Zhoosha, or add an NPC Tala.", "teller")
    if not tale.teller:
        ChooseTeller(run, by.id).decide(decision)
    return game.tale(decision.state, run), by


def _may_earn(decision: Decision, character: str) -> bool:
    """The EP is the player's, so the deeds of an ork who has since fallen still earn it."""
    return decision.state.character(character).retired or engage(decision, character, "an award")
