"""Two copies of a campaign that differ, in words."""

from typing import NamedTuple

from xptui.common.text import clean, count
from xptui.core.copies import Keep, OtherCopy
from xptui.core.journal.recovery import entry_lines

KEPT = "Whichever you choose, what is left out is kept as a backup."


class Side(NamedTuple):
    title: str
    lines: list[str]


def headline(name: str, copy: OtherCopy) -> str:
    lacks = _entries(len(copy.only_there))
    if file := next((each.file for each in copy.files if each.file), None):
        return clean(f"“{name}” has a conflict copy, “{file}”, with {lacks} that the save lacks.")
    if 1 in copy.only_there:
        return clean(f"“{name}” is not the campaign that this computer last saw under that name, which had {lacks}.")
    how = "has parted from" if copy.only_here else "is behind"
    return clean(f"“{name}” {how} the copy that this computer last saw, and lacks {lacks}.")


def sides(copy: OtherCopy, most: int) -> tuple[Side, Side]:
    return (
        Side("Only in this save", entry_lines(copy.this, copy.only_here, most) or ["  nothing"]),
        Side("Only in the other copy", entry_lines(copy.other, copy.only_there, most)),
    )


def choices(copy: OtherCopy) -> dict[Keep, tuple[str, str]]:
    """Each with what it would do."""
    added, refused = len(copy.merged.added), len(copy.merged.refused)
    left = f", and leaves out {refused:,}" if refused else " of this save"
    here = f"leaves out {_entries(len(copy.only_here))} of this save" if copy.only_here else "loses nothing"
    return {
        "both": ("Keep both", f"plays {_entries(added)} on top{left}"),
        "this": ("Keep this save", f"leaves out {_entries(len(copy.only_there))} of the other copy"),
        "other": ("Keep the other copy", here),
    }


def no_longer_holding(copy: OtherCopy, most: int) -> list[str]:
    """The entries that keeping both leaves out, each with the cause."""
    refused = copy.merged.refused
    lines = entry_lines(copy.other, list(refused), most)
    return [
        f"{line.rstrip('.')}. {cause}" for line, cause in zip(lines[:most], refused.values(), strict=False)
    ] + lines[most:]


def outcome(copy: OtherCopy, keep: Keep) -> str:
    if keep == "this":
        return "Kept this save. The other copy is a backup."
    if keep == "other":
        return "Kept the other copy. The save that it replaced is a backup."
    left = f", and left out {len(copy.merged.refused):,}" if copy.merged.refused else ""
    return f"Played {_entries(len(copy.merged.added))} on top{left}. The other copy is a backup."


def _entries(number: int) -> str:
    return count(number, "entry", "entries")
