"""Saves of earlier formats, brought up to the present one. Nothing outside this package knows an earlier format.

A step works on plain JSON and imports no event, so that no later change to the code can alter what it gives.
"""

from collections.abc import Sequence
from zlib import crc32

import msgspec
from msgspec import Raw

from xptui.core.journal.checkpoint_cache import read_cached, write_cached
from xptui.core.journal.codec import to_json
from xptui.core.journal.pages import Log
from xptui.core.ports import FORMAT, Damaged, Notes

NOTE = "migrated"
"""Spares a long campaign its migration each time that it is read. It is of no use once the save has been written."""


def migrated(pages: Sequence[Raw], format: int, notes: Notes | None = None) -> Sequence[Raw]:
    """The pages in the present format, or raise `Damaged`. The same pages give the same bytes on every machine."""
    if format == FORMAT:
        return pages
    if notes is None or len(pages) == 1:
        return _migrated(pages)
    checksums = [crc32(page) for page in pages]
    cached = read_cached(notes, NOTE, tuple[list[int], list[memoryview]])
    if cached and cached[0] == checksums:
        return [Raw(page) for page in cached[1]]
    result = _migrated(pages)
    write_cached(notes, NOTE, (checksums, [memoryview(page) for page in result]))
    return result


def _migrated(pages: Sequence[Raw]) -> list[Raw]:
    from xptui.core.journal.migrations.format_1 import to_format_2

    try:
        parts = [Raw(to_json(entry)) for entry in to_format_2(pages)]
    except (msgspec.MsgspecError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError) as error:
        raise Damaged(f"it holds something that xptui never wrote ({error})") from None
    return [page.raw for page in Log.of_parts(parts).pages]
