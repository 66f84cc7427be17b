"""The whole party in a fight: HP, exp and what each has running, worked from one line of typing."""

import re
from collections import Counter
from collections.abc import Iterator

from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.common.text import count, quoted, search
from xptui.core.seat import Outcome
from xptui.core.views import look
from xptui.core.views.dialogs import FormView, PickView
from xptui.core.views.fields import Field, Values
from xptui.core.views.ledger_lines import outcome_line
from xptui.core.views.lists import Column, Row
from xptui.systems.anime.commands.fighting import PayRound
from xptui.systems.anime.commands.spending import EndEffects, SetHp, Spend, hp_after
from xptui.systems.anime.events.exp import ExpSpent
from xptui.systems.anime.rules.prices import MAX_QUANTITY
from xptui.systems.anime.rules.rating import Rating
from xptui.systems.anime.state import Sheet
from xptui.systems.anime.state.offers import Offer, offers
from xptui.systems.anime.state.rounds import Due, next_round, unpaid_needs
from xptui.systems.anime.views.sheet import effect_line
from xptui.systems.anime.views.shop import ShopPage, party_rows

COLUMNS = (
    Column("Name", 15, grow=1, most=20),
    Column("HP", 6, right=True),
    Column("", 8, spare=1),
    Column("Exp", 5, right=True),
    Column("Round", 5, right=True),
    Column(" Running", 26, grow=3),
)
PROMPT = "A letter or two of a name, then -7 for damage or +3 to heal"

_LINE = re.compile(r"(?P<name>.*?)\s*(?P<hp>=\s*[-−]?[\d/]*|[-−+]\s*[\d.,]*)?")
_OFFER_COLUMNS = (Column(grow=1), Column(width=12, right=True), Column(width=24))


class Fight(ShopPage):
    """Set `typed`, and `character` to the row under the cursor."""

    @property
    def keys(self) -> list[str]:
        return list(party_rows(self.seat.state))

    def _part(self, part: str) -> str:
        line = _LINE.fullmatch(self.typed.strip())
        return (line and line[part]) or ""

    def named(self) -> str | None:
        """Whom the typed letters find."""
        name = self._part("name")
        return next(iter(search(name, self.keys, self.seat.state.name_of)), None) if name else None

    def _dues(self, character: str) -> list[Due]:
        known = self.seat.actor.runs(character)
        return next_round(self.game, self.game.sheet(character), self.seat.state.run) if known else []

    def row(self, character: str) -> Row:
        state, sheet, dues = self.seat.state, self.game.sheet(character), self._dues(character)
        who, hp = state.characters[character], sheet.hp
        cost = sum(each.exp for each in dues)
        price = look.bad(f"✗ {cost:,}") if any(each.short for each in dues) else f"{cost:,}" if cost else look.NIL
        effects = (each.label if each.per_round else effect_line(each) for each in sheet.under_way(state.run))
        running = look.join(self.condition(sheet), *effects, gap=", ")
        return [
            look.muted(who.name) if who.absent or who.npc else who.name,
            (look.bad if hp.current < 0 else look.strong)(f"{hp.current}/{hp.max}") if hp else look.muted("–"),
            look.gauge(hp.current, hp.max, 8, "success") if hp else "",
            f"{sheet.exp:,}",
            price,
            look.join(" ", running),
        ]

    def condition(self, sheet: Sheet) -> look.Text:
        needs = {each.item for each in unpaid_needs(self.game, sheet, self.seat.state.run)}
        return look.bad("dying") if "alive" in needs else look.warn("unconscious") if needs else ""

    def detail(self) -> Iterator[look.Text]:
        """What Enter would do with the line, or else the chosen character's next round."""
        if not self.character:
            return
        try:
            if hp := self.hp_command():
                after, was = hp_after(self.sheet.hp, hp.hp), self.sheet.hp
                change = f"{was.current} → " if was else ""
                yield look.join(look.strong(self.name), look.accent(f" HP {change}{after.current} of {after.max}"))
                return
        except Refused as refusal:
            yield look.warn(str(refusal))
            return
        dues = self._dues(self.character)
        yield look.join(look.strong(self.name), look.muted(" in the next round" if dues else ": Enter spends exp."))
        yield from self.next_round()

    def next_round(self) -> Iterator[look.Text]:
        dues = self._dues(self.character)
        left = self.sheet.exp - (paid := sum(each.exp for each in dues if each.outcome == "pays"))
        yield from (look.join(f"  {each.effect.label}: ", _outcome(each)) for each in dues)
        if paid:
            more = count(left // paid, "more round")
            yield look.muted(f"  {self.sheet.exp:,} − {paid:,} = {left:,} exp, enough for {more}")

    def hp_command(self) -> SetHp | None:
        """None if the line holds no number. It raises `Refused` if the line is not for someone whom this seat runs."""
        name, hp = self._part("name"), self._part("hp")
        require(not name or self.named(), f"No name matches {quoted(name)}. Type as in “mi -7”, “mi +3” or “mi =12”.")
        require(self.seat.actor.runs(self.character), f"{self.name} is for their player and the GM.")
        return SetHp(self.character, hp.removeprefix("=") if "/" in hp else hp) if hp else None

    def pay_round(self) -> PayRound:
        """The GM pays for everyone. A player pays for the chosen character if that is theirs, or else their first."""
        paying = [id for id in self.keys if self._dues(id)]
        require(paying, "Nothing is running that is paid for by the round. Enter starts something.")
        if self.seat.actor.is_gm:
            return PayRound(tuple(paying))
        return PayRound((self.character if self.character in paying else paying[0],))

    def spends(self) -> PickView[Offer]:
        """What is paid for by the round comes first."""
        found = [each for each in offers(self.game, self.sheet, "in play") if not each.obstacle]
        found.sort(key=lambda each: each.row.unit != "round")
        return self._pick(f"{self.name} spends, of {self.sheet.exp:,} exp", found)

    def staying_up(self, before: Rating | None) -> PickView[Offer] | None:
        """The spends that apply, if HP has just fallen below 0 or below minus the max."""
        hp, needs = self.sheet.hp, unpaid_needs(self.game, self.sheet, self.seat.state.run)
        was = before.current if before else 0
        if hp and needs and any(hp.current < limit <= was for limit in (0, -hp.max)):
            return self._pick(f"{self.name} is at {hp.current} HP. Pay for this round?", needs)
        return None

    def _pick(self, title: str, found: list[Offer]) -> PickView[Offer]:
        def reach(offer: Offer) -> look.Text:
            if most := offer.price.most_for(self.sheet.exp):
                return look.muted(f" enough for {count(most, offer.row.unit)}")
            return look.bad(f" ✗ {offer.price.exp - self.sheet.exp:,} short")

        return PickView(title, {each: [each.label, each.rate, reach(each)] for each in found}, _OFFER_COLUMNS)

    def spend(self, offer: Offer, quantity: int = 1) -> Spend:
        return Spend(self.character, offer.item, quantity, offer.target)

    def points_form(self, offer: Offer) -> FormView[Spend]:
        spend, units = self.spend(offer), f"{offer.row.unit}s"

        def build(values: Values) -> Spend:
            points = whole(values["quantity"], f"The number of {units}", 1, MAX_QUANTITY, "quantity")
            return Spend(spend.character, spend.item, points, spend.target)

        field = Field("quantity", units.capitalize(), "" if units == "points" else "1", needed=True)
        return FormView(f"{self.name}: {offer.label}", [field], build)

    def endings(self) -> PickView[EndEffects]:
        effects = self.sheet.under_way(self.seat.state.run)
        require(effects, f"{self.name} has nothing running.")
        options = {EndEffects(self.character, each.item, each.target): [effect_line(each)] for each in effects}
        everything = {EndEffects(self.character): [look.strong("All of them")]} if effects[1:] else {}
        return PickView(f"{self.name} ends", options | everything)


def result_lines(outcome: Outcome, width: int) -> list[look.Text]:
    """Each remark has a line, so that no one who cannot pay goes unnamed."""
    if not outcome.record or outcome.record.kind == "undo":
        return [look.as_styled(outcome_line(outcome, width)).truncate(width, ellipsis=True)]
    summary = outcome.record.summary
    if outcome.record.title == PayRound.title:
        paid = Counter[str]()
        for event in outcome.events:
            paid.update({id: event.exp if isinstance(event, ExpSpent) else 0 for id in event.involves()})
        summary = "Round paid: " + ", ".join(f"{outcome.after.name_of(id)} {exp:,}" for id, exp in paid.items())
    return [look.done(summary).truncate(width, ellipsis=True), *map(look.warn, outcome.remarks)]


def _outcome(due: Due) -> look.Text:
    return {
        "pays": look.accent(f"{due.exp:,} exp"),
        "short": look.bad(f"✗ {due.exp:,} exp, {due.short:,} short"),
        "paid ahead": look.info(f"{count(due.effect.ahead, 'round')} paid ahead"),
        "included": look.muted("included in staying conscious"),
        "ends": look.muted("no longer applies, and ends"),
    }[due.outcome]
