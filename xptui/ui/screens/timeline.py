"""The whole party over the coming weeks or months, and the place to add and move what they do."""

from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused, require
from xptui.core.command import Command
from xptui.core.registry import SYSTEMS
from xptui.core.spans import NEVER, Absence, Span
from xptui.core.state import State
from xptui.core.views import look, timeline
from xptui.core.views.absences import absence_form
from xptui.core.views.bars import Bar, Spot
from xptui.core.views.ledger_lines import notes
from xptui.core.views.lists import NO_PARTY, Column, Row
from xptui.core.views.styled import Styled
from xptui.core.views.timeline import MAX_AHEAD, SCALES, Scale, Timeline, Window
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.flow import in_background
from xptui.ui.registry import SYSTEM_UIS
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_ACTIONS = {each.name: (key, each) for key in SYSTEMS for each in SYSTEM_UIS(key).on_timeline}
_AT_ONCE = 91
"""More days than this are worked out on a thread."""
_AROUND = 12
"""The lines that the rest of the screen needs."""


class _Move(NamedTuple):
    bar: Bar
    span: Span

    @property
    def command(self) -> Command:
        assert self.bar.moved
        return self.bar.moved(self.span)


class TimelinePage(Page):
    DEFAULT_CSS = stylesheet("timeline")
    BINDINGS = [
        *keys(
            "timeline",
            ("enter", "put_down", "put it here", "Save the move"),
            ("right_square_bracket,shift+right", "stretch(1)", "longer", "End it a day later"),
            ("left_square_bracket,shift+left", "stretch(-1)", "shorter", "End it a day sooner"),
            *[(each.key, f"system('{name}')", each.label, each.tooltip) for name, (_, each) in _ACTIONS.items()],
            ("w", "away", "away", "Mark someone as away, travelling or resting"),
            ("e,enter", "edit", "edit", "Change what is here"),
            ("m", "move", "move", "Move what is here with the arrows, or change its length"),
            ("greater_than_sign", "app.anywhere('advance')", "advance", "Advance the calendar by some days"),
            ("delete,backspace", "remove", "remove", "Take away what is here"),
            ("tab", "skip(1)", "next", "Go to the next day on which something starts or ends"),
            ("shift+tab", "skip(-1)", "", "Go to the last day on which something started or ended"),
            ("pagedown", "shift(7)", "", "Go on a week"),
            ("pageup", "shift(-7)", "", "Go back a week"),
            ("home", f"shift(-{MAX_AHEAD})", "", "Go to today"),
            ("shift+down,space", "read_on(1)", "", "Scroll the details down"),
            ("shift+up", "read_on(-1)", "", "Scroll the details up"),
            ("minus", "zoom(-1)", "zoom out", "Show more days"),
            ("plus,equals_sign", "zoom(1)", "", "Show fewer days"),
        ),
        Binding("left", "side(-1)", show=False),
        Binding("right", "side(1)", show=False),
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
    ]
    RULES = timeline.HELP

    def __init__(self) -> None:
        super().__init__()
        self.chart: Rows[str] = Rows(id="chart", classes="panel", empty=NO_PARTY, focusable=False)
        self.chart.active = True
        self.detail = Prose(id="detail", classes="panel")
        self.day = 0
        self._timeline: Timeline | None = None
        self._window = Window(0, SCALES[1], 1)
        self._scale: Scale | None = None
        self._lines: dict[str, tuple[Styled, Styled]] = {}
        self._move: _Move | None = None
        self._move_notes: list[look.Text] = []

    def body(self) -> ComposeResult:
        yield from (self.chart, self.detail)

    @property
    def character(self) -> str:
        return self.chart.key or ""

    @property
    def bars(self) -> list[Bar]:
        return self._timeline.at(self.character, self.day) if self._timeline else []

    # Drawing

    def show(self, state: State) -> None:
        self._move, self.day = None, max(self.day, state.day)
        made = self._timeline
        self._take(made if made and made.state is state else Timeline(state, self.seat.actor, state.day + _AT_ONCE))

    def on_resize(self) -> None:
        self._lines = {}
        self._draw()

    def _take(self, made: Timeline | Refused) -> None:
        if isinstance(made, Timeline):
            self._timeline = made
            self.on_resize()

    def _draw(self) -> None:
        if not (made := self._timeline):
            return
        state, (width, height) = made.state, self.app.size
        names = made.name_width(width)
        room = max(1, width - names - 5)
        window = Window(self._window.first, self._scale or timeline.fitting(room), room).showing(self.day, state.day)
        if window != self._window or not self._lines:
            self._window, self._lines = window, {id: made.lines(id, window) for id in made.bars}
        if (last := min(window.span.last, state.day + MAX_AHEAD)) > made.span.last:
            in_background(self, lambda: Timeline(state, self.seat.actor, last + _AT_ONCE), self._take_longer, "longer")
        chosen = self.app.chosen if self.app.chosen in made.bars else next(iter(made.bars), None)
        spaced = len(made.bars) * 3 + _AROUND + 4 <= height
        rows: dict[str, Row] = {}
        for id, (above, marks) in self._lines.items():
            rows[id] = [(look.muted if state.character(id).npc else look.strong)(state.name_of(id)), above]
            marks = timeline.with_cursor(marks, window, self.day, state.calendar) if id == chosen else marks
            rows[f"{id} days"] = marks.pad_left(names + 1)
            if spaced:
                rows[f"{id} gap"] = Styled()
        self.chart.styles.max_height = max(5, height - _AROUND + 3)
        self.chart.show(rows, [Column("", names), Column(timeline.ruler(state, window), room)], chosen)
        if self.chart.size.height:
            self.chart.move_view(max(self.chart.top, self.chart.index + 2 - self.chart.room))
        self.chart.border_title = content(f"Timeline: {window.span.show(state.calendar)}")
        self.chart.border_subtitle = content(made.legend(width - 8))
        self._draw_detail(made)

    def _take_longer(self, made: Timeline | Refused) -> None:
        if isinstance(made, Timeline) and self._timeline and made.state is self._timeline.state:
            self._take(made)

    def _draw_detail(self, made: Timeline) -> None:
        state = made.state
        self.detail.display = bool(self.character)
        self.detail.border_title = content(f"{state.name_of(self.character)}, {state.calendar.show(self.day)}")
        if move := self._move:
            to = look.join(look.accent(f"Moving {move.bar.label}: "), move.span.show(state.calendar))
            lines = [
                to,
                look.muted(
                    f"← and → move it, and {key_for('timeline.stretch(-1)', '[')} and "
                    f"{key_for('timeline.stretch(1)', ']')} change its length. Esc puts it back."
                ),
                *self._move_notes,
            ]
        else:
            lines = list(made.details(self.character, self.day))
        self.detail.show(lines)
        self.refresh_bindings()

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        gm, moving = self.seat.actor.is_gm, self._move is not None
        yield "put_down", moving, ""
        yield (
            "stretch",
            moving,
            f"Press {key_for('timeline.move', 'm')} first, to move what is here or change its length.",
        )
        yield (
            "away edit move remove system skip",
            not moving,
            f"{key_for('timeline.put_down', 'Enter')} saves the move first, or Esc gives it up.",
        )
        yield "away edit move remove system skip", self.character, NO_PARTY
        yield "away", gm, GM_ONLY
        if parameters and (found := _ACTIONS.get(str(parameters[0]))):
            key, each = found
            yield "system", key in self.state.systems, f"This campaign does not use {SYSTEMS(key).title}."
            yield "system", self.seat.actor.role in each.roles, GM_ONLY
        own = [bar for bar in self.bars if bar.item and (gm or (bar.removal and self.seat.may(bar.removal)))]
        yield "edit", own, "There is nothing here for you to change."
        yield "move", any(bar.moved for bar in own), "There is nothing here for you to move."
        yield "remove", any(bar.removal for bar in own), "There is nothing here for you to remove."

    # The cursor

    def action_step(self, rows: int) -> None:
        self.chart.action_step(rows)
        self.app.chosen = self.character
        self._draw()

    def on_click(self, event: events.Click) -> None:
        offset, made = event.get_content_offset(self.chart), self._timeline
        if offset and made and not self._move and 0 <= (line := self.chart.top + offset.y - 1) < len(self.chart.keys):
            self.app.chosen = self.chart.keys[line].split()[0]
            self._go_to(self._window.day_at(max(0, offset.x - made.name_width(self.app.size.width) - 2)))

    def action_side(self, steps: int) -> None:
        self.action_shift(steps * self._window.scale.days)

    def action_shift(self, days: int) -> None:
        if move := self._move:
            days = max(days, self.state.day - move.span.first)
            self._try(Span(move.span.first + days, move.span.last + days if move.span.end else NEVER))
        self._go_to(self.day + days)

    def action_skip(self, direction: int) -> None:
        days = self._timeline.changes(self.character) if self._timeline else []
        self._go_to(next((day for day in days[::direction] if (day - self.day) * direction > 0), self.day))

    def _go_to(self, day: int) -> None:
        self.day = max(self.state.day, min(day, self.state.day + MAX_AHEAD))
        self._draw()

    def action_read_on(self, pages: int) -> None:
        self.detail.action_turn(pages)

    def action_zoom(self, steps: int) -> None:
        self._scale = SCALES[max(0, min(SCALES.index(self._window.scale) + steps, len(SCALES) - 1))]
        self._draw()

    # Adding and changing

    async def _choose(self, title: str, bars: list[Bar]) -> Bar | None:
        options = {at: [bar.details[0]] for at, bar in enumerate(bars)}
        at = 0 if len(bars) == 1 else await self.app.ask(Pick[int](title, options))
        return None if at is None else bars[at]

    async def action_system(self, name: str) -> None:
        await _ACTIONS[name][1].run(self.app, Spot(self.character, self.day))

    async def action_away(self) -> None:
        await self.app.ask(CommandForm(*absence_form(lambda: self.state, Absence(self.character, self.day))))

    async def action_edit(self) -> None:
        if not (bar := await self._choose("Change which?", [each for each in self.bars if each.item])):
            return
        if isinstance(old := bar.item, Absence):
            await self.app.ask(CommandForm(*absence_form(lambda: self.state, old, old)))
        elif edit := SYSTEM_UIS(bar.system or "").edit_bar:
            await edit(self.app, bar)

    async def action_remove(self) -> None:
        if (bar := await self._choose("Remove which?", [each for each in self.bars if each.removal])) and bar.removal:
            await self.app.perform(bar.removal)

    async def action_move(self) -> None:
        if bar := await self._choose("Move which?", [each for each in self.bars if each.moved]):
            self._move, self._move_notes = _Move(bar, bar.span.within(Span(self.state.day))), []
            self._draw()

    async def action_stretch(self, days: int) -> None:
        if move := self._move:
            require(
                move.span.end or days < 0,
                f"It has no last day. Press {key_for('timeline.stretch(-1)', '[')} to end it at the cursor.",
            )
            last = max(move.span.first, move.span.last + days if move.span.end else self.day)
            self._try(Span(move.span.first, last))
            self._go_to(last)

    def _try(self, span: Span) -> None:
        """Draw the days as they would be after the move."""
        if not (self._move and self._timeline):
            return
        move = self._move = self._move._replace(span=span)
        seat, last = self.seat, self._timeline.span.last

        def work() -> tuple[Timeline, list[look.Text]]:
            preview = seat.preview(move.command)
            return Timeline(preview.state, seat.actor, last), list(notes(preview))

        def show(result: tuple[Timeline, list[look.Text]] | Refused) -> None:
            if self._move is move and isinstance(result, Refused):
                self._move_notes = [look.error(result)]
                self._draw()
            elif self._move is move and not isinstance(result, Refused):
                self._move_notes = result[1]
                self._take(result[0])

        in_background(self, work, show)

    async def action_put_down(self) -> None:
        move = self._move
        if move and (move.span == move.bar.span.within(Span(self.state.day)) or await self.app.perform(move.command)):
            self.show(self.state)

    def action_back(self) -> None:
        if self._move:
            self.show(self.state)
        else:
            super().action_back()
