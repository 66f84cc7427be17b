"""The ledger's entries, in pages that are decoded only when someone looks at them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import starmap
from typing import TypeVar
from weakref import ref
from zlib import crc32

import msgspec
from msgspec import Raw

from xptui.common.plain import mapped
from xptui.common.text import clean
from xptui.core.event import Entry, Event, Heading, Link
from xptui.core.journal.codec import entries_decoder, to_json
from xptui.core.ports import Damaged, NeedsNewer

T = TypeVar("T")

PAGE = 100
"""Entries to a page. Every page but the last is full."""

_DECODED = 16
"""So many pages keep their entries decoded."""

_UNKNOWN_EVENT = r"Invalid value '(.*)' - at `\$.*\.type`"
_CONTROL = rb"\\(?:[bfnrt]|u00[01789]|u202[a-eA-E]|u206[6-9])"


def mark(field: str, value: object) -> str:
    return f"<{field[0]}{value}>"


class Page:
    def __init__(self, index: int, raw: Raw) -> None:
        self.first = index * PAGE + 1
        self.raw = raw
        self._entries: list[Entry[Event]] | None = None

    @property
    def entries(self) -> list[Entry[Event]]:
        if (entries := self._entries) is None:
            entries = self._keep(self.decode(entries_decoder()))
        return entries

    def plus(self, part: Raw) -> "Page":
        """With one more entry. The two share what is decoded, so that a large entry is in memory once."""
        page = _page(self.first // PAGE, [*self.parts, part])
        if (entries := self._entries) is not None:
            page._keep([*entries, *_page(self.first // PAGE, [part]).decode(entries_decoder())])
        return page

    def _keep(self, entries: list[Entry[Event]]) -> list[Entry[Event]]:
        for number, entry in enumerate(entries, self.first):
            if entry.n != number or not entry.events:
                raise Damaged(f"entry {number:,} is missing")
        self._entries = entries
        _decoded.append(ref(self))
        if len(_decoded) > _DECODED and (oldest := _decoded.popleft()()):
            oldest._entries = None
        return entries

    @cached_property
    def headings(self) -> list[Heading]:
        return self.decode(_headings)

    @cached_property
    def marks(self) -> str:
        """Every `mark` of its entries, so that a search can pass the page over without decoding it."""
        found = {("run", each.run) for each in self.headings} | {("kind", each.kind) for each in self.headings}
        return "".join(starmap(mark, {*found, *(("about", id) for each in self.headings for id in each.about)}))

    @cached_property
    def checksum(self) -> bytes:
        return crc32(self.raw).to_bytes(4)

    @cached_property
    def parts(self) -> list[Raw]:
        return self.decode(_parts)

    def decode(self, decoder: msgspec.json.Decoder[list[T]]) -> list[T]:
        try:
            return decoder.decode(self.raw if decoder is _parts else _made_safe(bytes(self.raw)))
        except (msgspec.MsgspecError, RecursionError, ValueError) as error:
            if unknown := re.fullmatch(_UNKNOWN_EVENT, str(error)):
                raise NeedsNewer(f"an event that this one does not know, “{unknown[1]}”") from None
            raise Damaged(f"the page that starts at entry {self.first:,} cannot be read ({error})") from None


class Log:
    """An unchanging run of entries, numbered from 1."""

    def __init__(self, pages: Sequence[Page] = ()) -> None:
        self.pages = pages
        self._length = pages[-1].first - 1 + len(pages[-1].parts) if pages else 0

    @classmethod
    def of(cls, entries: Iterable[Entry[Event]]) -> "Log":
        return cls.of_parts([Raw(to_json(entry)) for entry in entries])

    @classmethod
    def of_parts(cls, parts: list[Raw]) -> "Log":
        return cls([_page(start // PAGE, parts[start : start + PAGE]) for start in range(0, len(parts), PAGE)])

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, number: int) -> Entry[Event]:
        index, place = divmod(number - 1, PAGE)
        return self._page_of_entries(index)[place]

    def links(self, numbers: Iterable[int]) -> tuple[Link, ...]:
        return tuple(self[number].link for number in sorted(numbers))

    def number_of(self, link: Link) -> int:
        if not 1 < link.n <= len(self) or self[link.n].id != link.id:
            raise Damaged(f"an entry refers to an entry {link.n:,} that is not there")
        return link.n

    def between(self, after: int, last: int) -> Iterator[Entry[Event]]:
        for index in range(after // PAGE, (last + PAGE - 1) // PAGE):
            yield from self._page_of_entries(index)[max(0, after - index * PAGE) : last - index * PAGE]

    def newest_first(self, *marks: str, also: Iterable[int] = ()) -> Iterator[Heading]:
        """Given marks, it leaves out the pages that lack one of them and hold no entry of `also`."""
        pages: Iterable[Page] = reversed(self.pages)
        firsts = {number - (number - 1) % PAGE for number in also} if marks else set()
        for wanted in marks:
            pages = [page for page in pages if wanted in page.marks or page.first in firsts]
        for page in pages:
            yield from reversed(page.headings)

    def plus(self, entry: Entry[Event]) -> "Log":
        index, place = divmod(len(self), PAGE)
        part = Raw(to_json(entry))
        return Log([*self.pages[:index], self.pages[index].plus(part) if place else _page(index, [part])])

    def first(self, count: int) -> "Log":
        full, rest = divmod(count, PAGE)
        return Log([*self.pages[:full], *([_page(full, self.pages[full].parts[:rest])] if rest else [])])

    def reread(self, raws: Sequence[Raw]) -> "Log":
        """The log that a store now holds. Pages that have not changed keep what was decoded of them."""
        if not self.pages:
            return Log([Page(index, raw) for index, raw in enumerate(raws)])
        # A changed page is copied, or it would keep the whole file that it came from in memory.
        return Log(
            [
                self.pages[index]
                if index < len(self.pages) and self.pages[index].raw == raw
                else Page(index, raw.copy())
                for index, raw in enumerate(raws)
            ]
        )

    def continues(self, earlier: "Log") -> bool:
        """Whether this log, made by `reread` or `plus`, only adds to the earlier one."""
        full, rest = divmod(len(earlier), PAGE)
        return (
            len(self) >= len(earlier)
            and self.pages[:full] == earlier.pages[:full]
            and (not rest or self.pages[full].parts[:rest] == earlier.pages[full].parts)
        )

    def checksum(self, count: int) -> int:
        """Of the first `count` entries."""
        full, rest = divmod(count, PAGE)
        last = b"".join(self.pages[full].parts[:rest]) if rest else b""
        return crc32(last, crc32(b"".join(page.checksum for page in self.pages[:full])))

    def _page_of_entries(self, index: int) -> list[Entry[Event]]:
        page = self.pages[index]
        entries = page.entries
        if len(entries) != PAGE and (page is not self.pages[-1] or not 0 < len(entries) < PAGE):
            raise Damaged(f"the page that starts at entry {page.first:,} has {len(entries)} entries")
        return entries


def _made_safe(page: bytes) -> bytes:
    """Text is cleaned as it enters, but a save that was edited elsewhere may hold escape codes after all."""
    if page.isascii() and not (b"\\" in page and re.search(_CONTROL, page)):
        return page
    return to_json(mapped(msgspec.json.decode(page), str, clean))


def _page(index: int, parts: list[Raw]) -> Page:
    return Page(index, Raw(b"[" + b",\n".join(parts) + b"]"))


_decoded: deque[ref[Page]] = deque()
_headings = msgspec.json.Decoder(list[Heading])
_parts = msgspec.json.Decoder(list[Raw])
