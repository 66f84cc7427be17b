"""The tales that wait to be told, and the one that is open."""

from msgspec import structs

from xptui.common.key_names import key_for, tab_key
from xptui.common.refusal import Refused
from xptui.core.seat import Seat
from xptui.core.sharing.live_turn import Turn
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.systems.orkfudge.rules.ladder import HIGHEST, TERRIBLE, show_level
from xptui.systems.orkfudge.state import OrkFudge, tellers
from xptui.systems.orkfudge.state.tale import Tale
from xptui.systems.orkfudge.views.deed import DeedView, RollSettings
from xptui.systems.orkfudge.views.tallies import share_line, tally_row
from xptui.systems.orkfudge.views.turn import turn

_DRAFT = "tale"


class TaleView:
    """Call `follow` at first, and whenever the campaign has changed."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.tale = Tale(0)
        self.tales: dict[int, Tale] = {}
        self.deeds: dict[str, DeedView] = {}
        self.by: tellers.Teller | None = None
        self._settings = seat.draft(_DRAFT, dict[str, RollSettings]) or {}
        self._due: set[int] = set()

    @property
    def paid_out(self) -> bool:
        return self.tale is OrkFudge.of(self.seat.state).told

    def follow(self) -> None:
        state = self.seat.state
        game, last = OrkFudge.of(state), state.last_run.number if state.last_run else 0
        runs = {*game.tales, state.run, *([last] if last > game.latest_told else [])}
        self.tales = {run: game.tale(state, run) for run in runs}
        run, due = self.tale.run, {run for run in runs if run < state.run}
        if game.told:
            self.tales[game.told.run] = game.told
        if run not in self.tales or due - self._due:
            # A tale that was left half told comes first; then the newest that has deeds.
            run = max(due, key=lambda at: (bool(self.tales[at].teller), at in game.tales, at), default=state.run)
        self._due = due
        self._open(run)

    def turn_to(self, by: int) -> None:
        runs = sorted(self.tales)
        self._open(runs[(runs.index(self.tale.run) + by) % len(runs)])

    def _open(self, run: int) -> None:
        state, self.tale = self.seat.state, self.tales[run]
        self.by = tellers.teller_of(state, self.tale)
        by = None if self.paid_out else self.by
        self.deeds = {
            id: DeedView(state, self.tale, deed, by, self._settings.get(id, RollSettings()))
            for id, deed in self.tale.deeds.items()
        }

    def make_harder(self, view: DeedView, by: int) -> None:
        self._set(view, structs.replace(view.settings, difficulty=max(TERRIBLE, min(view.difficulty + by, HIGHEST))))

    def toggle_witnessed(self, view: DeedView) -> None:
        self._set(view, structs.replace(view.settings, witnessed=not view.witnessed))

    def _set(self, view: DeedView, settings: RollSettings) -> None:
        kept = {id for tale in self.tales.values() for id in tale.deeds}
        self._settings = {id: each for id, each in self._settings.items() if id in kept} | {view.deed.id: settings}
        self.seat.keep_draft(_DRAFT, self._settings)
        self._open(self.tale.run)

    def next_deed(self, after: int = 0) -> str | None:
        """The next that waits for a decision."""
        views = list(self.deeds.values())
        return next(
            (each.deed.id for each in views[after:] + views[:after] if each.open and not each.deed.vetoed), None
        )

    def rollable(self, id: str | None) -> DeedView:
        if id is None or self.paid_out:
            raise Refused("There is no deed to roll for.")
        self.deeds[id].check_rollable()
        return self.deeds[id]

    def titles(self) -> tuple[str, str]:
        """Which tale it is, and its place among the others."""
        run, runs = self.tale.run, sorted(self.tales)
        stage = ", so far" if self.tale.played is None else ", paid out" if self.paid_out else ""
        return f"The tale of run {run}{stage}", f"tale {runs.index(run) + 1} of {len(runs)}" if len(runs) > 1 else ""

    def what_next(self) -> list[look.Text]:
        if self.paid_out:
            return [look.good(f"Paid out. Press {tab_key('fana', 'F')} to spend the Fana.")]
        return (
            [look.accent(f"All told. Press {key_for('tale.close', 'P')} to pay out.")]
            if self.tale.teller and not self.next_deed()
            else []
        )

    def for_the_table(self, rolling: DeedView | None) -> Turn | None:
        pending = (rolling.deed, rolling.stake) if rolling else ()
        return None if self.paid_out else turn(self.seat.state, self.tale, *pending)

    def party(self) -> tuple[dict[str, Row], list[Column], look.Text]:
        """Each ork's attempts, gain and Trouble; their columns; and the teller's share."""
        state, by, ended = self.seat.state, self.by, self.tale.played is not None
        tale = structs.replace(self.tale, teller=by.id) if by else self.tale
        everyone = (*tale.others, *(tale.played or ()), *(each.id for each in state.party))
        rows = {id: tally_row(state, tale, id, by.zhoosha if by else 0) for id in everyone}
        attempts = Column("Attempts" if ended else "Jotted", 10)
        columns = [Column("", 8, grow=1), attempts, Column("EP", 3, right=True), Column("Trouble", 7, right=True)]
        return rows, columns, share_line(state, tale) if by and ended else ""

    def teller_line(self) -> look.Text:
        by = self.by
        if self.tale.played is None:
            return look.muted("Still being played. It is told once the Awards screen has ended the run.")
        if by is None:
            return look.warn(
                f"There is no Tala. Press {key_for('tale.teller', 'm')} to add an NPC, or give someone a Zhoosha."
            )
        return look.join(
            look.join(look.accent(self.seat.state.name_of(by.id)), " tells" if self.tale.teller else " is proposed"),
            look.figure(by.skill, show_level(by.level)),
            look.figure("Zhoosha", by.zhoosha),
            look.muted(whereabouts(by)) if by.was_there else look.warn(f"{whereabouts(by)}: all +1"),
            gap="  ",
        )


def whereabouts(teller: tellers.Teller) -> str:
    return "an NPC" if teller.npc else "was there" if teller.was_there else "was not there"
