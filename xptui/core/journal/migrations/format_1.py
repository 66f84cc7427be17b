"""From format 1, which xptui 0.1.0 wrote, to format 2."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw

Json = dict[str, Any]

HOUSE_RULES: dict[str, Json] = {
    "percentile": {
        "block": 30,
        "play_bonus": "learning",
        "failures_reset": "any gain",
        "five_hour_danger": "type 4",
        "class_bonus": "stepped",
        "passive_hours": 40,
        "mishaps": "per lesson",
        "day_off_clears": 0,
    },
    "spacemaster": {"campaign_level": 3, "study_days": 5, "skill_multiplier": 3, "specialty": "not needed"},
    "orkfudge": {"success": "1 EP", "one_step": "per run", "virtues": "Courage, Cunning, Endurance, Prowess, Strength"},
}
"""What a campaign of 0.1.0 began with. A rule that is added later goes here with the value that 0.1.0 played by."""


def to_format_2(pages: Sequence[Raw]) -> Iterator[Json]:
    ids = [""]
    for page in pages:
        for entry in msgspec.json.decode(page):
            # Each id follows from all that came before, so two copies share ids exactly as far as they agree.
            ids.append(sha256(ids[-1].encode() + msgspec.json.encode(entry, order="sorted")).hexdigest()[:12])
            for event in entry["events"]:
                if event["type"] == "Revised":
                    _link(event, ids)
                elif event["type"] == "SystemsChosen" and entry["n"] == 1:
                    event["rules"] = HOUSE_RULES
            yield {"n": entry["n"], "id": ids[-1]} | entry


def _link(event: Json, ids: list[str]) -> None:
    event["type"] = "Revised@2"
    for old, new in (("undone", "undoes"), ("redone", "redoes")):
        if numbers := event.pop(old, None):
            event[new] = [[number, ids[number]] for number in numbers]
