"""Place and roll, one character after another, and end on the party's summary."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from xptui.campaign.percentile.awards import DiscardRolls
from xptui.campaign.percentile.book import Percentile
from xptui.campaign.percentile.events import RollsMade
from xptui.campaign.percentile.placing import NewSkill
from xptui.campaign.state import State
from xptui.rules.numbers import show, show_tenths
from xptui.rules.percentile.roll import read_dice, show_die
from xptui.rules.percentile.skills import KINDS, read_kind
from xptui.rules.refusal import Refused, require
from xptui.rules.text import clean, count, fold
from xptui.ui import look
from xptui.ui.flow import flow
from xptui.ui.keys import keys
from xptui.ui.screens.percentile import dice_help, results
from xptui.ui.screens.percentile.drafts import Drafts
from xptui.ui.screens.percentile.grid import Grid, counters
from xptui.ui.screens.percentile.worksheet import Worksheet
from xptui.ui.widgets.entry import TextEntry
from xptui.ui.widgets.fields import Field, Values
from xptui.ui.widgets.form import Form
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed

Turn = tuple[str, int | None]
"""A character, and the run whose pool is open; None for training rolls alone."""


class DicePage(Page):
    DEFAULT_CSS = look.stylesheet("dice")
    AUTO_FOCUS = ""
    RULES = dice_help.RULES
    BINDINGS = keys(
        "dice",
        ("r", "roll", "roll", "Roll every die that has not been typed, and save the result"),
        ("enter", "type", "type dice", "Type real dice, starting with this skill"),
        ("enter", "deal", "next skill", "Take these dice, and go on to the next skill"),
        ("enter", "go_on", "go on", "Go on to the next character"),
        ("space", "used", "used", "Correct whether this skill was used in the run"),
        ("n", "new", "new", "Take up a new skill"),
        ("tab", "turn(1)", "next", "Go to the next character with rolls waiting"),
        ("shift+tab", "turn(-1)", "", "Go to the character before"),
        ("slash", "find", "find", "Find a skill by part of its name"),
        ("v", "summary", "summary", "Show the party before and after"),
        ("X", "discard", "", "Discard the rolls that are left here"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.queue = Prose(id="queue")
        self.counters = Prose(id="counters")
        self.grid = Grid()
        self.detail = Prose(id="detail")
        self.typed = TextEntry(placeholder="71 32 00", id="typed")
        self.placing = Widget(self.counters, self.grid, self.detail, self.typed, id="placing", classes="panel")
        self.results = Prose(id="results", classes="panel")
        self.results.can_focus = True
        self.placing.display = self.typed.display = self.results.display = False
        self.drafts = Drafts(self.seat)
        self.turn: Turn | None = None
        self._rolled: tuple[int, RollsMade] | None = None
        """The entry whose dice are on show."""
        self._summing_up = False
        self._passed: set[Turn] = set()
        self._before_typing = self.drafts.of("", None)
        self._dealt_to = ""

    def body(self) -> ComposeResult:
        yield from (self.queue, self.placing, self.results)

    def _turns(self, state: State) -> list[Turn]:
        book, actor = Percentile.of(state), self.seat.actor
        return [
            (each.id, run)
            for each in state.party
            if (actor.is_gm or each.id == actor.character) and book.sheet(each.id).rolls_waiting
            for run in sorted(book.sheet(each.id).pools, reverse=True) or [None]  # type: ignore[list-item]
        ]

    def arrive(self) -> None:
        self._rolled, self._summing_up, self._passed = None, False, set()

    def show(self, state: State) -> None:
        turns, before = self._turns(state), self.turn
        if self._rolled and self.seat.ledger.is_undone(self._rolled[0]):
            self._rolled, self._summing_up = None, False
        if self.turn not in turns and not self._rolled:
            self.turn = turns[0] if turns else None
        self._show_queue(state, turns)
        on_grid = self.turn is not None and not self._rolled and not self._summing_up
        self.placing.display, self.results.display = on_grid, not on_grid
        if self.turn and on_grid:
            source = "training" if self.turn[1] is None else f"run {self.turn[1]}"
            self.placing.border_title = Content(f"{state.name_of(self.turn[0])} · {source}")
            self.grid.load(Worksheet(state, self.drafts.of(*self.turn)), self.turn != before or not self.grid.pools)
            self._show_working()
        else:
            self._show_results(state)
        if not (on_grid and self.focused is self.typed and self.turn == before):
            self.typed.display = False
            self.set_focus(self.grid if on_grid else self.results)
        self.refresh_bindings()

    def _show_queue(self, state: State, turns: list[Turn]) -> None:
        book, chips = Percentile.of(state), []
        waiting = dict.fromkeys(id for id, _ in turns)
        room = max(5, (self.app.size.width - 12) // max(1, len(waiting)) - 5)
        for id in waiting:
            name = Content(state.name_of(id)).truncate(room, ellipsis=True).plain.replace(" ", "\N{NO-BREAK SPACE}")
            current = self.turn and id == self.turn[0] and not self._summing_up
            chips.append(look.figure(f"●{name}" if current else name, book.sheet(id).rolls_waiting))
        self.queue.show(
            [look.join(look.muted("To roll:"), *chips, gap="  ") if chips else look.muted("No rolls wait.")]
        )

    def _show_results(self, state: State) -> None:
        if self._rolled:
            self.results.border_title = Content("The dice")
            self.results.show(results.character_result(state, self._rolled[1]), keep_place=True)
            return
        self.results.border_title = Content("The party, before and after")
        made = results.since_the_run_ended(self.seat.ledger)
        empty = "Nothing has been rolled yet." + (" Press a to end a run." if self.seat.actor.is_gm else "")
        self.results.show(results.party_summary(state, made, self.app.size.width - 5) if made else [look.muted(empty)])

    def _show_working(self) -> None:
        self.counters.show([look.join(*counters(self.grid.work, self.grid.pools), gap="  ")])
        self.detail.show(self._detail())

    def _detail(self) -> Iterator[look.Text]:
        work, id = self.grid.work, self.grid.key
        verdict = work.command.verdict(work.sheet)
        yield from (look.bad(f"✗ {text}") for text in verdict.refusals)
        if id and work.placings[id].dice:
            yield results.dice_line(work.so_far(id).dice())
        yield from (look.warn(f"! {text}") for text in (*verdict.objections, *verdict.leave))
        if id and not work.placings[id].dice:
            skill = work.skill(id)
            off = work.sheet.play_modifier(skill, work.rules)
            working = f"{show_tenths(skill.rank)} × 10 − {show(off)} (XPM, LVF, bonus) = {show(skill.rank - off)}"
            yield look.join(skill.name, look.muted(f"{working} · {count(skill.failures, 'failure')}"), gap="  ")

    def on_rows_moved(self) -> None:
        self.detail.show(self._detail())

    def on_grid_edited(self) -> None:
        self.drafts.keep(self.grid.work.command)
        self._show_working()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        gm, on_grid = self.seat.actor.is_gm, self.focused is self.grid
        applies = {
            "roll": on_grid,
            "new": on_grid and bool(self.turn and self.turn[1]),
            "find": on_grid,
            "type": on_grid and gm,
            "used": on_grid and gm and bool(self.turn and self.turn[1]),
            "discard": on_grid and gm,
            "summary": on_grid,
            "turn": on_grid,
            "deal": self.focused is self.typed,
            "go_on": self.focused is self.results,
        }
        return applies.get(action, True)

    def action_turn(self, by: int) -> None:
        turns = self._turns(self.state)
        if self.turn in turns:
            self._open(turns[(turns.index(self.turn) + by) % len(turns)])

    def _open(self, turn: Turn | None) -> None:
        self.turn, self._rolled, self._summing_up = turn or self.turn, None, turn is None
        self.grid.pools = []
        self.show(self.state)

    def action_summary(self) -> None:
        self._open(None)

    def action_go_on(self) -> None:
        turns = self._turns(self.state)
        if self._rolled:
            self._open(next((turn for turn in turns if turn not in self._passed), None))
        elif turns:
            self._passed = set()
            self._open(self.turn if self.turn in turns else turns[0])
        else:
            super().action_back()

    def action_back(self) -> None:
        if self.focused is self.typed:
            self._stop_typing()
        else:
            super().action_back()

    def action_used(self) -> None:
        if self.grid.key:
            self.grid.work.toggle_used(self.grid.key)
            self.grid.changed()

    @flow
    async def action_find(self) -> None:
        work = self.grid.work
        if id := await self.app.ask(Pick("Find a skill", {id: [work.skill(id).name] for id in work.placings})):
            self.grid.changed(id)

    @flow
    async def action_new(self) -> None:
        sheets = Percentile.of(self.state).sheets.values()
        known = {fold(skill.name): skill for sheet in sheets for skill in sheet.skills.values()}

        def add(values: Values) -> str:
            like = known.get(fold(values["name"]))
            require(like or values["kind"], "No one else has this skill, so choose its kind.", "kind")
            kind = read_kind(values["kind"]) if values["kind"] or not like else like.kind
            return self.grid.work.add(NewSkill(clean(values["name"]), kind, clean(values["justification"])))

        fields = [
            Field("name", "Skill", needed=True, suggest=sorted(skill.name for skill in known.values())),
            Field("justification", "How it was learnt", needed=True),
            Field("kind", "Kind", options={"": "as others'"} | {kind: kind for kind in KINDS}),
        ]
        if id := await self.app.ask(Form("New skill, at 0.0", fields, add)):
            self.grid.changed(id)

    def action_type(self) -> None:
        work, ids = self.grid.work, list(self.grid.keys)
        here = self.grid.index
        on = [id for id in ids[here : here + 1] if work.placings[id].rolls or work.placings[id].dice]
        self._type_for(next(iter(on), None) or next(filter(work.wants_dice, ids[here:] + ids[:here]), None))
        if not self.typed.display:
            self.app.refuse(Refused("Place some rolls first: type a number in a cell."))

    def _type_for(self, id: str | None) -> None:
        if id is None:
            self._stop_typing()
            return
        self._before_typing, self._dealt_to = self.grid.work.command, id
        self.grid.redraw(id)
        self.grid.active = self.typed.display = True
        placing = self.grid.work.placings[id]
        with self.typed.prevent(TextEntry.Changed):
            self.typed.value = "".join(f"{show_die(die)} " for die in placing.dice)
        self.typed.placeholder = f"{count(placing.rolls, 'die', 'dice')} for {self.grid.work.skill(id).name}: 71 32 00"
        self.typed.select_on_focus = False
        self.typed.action_end()
        self.set_focus(self.typed)
        self._show_working()

    def _stop_typing(self) -> None:
        self.set_focus(self.grid)
        self.grid.active = self.typed.display = False

    def _deal(self) -> None:
        work = Worksheet(self.state, self._before_typing)
        if self.grid.key in work.placings:
            self._dealt_to = work.deal(self.grid.key, read_dice(self.typed.value))
            self.grid.work = work
            self.grid.changed()

    def on_input_changed(self) -> None:
        try:
            self._deal()
        except Refused as refusal:
            # A lone 0 is on its way to being 07 or 00.
            if self.typed.value.split()[-1:] != ["0"]:
                self.detail.show([look.bad(f"✗ {refusal}")])

    def action_deal(self) -> None:
        try:
            self._deal()
        except Refused as refusal:
            self.detail.show([look.bad(f"✗ {refusal}")])
            return
        ids = list(self.grid.keys)
        self._type_for(next(filter(self.grid.work.wants_dice, ids[ids.index(self._dealt_to) + 1 :]), None))

    @flow
    async def action_roll(self) -> None:
        command = self.grid.work.command
        outcome = await self.app.perform(command)
        if outcome and outcome.record:
            self.drafts.keep(command, outcome.record.n)
            self.turn = (command.character, command.run)
            self._passed.add(self.turn)
            self._rolled = (outcome.record.n, next(each for each in outcome.events if isinstance(each, RollsMade)))
            self.results.top = 0
            self.show(self.state)

    @flow
    async def action_discard(self) -> None:
        if self.turn:
            command = DiscardRolls(*self.turn)
            preview = self.seat.preview(command)
            if await confirmed(self.app, "Discard them?", "Discard", *map(str, preview.lines)):
                await self.app.perform(command, preview)
