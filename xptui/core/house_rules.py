"""Which systems a campaign uses, and its settings for each. A change touches later actions only."""

from collections.abc import Callable
from typing import get_args, get_type_hints

from msgspec import Struct, convert, structs

from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.common.text import listed, one_of, quoted
from xptui.core.command import Command, Decision
from xptui.core.event import Event, Line
from xptui.core.ports import NeedsNewer
from xptui.core.registry import SYSTEMS
from xptui.core.state import State


class Setting(Struct, frozen=True):
    """A field of a system's `HouseRules`: a bounded `int`, a `Literal` of words or a text, annotated with a `Meta`."""

    system: str
    key: str
    title: str
    description: str
    default: int | str
    choices: tuple[str, ...]
    low: int
    high: int
    tidy: Callable[[str], str] | None = None
    """Checks a text. It is the `Meta`'s `extra["tidy"]`."""

    @property
    def id(self) -> str:
        return f"{self.system}.{self.key}"

    def value(self, state: State) -> int | str:
        value: int | str = getattr(state.system_states[self.system].rules, self.key)
        return value

    def read(self, text: str) -> int | str:
        if self.tidy:
            try:
                return self.tidy(text)
            except Refused as refusal:
                raise Refused(str(refusal), self.id) from None
        if self.choices:
            return one_of(text, self.choices, f"choice for “{self.title}”", self.id)
        return whole(text, self.title, self.low, self.high, self.id)


def settings(key: str) -> list[Setting]:
    defaults = SYSTEMS(key).state_type().rules
    found = []
    for name, hint in get_type_hints(type(defaults), include_extras=True).items():
        kind, meta = get_args(hint)
        default = getattr(defaults, name)
        tidy = (meta.extra or {}).get("tidy")
        found.append(Setting(key, name, meta.title, meta.description, default, get_args(kind), meta.ge, meta.le, tidy))
    return found


def _set_rules(state: State, system: str, values: dict[str, int | str]) -> None:
    game = state.system_states[system]
    for key in values.keys() - game.rules.__struct_fields__:
        raise NeedsNewer(f"a house rule that this one does not know, “{key}”")
    game.rules = convert(structs.asdict(game.rules) | values, type(game.rules))


class SystemsChosen(Event, tag="SystemsChosen", frozen=True):
    public = True
    systems: tuple[str, ...]
    rules: dict[str, dict[str, int | str]] = {}
    """In a campaign's first entry, the house rules that it begins with, so that no new default changes them."""

    def apply(self, state: State) -> None:
        for key in set(self.systems) - state.system_states.keys():
            raise NeedsNewer(f"a system that this one does not have, “{key}”")
        state.systems = self.systems
        for key in self.rules.keys() & state.system_states.keys():
            _set_rules(state, key, self.rules[key])

    def describe(self, state: State) -> Line:
        return Line(f"The campaign uses {listed(SYSTEMS(key).title for key in self.systems if key in SYSTEMS)}")


class RuleChanged(Event, tag="RuleChanged", frozen=True):
    public = True
    book: str
    key: str
    value: int | str

    def apply(self, state: State) -> None:
        _set_rules(state, self.book, {self.key: self.value})

    def describe(self, state: State) -> Line:
        title = next((each.title for each in settings(self.book) if each.key == self.key), self.key)
        return Line(f"House rule “{title}” is now {self.value}")


class ChooseSystems(Command, frozen=True):
    """Turn systems on and off. One that is turned off keeps its sheets."""

    title = "Systems"
    kind = "rules"
    systems: tuple[str, ...]

    def decide(self, decision: Decision) -> None:
        require(self.systems, f"Choose at least one system: {listed(tuple(SYSTEMS), 'or')}.", "systems")
        chosen = {one_of(each, tuple(SYSTEMS), "system", "systems") for each in self.systems}
        if chosen != set(decision.state.systems):
            games = {} if decision.state.systems else decision.state.system_states
            rules = {key: structs.asdict(game.rules) for key, game in games.items()}
            decision.emit(SystemsChosen(tuple(key for key in SYSTEMS if key in chosen), rules))


class ChangeRules(Command, frozen=True):
    title = "House rules"
    kind = "rules"
    values: dict[str, str]
    """As typed, by the setting's id: `{"SYSTEM.SETTING": "50"}`."""

    def decide(self, decision: Decision) -> None:
        known = {setting.id: setting for key in decision.state.systems for setting in settings(key)}
        for id, text in self.values.items():
            require(id in known, f"This campaign has no house rule {quoted(id)}.")
            setting = known[id]
            value = setting.read(text)
            if value != setting.value(decision.state):
                decision.emit(RuleChanged(setting.system, setting.key, value))
