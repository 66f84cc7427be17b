"""Users' words: made safe, compared and searched."""

import re
import shlex
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from xptui.common.refusal import Refused, require

T = TypeVar("T")

MAX_NAME = 60
MAX_TEXT = 2000

_UNSAFE = (
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # CSI sequences: colours and cursor moves
    r"|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # OSC sequences: titles, links and the clipboard
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufdd0-\ufdd2\ufeff\ud800-\udfff]"
)

_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"} | dict.fromkeys("'’‘ʼʻ`´")
)
"""Apostrophes, and the letters that Unicode does not take apart into a plain one and an accent."""


def clean(text: str) -> str:
    """One line of plain text, without escape codes, control characters or runs of spaces."""
    if not text.isprintable():
        text = re.sub(_UNSAFE, "", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def shell_word(name: str) -> str:
    """A campaign's name in a command to copy. cmd knows only double quotes, in which other shells expand `$`."""
    if set(name) & set("$`!"):
        return shlex.quote(name)
    return name if name.replace("-", "_").isidentifier() else f'"{name}"'


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two names are the same name: letter case and spacing do not count."""
    return clean(text).casefold()


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """The form in which a name is looked for: accents and apostrophes do not count either."""
    letters = unicodedata.normalize("NFD", fold(text))
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_PLAIN)


def alphabetical(text: str) -> tuple[str, str]:
    """A key to sort names by."""
    return bare(text), text


def name(text: str, what: str = "name", field: str = "name") -> str:
    text = clean(text)
    require(text, f"Type a {what}.", field)
    require(len(text) <= MAX_NAME, f"A {what} has at most {MAX_NAME} characters; this has {len(text)}.", field)
    return text


def quoted(text: str) -> str:
    """What someone typed, short enough to repeat in a message."""
    text = clean(text[:200])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def called(name: str, items: Iterable[T], label: Callable[[T], str] = str) -> list[T]:
    """The items of that name. Its own spelling comes before any other, so `Zoe` and `Zoë` can both be found."""
    wanted = bare(name)
    alike = [item for item in items if bare(label(item)) == wanted]
    return [item for item in alike if fold(label(item)) == fold(name)] or alike


def find(name: str, items: Iterable[T], label: Callable[[T], str] = str) -> T | None:
    """The item of that name, unless it could be either of two."""
    found = called(name, items, label)
    return found[0] if len(found) == 1 else None


def search(query: str, items: Iterable[T], label: Callable[[T], str] = str) -> list[T]:
    """The items whose label holds every word of the query, best first."""
    wanted = bare(query)
    words = wanted.split()
    labelled = [(bare(label(item)), item) for item in items]
    found = [pair for pair in labelled if all(word in pair[0] for word in words)]
    found.sort(key=lambda pair: (pair[0] != wanted, not pair[0].startswith(wanted), f" {wanted}" not in pair[0]))
    return [item for _, item in (found if words else labelled)]


def what_there_is(typed: str, names: Sequence[str]) -> str:
    """For a name that was not found: up to three that hold it or that it may be a slip for, or else the first few."""
    from difflib import get_close_matches

    words = {part: name for name in reversed(names) for part in (*bare(name).split(), bare(name))}
    found = search(typed, names) or [words[each] for each in get_close_matches(bare(typed), words)]
    if found and typed.strip():
        return f"Did you mean {listed(list(dict.fromkeys(found))[:3], 'or')}?"
    return f"There is {listed(names[:12]) or 'no one'}."


def best_match(typed: str, items: Sequence[T], label: Callable[[T], str], what: str) -> T:
    """The one item that a few letters point to. A refusal is at the field `what`."""
    found = search(typed, items, label)
    starting = [item for item in found if bare(label(item)).startswith(bare(typed))]
    for matches in (called(typed, starting, label), starting, found):
        if len(matches) == 1:
            return matches[0]
    labels = listed((f"“{label(item)}”" for item in found or items), "or")
    raise Refused(f"{quoted(typed)} names {f'several {what}s' if found else f'no {what}'}. Use {labels}.", what)


def one_of(text: str, words: Iterable[str], what: str, field: str = "") -> str:
    """The word that `text` spells, or is the start of."""
    words = list(words)
    typed = bare(text)
    found = called(text, words) or [word for word in words if bare(word).startswith(typed)]
    if typed and len(found) == 1:
        return found[0]
    raise Refused(f"{quoted(text)} is not a {what}. Use {listed(words, 'or')}.", field)
