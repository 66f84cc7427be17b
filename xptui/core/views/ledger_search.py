"""Searching the ledger's text. It reads only `Ledger.record`, so it finds only what the reader may see."""

import re
from threading import Lock
from time import monotonic

from xptui.common.text import bare
from xptui.core.journal.wording import Filter, Ledger, Record

_STEP_SECONDS = 0.08
_WORD = re.compile(r"\w+(?:[.,'’]\w+)*")


def _words(text: str) -> set[str]:
    return {bare(word).replace(",", "") for word in set(_WORD.findall(text))}


def _text_of(record: Record) -> str:
    lines = [text for named in record.lines for text in (named.name, named.line.text, *named.line.working)]
    override = (*record.override.rules, record.override.reason) if record.override else ()
    return f" {' '.join(_words(' '.join((str(record.n), record.title, record.kind, record.by, *lines, *override))))} "


class Index:
    """The words of each entry that has been read so far. It holds for one state of the campaign."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self._texts: dict[int, str] = {}

    def text(self, number: int) -> str:
        if number not in self._texts:
            record = self.ledger.record(number)
            self._texts[number] = _text_of(record) if record else ""
        return self._texts[number]


class Search:
    """The entries that hold every word, newest first. Letters may be part of a word; a number is found whole."""

    def __init__(self, index: Index, wanted: Filter, query: str) -> None:
        self.found: tuple[int, ...] = ()
        self.done = False
        self._index, self._left = index, index.ledger.find(wanted)
        self._words = [f" {word} " if word.isdigit() else word for word in _words(query)]
        self._stepping = Lock()

    def step(self) -> None:
        """Search on for a moment, from any thread."""
        with self._stepping:
            until, found = monotonic() + _STEP_SECONDS, []
            for number in self._left:
                text = self._index.text(number)
                if all(word in text for word in self._words):
                    found.append(number)
                if monotonic() > until:
                    break
            else:
                self.done = True
            self.found += tuple(found)

    def until_found(self) -> None:
        self.step()
        while not (self.done or self.found):
            self.step()
