"""Output for a terminal with 256 colours, such as macOS Terminal before Tahoe.

Rich would round each of red, green and blue by itself, which turns a dim brown into olive and cream into pink.
"""

import re
from functools import lru_cache, partial
from itertools import product
from math import dist

_TRUE_COLOUR = re.compile(r"\x1b\[[\d;]*8;2;[\d;]*m")
_RGB = re.compile(r"\b([34]8);2;(\d+);(\d+);(\d+)")
_PALETTE = (*product((0, 95, 135, 175, 215, 255), repeat=3), *((grey,) * 3 for grey in range(8, 248, 10)))
_FIRST = 16
"""Those below it are whatever the user has made them."""


def has_256_colours(term: str, colorterm: str = "") -> bool:
    """And no more, going by the variables of these names."""
    return term.endswith("256color") and colorterm.lower() not in ("truecolor", "24bit")


def in_256_colours(output: str) -> str:
    return _TRUE_COLOUR.sub(lambda code: _reduced(code[0]), output)


@lru_cache(maxsize=1024)
def _reduced(code: str) -> str:
    return _RGB.sub(lambda found: f"{found[1]};5;{_nearest(*map(int, found.groups()[1:]))}", code)


@lru_cache(maxsize=1024)
def _nearest(*wanted: int) -> int:
    return _FIRST + _PALETTE.index(min(_PALETTE, key=partial(dist, wanted)))
