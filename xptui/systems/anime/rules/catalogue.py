"""The three tables: what earns exp, what it buys in play, and what it buys for good."""

from typing import Literal

from msgspec import Struct

from xptui.systems.anime.rules.traits import LEVELS, Activity, Kind

Section = Literal["award", "in play", "for good"]
Unit = Literal["point", "round", "use"]

MAX_PRICE = 100_000


class Row(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    key: str
    section: Section
    label: str
    exp: int
    """The price, or the least that an award gives."""
    most: int = 0
    """The most that an award gives."""
    unit: Unit = "use"
    per: int = 1
    """How many units the price buys."""
    kind: Kind | None = None
    """Of the trait that it adds or acts on."""
    level: int = 0
    activity: Activity | None = None
    """For a campaign's own purchase. Otherwise the kind settles it."""
    note: str = ""

    @property
    def family(self) -> str:
        """The key that the levels of one spend share."""
        return self.key.removesuffix(f"-{self.level}")

    @property
    def title(self) -> str:
        return f"{self.label}, L{self.level}" if self.level else self.label

    @property
    def rate(self) -> str:
        if self.section == "award":
            return f"{self.exp:,}" if self.exp == self.most else f"{self.exp:,}–{self.most:,}"
        if self.per > 1:
            return f"{self.exp:,} per {self.per}"
        return f"{self.exp:,}{ {'point': ' each', 'round': ' a round', 'use': ''}[self.unit] }"


def _deed(key: str, label: str, least: int, most: int = 0, note: str = "") -> Row:
    return Row(key, "award", label, least, most or least, note=note)


def _levels(key: str, section: Section, label: str, kind: Kind, *prices: int) -> list[Row]:
    unit: Unit = "round" if section == "in play" else "use"
    return [
        Row(f"{key}-{level}", section, label, price, unit=unit, kind=kind, level=level)
        for level, price in zip(LEVELS, prices, strict=True)
    ]


_ROLLED = "It must be rolled, not bought."
_ONE_MANOEUVRE = "It must succeed, and one manoeuvre earns only one of the two awards."
_FIREPOWER = "The Conservation of Firepower law applies."
_COLLAPSE = "The character falls unconscious afterwards."

ROWS = (
    _deed("role-playing", "Exceptional role-playing", 10, 40),
    _deed("idea", "Good idea or action", 5, 30),
    _deed("natural-01", "Natural 01 on a skill roll", 10, note=_ROLLED),
    _deed("natural-00", "Natural 00 on a combat roll", 10, note=_ROLLED),
    _deed("risk", "Risked life to save another", 50, 100),
    _deed("bad-power", "Creative use of a Bad Thing", 5, 20),
    _deed("fancy", "Fancy manoeuvre or attack", 5, note=_ONE_MANOEUVRE),
    _deed("difficult", "Difficult, fancy manoeuvre or attack", 10, note=_ONE_MANOEUVRE),
    _deed("minor-quest", "Minor quest completed", 10, 20),
    _deed("major-quest", "Major quest completed", 35, 100),
    _deed("silly", "Something suitably silly", 2),
    _deed("equipment", "Inventive use of equipment", 2, 10),
    _deed("nemesis", "Arch nemesis defeated", 50, 75),
    Row("own-roll", "in play", "Shift own roll", 1, unit="point", per=2),
    Row("other-roll", "in play", "Shift another's roll", 1, unit="point"),
    Row("own-damage", "in play", "Shift own damage", 2, unit="point"),
    Row("other-damage", "in play", "Shift another's damage", 5, unit="point"),
    Row("conscious", "in play", "Stay conscious", 10, unit="round"),
    Row("alive", "in play", "Stay alive", 20, unit="round"),
    Row("stall", "in play", "Stall an enemy", 10, unit="round", note=_FIREPOWER),
    *_levels("double", "in play", "Double a super power", "super power", 25, 50, 150),
    *_levels("neutralize", "in play", "Neutralize a Bad Thing", "Bad Thing", 10, 20, 60),
    Row("suspend", "in play", "Suspend an Anime Law", 20, unit="round"),
    Row("smp", "in play", "Extra SMP", 1, unit="point"),
    Row("temporary-mp", "in play", "Temporary MP", 1, unit="point"),
    Row("overreach", "in play", "Use an ability, short of power", 25, note=_COLLAPSE),
    Row("borrow", "in play", "Use an ability never had", 50),
    Row("attribute", "for good", "Attribute", 20, unit="point", kind="attribute"),
    Row("skill", "for good", "Skill", 10, unit="point", kind="skill"),
    Row("max-mp", "for good", "Max MP", 20, unit="point"),
    Row("sf-owned", "for good", "SF move already owned", 50, unit="point", kind="SF move"),
    Row("sf-new", "for good", "New SF move", 100, unit="point", kind="SF move"),
    Row("spell", "for good", "New spell", 100, kind="spell"),
    Row("force-power", "for good", "New force power", 100, kind="force power"),
    Row("minor-ability", "for good", "New minor ability", 100, kind="minor ability"),
    *_levels("power", "for good", "New super power", "super power", 250, 500, 1500),
    *_levels("remove", "for good", "Remove a Bad Thing", "Bad Thing", 250, 500, 1500),
)

PRINTED = {row.key: row for row in ROWS}
