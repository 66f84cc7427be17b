"""Which systems a campaign uses, and its settings for each. A change touches later actions only."""

from collections.abc import Callable
from typing import Any, get_args, get_type_hints

from msgspec import Struct, structs

from xptui.campaign.act import Act, Command
from xptui.campaign.event import Event, Line
from xptui.campaign.state import State
from xptui.campaign.systems import KEYS, system
from xptui.rules.numbers import whole
from xptui.rules.refusal import Refused, require
from xptui.rules.text import listed, one_of, quoted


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
        value: int | str = getattr(_rules(state, self.system), self.key)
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
    defaults = system(key).book().rules  # type: ignore[attr-defined]
    found = []
    for name, hint in get_type_hints(type(defaults), include_extras=True).items():
        kind, meta = get_args(hint)
        default = getattr(defaults, name)
        tidy = (meta.extra or {}).get("tidy")
        found.append(Setting(key, name, meta.title, meta.description, default, get_args(kind), meta.ge, meta.le, tidy))
    return found


def _rules(state: State, key: str) -> Any:
    return state.books[key].rules  # type: ignore[attr-defined]


class SystemsChosen(Event, tag="SystemsChosen", frozen=True):
    public = True
    systems: tuple[str, ...]

    def apply(self, state: State) -> None:
        require(state.books.keys() >= set(self.systems), "It uses a system that this xptui does not have.")
        state.systems = self.systems

    def describe(self, state: State) -> Line:
        return Line(f"The campaign uses {listed(system(key).title for key in self.systems if key in KEYS)}")


class RuleChanged(Event, tag="RuleChanged", frozen=True):
    public = True
    book: str
    key: str
    value: int | str

    def apply(self, state: State) -> None:
        rules = structs.replace(_rules(state, self.book), **{self.key: self.value})
        state.books[self.book].rules = rules  # type: ignore[attr-defined]

    def describe(self, state: State) -> Line:
        title = next((each.title for each in settings(self.book) if each.key == self.key), self.key)
        return Line(f"House rule “{title}” is now {self.value}")


class ChooseSystems(Command, frozen=True):
    """Turn systems on and off. One that is turned off keeps its sheets."""

    title = "Systems"
    kind = "rules"
    systems: tuple[str, ...]

    def decide(self, act: Act) -> None:
        require(self.systems, f"Choose at least one system: {listed(KEYS, 'or')}.", "systems")
        chosen = {one_of(each, KEYS, "system", "systems") for each in self.systems}
        if chosen != set(act.state.systems):
            act.emit(SystemsChosen(tuple(key for key in KEYS if key in chosen)))


class ChangeRules(Command, frozen=True):
    title = "House rules"
    kind = "rules"
    values: dict[str, str]
    """As typed, by the setting's id: `{"percentile.block": "50"}`."""

    def decide(self, act: Act) -> None:
        known = {setting.id: setting for key in act.state.systems for setting in settings(key)}
        for id, text in self.values.items():
            require(id in known, f"This campaign has no house rule {quoted(id)}.")
            setting = known[id]
            value = setting.read(text)
            if value != setting.value(act.state):
                act.emit(RuleChanged(setting.system, setting.key, value))
