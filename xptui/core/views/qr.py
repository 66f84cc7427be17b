"""A link as a QR code."""

import sys
from functools import lru_cache
from itertools import zip_longest

from xptui.core.views import look
from xptui.core.views.styled import Styled

_MARGIN = 2


@lru_cache(maxsize=4)
def modules(link: str) -> list[list[bool]]:
    """Row by row, whether each is dark, with the light margin that a camera needs."""
    import segno

    code = segno.make_qr(link, error="L")
    return [[bool(each) for each in row] for row in code.matrix_iter(border=_MARGIN)]


def lines(link: str) -> list[Styled]:
    """For a terminal, two rows to a line."""
    rows = modules(link)
    return [
        look.styled("".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True)), "print")
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    ]


def for_the_shell(link: str) -> str:
    """Black on white, with a blank line after. Nothing if the output is not a terminal."""
    return "".join(f"  \x1b[30;107m{line}\x1b[0m\n" for line in lines(link)) + "\n" if sys.stdout.isatty() else ""
