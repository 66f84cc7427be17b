"""From format 1, which xptui 0.1.0 wrote, to format 2."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw

from xptui.core.journal.migrations.format_1_cells import Json, fields
from xptui.core.journal.migrations.format_1_mishaps import follow_lessons, mishap_risks

HOUSE_RULES: dict[str, Json] = {
    "percentile": {
        "block": 30,
        "play_bonus": "learning",
        "failures_reset": "any gain",
        "five_hour_danger": "type 4",
        "class_bonus": "stepped",
        "passive_hours": 40,
        "mishaps": "per lesson",
        "physical_share": 7,
        "training_rolls": "kept",
        "day_off_clears": 0,
    },
    "spacemaster": {"campaign_level": 3, "study_days": 5, "skill_multiplier": 3, "specialty": "not needed"},
    "orkfudge": {"success": "1 EP", "one_step": "per run", "virtues": "Courage, Cunning, Endurance, Prowess, Strength"},
}
"""What a campaign of 0.1.0 began with. A rule that is added later goes here with the value that 0.1.0 played by."""

_LEVELS = ((20, 500_000, 50_000), (15, 300_000, 40_000), (10, 150_000, 30_000), (5, 50_000, 20_000), (0, 0, 10_000))
_MAX_XP = 49_500_000
_MAX_ROLLS = 1_000_000
_SPEAR = {"trait_name": "Damage bonus", "condition": "on damage, not on attack", "gift": "Armour Piercing"}

Step = Callable[[Json], object]


def to_format_2(pages: Sequence[Raw]) -> list[Json]:
    migration = _Migration()
    return [migration.entry(entry) for page in pages for entry in msgspec.json.decode(page)]


class _Migration:
    """Format 2 holds some figures that format 1 left to replay, so this replays just enough to find them.

    Each subject, such as one character's XP, has its own steps, which are played again when one of them is undone.
    """

    def __init__(self) -> None:
        self._ids = [""]
        self._undone: set[int] = set()
        self._steps: dict[str, list[tuple[int, Step]]] = defaultdict(list)
        self._subjects: dict[int, set[str]] = defaultdict(set)
        self._figures: dict[str, Json] = defaultdict(dict)

    def entry(self, entry: Json) -> Json:
        # Each id follows from all that came before, so two copies share ids exactly as far as they agree.
        id = sha256(self._ids[-1].encode() + msgspec.json.encode(entry, order="sorted")).hexdigest()[:12]
        self._ids.append(id)
        begun = [event["skill"] for event in entry["events"] if event["type"] == "percentile.SkillBegun"]
        for event in entry["events"]:
            self._event(event, begun)
            if event["type"] == "percentile.Trained" and event.get("dice"):
                self._place_mishap_dice(event, entry["events"])
        if entry["n"] == 1:
            entry["events"][0]["rules"] = HOUSE_RULES
        return {"n": entry["n"], "id": id} | entry

    def _event(self, event: Json, begun: list[str]) -> None:
        character = event.get("character")
        match event["type"]:
            case "Revised":
                self._revise(event)
            case "SheetEdited":
                event["changes"] = [self._change(event, each) for each in event["changes"]]
            case "orkfudge.SpearWoke":
                event |= _SPEAR
            case "spacemaster.CourseBegun" | "spacemaster.CourseFinished":
                self._step(f"xp {character}", lambda held: _find(event, "level", _level(held.get("xp", 0))))
            case _:
                self._follow(event, begun)
                return
        event["type"] += "@2"

    def _follow(self, event: Json, begun: list[str]) -> None:
        """An event that keeps its version."""
        character = event.get("character")
        match event["type"]:
            case "RuleChanged" if event["key"] == "virtues":
                self._step("rules", lambda held: held.update(virtues=event["value"]))
            case "RuleChanged" if event["key"] == "mishaps":
                self._step("rules", lambda held: held.update(mishaps=event["value"]))
            case "percentile.LessonPlanned" | "percentile.LessonDropped" | "percentile.LessonLeft":
                self._step("lessons", partial(follow_lessons, event))
            case "spacemaster.XpEarned":
                self._step(f"xp {character}", lambda held: held.update(xp=held.get("xp", 0) + event["xp"]))
            case "percentile.Trained":
                for studied in event.get("skills", ()):
                    self._step(f"rolls {character}", partial(_earn, studied))
            case "percentile.RollsDiscarded" if event["run"] is None:
                self._step(f"rolls {character}", _discard)
            case "percentile.RollsMade":
                for rolled in event["skills"]:
                    self._number(f"{character} {event.get('run')}", f"rolls {character}", rolled)
                    if rolled["skill"] in begun:
                        rolled["new"] = True

    def _place_mishap_dice(self, trained: Json, events: list[Json]) -> None:
        if self._figures["rules"].get("mishaps", "per lesson") == "per lesson":
            trained |= mishap_risks(trained, events, self._figures["lessons"])

    def _step(self, subject: str, step: Step) -> None:
        number = len(self._ids) - 1
        self._steps[subject].append((number, step))
        self._subjects[number].add(subject)
        step(self._figures[subject])

    def _revise(self, event: Json) -> None:
        undone, redone = event.pop("undone", []), event.pop("redone", [])
        event |= {key: [[n, self._ids[n]] for n in each] for key, each in (("undoes", undone), ("redoes", redone))}
        self._undone = self._undone - set(redone) | set(undone)
        for subject in {subject for number in (*undone, *redone) for subject in self._subjects[number]}:
            held = self._figures[subject] = {}
            for number, step in self._steps[subject]:
                if number not in self._undone:
                    step(held)

    def _change(self, event: Json, change: Json) -> Json:
        virtues = (HOUSE_RULES["orkfudge"] | self._figures["rules"])["virtues"].split(", ")
        cells = {side: fields(event["book"], cell, virtues) for side, cell in change.items() if cell}
        id = (change.get("after") or change["before"])["id"]
        if (event["book"], id) == ("spacemaster", "xp"):
            xp = cells["after"]["value"]
            self._step(f"xp {event['character']}", lambda held: held.update(xp=xp))
        if len(cells) == 2:
            after = {field: value for field, value in cells["after"].items() if value != cells["before"][field]}
            cells["after"] = after or cells["after"]
        return {"id": id} | cells

    def _number(self, pool: str, training: str, rolled: Json) -> None:
        """Give each die of a skill its place."""
        counts = {name: rolled.get(name, 0) for name in ("experience", "character", "scenario")}
        if not 0 <= sum(map(abs, counts.values())) <= _MAX_ROLLS:
            raise ValueError("too many rolls")
        made = self._figures[pool]
        keys = {f"{name} {rolled['skill']}": rolls for name, rolls in counts.items() if rolls}
        places = [made.get(key, 0) + nth + 1 for key, rolls in keys.items() for nth in range(rolls)]
        if rolled.get("training"):
            self._step(training, lambda held: _find(rolled, "places", _take(held, rolled) + places))
        elif made.keys() & keys:
            rolled["places"] = places
        if keys:
            self._step(pool, lambda held: held.update({key: held.get(key, 0) + n for key, n in keys.items()}))


def _find(holder: Json, field: str, value: object) -> None:
    """A figure that an undo has since changed, as 0.1.0 allowed, is left to replay as it was then."""
    if holder.setdefault(field, value) != value:
        holder[field] = None


def _level(xp: int) -> int:
    return next((first + (min(xp, _MAX_XP) - start) // step for first, start, step in _LEVELS if xp >= start), 0)


def _earn(studied: Json, held: Json) -> None:
    skill = held.setdefault(studied["skill"], {"ever": {}, "waiting": {}})
    for rolls, bonus in studied["earned"]:
        if rolls > _MAX_ROLLS:
            raise ValueError("too many rolls")
        had = skill["ever"].get(bonus, 0)
        skill["ever"][bonus] = had + rolls
        skill["waiting"].setdefault(bonus, []).extend(f"{had + nth + 1}@{bonus}" for nth in range(rolls))


def _take(held: Json, rolled: Json) -> list[Any]:
    skill = held[rolled["skill"]]
    taken = [number for numbers in skill["waiting"].values() for number in numbers][: rolled["training"]]
    gone = set(taken)
    left = {bonus: [each for each in numbers if each not in gone] for bonus, numbers in skill["waiting"].items()}
    skill["waiting"] = {bonus: numbers for bonus, numbers in left.items() if numbers}
    return taken


def _discard(held: Json) -> None:
    for skill in held.values():
        skill["waiting"] = {}
