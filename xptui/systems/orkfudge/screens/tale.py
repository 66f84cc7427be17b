"""The Tale screen: each deed with its chance, and what the telling has earned so far."""

from textual.app import ComposeResult

from xptui.common.key_names import app_key, key_for
from xptui.core.seat import Outcome
from xptui.core.state import State
from xptui.core.views.ledger_lines import preview_lines
from xptui.systems.orkfudge.commands.deeds import StrikeDeed
from xptui.systems.orkfudge.commands.telling import ChooseTeller, CloseTale, VetoDeed
from xptui.systems.orkfudge.events.orkums import SpearWoke
from xptui.systems.orkfudge.screens.jot import DeedForm, jot
from xptui.systems.orkfudge.views.deed import COLUMNS, DeedView
from xptui.systems.orkfudge.views.help import TALE
from xptui.systems.orkfudge.views.tale import TaleView
from xptui.systems.orkfudge.views.tale_forms import NEW_NPC, npc_form, who_tells
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.drawing import content
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.entry import TextEntry
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows


class DiceForm(CommandForm):
    RULES = TALE

    def __init__(self, deed: DeedView, typed: str) -> None:
        super().__init__(*deed.dice_form(typed), explain=None)
        self.set_class(bool(deed.push), "-warning")
        if isinstance(entry := self.fields.inputs["dice"], TextEntry):
            entry.select_on_focus = False
            entry.cursor_position = len(typed)


class TalePage(Page):
    DEFAULT_CSS = stylesheet("tale")
    BINDINGS = keys(
        "tale",
        ("r", "roll", "roll", "Roll 4dF for this deed"),
        ("enter", "dice('')", "dice", "Type the dice for this deed. Starting to type +, - or 0 does the same"),
        ("plus", "dice('+')", "", ""),
        ("minus", "dice('-')", "", ""),
        ("0", "dice('0')", "", ""),
        ("p", "push", "push", "Push past the cap or a veto, after a look at the risk"),
        ("v", "veto", "veto", "Veto this deed"),
        ("right", "harder(1)", "harder", "Raise the difficulty"),
        ("left", "harder(-1)", "", "Lower the difficulty"),
        ("P", "close", "pay out", "Close the tale and pay the teller's share"),
        ("w", "witnessed", "seen", "Mark this deed as witnessed by the teller, or not"),
        ("n", "new", "new", "Add a deed to this tale"),
        ("m", "teller", "teller", "Choose the teller and the skill"),
        ("e", "edit", "edit", "Edit this deed, or correct its roll"),
        ("delete", "strike", "delete", "Delete this deed"),
        ("right_square_bracket", "turn(1)", "next tale", "Show the tale of a later run"),
        ("left_square_bracket", "turn(-1)", "", "Show the tale of an earlier run"),
    )
    RULES = TALE

    def __init__(self) -> None:
        super().__init__()
        self.view = TaleView(self.seat)
        self.teller = Prose(id="teller")
        self.words = Prose(id="words")
        """A deed that is too long for the panels."""
        self.deeds: Rows[str] = Rows(*COLUMNS, id="deeds", classes="panel", on_move=self._show_deed)
        self.deeds.empty = (
            f"No deeds yet. Press {key_for('tale.new', 'n')} to add one. During a run, {app_key('jot', 'j')} jots "
            "one down from any screen."
        )
        self.detail = Prose(id="detail", classes="panel", title="This deed")
        self.odds = Prose(id="odds", classes="panel", title="4dF")
        self.party: Rows[str] = Rows(id="party", classes="panel", title="The party", focusable=False)
        self._drawn = self.view.tale

    def body(self) -> ComposeResult:
        yield self.teller
        yield Panel(self.deeds, Panel(self.detail, self.odds, self.party, id="side"), id="body")
        yield self.words

    @property
    def chosen(self) -> DeedView | None:
        return self.view.deeds.get(self.deeds.key or "")

    def show(self, state: State) -> None:
        self.view.follow()
        self._draw()

    def _draw(self) -> None:
        view, before, deeds = self.view, self._drawn, self.view.deeds
        self._drawn = view.tale
        self.deeds.border_title, self.deeds.border_subtitle = map(content, view.titles())
        # An undo brings the cursor back to the deed whose roll it took back.
        reopened = (
            id for id, was in before.deeds.items() if was.telling and id in deeds and not deeds[id].deed.telling
        )
        at = view.next_deed() if view.tale.run != before.run else next(reopened, None)
        self.deeds.show_lazily(list(deeds), lambda id: deeds[id].row(), at=at)
        self.teller.show([view.teller_line()])
        rows, columns, share = view.party()
        self.party.show(rows, columns)
        self.party.border_subtitle = content(share)
        self._show_table()
        self._show_deed()

    def _show_table(self, rolling: DeedView | None = None) -> None:
        if self.app.page is self:
            self.seat.show_turn(self.view.for_the_table(rolling))

    def _show_deed(self) -> None:
        chosen = self.chosen
        lines = list(chosen.lines(self.app.size.width * 4 // 5)) if chosen else []
        self.words.show([f"“{chosen.deed.what}”"] if chosen and chosen.deed.what not in str(lines[0]) else [])
        self.party.go_to(chosen.deed.character if chosen else None)
        self.detail.show([*lines, *self.view.what_next()])
        self.odds.show(chosen.odds() if chosen and (chosen.open or chosen.deed.telling) else [])
        self.refresh_bindings()

    def on_rows_clicked(self, message: Rows.Clicked) -> None:
        if message.rows is self.deeds:
            self.app.run_flow(self.action_push if self.check_action("push", ()) else lambda: self.action_dice(""))

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        chosen, tale, rolling = self.chosen, self.view.tale, "roll dice harder witnessed"
        over = f"The tale of run {tale.run} is paid out. Undo its close in the ledger to go on with it."
        rolled = chosen and chosen.deed.telling
        yield f"{rolling} close teller strike new push veto", not self.view.paid_out, over
        yield "edit", rolled or not self.view.paid_out, over
        yield (
            f"{rolling} close teller push veto",
            tale.played is not None,
            f"Run {tale.run} must end before it is told.",
        )
        yield f"{rolling} edit strike push veto", chosen, f"There is no deed here. {key_for('tale.new', 'n')} adds one."
        yield (
            f"{rolling} strike push veto",
            not rolled,
            f"That deed has been rolled. {key_for('tale.edit', 'e')} corrects its roll.",
        )
        yield "push veto", chosen and chosen.open, "There can be no roll for that deed."
        yield "push", chosen and chosen.push, f"That deed needs no push. {key_for('tale.roll', 'r')} rolls for it."
        yield "veto", chosen and not chosen.deed.vetoed, "That deed has been vetoed already."
        yield "turn", len(self.view.tales) > 1, "There is no other tale."

    def _go_on(self, told: Outcome | None) -> None:
        if told and told.record and self.chosen:
            self.app.say(self.chosen.status(any(isinstance(event, SpearWoke) for event in told.events)))
            self.deeds.go_to(self.view.next_deed(self.deeds.index))

    async def action_roll(self) -> None:
        self._go_on(await self.app.perform(self.view.rollable(self.deeds.key).command()))

    async def action_dice(self, typed: str) -> None:
        await self._ask_dice(self.view.rollable(self.deeds.key), typed)

    async def action_push(self) -> None:
        if self.chosen:
            await self._ask_dice(self.chosen)

    async def _ask_dice(self, deed: DeedView, typed: str = "") -> None:
        self._show_table(deed)
        told = await self.app.ask(DiceForm(deed, typed))
        self._show_table()
        self._go_on(told)

    def action_veto(self) -> None:
        """The cursor stays, since the teller may push."""
        self.app.do(VetoDeed(self.view.tale.run, self.deeds.key or ""))

    def action_harder(self, by: int) -> None:
        if self.chosen:
            self.view.make_harder(self.chosen, by)
            self._draw()

    def action_witnessed(self) -> None:
        if self.chosen:
            self.view.toggle_witnessed(self.chosen)
            self._draw()

    def action_turn(self, by: int) -> None:
        self.view.turn_to(by)
        self._draw()

    async def action_new(self) -> None:
        known = len(self.deeds.keys)
        if await jot(self.app, self.view.tale.run):
            self.deeds.jump(known)

    async def action_edit(self) -> None:
        if self.chosen and self.chosen.deed.telling:
            from xptui.systems.orkfudge.views.correction import entry_that_told
            from xptui.ui.screens.correction import correct

            await correct(self.app, entry_that_told(self.seat.ledger, self.view.tale.run, self.chosen.deed.id))
        elif self.chosen:
            await self.app.ask(DeedForm(self.state, self.view.tale.run, self.chosen.deed))

    def action_strike(self) -> None:
        self.app.do(StrikeDeed(self.view.tale.run, self.deeds.key or ""))

    async def action_teller(self) -> None:
        tale = self.view.tale
        teller = await self.app.ask(Pick(*who_tells(self.state, tale)))
        if teller == NEW_NPC:
            added = await self.app.ask(CommandForm(*npc_form(), explain=None))
            teller = (added.events[0].involves()[0], None) if added else None
        if teller:
            await self.app.perform(ChooseTeller(tale.run, *teller))

    async def action_close(self) -> None:
        tale = self.view.tale
        preview = self.seat.preview(command := CloseTale(tale.run))
        details = [str(line).strip(" ·") for line in preview_lines(preview)]
        verb, choice = ("Close", "Pay the share and close it") if tale.teller else ("Drop", "Drop it untold")
        if await confirmed(self.app, f"{verb} the tale of run {tale.run}?", choice, *details):
            await self.app.perform(command, preview)
