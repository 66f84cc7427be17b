"""Text that names a key. It holds the action, and whatever shows the text puts in the key that the user has for it."""

import re

KEY = re.compile("\ufdd0([^\ufdd1]*)\ufdd1([^\ufdd2]*)\ufdd2")
"""Unicode keeps these three for a program's own use, and `text.clean` takes them out of what users type."""


def key_for(action: str, usual: str) -> str:
    """For a sentence such as "Press n". The action is the id of a binding. A dialog's keys cannot be remapped."""
    return f"\ufdd0{action}\ufdd1{usual}\ufdd2"


def app_key(name: str, usual: str) -> str:
    """Of an action that works on every screen."""
    return key_for(f"app.anywhere('{name}')", usual)


def tab_key(name: str, usual: str) -> str:
    return key_for(f"app.go('{name}')", usual)


def with_usual_keys(text: str) -> str:
    return KEY.sub(r"\2", text)
