"""Figures three lines tall, for a screen that is read from across a room."""

import re

from textual.renderables.digits import DIGITS, DIGITS3X3

from xptui.core.views import look
from xptui.core.views.styled import Styled

LINES = 3


def is_figure(text: look.Text) -> bool:
    return bool(re.fullmatch(r"(▲ )?[\d+−-][\d+−.,-]*", str(text).strip(), re.ASCII))


def normal(text: look.Text) -> list[Styled]:
    """In its usual size, on the middle line."""
    content = look.as_styled(text)
    gap = Styled(" " * content.cell_length)
    return [gap, content, gap]


def large(text: look.Text) -> list[Styled]:
    """A figure is drawn large, in its own colour. Any other text keeps its size."""
    if not is_figure(text):
        return normal(text)
    content, lines = look.as_styled(text), []
    for line in range(LINES):
        drawn = "".join(_part(each, line) for each in content.plain.strip().replace("−", "-"))
        lines.append(Styled(drawn, tuple((0, len(drawn), tone) for _, _, tone in content.spans)))
    return lines


def _part(character: str, line: int) -> str:
    if character in ".,▲ ":
        return character if line == (1 if character == "▲" else LINES - 1) else " "
    return DIGITS3X3[DIGITS.index(character) * LINES + line].ljust(3)
