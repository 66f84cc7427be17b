"""Codes that people type: the table's join code, and invitations."""

INVITATION = "invitation:"
"""How the fingerprint of an invitation starts."""
BROWSER = "browser:"
"""And that of a browser's cookie."""

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without the letters and digits that are mistaken for each other across a room."""


def new_code(groups: int) -> str:
    import secrets  # With its hashes, it would slow every start.

    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(groups))


def new_invitation() -> str:
    """99 bits, so a plain hash of it cannot be searched for either."""
    return new_code(5)


def as_read(typed: str) -> bytes:
    """Letter case, spaces, dashes and the quotes that a chat adds do not count."""
    return "".join(filter(str.isalnum, typed.upper())).encode()


def fingerprint_of(invitation: str) -> str:
    from hashlib import sha256

    return INVITATION + sha256(as_read(invitation)).hexdigest()
