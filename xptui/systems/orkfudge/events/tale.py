"""What happens in a tale, from the first deed jotted to the teller's share."""

from xptui.common.refusal import Refused, require
from xptui.common.text import listed
from xptui.core.event import Dice, Event, Line
from xptui.core.state import State
from xptui.systems.orkfudge.events.orkums import add_ep, item_name
from xptui.systems.orkfudge.rules.dice import OUTCOMES, ways
from xptui.systems.orkfudge.rules.ladder import show_level, signed
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.state.tale import Deed, Tale, Telling

KEPT_TALES = 12
"""On an item."""


class TaleEvent(Event, frozen=True):
    run: int

    def of_run(self) -> int:
        return self.run

    def being_told(self, state: State) -> Tale:
        tale = OrkFudge.open_tale(state, self.run)
        require(tale.teller, f"The tale of run {self.run} has no teller yet.", "teller")
        return tale


def die_key(deed: str) -> str:
    return f"deed {deed}"


def untold(tale: Tale, id: str) -> Deed:
    deed = tale.deed(id)
    if deed.telling:
        raise Refused("That deed has been told. Undo its roll to tell it again.", "deed")
    return deed


class DeedEvent(TaleEvent, frozen=True):
    deed: str
    character: str
    what: str

    def involves(self) -> tuple[str, ...]:
        return (self.character,)


class DeedJotted(DeedEvent, tag="orkfudge.DeedJotted", frozen=True):
    witnessed: bool = True
    item: str | None = None
    name: str = ""
    """Of the item."""
    amends: bool = False

    def new_ids(self) -> dict[str, str]:
        return {} if self.amends else {"item's deed" if self.item else f"deed of {self.character}": self.deed}

    def apply(self, state: State) -> None:
        state.character(self.character)
        if self.item:
            OrkFudge.of(state).item(self.item)
        tale = OrkFudge.open_tale(state, self.run)
        if self.amends:
            require(not untold(tale, self.deed).vetoed, "That deed has been vetoed. Undo the veto to change it.")
        tale.deeds[self.deed] = Deed(self.deed, self.character, self.what, self.witnessed, self.item)

    def describe(self, state: State) -> Line:
        subject = f" for {item_name(state, self.item, self.name)}" if self.item else ""
        text = f"had a deed {'amended' if self.amends else 'jotted'}{subject}: {self.what}"
        return Line(text + ("" if self.witnessed else " (not witnessed)"), (), self.character)


class DeedStruck(DeedEvent, tag="orkfudge.DeedStruck", frozen=True):
    def apply(self, state: State) -> None:
        tale = OrkFudge.open_tale(state, self.run)
        del tale.deeds[untold(tale, self.deed).id]
        tale.order = [id for id in tale.order if id != self.deed]
        if not tale.deeds and not tale.teller:
            del OrkFudge.of(state).tales[self.run]

    def describe(self, state: State) -> Line:
        return Line(f"had a deed struck out: {self.what}", (), self.character)


class TaleDue(TaleEvent, tag="orkfudge.TaleDue", frozen=True):
    """The run is over, and its attendance is kept for as long as the tale waits."""

    def apply(self, state: State) -> None:
        if self.run in OrkFudge.of(state).tales:
            OrkFudge.open_tale(state, self.run)

    def describe(self, state: State) -> Line:
        return Line(f"The tale of run {self.run} waits to be told")


class TaleBegun(TaleEvent, tag="orkfudge.TaleBegun", frozen=True):
    public = True
    character: str
    skill: str | None
    name: str
    level: int
    zhoosha: int

    def apply(self, state: State) -> None:
        tale = OrkFudge.open_tale(state, self.run)
        require(tale.played is not None, f"Run {self.run} is still being played. Its tale is told once it has ended.")
        require(OrkFudge.open(state, self.character).zhoosha is not None, "It needs a teller with Zhoosha.")
        if tale.rolls and tale.teller != self.character:
            raise Refused(f"{state.name_of(tale.teller or '')} has begun this tale. Undo its rolls first.", "teller")
        tale.teller, tale.skill = self.character, self.skill

    def describe(self, state: State) -> Line:
        working = f"{show_level(self.level)} {self.name}; Zhoosha {self.zhoosha}"
        return Line(f"tells the tale of run {self.run}", (working,), self.character)

    def involves(self) -> tuple[str, ...]:
        return (self.character,)


class DeedVetoed(DeedEvent, tag="orkfudge.DeedVetoed", frozen=True):
    public = True

    def apply(self, state: State) -> None:
        tale = self.being_told(state)
        deed = untold(tale, self.deed)
        require(not deed.vetoed, "That deed has been vetoed already.", "deed")
        require((deed.character, deed.what) == (self.character, self.what), "It vetoes the deed as it was then.")
        deed.vetoed = True
        tale.order.append(deed.id)

    def describe(self, state: State) -> Line:
        return Line(f"“{self.what}”: vetoed by the GM", (), self.character)


class DeedTold(DeedEvent, tag="orkfudge.DeedTold", frozen=True):
    public = True
    teller: str
    zhoosha: int
    telling: Telling
    item: str | None = None
    name: str = ""
    """Of the item."""
    wakes: bool = False

    def fallen(self) -> Dice:
        roll = self.telling.roll
        return {die_key(self.deed): roll.faces or str(roll.total)}

    def apply(self, state: State) -> None:
        tale, telling = self.being_told(state), self.telling
        deed = untold(tale, self.deed)
        require(tale.teller == self.teller, "It was told by another teller.")
        require((deed.character, deed.item) == (self.character, self.item), "It tells the deed as it was then.")
        if self.item:
            self._pay_item(state, deed, self.item)
        else:
            self._pay_ork(state, tale, deed)
        deed.telling, deed.what = telling, self.what
        tale.order = [*(id for id in tale.order if id != deed.id), deed.id]

    def _pay_item(self, state: State, deed: Deed, id: str) -> None:
        item, gain = OrkFudge.of(state).item(id), self.telling.gain
        require(not deed.vetoed, "It rolls for a deed that is vetoed.")
        if self.wakes != bool(gain and item.spear and not item.awake):
            state.differs(f"It follows the waking of {item.name}.")
        if gain:
            item.fana += gain
            item.tales = (*item.tales, (self.run, self.what))[-KEPT_TALES:]

    def _pay_ork(self, state: State, tale: Tale, deed: Deed) -> None:
        tally = tale.tally(self.character)
        require(not tally.locked_out, "It comes after a failed push.")
        pushed = self.telling.pushed
        require(pushed == tally.push_needed(self.zhoosha, deed.vetoed), f"It was {'a' if pushed else 'no'} push.")
        add_ep(state, self.character, self.telling.gain)
        if self.telling.brought_trouble:
            for id in (self.character, self.teller):
                OrkFudge.open(state, id).trouble += 1

    def describe(self, state: State) -> Line:
        told = self.telling
        if self.item:
            name = item_name(state, self.item, self.name)
            outcome = f"+{told.gain} Fana for {name}" if told.gain else f"nothing for {name}"
        elif told.brought_trouble:
            outcome = f"1 Trouble, 1 for {state.name_of(self.teller)}, and no more rolls"
        else:
            outcome = f"+{told.gain} EP" if told.gain else "no gain"
        pushed = f"pushed past the {told.pushed}, " if told.pushed else ""
        unseen = "" if told.witnessed else f" + 1 not witnessed = {show_level(told.to_meet)}"
        working = (
            f"Skill {show_level(told.skill)}, dice {signed(told.roll.total)}: {show_level(told.result)}",
            f"Difficulty {show_level(told.difficulty)}{unseen}; chance {ways(told.skill, told.to_meet)}/{OUTCOMES}",
            *([f"1 + margin {told.gain - 1} = {told.gain}"] if told.gain > 1 else []),
        )
        return Line(f"“{self.what}”: {pushed}{told} → {outcome}", working, self.character)

    def involves(self) -> tuple[str, ...]:
        return self.character, self.teller


class TaleClosed(TaleEvent, tag="orkfudge.TaleClosed", frozen=True):
    public = True
    character: str | None
    """The teller. None if it was dropped untold."""
    gains: tuple[tuple[str, int], ...] = ()
    """Of the other player characters who were played."""
    ep: int = 0
    """Paid to the teller."""
    unpaid: str = ""
    """Why a share went to no one."""

    def apply(self, state: State) -> None:
        game, tale = OrkFudge.of(state), OrkFudge.open_tale(state, self.run)
        require(tale.played is not None, f"Run {self.run} is still being played.")
        require(tale.teller == self.character, "It closes the tale under another teller.")
        if self.character:
            require(self.gains == tuple((id, tale.tally(id).gain) for id in tale.others), "It sums up other gains.")
            add_ep(state, self.character, self.ep)
            game.told = tale
        del game.tales[self.run]
        game.latest_told = max(game.latest_told, self.run)

    def describe(self, state: State) -> Line:
        if not self.character:
            return Line(f"The tale of run {self.run} was dropped untold")
        gains = listed(f"{state.name_of(id)} {gain}" for id, gain in self.gains)
        share = min((gain for _, gain in self.gains), default=0)
        working = f"The lowest of {gains} is {share}" if gains else "No other player character was played"
        earned = self.unpaid or (f"+{self.ep} EP for the telling" if self.ep else "nothing for the telling")
        total = sum(gain for _, gain in self.gains)
        return Line(f"ended the tale of run {self.run}: {total} EP for the party, {earned}", (working,), self.character)

    def involves(self) -> tuple[str, ...]:
        return (self.character, *(id for id, _ in self.gains)) if self.character else ()
