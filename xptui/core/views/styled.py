"""Text whose parts have a tone. A tone says what a part means, and each interface chooses how that looks."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from rich.cells import cell_len, set_cell_size

Tone = Literal[
    "muted", "faint", "strong", "accent", "info", "good", "warn", "bad",
    "primary", "secondary", "tertiary", "success", "warning", "error",
    "strike", "underline", "chosen", "current", "print",
]  # fmt: skip
"""The first row is for words, the second for bars and gauges, and the third marks an item among others.

`print` is black on white in every theme, for a camera to read."""

_START_OF_A_NUMBER, _REST_OF_A_NUMBER = re.compile(r"\d(?:[.,/:]?\d)*[.,/:]?$"), re.compile(r"[.,/:]?\d")

Span = tuple[int, int, Tone]
"""From one character up to another. Where two overlap, the later one wins."""


class Gauge(Struct, frozen=True):
    value: float
    full: float
    tone: Tone


class Sparkline(Struct, frozen=True):
    values: tuple[float, ...]


Meaning = Gauge | Sparkline | Literal["figure", "terminal only"]
"""What some characters stand for, so that a browser can draw that in its own way."""


class Styled(Struct, frozen=True):
    plain: str = ""
    spans: tuple[Span, ...] = ()
    meanings: tuple[tuple[int, int, Meaning], ...] = ()
    """They last through joining and padding. Cutting is for a terminal, and drops them."""

    def __str__(self) -> str:
        return self.plain

    def __len__(self) -> int:
        return len(self.plain)

    def __add__(self, other: "Text") -> "Styled":
        return Styled().join((self, other))

    def __getitem__(self, part: slice) -> "Styled":
        first, last, _ = part.indices(len(self))
        inside = ((max(start, first) - first, min(end, last) - first, tone) for start, end, tone in self.spans)
        return Styled(self.plain[part], tuple(span for span in inside if span[0] < span[1]))

    @property
    def cell_length(self) -> int:
        """Its width on a terminal."""
        return cell_len(self.plain)

    def join(self, parts: Iterable["Text"]) -> "Styled":
        """Like `str.join`. `look.join` leaves the empty parts out."""
        plain, spans, meanings = "", list[Span](), list[tuple[int, int, Meaning]]()
        for place, part in enumerate(parts):
            for each in (self, part) if place else (part,):
                if isinstance(each, Styled):
                    spans += [(start + len(plain), end + len(plain), tone) for start, end, tone in each.spans]
                    for start, end, meaning in each.meanings:
                        meanings.append((start + len(plain), end + len(plain), meaning))
                plain += str(each)
        return Styled(plain, tuple(spans), tuple(meanings))

    def truncate(self, width: int, ellipsis: bool = False, pad: bool = False) -> "Styled":
        if (spare := width - self.cell_length) >= 0:
            return self.pad_right(spare) if pad else self
        if not (ellipsis and width):
            plain = set_cell_size(self.plain, width)
        else:
            plain = set_cell_size(self.plain, width - 1)
            # A number is shown whole or not at all: the first digits of 250 would be read as another.
            if _REST_OF_A_NUMBER.match(self.plain, len(plain)) and (start := _START_OF_A_NUMBER.search(plain)):
                plain = plain[: start.start()]
            plain = set_cell_size(plain + "…", width)
        return Styled(plain, self[: len(plain)].spans)

    def marked(self, pattern: str, tone: Tone) -> "Styled":
        """With a tone on whatever matches a regular expression."""
        found = ((*each.span(), tone) for each in re.finditer(pattern, self.plain))
        return Styled(self.plain, (*self.spans, *found), self.meanings)

    def pad_left(self, spaces: int) -> "Styled":
        return Styled(" " * spaces) + self

    def pad_right(self, spaces: int) -> "Styled":
        return Styled(self.plain + " " * spaces, self.spans, self.meanings)


Text = str | Styled
