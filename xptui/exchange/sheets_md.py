"""Character sheets in Markdown, to print or to hand to their players. The GM's notes stay out."""

from collections.abc import Iterable, Iterator, Sequence

from xptui.core.registry import SYSTEMS
from xptui.core.state import Character, State
from xptui.exchange.markdown import escaped


def sheets_md(name: str, state: State, keys: Sequence[str], characters: Iterable[Character]) -> Iterator[str]:
    yield f"# {escaped(name)}\n\nRun {state.run}, {escaped(state.calendar.show(state.day))}.\n"
    for character in characters:
        yield f"\n## {escaped(character.name)}\n"
        if character.player:
            yield f"\nPlayed by {escaped(character.player)}.\n"
        yield _table(("Fact", "Value"), list(character.facts.items()))
        for key in keys:
            if character.id in state.system_states[key].sheets:
                yield _sheet(state, key, character.id)


def _sheet(state: State, key: str, character: str) -> str:
    form = SYSTEMS(key).form.at(state)
    cells = form.cells(state, character)
    stats = [(cell.header, cell.value) for cell in cells[: len(form.stats)] if cell.value]
    traits = [(cell.name, cell.value, cell.detail) for cell in cells[len(form.stats) :]]
    columns = 3 if any(detail for *_, detail in traits) else 2
    trait_header = (form.trait.capitalize(), "Value", "Details")[:columns]
    tables = _table(("Stat", "Value"), stats) + _table(trait_header, [row[:columns] for row in traits])
    extras = (f"\n{cell.header}: {escaped(cell.value)}\n" for cell in form.extra_cells(state, character) if cell.value)
    return f"\n### {SYSTEMS(key).title}\n{tables}{''.join(extras)}"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Padded, so that it reads as a table unrendered too."""
    if not rows:
        return ""
    cells = [list(header), *([escaped(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n" + "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in cells)
