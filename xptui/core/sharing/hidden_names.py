"""Keeping hidden characters out of what a player's command says.

A player's command is decided against the whole state, since the rules apply whether or not the player knows why.
"""

import re

from xptui.core.state import State


def without_hidden_names(text: str, state: State) -> str:
    """The text with `someone` for each hidden name. A known name is left whole, even if it holds a hidden one."""
    names = {each.name: each.hidden for each in state.characters.values() if each.name in text}
    if not any(names.values()):
        return text
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda found: "someone" if names[found[0]] else found[0], text)
