"""The panel in which one character's rolls are placed: counters, grid, working and odds."""

from asyncio import to_thread
from collections.abc import Iterator

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.core.state import State
from xptui.core.views import look
from xptui.systems.percentile.commands.placing import PlaceRolls
from xptui.systems.percentile.rules.odds import Odds
from xptui.systems.percentile.screens.grid import Grid
from xptui.systems.percentile.screens.typed_dice import TypedDice
from xptui.systems.percentile.views import dice_grid
from xptui.systems.percentile.views.drafts import Preference
from xptui.systems.percentile.views.grids import Grids
from xptui.systems.percentile.views.odds import chart, show_expected
from xptui.systems.percentile.views.waiting import Batch
from xptui.systems.percentile.views.worksheet import new_skill_form
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditional, Conditions
from xptui.ui.drawing import content
from xptui.ui.flow import in_background, xptui
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose


class Chart(Widget):
    """A bar for each gain, as tall and as many as there is room for."""

    _odds: Odds | None = None

    def show(self, odds: Odds | None) -> None:
        if odds is not self._odds:
            self._odds = odds
            self.refresh()

    def render(self) -> Content:
        return content(look.lines(chart(self._odds, *self.size) if self._odds else ()))


class Board(Conditional, Panel):
    BINDINGS = keys(
        "dice",
        ("g", "suggest", "suggest", "Place every roll for the highest expected gain"),
        ("z", "restore", "", "Bring back the cells that Suggest replaced"),
        ("r", "screen.roll", "roll", "Roll every die that has not been typed, and save the result"),
        ("enter", "type", "type dice", "Type real dice, starting with this skill"),
        ("space", "used", "used", "Correct whether this skill was used in the run"),
        ("n", "new", "new", "Take up a new skill"),
        ("tab", "screen.turn(1)", "next", "Go to the next character with rolls waiting"),
        ("shift+tab", "screen.turn(-1)", "", "Go to the character before"),
        ("asterisk", "wish('favoured')", "favour", "Have Suggest count a gain in this skill twice"),
        ("p", "wish('pinned')", "pin", "Have Suggest keep this skill's rolls as they are"),
        ("i", "wish('left out')", "leave out", "Have Suggest ignore this skill"),
        ("slash", "find", "find", "Find a skill by part of its name"),
        ("X", "screen.discard", "", "Discard the rolls that are left here, or all left-overs"),
    )

    def __init__(self, grids: Grids) -> None:
        super().__init__(id="board", classes="panel")
        self.grids = grids
        self.counters, self.detail, self.chart = Prose(id="counters"), Prose(id="detail"), Chart()
        self.grid = Grid(self._keep)
        self.below = Panel(self.detail, self.chart, id="below")
        self.typed = TypedDice(self.grid)
        self._batch: Batch | None = None
        self._suggestion: PlaceRolls | None = None
        self._replaced: tuple[Batch | None, PlaceRolls] | None = None
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield from (self.counters, self.grid, self.below, self.typed)

    def show(self, state: State, batch: Batch | None) -> None:
        another, self._batch, self.display = batch != self._batch, batch, batch is not None
        if batch:
            source = "training" if batch.run is None else f"run {batch.run}"
            self.border_title = content(f"{state.name_of(batch.character)} · {source}")
            self._load(batch, another)
            if another or not self.typed.in_grid or self.grids.why_closed(batch):
                self.typed.close()
            self.screen.set_focus(self.typed if self.typed.display else self.grid)
            self._show_working()

    @property
    def is_behind(self) -> bool:
        """Whether another window has changed the grid on show."""
        return self._batch is not None and self._drawn != self._shared(self._batch)

    def _shared(self, batch: Batch) -> object:
        return self.grids.stored(batch), self.grids.why_closed(batch)

    def _load(self, batch: Batch, from_the_top: bool = False) -> None:
        self._drawn = self._shared(batch)
        self.grid.load(self.grids.open(batch), from_the_top)

    def _keep(self) -> None:
        if self._batch:
            try:
                self.grids.keep(self.grid.work)
            except Refused as refusal:
                xptui(self).refuse(refusal)
            self._load(self._batch)
            self._show_working()

    def on_descendant_focus(self) -> None:
        if self.screen.focused is self.grid:
            self.typed.close()
            self.on_rows_moved()

    def _show_working(self) -> None:
        work = self.grid.work
        self.counters.show([look.join(*dice_grid.counters(work, self.grid.pools), gap="  ")])
        if job := self.grid.chances.missing(work):
            in_background(self, job, lambda _: self._show_odds(), "odds")
        self._show_odds()
        xptui(self).seat.show_turn(dice_grid.live_turn(work))

    def _show_odds(self) -> None:
        expected = self.grid.chances.expected(self.grid.work)
        self.border_subtitle = content("" if expected is None else f"{show_expected(expected)} expected in all")
        self.grid.redraw()
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        grid = self.grid
        self.below.border_title = content(f" {grid.work.skill(grid.key).name} " if grid.key else "")
        self.detail.show(self._detail())
        self.chart.display = not self.typed.display
        if self.typed.display and not self.typed.fault:
            self.detail.move_view(self.detail.extent)
        self.chart.show(grid.chances.of(grid.work, grid.key) if grid.key else None)

    def _detail(self) -> Iterator[look.Text]:
        work, typed = self.grid.work, self.typed
        yield from (look.error(text) for text in (typed.fault, *work.command.verdict(work.sheet).refusals) if text)
        if self._batch and (closed := self.grids.why_closed(self._batch)):
            yield look.warn(closed)
        yield from typed.progress() if typed.display else dice_grid.working(work, self.grid.chances, self.grid.key)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "suggest restore roll type used new turn wish find discard", self.screen.focused is self.grid, ""
        yield "type used discard", xptui(self).seat.actor.is_gm, GM_ONLY
        closed = self.grids.why_closed(self._batch) if self._batch else ""
        yield "suggest restore roll type used new wish", not closed, closed
        from_a_run = self._batch and self._batch.run
        yield "suggest wish new used", from_a_run, "Training rolls stay with the skills that earned them."
        yield "restore", self._replaced and self._replaced[0] == self._batch, "Suggest has replaced nothing here."

    def action_used(self) -> None:
        if self.grid.key:
            self.grid.work.toggle_used(self.grid.key)
            self.grid.changed()

    async def action_suggest(self) -> None:
        batch, suggestion = self._batch, await to_thread(self.grid.work.suggestion)
        if batch != self._batch:
            return
        work = self.grid.work
        typed = work.command
        work.take(suggestion)
        replaces = typed not in (self._suggestion, work.command) and any(p.play and not p.dice for p in typed.placings)
        self._replaced = (batch, typed) if replaces else self._replaced
        self._suggestion = work.command
        placed = [at for at, each in enumerate(work.placings.values()) if each.rolls]
        long = len(work.placings) > 2 * self.grid.room
        self.grid.changed(list(work.placings)[placed[0]] if placed and long and self.grid.index not in placed else None)
        said = dice_grid.after_suggesting(work, xptui(self).seat.actor, long)
        xptui(self).say(
            look.join(
                look.warn(f"{key_for('dice.restore', 'z')} brings back your cells.") if replaces else "", said, gap=" "
            )
        )

    def action_restore(self) -> None:
        if self._replaced:
            self.grid.work.take(self._replaced[1])
            self._replaced = None
            self.grid.changed()
            xptui(self).say("")

    async def action_wish(self, wish: Preference) -> None:
        """A suggestion that has not been edited follows at once."""
        work, id = self.grid.work, self.grid.key
        if id:
            work.toggle_preference(id, wish)
            self.grid.changed()
            if work.command == self._suggestion:
                await self.action_suggest()
            else:
                xptui(self).say(
                    f"{work.skill(id).name} is {work.wishes.get(id, 'back to normal')}. Press "
                    f"{key_for('dice.suggest', 'g')} to suggest."
                )

    async def action_find(self) -> None:
        work = self.grid.work
        if id := await xptui(self).ask(Pick("Find a skill", {id: [work.skill(id).name] for id in work.placings})):
            self.grid.changed(id)

    async def action_new(self) -> None:
        app, batch, work = xptui(self), self._batch, self.grid.work
        if (id := await app.ask(Form(*new_skill_form(app.seat.state, work)))) and batch == self._batch:
            self.grids.keep(work)
            self.show(app.seat.state, batch)
            self.grid.changed(id)

    def action_type(self) -> None:
        work, ids, here = self.grid.work, list(self.grid.keys), self.grid.index
        on = [id for id in ids[here : here + 1] if work.placings[id].rolls or work.placings[id].dice]
        if id := next(iter(on), None) or next(filter(work.wants_dice, ids[here:] + ids[:here]), None):
            xptui(self).say("")
            self.typed.start(id)
        elif any(each.rolls for each in work.placings.values()):
            xptui(self).say(look.info(f"Every die is in. Press {key_for('dice.screen.roll', 'r')} to save the result."))
        else:
            xptui(self).refuse(
                Refused(f"Place some rolls first: type a number in a cell, or press {key_for('dice.suggest', 'g')}.")
            )
