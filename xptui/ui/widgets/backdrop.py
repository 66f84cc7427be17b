"""The dimmed screen behind a dialog."""

from collections.abc import Iterable
from functools import lru_cache

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.renderables.background_screen import BackgroundScreen
from textual.strip import Strip


class _Dimmed(BackgroundScreen):
    @classmethod
    def process_segments(cls, segments: Iterable[Segment], color: Color) -> Iterable[Segment]:
        """Textual would mix the colours anew for every piece of text."""
        for text, style, _ in segments:
            yield Segment(text, style and _dimmed(style, color))


@lru_cache(maxsize=512)
def _dimmed(style: Style, color: Color) -> Style | None:
    return next(iter(BackgroundScreen.process_segments([Segment("", style)], color))).style


def dimmed_lines(behind: BackgroundScreen, console: Console) -> list[Strip]:
    segments = _Dimmed(behind.screen, behind.color).__rich_console__(console, console.options)
    return [Strip(Segment.simplify(line)) for line in Segment.split_lines(segments)]  # type: ignore[arg-type]
