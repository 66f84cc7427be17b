"""What an ork or an item could buy next, given what is already in the cart."""

from collections.abc import Iterator

from xptui.common.text import alphabetical
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.orkfudge.commands.spending import PricedCart, Raise, next_step, tied_level, virtue_traits
from xptui.systems.orkfudge.events.purchases import ZHOOSHA, TraitRaised
from xptui.systems.orkfudge.rules import prices
from xptui.systems.orkfudge.rules.ladder import HIGHEST, TERRIBLE, show_level
from xptui.systems.orkfudge.state import VIRTUE_IDS, Item, OrkFudge, Sheet, Trait
from xptui.systems.orkfudge.views.drawing import RUNGS, rungs, short
from xptui.systems.orkfudge.views.sheet import about


class Offers:
    def __init__(self, state: State, priced: PricedCart) -> None:
        self.game, self.run, self.priced = OrkFudge.of(state), state.run, priced
        self.bearer = priced.bearer
        skills = sorted(self.bearer.traits.values(), key=lambda each: alphabetical(each.name))
        self.traits = {each.id: each for each in (*skills, *virtue_traits(self.game, self.bearer))}
        self.zhoosha = self.bearer.zhoosha if isinstance(self.bearer, Sheet) else None
        self._in_cart = {each.trait: each for each in reversed(priced.bought) if isinstance(each, TraitRaised)}

    def order(self, trait: Trait) -> Raise:
        """A trait that is only in the cart has no lasting id yet, so it goes by its name."""
        if trait.id in self._in_cart and self._in_cart[trait.id].new:
            return Raise(name=trait.name, virtue=trait.virtue)
        return Raise(trait.id)

    def names(self) -> dict[str, list[str]]:
        zhoosha = {} if self.zhoosha is None else {ZHOOSHA: ["Zhoosha"]}
        return {id: [each.name] for id, each in self.traits.items()} | zhoosha

    def columns(self) -> list[Column]:
        """Long names and conditions come before the drawing of the ladder."""
        name = max((len(each.name) for each in self.traits.values()), default=0)
        return [
            Column("Trait", max(11, min(name, 20)), grow=1, most=max(24, name + 2)),
            Column("Level", 9),
            Column("", RUNGS, spare=1),
            Column("Next", 4, right=True),
            Column("Limit", 20, grow=1) if isinstance(self.bearer, Item) else Column("", 12, grow=1),
        ]

    def rows(self) -> dict[str, Row]:
        rows: dict[str, Row] = {}
        for id, trait in self.traits.items():
            if id == VIRTUE_IDS[0]:
                rows["virtues"] = look.heading(look.muted("Virtues"))
            rows[id] = self._row(trait)
        if self.zhoosha is not None:
            rows[ZHOOSHA] = ["Zhoosha", look.strong(str(self.zhoosha)), "", look.muted("?"), look.muted("GM's price")]
        if self.bearer.gifts:
            rows["gifts"] = look.heading(look.muted("Gifts  "), ", ".join(self.bearer.gifts))
        return rows

    def _row(self, trait: Trait) -> Row:
        level = (look.accent if trait.id in self._in_cart else look.strong)(short(trait.level))
        cells: list[look.Text] = [trait.name, level, rungs(trait.level, tied_level(self.bearer, trait))]
        if trait.level >= HIGHEST:
            return cells
        step = next_step(self.bearer, trait)
        cost = (look.good if step.cost <= self.priced.balance - self.priced.total else look.muted)(str(step.cost))
        note: look.Text = look.muted(trait.condition)
        if trait.id in self._in_cart:
            return [*cells, "", look.accent("in the cart")]
        if self.game.rules.one_step == "per run" and self.bearer.raised.get(trait.id) == self.run:
            return [*cells, "", look.warn("up this run")]
        if trait.virtue is not None:
            name = self.game.rules.virtue_names[trait.virtue]
            note = look.warn(f"▴ {name}") if step.surcharge else look.muted(name)
        return [*cells, cost, note]

    def detail(self, id: str | None) -> Iterator[look.Text]:
        trait = self.traits.get(id or "")
        if trait and trait.level < HIGHEST:
            step, virtue = next_step(self.bearer, trait), tied_level(self.bearer, trait)
            permission = look.warn(", with the GM's permission") if step.needs_permission else ""
            yield look.join(f"{trait.name}, {step}: ", look.strong(f"{step.working} {self.priced.unit}"), permission)
            if virtue is not None and trait.virtue is not None:
                advice = prices.virtue_first(self.game.rules.virtue_names[trait.virtue], virtue, [step])
                yield from [look.info(advice)] if advice else []
        if id == ZHOOSHA:
            yield "One more attempt for each ork in a tale, for the EP that the GM asks."
        if trait and trait.condition:
            yield look.figure("Limit:", trait.condition)
        if isinstance(self.bearer, Item):
            yield look.muted(about(self.bearer))
            yield from tales_of(self.bearer)


def tales_of(item: Item, most: int | None = None) -> list[look.Text]:
    told = [look.join(look.muted(f"Run {run}: "), deed) for run, deed in reversed(item.tales)]
    return [*told[:most]] or [look.muted("No tale has been told of it yet.")]


def price_list() -> Iterator[look.Text]:
    yield look.muted(f"{'A step to':14}{'Skill':>6}{'Virtue':>7}")
    for step in prices.steps(TERRIBLE, TERRIBLE + 9):
        virtue = prices.step(step.to - 1, attribute=True).cost
        permission = look.muted(" GM") if step.needs_permission else ""
        yield look.join(f"{show_level(step.to):14}{step.cost:6}{virtue:7}", permission)
