"""The Tale screen: each deed with its chance, and what the telling has earned so far."""

from msgspec import structs
from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.refusal import Refused, require
from xptui.core.seat import Outcome
from xptui.core.state import State
from xptui.core.views import look
from xptui.systems.orkfudge.commands.deeds import StrikeDeed
from xptui.systems.orkfudge.commands.telling import VetoDeed
from xptui.systems.orkfudge.events.orkums import SpearWoke
from xptui.systems.orkfudge.events.tale import untold
from xptui.systems.orkfudge.rules.ladder import HIGHEST, TERRIBLE
from xptui.systems.orkfudge.screens import jot, tale_forms
from xptui.systems.orkfudge.screens.party_panel import PartyPanel
from xptui.systems.orkfudge.state import OrkFudge, tellers
from xptui.systems.orkfudge.state.tale import Tale
from xptui.systems.orkfudge.views.help import TALE
from xptui.systems.orkfudge.views.prospect import COLUMNS, Call, Prospect
from xptui.systems.orkfudge.views.turn import turn
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_DRAFT = "tale"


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
        ("e", "edit", "edit", "Amend this deed"),
        ("delete", "strike", "strike", "Strike this deed out"),
        ("right_square_bracket", "turn(1)", "next tale", "Show the tale of a later run"),
        ("left_square_bracket", "turn(-1)", "", "Show the tale of an earlier run"),
    )
    RULES = TALE

    def __init__(self) -> None:
        super().__init__()
        self.teller = Prose(id="teller")
        self.words = Prose(id="words")
        """A deed that is too long for the panels."""
        self.deeds: Rows[str] = Rows(*COLUMNS, id="deeds", classes="panel")
        self.detail = Prose(id="detail", classes="panel", title="This deed")
        self.spread = Prose(id="spread", classes="panel", title="4dF")
        self.party = PartyPanel()
        self.tale = Tale(0)
        self.tales: dict[int, Tale] = {}
        self.prospects: dict[str, Prospect] = {}
        self.calls: dict[str, Call] = {}
        self._due: tuple[int, ...] = ()

    def body(self) -> ComposeResult:
        self.calls = self.seat.draft(_DRAFT, dict[str, Call]) or {}
        yield self.teller
        yield Widget(self.deeds, Widget(self.detail, self.spread, self.party, id="side"), id="body")
        yield self.words

    @property
    def prospect(self) -> Prospect | None:
        return self.prospects.get(self.deeds.key or "")

    @property
    def over(self) -> bool:
        return self.tale is OrkFudge.of(self.state).told

    def show(self, state: State) -> None:
        game, last = OrkFudge.of(state), state.run - 1
        runs = {*game.tales, state.run, *([last] if last > game.latest_told else [])}
        self.tales = {run: game.tale(state, run) for run in runs}
        due = tuple(sorted(run for run in runs if run < state.run))
        if game.told:
            self.tales[game.told.run] = game.told
        run = self.tale.run
        if run not in self.tales or set(due) - set(self._due):
            # A tale that was left half told comes first; then the newest that has deeds.
            run = max(due, key=lambda at: (bool(self.tales[at].teller), at in game.tales, at), default=state.run)
        self._due = due
        self._open(run)

    def _open(self, run: int) -> None:
        state, turned, before = self.state, run != self.tale.run, self.prospects
        tale = self.tale = self.tales[run]
        by = tellers.teller_of(state, tale)
        self.prospects = {
            id: Prospect(state, tale, deed, by if not self.over else None, self.calls.get(id, Call()))
            for id, deed in tale.deeds.items()
        }
        runs = sorted(self.tales)
        stage = "so far" if tale.played is None else "paid out" if self.over else ""
        self.deeds.border_title = content(f"The tale of run {run}" + (f", {stage}" if stage else ""))
        self.deeds.border_subtitle = content(f"tale {runs.index(run) + 1} of {len(runs)}" if len(runs) > 1 else "")
        self.deeds.empty = "No deeds yet. Press n to add one. During a run, j jots one down from any screen."
        # An undo brings the cursor back to the deed whose roll it took back.
        reopened = (id for id, was in before.items() if was.deed.telling and id in tale.deeds)
        at = self._next() if turned else next((id for id in reopened if not tale.deeds[id].telling), None)
        self.deeds.show_lazily(list(self.prospects), lambda id: self.prospects[id].row(), at=at)
        self.teller.show([tale_forms.teller_line(state, tale, by)])
        self.party.follow(state, tale, by)
        self._show_table()
        self._show_deed()

    def _show_table(self, rolling: Prospect | None = None) -> None:
        if self.app.page is self:
            pending = (rolling.deed, rolling.stake) if rolling else ()
            self.seat.show_turn(None if self.over else turn(self.state, self.tale, *pending))

    def _next(self, after: int = 0) -> str | None:
        """The next deed that waits for a decision."""
        ids = list(self.prospects)
        waiting = (self.prospects[id] for id in ids[after:] + ids[:after])
        return next((each.deed.id for each in waiting if each.open and not each.deed.vetoed), None)

    def _show_deed(self) -> None:
        prospect = self.prospect
        lines = list(prospect.lines(self.app.size.width * 4 // 5)) if prospect else []
        self.words.show([f"“{prospect.deed.what}”"] if prospect and prospect.deed.what not in str(lines[0]) else [])
        self.party.go_to(prospect.deed.character if prospect else None)
        if self.over:
            lines.append(look.good("Paid out. Press F to spend the Fana."))
        elif self.tale.teller and not self._next():
            lines.append(look.accent("All told. Press P to pay out."))
        self.detail.show(lines)
        self.spread.show(prospect.spread() if prospect and (prospect.open or prospect.deed.telling) else [])
        self.refresh_bindings()

    def on_rows_moved(self, message: Rows.Moved) -> None:
        if message.rows is self.deeds:
            self._show_deed()

    def on_rows_clicked(self, message: Rows.Clicked) -> None:
        if message.rows is self.deeds:
            self.action_push() if self.check_action("push", ()) else self.action_dice("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        prospect, live = self.prospect, not self.over
        due = live and self.tale.played is not None
        waiting = bool(live and prospect and not prospect.deed.telling)
        return {
            **dict.fromkeys(("roll", "dice", "harder", "witnessed"), due and waiting),
            **dict.fromkeys(("close", "teller"), due),
            **dict.fromkeys(("edit", "strike"), waiting),
            "push": bool(prospect and prospect.push),
            "veto": bool(prospect and prospect.open and not prospect.deed.vetoed),
            "new": live,
            "turn": len(self.tales) > 1,
        }.get(action, True)

    def _rollable(self) -> Prospect:
        prospect = self.prospect
        if prospect is None or self.over:
            raise Refused("There is no deed to roll for.")
        untold(self.tale, prospect.deed.id)
        if prospect.push:
            cause = "That deed is vetoed" if prospect.push == "veto" else "Zhoosha allows no more rolls for that ork"
            raise Refused(f"{cause}. Press p to push.")
        require(not prospect.obstacle, prospect.obstacle.message if prospect.obstacle else "")
        return prospect

    def _go_on(self, told: Outcome | None) -> None:
        if not (told and told.record and self.prospect):
            return
        self.app.say(self.prospect.news(any(isinstance(event, SpearWoke) for event in told.events)))
        self.deeds.go_to(self._next(self.deeds.index))

    @flow
    async def action_roll(self) -> None:
        self._go_on(await self.app.perform(self._rollable().command()))

    @flow
    async def action_dice(self, typed: str) -> None:
        await self._ask_dice(self._rollable(), typed)

    @flow
    async def action_push(self) -> None:
        if prospect := self.prospect:
            await self._ask_dice(prospect)

    async def _ask_dice(self, prospect: Prospect, typed: str = "") -> None:
        self._show_table(prospect)
        told = await self.app.ask(tale_forms.DiceForm(prospect, typed))
        self._show_table()
        self._go_on(told)

    def action_veto(self) -> None:
        """The cursor stays, since the teller may push."""
        self.app.do(VetoDeed(self.tale.run, self.deeds.key or ""))

    def action_harder(self, by: int) -> None:
        if each := self.prospect:
            self._call(each, structs.replace(each.call, difficulty=max(TERRIBLE, min(each.difficulty + by, HIGHEST))))

    def action_witnessed(self) -> None:
        if each := self.prospect:
            self._call(each, structs.replace(each.call, witnessed=not each.witnessed))

    def _call(self, prospect: Prospect, call: Call) -> None:
        kept = {id for tale in self.tales.values() for id in tale.deeds}
        self.calls = {id: each for id, each in self.calls.items() if id in kept} | {prospect.deed.id: call}
        self.seat.keep_draft(_DRAFT, self.calls)
        self._open(self.tale.run)

    def action_turn(self, by: int) -> None:
        runs = sorted(self.tales)
        self._open(runs[(runs.index(self.tale.run) + by) % len(runs)])

    @flow
    async def action_new(self) -> None:
        known = len(self.deeds.keys)
        if await jot.jot(self.app, self.tale.run):
            self.deeds.jump(known)

    @flow
    async def action_edit(self) -> None:
        if self.prospect:
            await jot.amend(self.app, self.tale.run, self.prospect.deed)

    def action_strike(self) -> None:
        self.app.do(StrikeDeed(self.tale.run, self.deeds.key or ""))

    @flow
    async def action_teller(self) -> None:
        await tale_forms.choose_teller(self.app, self.tale)

    @flow
    async def action_close(self) -> None:
        await tale_forms.close(self.app, self.tale)
