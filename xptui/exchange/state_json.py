"""The whole state as JSON, for other programs."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import structs

from xptui.core.dates import Calendar
from xptui.core.house_rules import settings
from xptui.core.journal.codec import to_json
from xptui.core.registry import SYSTEMS
from xptui.core.state import State


def state_json(name: str, state: State, keys: Sequence[str] = ()) -> str:
    systems = [SYSTEMS(key) for key in keys or state.systems]
    whole: dict[str, Any] = {
        "campaign": name,
        "run": state.run,
        "day": state.calendar.number(state.day),
        "calendar": _calendar(state.calendar, state.day),
        "last_run": state.last_run,
        "absences": [
            {"character": each.character, "reason": each.reason} | each.span.numbered(state.calendar)
            for each in state.absences
        ],
        "systems": {
            each.key: {"house_rules": {setting.key: setting.value(state) for setting in settings(each.key)}}
            | each.export_campaign(state)
            for each in systems
        },
        "characters": [
            structs.asdict(character) | {each.key: each.export(state, character.id) for each in systems}
            for character in state.characters.values()
        ],
    }
    return msgspec.json.format(to_json(whole)).decode() + "\n"


def _calendar(calendar: Calendar, today: int) -> dict[str, Any]:
    date = calendar.date(today) if calendar.months else None
    return {
        "today": calendar.show(today),
        "weekday": calendar.weekday_name(today),
        "day_of_week": calendar.weekday(today) + 1,
        "date": date and {"year": date.year, "month": calendar.months[date.month].name, "day": date.day},
        "weekdays": calendar.weekday_names,
        "months": calendar.months,
    }
