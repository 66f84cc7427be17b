"""Text that names a key. It holds the action, and whatever shows the text puts in the key that the user has for it."""

import re

KEY = re.compile("\ufdd0([^\ufdd1]*)\ufdd1([^\ufdd2]*)\ufdd2")
"""Unicode keeps these three for a program's own use, and `text.clean` takes them out of what users type."""


def key_for(action: str, usual: str, argument: str = "") -> str:
    """For a sentence such as "Press n". The action is the id of a binding. A dialog's keys cannot be remapped."""
    binding = f"{action}('{argument}')" if argument else action
    return f"\ufdd0{binding}\ufdd1{usual}\ufdd2"


def app_key(name: str, usual: str) -> str:
    """Of an action that works on every screen."""
    return key_for("app.anywhere", usual, name)


def tab_key(name: str, usual: str) -> str:
    return key_for("app.go", usual, name)


def with_usual_keys(text: str) -> str:
    return KEY.sub(r"\2", text)
