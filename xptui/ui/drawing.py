"""A view's text, as Textual draws it."""

from textual.content import Content, Span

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
