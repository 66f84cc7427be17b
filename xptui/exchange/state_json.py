"""The whole state as JSON, for other programs."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import structs

from xptui.core.house_rules import settings
from xptui.core.journal.codec import to_json
from xptui.core.registry import SYSTEMS
from xptui.core.state import State


def state_json(name: str, state: State, keys: Sequence[str] = ()) -> str:
    systems = [SYSTEMS(key) for key in keys or state.systems]
    whole: dict[str, Any] = {
        "campaign": name,
        "run": state.run,
        "day": state.day,
        "last_run": state.last_run,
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
