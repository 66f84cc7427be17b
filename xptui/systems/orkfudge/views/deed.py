"""One deed before and after its roll: the chance, what is at stake, and the dice."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from xptui.common.dice import NEW_THROW
from xptui.common.key_names import key_for
from xptui.common.numbers import percent
from xptui.common.refusal import Refused
from xptui.common.text import count
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field
from xptui.core.views.lists import Column, Row
from xptui.systems.orkfudge.commands.telling import TellDeed
from xptui.systems.orkfudge.events.tale import untold
from xptui.systems.orkfudge.rules import dice
from xptui.systems.orkfudge.rules.ladder import FAIR, Level, show_level, signed
from xptui.systems.orkfudge.rules.tale import gain, to_meet
from xptui.systems.orkfudge.state import OrkFudge, tellers
from xptui.systems.orkfudge.state.tale import Deed, Tale
from xptui.systems.orkfudge.views.drawing import short
from xptui.systems.orkfudge.views.tallies import outcome

COLUMNS = (
    Column("Ork", 11, grow=1, most=22),
    Column("Deed", 14, grow=4, most=70),
    Column("Difficulty", 10),
    Column("Chance", 6),
    Column("Outcome", 14),
)


class RollSettings(Struct, frozen=True):
    """What the GM has set for a roll that is still to be made."""

    difficulty: Level = FAIR
    witnessed: bool | None = None


class DeedView:
    def __init__(self, state: State, tale: Tale, deed: Deed, by: tellers.Teller | None, settings: RollSettings) -> None:
        self.state, self.tale, self.deed, self.settings = state, tale, deed, settings
        self.by = by if tale.played is not None else None
        self.obstacle = tellers.obstacle(state, tale, deed, self.by) if self.by and not deed.telling else None
        self.push = (
            tellers.push_needed(tale, deed, self.by) if self.by and not (deed.telling or self.obstacle) else None
        )
        self.item = OrkFudge.of(state).items.get(deed.item or "")
        self.witnessed = deed.witnessed if settings.witnessed is None else settings.witnessed
        if told := deed.telling:
            self.skill, self.difficulty, self.seen = told.skill, told.difficulty, told.witnessed
        else:
            self.skill, self.difficulty = by.level if by else FAIR, settings.difficulty
            self.seen = self.by.saw(self.witnessed) if self.by else self.witnessed
        self.to_meet = to_meet(self.difficulty, self.seen)
        self.chance = dice.chance(self.skill, self.to_meet)

    @property
    def open(self) -> bool:
        """It can still be rolled for, if only by pushing."""
        return bool(self.by and not self.obstacle and not self.deed.telling)

    @property
    def stake(self) -> str:
        """For the table, while the dice are thrown."""
        needs = f"needs {signed(self.to_meet - self.skill)} or more: {percent(self.chance)}"
        return f"a push {needs}" if self.push else needs

    def command(self, typed: str = "", push: bool = False) -> TellDeed:
        return TellDeed(self.tale.run, self.deed.id, self.difficulty, typed, push, self.witnessed)

    def row(self) -> Row:
        deed = self.deed
        who = look.info(f"↳ {self.item.name}") if self.item else self.state.name_of(deed.character)
        if self.obstacle or (not deed.telling and self.tale is OrkFudge.of(self.state).told):
            why = self.obstacle.brief if self.obstacle else "not told"
            return [look.muted(who), look.muted(deed.what), "", "", outcome(deed) or look.muted(why)]
        level = look.join(short(self.difficulty), "" if self.seen else look.warn("+1"), gap=" ")
        chance = f"{percent(self.chance):>5}" if self.by or deed.telling else ""
        if deed.telling:
            return [who, look.muted(deed.what), look.muted(level), look.muted(chance), outcome(deed)]
        note = outcome(deed) or look.warn("past the cap" if self.push else "")
        return [who, deed.what, level, look.strong(chance), note]

    def lines(self, most: int = 1000) -> Iterator[look.Text]:
        """The deed in at most so many letters, then its figures."""
        name = self.state.name_of(self.deed.character)
        doer = look.strong(f"{name} with {self.item.name}" if self.item else name).truncate(most // 2, ellipsis=True)
        yield look.join(doer, self.deed.what, gap=" ").truncate(most, ellipsis=True)
        if self.obstacle:
            yield look.muted(self.obstacle.message)
        elif told := self.deed.telling:
            yield self._against()
            pushed = look.warn(f"pushed past the {told.pushed}") if told.pushed else ""
            result = f"{show_level(told.result)} {'meets' if told.gain else 'misses'} it"
            yield look.join(outcome(self.deed), look.muted(result), pushed, gap="  ")
        elif self.by:
            yield self._against()
            needs = self.to_meet - self.skill
            odds = f"{dice.ways(self.skill, self.to_meet)}/{dice.OUTCOMES} = {percent(self.chance)}"
            need = look.muted(f"on {signed(needs)} and up")
            yield look.join(look.gauge(self.chance, 1, 9, "success"), look.strong(odds), need, gap=" ")
            yield self._stake(self.by, name)

    def status(self, woke: bool) -> look.Text:
        """The roll that was just made, short enough for the status line."""
        name = self.item.name if self.item else self.state.name_of(self.deed.character)
        more: look.Text = look.muted(self.deed.what)
        if woke:
            more = look.accent("It wakes: Armour Piercing, and +1 to damage.")
        elif self.by and self.deed.telling and self.deed.telling.brought_trouble:
            more = look.bad(f"for {self.state.name_of(self.by.id)} too. No more rolls for {name}.")
        return look.join(look.good("✓"), look.strong(name), outcome(self.deed), more, gap=" ")

    def _against(self) -> look.Text:
        unseen = "" if self.seen else f" + 1 not witnessed = {show_level(self.to_meet)}"
        return look.muted(f"{show_level(self.skill)} + 4dF against {show_level(self.difficulty)}{unseen}")

    def _stake(self, by: tellers.Teller, name: str) -> look.Text:
        if self.item:
            wakes = self.item.spear and not self.item.awake
            return look.info("A success wakes the Household Spear." if wakes else "Outside the cap and the share.")
        if self.push:
            both = f"{name} and {self.state.name_of(by.id)}"
            return look.warn(f"A push risks {percent(1 - self.chance)}: Trouble for {both}, and no more rolls.")
        left = self.tale.tally(self.deed.character).left(by.zhoosha)
        return look.muted(f"{count(left, 'attempt')} left under Zhoosha {by.zhoosha}")

    def check_rollable(self) -> None:
        """Without pushing."""
        untold(self.tale, self.deed.id)
        if self.push:
            cause = "That deed is vetoed" if self.push == "veto" else "Zhoosha allows no more rolls for that ork"
            raise Refused(f"{cause}. Press {key_for('tale.push', 'p')} to push.")
        if self.obstacle:
            raise Refused(self.obstacle.message)

    def dice_form(self, typed: str = "") -> FormView[TellDeed]:
        field = Field(
            "dice",
            "Dice",
            typed,
            "Four of + - 0, or their total. n throws undone dice anew.",
            note=self._result_of,
            change=None,
        )
        title = f"Push past the {self.push}" if self.push else "Roll for the deed"
        return FormView(title, [field], lambda v: self.command(v["dice"], bool(self.push)), list(self.lines()))

    def _result_of(self, typed: str) -> look.Text:
        """What some dice would come to, as they are typed."""
        if not typed:
            return "blank: xptui rolls"
        if typed.casefold() == NEW_THROW:
            return "xptui throws anew"
        result = self.skill + dice.read_roll(typed).total
        won = gain(result, self.to_meet, OrkFudge.of(self.state).rules)
        if won:
            return look.good(f"{show_level(result)}: +{won} {'Fana' if self.item else 'EP'}")
        return look.bad(f"{show_level(result)}: {'Trouble' if self.push else 'no gain'}")

    def odds(self) -> Iterator[look.Text]:
        """Every result that the dice can give, the best first."""
        rolled = self.deed.telling.roll.total if self.deed.telling else None
        for total, ways in reversed(dice.WAYS.items()):
            met, length = self.skill + total >= self.to_meet, -(-ways // 3)
            yield look.join(
                look.muted(f"{signed(total):>2} "),
                (look.strong if met else look.muted)(f"{short(self.skill + total):12}"),
                look.good("━" * length) if met else look.muted("─" * length),
                look.muted(f" {percent(Fraction(ways, dice.OUTCOMES))}"),
                look.accent(" ◀") if total == rolled else "",
            )
