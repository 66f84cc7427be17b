"""What a rule system gives the campaign."""

from typing import TYPE_CHECKING, Any

from xptui.campaign.state import Book, State

if TYPE_CHECKING:
    from xptui.campaign.act import Act
    from xptui.campaign.event import Event
    from xptui.campaign.sheet_form import SheetForm


class System:
    """A system's package defines one as `SYSTEM`, and imports every module that defines one of its events."""

    key: str
    title: str
    book: type[Book[Any]]
    form: "SheetForm[Any]"
    kinds: tuple[str, ...] = ()
    """The kinds of entry that its commands add to the ledger's filter."""

    def export(self, state: State, character: str) -> dict[str, Any]:
        """A character's sheet for the JSON export. A `Fraction` is written as exact text."""
        raise NotImplementedError

    def export_campaign(self, state: State) -> dict[str, Any]:
        """What it keeps beside sheets and house rules, for the JSON export."""
        return {}

    def for_recap(self, told: list["Event"]) -> list["Event"]:
        """A run's events, with those of its own summed up or left out where a recap would run long."""
        return told

    def player_changed(self, act: "Act", character: str) -> None:
        """A character has another player, or the same one under another name."""

    def sheet_edited(self, act: "Act", character: str) -> None:
        """A character's sheet in this system was written on. That is the last of `act.events`."""

    def end_run(self, act: "Act") -> None:
        """A run has ended and its awards are made. It is `act.ended`."""

    def quiet_days(self, state: State) -> int | None:
        """How many days may pass in one stretch before something of its own ends, if anything will."""
        return None

    def pass_days(self, act: "Act", days: int) -> None:
        """Play out the days from `act.state.day` on. The calendar moves afterwards."""

    def release(self, act: "Act", character: str, activity: str) -> bool:
        """Free a character for an activity if the system has them tied up, or return False to skip them."""
        return True
