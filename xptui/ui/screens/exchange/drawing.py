"""The start of an export, drawn as the program that it is meant for would show it."""

import csv
import re

from xptui.core.views import look
from xptui.core.views.styled import Styled
from xptui.ui.drawing import wrapped

_CELL = 18


def drawn(file: str, lines: list[str], width: int) -> list[Styled]:
    if file.endswith(".md"):
        return [each for line in lines for each in _markdown(line, width)]
    rows = _columns(list(csv.reader(lines)), width) if file.endswith(".csv") else map(Styled, lines)
    return [row.truncate(width, ellipsis=True) for row in rows]


def _markdown(line: str, width: int) -> list[Styled]:
    if heading := re.fullmatch(r"#+ (.*)|\*\*(.*)\*\*", line):
        return [look.accent(_unescaped(heading[1] or heading[2]))]
    if line.startswith("- "):
        first, *rest = wrapped(Styled(_unescaped(line[2:])), width - 2)
        return [look.join(look.muted("• "), first), *(look.join("  ", each) for each in rest)]
    if line.startswith("|"):
        return [Styled(line).marked(r"(?<!\\)\||-{3,}", "faint").truncate(width)]
    return [Styled(_unescaped(line))]


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _columns(rows: list[list[str]], width: int) -> list[Styled]:
    cells = [[Styled(cell) for cell in row[: width // 3]] for row in rows]
    widths = [min(_CELL, max(cell.cell_length for cell in column)) for column in zip(*cells, strict=False)]
    lines = [
        look.join(*(c.truncate(w, ellipsis=True, pad=True) for c, w in zip(row, widths, strict=False)), gap="  ")
        for row in cells
    ]
    return [*map(look.strong, lines[:1]), *lines[1:]]
