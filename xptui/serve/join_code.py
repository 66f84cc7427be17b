"""The code that lets anyone who is told it watch the table, and the limits on wrong codes of every kind."""

import secrets
from collections import deque
from collections.abc import Callable
from time import monotonic

from xptui.core.sharing import codes
from xptui.serve.limits import Limits

BARRED = "Too many wrong codes. Wait a minute before you try again."


class JoinCode:
    def __init__(self, limits: Limits, clock: Callable[[], float] = monotonic) -> None:
        self._code = codes.new_code(2)
        self._limits = limits
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque()

    def __str__(self) -> str:
        return self._code

    def barred(self, address: str) -> bool:
        """Whether there have been too many wrong guesses lately. Meanwhile even a right code is refused."""
        while self._wrong and self._clock() - self._wrong[0][0] >= self._limits.guess_seconds:
            self._wrong.popleft()
        own = sum(guesser == address for _, guesser in self._wrong)
        return own >= self._limits.guesses_by_address or len(self._wrong) >= self._limits.guesses

    def matches(self, typed: str) -> bool:
        """For someone who is in already, and so is not guessing."""
        return secrets.compare_digest(codes.as_read(typed), codes.as_read(self._code))

    def admits(self, typed: str, address: str, invited: bool = False) -> bool:
        """`invited` says that what was typed is a listed invitation."""
        if self.barred(address):
            return False
        if invited or self.matches(typed):
            return True
        if codes.as_read(typed):
            self._wrong.append((self._clock(), address))
        return False
