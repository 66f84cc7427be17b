"""Choose a campaign, start one, or bring one back."""

from time import localtime, strftime
from typing import NamedTuple

from textual.app import ComposeResult

from xptui.common.refusal import Refused
from xptui.common.text import clean, count, listed
from xptui.core.campaign import Campaign
from xptui.core.ports import Damaged, Library, ListedSave
from xptui.core.registry import SYSTEMS, systems_of
from xptui.core.seat import Seat
from xptui.core.views import copies, look
from xptui.core.views.calendar import START_FIELDS, start_of
from xptui.core.views.fields import Field, Values, ticked
from xptui.core.views.house_rules import systems_field
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Styled
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditions
from xptui.ui.flow import flow, in_background
from xptui.ui.screens.hosting.leaving import stop_hosting
from xptui.ui.screens.restoring import restore
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.form import SavingForm
from xptui.ui.widgets.progress import working
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows

_NAMED = 6
_WORDMARK = ("▀▄▀ █▀█ ▀█▀ █ █ █", "█ █ █▀▀  █  █▄█ █")


class About(NamedTuple):
    """What is known of a save: a few words for its row, and more for when the cursor is on it."""

    brief: look.Text = ""
    detail: tuple[look.Text, ...] = ()


_DELETED = About(look.warn("deleted"), (look.muted("Enter or u brings it back."),))


class Picker(Dialog[None]):
    DEFAULT_CSS = stylesheet("picker")
    BINDINGS = keys(
        "picker",
        ("enter", "open", "open", "Open this campaign, or restore it if it is damaged or deleted"),
        ("n", "new", "new", "Start a new campaign"),
        ("d", "demo", "demo", "Open your own copy of the sample campaign"),
        ("u", "undelete", "undelete", "Bring this campaign back"),
        ("r", "backups", "backups", "Choose a backup of this campaign to go back to"),
        ("delete", "delete", "delete", "Delete this campaign. It can be brought back"),
        ("question_mark", "app.help", "help", "Show the keys"),
        ("q", "app.quit", "quit", "Quit"),
    )
    RULES = (
        ("Backups", "One is kept of the last save, of each day of use and of each run. Older ones thin out."),
        ("Nothing is destroyed", "A save that is deleted, or that a backup replaces, is kept among the backups."),
    )

    def __init__(self) -> None:
        super().__init__("Campaigns")
        empty = "No campaigns yet. Press n to start one, or d to look around the demo."
        columns = Column("Name", grow=1), Column("", 24, spare=1), Column("Last played", 16, spare=2)
        self.saves: Rows[str] = Rows(*columns, id="saves", empty=empty, click_enters=True)
        self.detail = Prose(id="detail")
        self._here: list[ListedSave] = []
        self._gone: list[ListedSave] = []
        self._about: dict[str, About] = {}

    @property
    def library(self) -> Library:
        assert self.app.library is not None
        return self.app.library

    @property
    def name_chosen(self) -> str:
        return self.saves.key or ""

    def body(self) -> ComposeResult:
        beside = ("", "Character advancement at the table")
        welcome = (look.join(look.accent(a), look.muted(b), gap="   ") for a, b in zip(_WORDMARK, beside, strict=True))
        yield Prose(*welcome, id="welcome")
        yield self.saves
        yield self.detail

    @flow
    async def on_mount(self) -> None:
        self._look()

    def _look(self) -> None:
        self._here, self._gone, self._about = self.library.saves(), self.library.gone(), {}
        self._about |= {each.name: _DELETED for each in self._gone}
        self._show()
        self._examine()

    def _show(self) -> None:
        def row(each: ListedSave) -> Row:
            played = look.muted(strftime("%Y-%m-%d %H:%M", localtime(each.modified)))
            return [clean(each.name), self._about.get(each.name, About()).brief, played]

        gap: dict[str, Row] = {"": Styled("")} if self._gone else {}
        self.saves.show({e.name: row(e) for e in self._here} | gap | {e.name: row(e) for e in self._gone})
        self._show_detail()

    def _show_detail(self) -> None:
        self.detail.display = bool(self.saves.keys)
        self.detail.show(self._about.get(self.name_chosen, About()).detail)
        self.refresh_bindings()

    def _examine(self) -> None:
        """Open the saves one by one in the background, so that a long or a bad one holds nothing up."""
        name = next((each.name for each in self._here if each.name not in self._about), None)

        def then(about: About | Refused) -> None:
            self._about[name or ""] = _trouble(about) if isinstance(about, Refused) else about
            self._show()
            self._examine()

        if name:
            in_background(self, lambda: _about(Campaign(self.library.store(name))), then)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        gone = {each.name for each in self._gone}
        in_one = self.app.has_campaign and self.app.seat.campaign.name not in gone
        yield "cancel", in_one, "There is no campaign to go back to. Open one, or press q to quit."
        yield "open backups delete undelete", self.name_chosen, "There is no campaign yet. n starts one."
        yield "delete", self.name_chosen not in gone, "That campaign has been deleted already. u brings it back."
        yield "undelete", self.name_chosen in gone, "That campaign has not been deleted."

    def on_rows_moved(self) -> None:
        self.show_refusal(None)
        self._show_detail()

    async def action_open(self) -> None:
        name = self.name_chosen
        if any(each.name == name for each in self._gone) and not await self._bring_back(name):
            return
        try:
            await self._open(name)
        except Damaged:
            if await restore(self, self.library.archive(name), choose=False):
                await self._open(name)

    async def action_demo(self) -> None:
        await self._open(self.library.demo().name)

    async def action_new(self) -> None:
        def begin(values: Values) -> Campaign:
            return Campaign.begin(self.library, values["name"], ticked(values["systems"]), at=start_of(values))

        fields = [Field("name", "Name", needed=True), systems_field(tuple(SYSTEMS)), *START_FIELDS]
        if campaign := await self.app.ask(SavingForm("New campaign", fields, begin)):
            await self._enter(campaign)

    async def action_backups(self) -> None:
        name = self.name_chosen
        if await restore(self, self.library.archive(name), choose=True):
            self._done(f"Restored “{clean(name)}”.")

    async def action_delete(self) -> None:
        name = self.name_chosen
        if await confirmed(self.app, f"Delete “{clean(name)}”?", "Delete", "It is kept, and can be brought back here."):
            await working(self, "Deleting", lambda _: self.library.archive(name).delete())
            self._done(f"Deleted “{clean(name)}”. u brings it back.")

    async def action_undelete(self) -> None:
        if await self._bring_back(name := self.name_chosen):
            self._done(f"“{clean(name)}” is back.")

    async def _bring_back(self, name: str) -> bool:
        archive = self.library.archive(name)
        undeleted = await working(self, "Restoring", lambda _: archive.undelete())
        back = undeleted or bool(await restore(self, archive, choose=False))
        self._look()
        return back

    def _done(self, what: str) -> None:
        self._look()
        self.message_line.show([look.done(what)])

    async def _open(self, name: str) -> None:
        await self._enter(await working(self, "Opening", lambda _: Campaign(self.library.store(name))))

    async def _enter(self, campaign: Campaign) -> None:
        app = self.app
        if app.host and app.host.running and campaign.name != app.seat.campaign.name and not await stop_hosting(app):
            self._look()
            return
        if len(self.app.screen_stack) > 1:
            self.close(None)
        self.app.open(Seat(campaign))


def _about(campaign: Campaign) -> About:
    if others := campaign.compare_copies():
        headline = copies.headline(campaign.name, others[0])
        return About(look.warn("! two copies"), (headline, look.muted("Enter opens it, and lets you choose.")))
    state = campaign.history.state
    party = [each.name for each in state.party]
    more = [f"{len(party) - _NAMED:,} more"] * (len(party) > _NAMED)
    systems = listed(each.title for each in systems_of(state))
    size = count(len(campaign.history.log), "entry", "entries")
    detail = look.muted(f"{systems}; {size}"), listed([*party[:_NAMED], *more]) or "No characters yet"
    return About(look.muted(f"run {state.run:,} · {state.calendar.plain(state.day)}"), detail)


def _trouble(refusal: Refused) -> About:
    if isinstance(refusal, Damaged):
        cause = str(refusal).partition(" Bring it back")[0]
        return About(look.bad("✗ damaged"), (cause, look.muted("Enter looks for a backup, and says what it lacks.")))
    return About(look.bad("✗ cannot be opened"), (str(refusal),))
