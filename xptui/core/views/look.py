"""The tones and the small drawings that every view shares.

A plain `str` is always shown as typed. Anything styled is `Styled`, built with the functions here.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from xptui.common.numbers import Exact
from xptui.core.views.styled import Gauge, Meaning, Sparkline, Styled, Tone
from xptui.core.views.styled import Text as Text

GLUE = "\N{NO-BREAK SPACE}"


def as_styled(text: Text) -> Styled:
    return Styled(text) if isinstance(text, str) else text


def styled(text: Text, style: Tone) -> Styled:
    text = as_styled(text)
    return Styled(text.plain, ((0, len(text), style), *text.spans) if text else (), text.meanings)


def standing_for(text: Text, meaning: Meaning) -> Styled:
    text = as_styled(text)
    return Styled(text.plain, text.spans, ((0, len(text), meaning), *text.meanings) if text else ())


def terminal_only(text: Text) -> Styled:
    """What a browser leaves out, such as the name of a key."""
    return standing_for(text, "terminal only")


def _in_tone(tone: Tone) -> Callable[[Text], Styled]:
    return lambda text: styled(text, tone)


muted = _in_tone("muted")
strong = _in_tone("strong")
accent = _in_tone("accent")
info = _in_tone("info")
good = _in_tone("good")
warn = _in_tone("warn")
bad = _in_tone("bad")


def error(cause: object) -> Styled:
    return bad(f"✗ {cause}")


def done(*parts: Text) -> Styled:
    return join(good("✓"), *parts, gap=" ")


def is_bad(text: Text) -> bool:
    return isinstance(text, Styled) and (0, len(text), "bad") in text.spans


NIL = muted("·")
"""Stands in a cell for nought."""


def join(*parts: Text, gap: Text = "") -> Styled:
    """The parts that are not empty, side by side."""
    return as_styled(gap).join(part for part in parts if part)


def replaced(text: Text, pattern: re.Pattern[str], by: Callable[[re.Match[str]], str]) -> Styled:
    """Like `re.sub`. Tones and meanings stay on their words."""
    text = as_styled(text)
    changes = [(each.start(), each.end(), len(by(each))) for each in pattern.finditer(text.plain)]
    if not changes:
        return text

    def moved(at: int) -> int:
        return at + sum(length - (min(at, end) - start) for start, end, length in changes if start < at)

    spans = tuple((moved(start), moved(end), tone) for start, end, tone in text.spans)
    meanings = tuple((moved(start), moved(end), meaning) for start, end, meaning in text.meanings)
    return Styled(pattern.sub(by, text.plain), spans, meanings)


def glued(text: str) -> str:
    """Words that stay together when a line wraps."""
    return text.replace(" ", GLUE)


def figure(label: str, value: object) -> Styled:
    """A muted label and its value. The two stay together when a line wraps."""
    both = join(muted(label), strong(value if isinstance(value, Styled) else str(value)), gap=GLUE)
    return standing_for(both, "figure")


def heading(*title: Text) -> Styled:
    """Over a group of rows."""
    return join(terminal_only(muted("── ")), *title)


def lines(parts: Iterable[Text]) -> Styled:
    return Styled("\n").join(parts)


def gauge(value: Exact, full: Exact, width: int, style: Tone = "primary") -> Styled:
    """A bar whose filled part is heavier as well as brighter."""
    filled = min(width, max(0, -(-value * width // full))) if full > 0 else 0
    if filled == width and value < full:
        filled -= 1
    bar = join(styled("━" * filled, style), styled("─" * (width - filled), "faint"))
    return standing_for(bar, Gauge(float(value), float(full), style))


def sparkline(values: Sequence[Exact]) -> Styled:
    """One bar for each value, from zero to the highest, which stops short of the line above."""
    top = max(values, default=0)
    bars = "".join("▁▂▃▄▅▆▇"[max(0, value) * 6 // top if top > 0 else 0] for value in values)
    return standing_for(styled(bars, "secondary"), Sparkline(tuple(map(float, values))))
