"""The app's colours, and the small drawings that every screen shares.

A plain `str` is always shown as typed. Anything styled is `Content`, built with the functions here.
"""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path

from textual.content import Content
from textual.theme import Theme

from xptui.rules.numbers import Exact

Text = str | Content

GLUE = "\N{NO-BREAK SPACE}"

THEMES = (
    Theme(
        "lamplight",
        primary="#e0a84e",
        secondary="#6fb3c9",
        accent="#c792d8",
        success="#8fc778",
        warning="#e8b75c",
        error="#ec7a6f",
        foreground="#e4ded2",
        background="#16161d",
        surface="#1f1f29",
        panel="#2b2b38",
        variables={"input-selection-background": "#e0a84e 35%"},
    ),
    Theme(
        "parchment",
        primary="#9a5a12",
        secondary="#1f6a85",
        accent="#7d3f95",
        success="#3d7a26",
        warning="#a06400",
        error="#b3362b",
        foreground="#2b2620",
        background="#faf5ea",
        surface="#f0e8d6",
        panel="#e2d7bf",
        dark=False,
        variables={"input-selection-background": "#9a5a12 25%"},
    ),
)


def stylesheet(name: str) -> str:
    """A sheet from `styles/`, for a class's `DEFAULT_CSS`, which scopes it to that class."""
    return (Path(import_module("xptui.styles").__path__[0]) / f"{name}.tcss").read_text("utf-8")


def styled(text: Text, style: str) -> Content:
    return (Content(text) if isinstance(text, str) else text).stylize_before(style)


def muted(text: Text) -> Content:
    return styled(text, "$foreground 60%")


def strong(text: Text) -> Content:
    return styled(text, "bold")


def accent(text: Text) -> Content:
    return styled(text, "bold $text-primary")


def info(text: Text) -> Content:
    return styled(text, "$text-secondary")


def good(text: Text) -> Content:
    return styled(text, "$text-success")


def warn(text: Text) -> Content:
    return styled(text, "$text-warning")


def bad(text: Text) -> Content:
    return styled(text, "$text-error")


NIL = muted("·")
"""Stands in a cell for nought."""


def join(*parts: Text, gap: Text = "") -> Content:
    """The parts that are not empty, side by side."""
    return (Content(gap) if isinstance(gap, str) else gap).join(part for part in parts if part)


def glued(text: str) -> str:
    """Words that stay together when a line wraps."""
    return text.replace(" ", GLUE)


def figure(label: str, value: object) -> Content:
    """A quiet label and its value. The two stay together when a line wraps."""
    return join(muted(label), strong(value if isinstance(value, Content) else str(value)), gap=GLUE)


def lines(parts: Iterable[Text]) -> Content:
    return Content("\n").join(parts)


def gauge(value: Exact, full: Exact, width: int, style: str = "$primary") -> Content:
    """A bar whose filled part is heavier as well as brighter."""
    filled = min(width, max(0, -(-value * width // full))) if full > 0 else 0
    if filled == width and value < full:
        filled -= 1
    return join(styled("━" * filled, style), styled("─" * (width - filled), "$foreground 25%"))


def sparkline(values: Sequence[Exact], style: str = "$secondary") -> Content:
    """One bar for each value, from zero to the highest, which stops short of the line above."""
    top = max(values, default=0)
    return styled("".join("▁▂▃▄▅▆▇"[max(0, value) * 6 // top if top > 0 else 0] for value in values), style)
