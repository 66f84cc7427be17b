"""Copying text, and saying truthfully whether that is known to have worked."""

import os

from xptui.ui.app import Xptui


def asked(what: str) -> str:
    """Many terminals ignore that, and none answers."""
    return f"Asked the terminal to copy {what}; not all can."


async def copy(app: Xptui, text: str) -> bool:
    """True if it is on this computer's clipboard. Otherwise only the terminal was asked."""
    app.copy_to_clipboard(text)
    at_this_computer = app.library and not app.is_headless and "SSH_CONNECTION" not in os.environ
    return bool(at_this_computer) and await app.patiently(lambda: _copy_here(text))


def _copy_here(text: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(text)
        # pyperclip does not report that the program which it ran has failed.
        return bool(pyperclip.paste().split() == text.split())
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return False
