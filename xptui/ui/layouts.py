"""Keys on a keyboard whose letters are not Latin."""

from collections.abc import Collection

from textual.events import Key

_CYRILLIC = dict(zip("йцукенгшщзфывапролдячсмитьіў", "qwertyuiopasdfghjklzxcvbnmso", strict=True))
_GREEK = dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True))
_LETTERS = _CYRILLIC | _GREEK
_AT_ITS_PLACE = {own.upper(): latin.upper() for own, latin in _LETTERS.items()} | _LETTERS
_AT_ITS_PLACE |= dict.fromkeys("ъї", "right_square_bracket")
_AT_ITS_PLACE |= {"х": "left_square_bracket", "ю": "full_stop", "Ю": "greater_than_sign"}


def name_by_place(event: Key, remapped: Collection[str]) -> None:
    """Name it as the same key of a US keyboard, unless the user has given it an action. It still types its letter."""
    modifiers, plus, letter = event.key.rpartition("+")
    if letter in _AT_ITS_PLACE and event.key not in remapped:
        event.key = modifiers + plus + _AT_ITS_PLACE[letter]
