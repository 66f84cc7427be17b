"""The shop's view of a fight. It is a dialog, so that every letter can be the start of a name."""

from textual import events
from textual.app import ComposeResult

from xptui.core.command import Command
from xptui.core.journal.undo import Undo
from xptui.core.seat import Outcome, Seat
from xptui.core.sharing.approvals import Queued
from xptui.core.views import look
from xptui.core.views.lists import NO_PARTY
from xptui.systems.anime.views.fight import COLUMNS, PROMPT, Fight, result_lines
from xptui.systems.anime.views.help import FIGHT
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.entry import Search
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows


class _Line(Search):
    """While it is empty, Space and Delete are the dialog's."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and (key != "space" or bool(self.value))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.value) if action == "delete_right" else super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        if event.key == "space" and not self.value:
            event.prevent_default()


class FightDialog(Dialog[None]):
    DEFAULT_CSS = stylesheet("fight")
    BINDINGS = keys(
        "fight",
        ("space", "round", "next round", "Pay for one more round of all that everyone has running"),
        ("enter", "enter", "HP or spend", "Change HP as typed or, with no number, choose a spend for this character"),
        ("delete", "end", "end", "End one of this character's running effects, or all of them"),
        ("ctrl+z", "undo", "undo", "Undo the newest entry"),
        ("escape", "cancel", "back", "Clear what is typed, or go back to the shop"),
    )
    RULES = FIGHT

    def __init__(self, seat: Seat, character: str) -> None:
        super().__init__("Fight", "-large")
        self._fight = Fight(seat)
        self.party: Rows[str] = Rows(*COLUMNS, id="fighters", empty=NO_PARTY, focusable=False, on_move=self._explain)
        self.party.show_lazily(self._fight.keys, self._fight.row, at=character)
        self.line = _Line(self.party, PROMPT)
        self.detail = Prose(id="round")

    @property
    def fight(self) -> Fight:
        """Told at once of what is typed, since the next key may come before the line's message."""
        fight = self._fight
        fight.typed = self.line.value
        self.party.go_to(fight.named())
        fight.character = self.party.key or ""
        return fight

    def body(self) -> ComposeResult:
        yield self.line
        yield self.party
        yield self.detail

    def on_mount(self) -> None:
        self._explain()

    def on_input_changed(self) -> None:
        self._explain()
        self.refresh_bindings()

    def follow(self) -> None:
        self.party.show_lazily(self._fight.keys, self._fight.row)
        self._explain()

    def _explain(self) -> None:
        fight = self.fight
        self.app.chosen = fight.character or None
        self.detail.show(list(fight.detail()))

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "round end", not self.line.value, ""
        yield "undo", self.app.seat.actor.is_gm, GM_ONLY

    def _tell(self, outcome: Outcome | None) -> None:
        if outcome:
            self.message_line.show(result_lines(outcome, self.party.size.width - 2))

    async def _perform(self, command: Command) -> None:
        try:
            self._tell(await self.app.perform(command))
        except Queued as queued:
            self.show_progress(look.warn(f"… {queued}"))

    async def action_round(self) -> None:
        await self._perform(self.fight.pay_round())

    async def action_enter(self) -> None:
        fight = self.fight
        if not fight.character:
            return
        if hp := fight.hp_command():
            before, fight = fight.sheet.hp, Fight(self.app.seat, hp.character)
            await self._perform(hp)
            self.line.value = ""
            if (choice := fight.staying_up(before)) and (offer := await self.app.ask(Pick(*choice))):
                await self._perform(fight.spend(offer))
            return
        self.line.value = ""
        fight = Fight(self.app.seat, fight.character)
        if offer := await self.app.ask(Pick(*fight.spends())):
            if offer.row.unit == "point":
                self._tell(await self.app.ask(CommandForm(*fight.points_form(offer))))
            else:
                await self._perform(fight.spend(offer))

    async def action_end(self) -> None:
        if ending := await self.app.ask(Pick(*self.fight.endings())):
            await self._perform(ending)

    async def action_undo(self) -> None:
        await self._perform(Undo())

    def action_cancel(self) -> None:
        if self.line.value:
            self.line.value = ""
        else:
            self.close(None)
