"""Whose turn it is, with the dice so far."""

from xptui.core.sharing.live_turn import Throw, Turn
from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.ui.screens.table.large_digits import LINES, is_figure, large

_LARGE_FROM = 12
"""Lines of room from which the newest dice are drawn large."""


def turn_lines(turn: Turn, width: int, height: int) -> list[Styled]:
    """The newest throws that fit. Those that gained nothing give way first."""
    throws = list(turn.throws)
    ending = _large_dice(throws[-1], width) if throws and height >= _LARGE_FROM else []
    room = max(1, height - len(ending))
    while len(throws) > room:
        throws.remove(next((each for each in throws[:-1] if not each.gained), throws[0]))
    label = min(width // 3, max((Styled(each.label).cell_length for each in throws), default=0))
    result = min(width // 2, max((Styled(each.result).cell_length for each in throws), default=0))
    dice = min(width - label - result - 4, max((_dice(each, width).cell_length for each in throws), default=0))
    return [
        *(
            look.join(
                look.strong(each.label).truncate(label, ellipsis=True, pad=True),
                _dice(each, dice).truncate(max(0, dice), pad=True),
                _result(each),
                gap="  ",
            ).truncate(width, ellipsis=True)
            for each in throws
        ),
        *ending,
    ]


def _result(throw: Throw) -> Styled:
    return look.good(look.strong(throw.result)) if throw.gained else look.muted(throw.result)


def _die(face: str, gained: bool) -> Styled:
    return look.good(look.strong(f"{face}▴")) if gained else Styled(f"{face} ")


def _dice(throw: Throw, width: int) -> Styled:
    """As many of the last dice as fit."""
    shown = [_die(*each) for each in throw.dice[-width:]]
    while shown and sum(each.cell_length + 1 for each in shown) - 1 > width:
        shown = [look.muted("…"), *shown[2:]] if len(shown) > 1 else []
    return Styled(" ").join(shown)


def _large_dice(throw: Throw, width: int) -> list[Styled]:
    drawn: list[list[Styled]] = []
    for face, gained in reversed(throw.dice):
        figure = large(look.good(look.strong(face)) if gained else face)
        mark = (" ", look.good("▴") if gained else " ", " ")
        die = [line + after for line, after in zip(figure, mark, strict=True)]
        if not is_figure(face) or sum(each[0].cell_length + 2 for each in (die, *drawn)) > width:
            break
        drawn.insert(0, die)
    if not drawn:
        return []
    top, middle, bottom = (Styled("  ").join(die[line] for die in drawn) for line in range(LINES))
    caption = look.join(middle, look.strong(throw.label), _result(throw), gap="  ")
    return [Styled(), top, caption if caption.cell_length <= width else middle, bottom]
