"""The timeline: everyone down the side, and the coming weeks or months across."""

from collections.abc import Iterable, Iterator
from itertools import cycle, groupby
from typing import NamedTuple, get_args

from rich.cells import cell_len

from xptui.core.actor import Actor
from xptui.core.dates import Calendar
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.absences import absence_bars
from xptui.core.views.bars import Bar, Mark
from xptui.core.views.help import Rules
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.styled import Styled, Tone

MAX_AHEAD = 730
"""Days."""

_ORDER: tuple[Mark, ...] = get_args(Mark)
_DRAWN: dict[Mark, tuple[str, Tone, str]] = {
    "lesson": ("▆", "primary", "lesson"),
    "danger": ("▚", "warning", "risky"),
    "teaching": ("▂", "secondary", "teaches"),
    "course": ("▄", "tertiary", "course"),
    "off": ("·", "muted", "day off"),
    "missed": ("×", "muted", "missed"),
    "away": ("~", "info", "away"),
    "resting": ("z", "info", "rests"),
    "hurt": ("+", "bad", "hurt"),
    "limit": ("!", "warn", "limit"),
    "goal": ("◆", "good", "rank reached"),
}
_TONES: tuple[Tone, ...] = ("primary", "secondary", "tertiary", "success")
"""Each skill takes the next, so that lessons side by side can be told apart."""

HELP: Rules = (
    (
        "The days",
        "They are drawn as they will go if there is no mishap. Where dice decide, such as the day on which a rank is "
        "reached, average dice are assumed, and ≈ says so. ! marks the first day on which each limit binds.",
    ),
    (
        "Away",
        "Someone who is away, travelling or resting neither trains nor teaches. Their lessons stay planned, and "
        "their classes go on without them.",
    ),
    ("Typing a day", "A day's number or date, a weekday, +10, or a span such as 2 weeks."),
)


class Scale(NamedTuple):
    """So many cells stand for so many days."""

    cells: int
    days: int = 1

    def days_in(self, width: int) -> int:
        return max(1, width // self.cells) * self.days


SCALES = (Scale(2, 7), Scale(1), Scale(2), Scale(3), Scale(4))


def fitting(width: int) -> Scale:
    """The closest look that still shows six weeks."""
    return next((each for each in reversed(SCALES[1:]) if each.days_in(width) >= 42), SCALES[1])


class Window(NamedTuple):
    """The days in view."""

    first: int
    scale: Scale
    width: int

    @property
    def span(self) -> Span:
        return Span(self.first, self.first + self.scale.days_in(self.width) - 1)

    def place_of(self, day: int) -> int:
        return (day - self.first) // self.scale.days * self.scale.cells

    def day_at(self, place: int) -> int:
        return self.first + place // self.scale.cells * self.scale.days

    def showing(self, day: int, today: int) -> "Window":
        """Moved by whole weeks until a day is in view."""
        step = 7 if len(self.span.days) >= 7 else 1
        window = self._replace(first=today + max(0, min(self.first, day) - today) // step * step)
        return window._replace(first=window.first + -(-max(0, day - window.span.last) // step) * step)


class Timeline:
    """Everyone's bars from today to a last day. It may be slow to make."""

    def __init__(self, state: State, actor: Actor, last: int) -> None:
        self.state, self.span = state, Span(state.day, last)
        bars = [
            bar._replace(system=key)
            for key in state.systems
            for bar in SYSTEM_VIEWS(key).timeline(state, actor, self.span)
        ]
        self.bars: dict[str, list[Bar]] = {each.id: [] for each in state.party if actor.runs(each.id)}
        self.bars |= {each.id: [] for each in state.characters.values() if each.npc and not each.retired}
        for bar in (*bars, *absence_bars(state, self.span)):
            if bar.character in self.bars:
                self.bars[bar.character].append(bar)
        lessons = sorted((bar for bar in bars if "lesson" in bar.marks.values()), key=lambda bar: min(bar.marks))
        self._tones = dict(zip(dict.fromkeys(bar.label for bar in lessons), cycle(_TONES), strict=False))

    def at(self, character: str, day: int) -> list[Bar]:
        """Those that run on a day, the most telling first; or else those that are planned for it."""
        bars = self.bars.get(character, ())
        running = sorted((each for each in bars if day in each.marks), key=lambda bar: -_ORDER.index(bar.marks[day]))
        return running or [each for each in bars if each.span.holds(day)]

    def details(self, character: str, day: int) -> Iterator[look.Text]:
        """Of what is there on a day, and then of the rest of their time."""
        here = self.at(character, day)
        yield from (
            _details(here) if here else [look.muted("Nothing is planned for this day. The keys below add to it.")]
        )
        others = [bar for bar in self.bars.get(character, ()) if not any(bar is each for each in here)]
        if others:
            yield from ("", look.accent("On other days"))
            yield from _details(sorted(others, key=lambda bar: min(bar.marks, default=bar.span.first)))

    def changes(self, character: str) -> list[int]:
        """The days on which one of their bars starts, or has just ended."""
        days = (day for bar in self.bars[character] if bar.marks for day in (min(bar.marks), max(bar.marks) + 1))
        return sorted({self.span.first, *days} - {self.span.last + 1})

    def name_width(self, width: int) -> int:
        return max(6, min(width // 6, max((cell_len(self.state.name_of(id)) for id in self.bars), default=0)))

    def lines(self, character: str, window: Window) -> tuple[Styled, Styled]:
        """The names of their bars, over a mark for each day."""
        bars, (cells, days) = self.bars[character], window.scale
        names: list[str] = []
        marks: list[look.Text] = []
        for first in window.span.days[::days]:
            found = [
                (bar.marks[day], bar.label) for bar in bars for day in range(first, first + days) if day in bar.marks
            ]
            if not found:
                names.append("")
                marks.append(look.styled("╵" if self.state.calendar.weekday(first) == 0 < 7 - days else " ", "faint"))
                marks.append(" " * (cells - 1))
                continue
            mark, label = max(found, key=lambda each: _ORDER.index(each[0]))
            alone = mark in ("away", "resting", "hurt")
            names.append(label if alone else " + ".join(dict.fromkeys(each for _, each in found)))
            marks.append(_cell(mark, cells, self._tones.get(label, _TONES[0])))
        runs = ((name, len(list(run)) * cells) for name, run in groupby(names))
        legible = ((name if room > 4 or cell_len(name) < room else "", room) for name, room in runs)
        above = (Styled(name).truncate(room - 1, ellipsis=True, pad=True) + " " for name, room in legible)
        return Styled().join(above), Styled().join(marks)

    def legend(self, width: int) -> Styled:
        """Of the marks that are in use, the most telling that fit."""
        used = {mark for bars in self.bars.values() for bar in bars for mark in bar.marks.values()}
        line = Styled()
        for mark in reversed(_ORDER):
            glyph, tone, meaning = _DRAWN[mark]
            longer = look.join(line, look.styled(glyph, tone) + f" {meaning}", gap="  ")
            line = longer if mark in used and longer.cell_length <= width else line
        return line


def _cell(mark: Mark, cells: int, own: Tone) -> Styled:
    glyph, tone, _ = _DRAWN[mark]
    if mark in ("off", "missed", "limit", "goal", "resting"):
        return look.styled(glyph.center(cells), tone)
    return look.styled(glyph * cells, own if mark == "lesson" else tone)


def ruler(state: State, window: Window) -> Styled:
    """The day on which each week starts, as often as there is room."""
    calendar, line = state.calendar, Styled()
    for day in window.span.days[:: window.scale.days]:
        place, label = window.place_of(day), calendar.brief(day)
        starts = window.scale.days > 1 or calendar.weekday(day) == 0
        if starts and line.cell_length <= place <= window.width - cell_len(label):
            line = line.pad_right(place - line.cell_length) + f"{label}  "
    return line


def with_cursor(marks: Styled, window: Window, day: int, calendar: Calendar) -> Styled:
    """The cursor's cell has its weekday."""
    place, cells = window.place_of(day), window.scale.cells
    cursor = look.styled(Styled(calendar.weekday_name(day)).truncate(cells, pad=True), "chosen")
    return look.join(marks[:place], cursor, marks[place + cells :])


def _details(bars: Iterable[Bar]) -> Iterator[look.Text]:
    for bar in bars:
        yield bar.details[0]
        yield from (look.join("  ", line) for line in bar.details[1:])
