"""Whose dice the table shows: each roller's in turn, and then what the party has gained."""

from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from xptui.core.seat import Seat
from xptui.core.sharing.live_turn import Throw, Turn
from xptui.core.views.registry import SYSTEM_VIEWS

TURN_SECONDS = 6
"""How long one roller's dice are shown while others wait. The last has twice that before the party's gains."""
LINGER_SECONDS = 20
"""How long dice or gains stay when nothing follows them."""
_ROUND_SECONDS = 10 * 60
"""Rolls that are further apart are not summed up together."""
_MOST = 24
"""Rolls that wait, and that are summed up."""


class _Shown(NamedTuple):
    turn: Turn
    least: float = 0
    """Seconds before anything takes its place. Dice that the room has watched being typed need none."""
    entry: int = 0


class TurnOrder:
    """One for each screen. It begins with what is rolled after it was made."""

    def __init__(self, table: Seat, clock: Callable[[], float] = monotonic) -> None:
        self._table, self._clock = table, clock
        self._entries = len(table.ledger)
        self._waiting: deque[_Shown] = deque(maxlen=_MOST)
        self._round: deque[_Shown] = deque(maxlen=_MOST)
        self._shown: _Shown | None = None
        self._since = clock()
        self._watched: str | None = None
        """Whose dice the GM was last seen typing."""
        self._passed_over: Turn | None = None

    def now(self) -> tuple[Turn | None, float | None]:
        """What to show, and in how many seconds to ask again. Ask too when the ledger or the live turn changes."""
        live, time = self._table.turn, self._clock()
        self._take_in(live, time)
        typing = bool(live and live.throws and live != self._passed_over)
        while self._waiting or self._shown:
            gains = self._gains() if self._shown and self._shown.entry and not typing else None
            if self._shown:
                hurried = self._waiting or typing
                seconds = self._shown.least if hurried else 2 * TURN_SECONDS if gains else LINGER_SECONDS
                if (left := self._since + seconds - time) > 0:
                    return self._shown.turn, left
            self._shown, self._since = self._waiting.popleft() if self._waiting else gains, time
        self._watched = live.character if live and live.throws else self._watched
        return live, None

    def _take_in(self, live: Turn | None, time: float) -> None:
        ledger, state = self._table.ledger, self._table.state
        if len(ledger) == self._entries:
            return
        if time - self._since > _ROUND_SECONDS:
            self._round.clear()
        for entry in range(max(self._entries, len(ledger) - _MOST) + 1, len(ledger) + 1):
            events = ledger.events(entry)
            turns = (SYSTEM_VIEWS(key).turn_of(events, state) for key in state.systems)
            if turn := next(filter(None, turns), None):
                rolled = _Shown(turn, 0 if turn.character == self._watched else TURN_SECONDS, entry)
                self._waiting.append(rolled)
                self._round.append(rolled)
                self._passed_over, self._watched = live, None
        self._entries = len(ledger)
        known = {None, *state.characters}
        for rolled in list(self._round):
            if rolled.entry > len(ledger) or ledger.is_undone(rolled.entry) or rolled.turn.character not in known:
                self._round.remove(rolled)
                if rolled in self._waiting:
                    self._waiting.remove(rolled)
                if self._shown and self._shown.entry in (0, rolled.entry):
                    self._shown = None

    def _gains(self) -> _Shown | None:
        turns = [each.turn for each in self._round if each.turn.outcome]
        if len({each.character for each in turns}) < 2:
            return None
        name = self._table.state.name_of
        throws = (
            Throw(name(each.character or ""), (), each.outcome, any(throw.gained for throw in each.throws))
            for each in turns
        )
        return _Shown(Turn("The party's gains", None, tuple(throws)))
