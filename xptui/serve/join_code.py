"""The code that lets anyone who is told it watch the table."""

import secrets
from collections import deque
from collections.abc import Callable
from time import monotonic

from xptui.serve.limits import Limits

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without the letters and digits that are mistaken for each other across a room."""


class JoinCode:
    def __init__(self, limits: Limits, clock: Callable[[], float] = monotonic) -> None:
        self._code = "".join(secrets.choice(_ALPHABET) for _ in range(8))
        self._limits = limits
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque()

    def __str__(self) -> str:
        return f"{self._code[:4]}-{self._code[4:]}"

    def barred(self, address: str) -> bool:
        """Whether there have been too many wrong guesses lately. Meanwhile even the right code is refused."""
        while self._wrong and self._clock() - self._wrong[0][0] >= self._limits.guess_seconds:
            self._wrong.popleft()
        own = sum(guesser == address for _, guesser in self._wrong)
        return own >= self._limits.guesses_by_address or len(self._wrong) >= self._limits.guesses

    def admits(self, typed: str, address: str) -> bool:
        """Letter case, spaces and the dash do not count."""
        if self.barred(address):
            return False
        guess = "".join(typed.upper().replace("-", " ").split())
        if secrets.compare_digest(guess.encode(errors="replace"), self._code.encode()):
            return True
        if guess:
            self._wrong.append((self._clock(), address))
        return False
