"""What one server takes. docs/hosting.md states each of these."""

from msgspec import Struct


class Limits(Struct, frozen=True):
    guests: int = 64
    by_code: int = 48
    """Of the guests, so that those who know the join code cannot take every place from the players."""
    by_key: int = 40
    """Of the guests, by any one key."""
    logins: int = 100
    """Connections that have not logged in yet."""
    logins_by_address: int = 64
    login_seconds: float = 60
    """To log in, and as long again to open a terminal."""
    guesses_by_address: int = 5
    guesses: int = 30
    guess_seconds: float = 60
    """How long a wrong join code counts against its address, and against everyone."""
    columns: int = 500
    rows: int = 200
    paste_bytes: int = 16_384
    keepalive_seconds: float = 15
    """A link that lets three of these pass in silence has dropped."""
    connections: int = 600
    """To the web port. A browser opens up to six."""
    connections_by_address: int = 300
    request_bytes: int = 16_384
    request_seconds: float = 20
    """To send a request, once connected."""
    tabs: int = 6
    """Of one browser, that follow the campaign at once."""
    away_seconds: float = 120
    """How long a browser with no page open keeps its place among the guests."""
