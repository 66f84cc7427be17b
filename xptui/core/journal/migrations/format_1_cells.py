"""The cells in which format 1 kept a sheet edit, read as xptui 0.1.0 wrote them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

Json = dict[str, Any]

_LADDER = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary")
_SHARES = {"physical": 7, "mental": 0, "internal": 3}
_ACTIVITIES = {
    "skill": "train",
    "super power": "solo quest",
    "Bad Thing": "solo quest",
    "SF move": "train",
    "spell": "study and experiment",
    "force power": "study and experiment",
    "minor ability": "train",
    "custom": "study and experiment",
}


def fields(system: str, cell: Json, virtues: Sequence[str]) -> Json:
    id, value, detail = cell["id"], cell.get("value", ""), cell.get("detail", "")
    if not id[0].isdigit():
        return {"value": _stat(system, id, value)}
    if system == "orkfudge":
        trait = {"level": _level(value), "virtue": None if detail == "no Virtue" else virtues.index(detail)}
    else:
        trait = {"percentile": _percentile, "spacemaster": _spacemaster, "anime": _anime}[system](value, detail)
    return {"name": cell["name"]} | trait


def _stat(system: str, key: str, value: str) -> Any:
    if (system, key) == ("orkfudge", "name"):
        return value
    if key == "gifts":
        return value.split("; ") if value else []
    if not value:
        return None
    if key.startswith(("teaching_", "learning_")):
        return _tenths(value)
    if key.startswith("virtue"):
        return _level(value)
    if key == "typed_factor":
        return _exact(value)
    if key == "goal":
        exp, _, name = value.partition(" for ")
        return {"exp": int(exp), "name": name}
    return _rating(value) if system == "anime" and key != "exp" else int(value)


def _percentile(value: str, detail: str) -> Json:
    rank, failures, banked = _parts(r"(\S+)(?: \((?:(\d) failures?)?(?: \+ )?(?:(\S+) banked)?\))?", value)
    kind, share, lvf = _parts(r"([a-z]+)(?: (\d+))?(?: LVF (-?\d+))?", detail)
    return {
        "kind": kind,
        "share": int(share or _SHARES[kind]),
        "rank": _tenths(rank),
        "failures": int(failures or 0),
        "lvf": int(lvf) if lvf else None,
        "banked": _exact(banked or "0"),
    }


def _spacemaster(value: str, detail: str) -> Json:
    ranks, notes = _parts(r"(\d+)(?: \((.*)\))?", value)
    cost = [list(map(int, re.findall(r"\d+", detail))), detail.endswith("*")] if detail else None
    skill: Json = {"ranks": int(ranks), "cost": cost, "trained_at": None, "specialties": {}}
    for note in notes.split("; ") if notes else ():
        if trained := re.fullmatch(r"trained at level (\d+)", note):
            skill["trained_at"] = int(trained[1])
        else:
            name, more = _parts(r"(.+) \+(\d+)", note)
            skill["specialties"][name] = int(more)
    return skill


def _anime(value: str, detail: str) -> Json:
    kind, _, activity = (detail or "skill").partition(": ")
    trait: Json = {"kind": kind, "activity": activity or _ACTIVITIES[kind], "quest": None}
    if kind not in ("super power", "Bad Thing"):
        return trait | {"rating": _rating("1" if value == "yes" else value)}
    level, to, paid = _parts(r"(?:none|L(\d))(?: \(quest (?:for L(\d)|to remove) at (\d+)\))?", value)
    return trait | {"rating": _rating(level or "0"), "quest": [int(to or 0), int(paid)] if paid else None}


def _rating(value: str) -> list[Any]:
    current, most, lots = _parts(r"(-?\d+)(?:/(\d+))?(?: \((.*)\))?", value)
    bought = [list(map(int, lot.split(" bought at "))) for lot in lots.split(" + ") if lot]
    return [int(current), int(most or current), bought]


def _level(value: str) -> int:
    word, nth = _parts(r"([A-Za-z]+)(?: (\d+)[a-z]{2})?", value)
    return _LADDER.index(word) - 3 + int(nth or 1) - 1


def _tenths(value: str) -> int:
    return int(Fraction(_exact(value)) * 10)


def _exact(value: str) -> int | str:
    _parts(r"[0-9]+(?:[./][0-9]+)?", value)
    return int(value) if value.isdigit() else value


def _parts(pattern: str, text: str) -> tuple[str, ...]:
    if not (match := re.fullmatch(pattern, text)):
        raise ValueError(f"“{text[:60]}” on a sheet")
    return match.groups("")
