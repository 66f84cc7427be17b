"""The app's colours and stylesheets."""

from importlib import import_module
from pathlib import Path

from textual.theme import Theme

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
    ),
)


def stylesheet(name: str) -> str:
    """A sheet from `styles/`, for a class's `DEFAULT_CSS`, which scopes it to that class."""
    return (Path(import_module("xptui.styles").__path__[0]) / f"{name}.tcss").read_text("utf-8")
