"""A view's text, as Textual draws it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content, Span
from textual.style import Style

from xptui.core.views.look import as_styled
from xptui.core.views.styled import Styled, Text, Tone

STYLES: dict[Tone, str] = {
    "muted": "$foreground 60%",
    "faint": "$foreground 25%",
    "strong": "bold",
    "accent": "bold $text-primary",
    "info": "$text-secondary",
    "good": "$text-success",
    "warn": "$text-warning",
    "bad": "$text-error",
    "primary": "$primary",
    "secondary": "$secondary",
    "tertiary": "$accent",
    "success": "$success",
    "warning": "$warning",
    "error": "$error",
    "strike": "strike",
    "underline": "underline",
    "chosen": "bold reverse",
    "current": "bold reverse $primary",
    "print": "#000000 on #ffffff",
}


def content(text: Text) -> Content:
    """Never markup, so it is safe for a border's title too."""
    if isinstance(text, str):
        return Content(text)
    return Content(text.plain, [Span(start, end, STYLES[tone]) for start, end, tone in text.spans])


def wrapped(text: Styled, width: int) -> list[Styled]:
    lines, at = [], 0
    for line in Content(text.plain).wrap(width):
        at = max(at, text.plain.find(line.plain, at))
        lines.append(Styled(line.plain, text[at : (at := at + len(line))].spans))
    return lines


Line = Sequence[Segment]

_NO_CONTROLS = dict.fromkeys(range(32), " ")


class Pen:
    """The styles of text on one background, in one theme. Each is worked out once."""

    def __init__(self, base: Style) -> None:
        self._base = base
        self._pens: dict[str, Pen] = {}
        self.style: RichStyle = base.rich_style

    def plus(self, style: str) -> "Pen":
        if style not in self._pens:
            self._pens[style] = Pen(self._base + Style.parse(style))
        return self._pens[style]

    def blank(self, width: int) -> Segment:
        return Segment(" " * width, self.style)


@lru_cache(maxsize=64)
def pen_for(theme: str, base: Style) -> Pen:
    return Pen(base)


@lru_cache(maxsize=1024)
def fitted(text: Text, width: int, pen: Pen, right: bool = False) -> Line:
    """Cut or padded to a width."""
    text = as_styled(text)
    if not text.plain.isprintable():
        text = Styled(text.plain.translate(_NO_CONTROLS), text.spans)
    text = text.truncate(width, ellipsis=True)
    spare = width - text.cell_length
    text = text.pad_left(spare) if right else text.pad_right(spare)
    cuts = sorted({0, len(text), *(at for span in text.spans for at in span[:2])})
    pens, place = [pen] * len(cuts), {at: index for index, at in enumerate(cuts)}
    for start, end, tone in text.spans:
        for index in range(place[start], place[end]):
            pens[index] = pens[index].plus(STYLES[tone])
    return [Segment(text.plain[start:end], pens[index].style) for index, (start, end) in enumerate(pairwise(cuts))]
