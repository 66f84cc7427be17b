"""A durable save, beside stock TinyDB and beside the bare write that no save can beat."""

import os
from functools import partial
from itertools import count

import msgspec
from tinydb import TinyDB

from tests.bench.lab import SIZES
from tests.bench.report import timed
from xptui.core.campaign import Campaign
from xptui.core.party import Details, EditCharacter
from xptui.core.seat import Seat


def run(lab):
    lab.report.table("A durable save")
    for name in ("10000", "100000"):
        store = lab.fresh(name).store(name)
        took = lab.side_by_side(
            {
                "ours": partial(timed, _saving(Seat(Campaign(store)))),
                "stock": partial(timed, _stock_insert(lab.scratch / "stock.json", store)),
                "bare": partial(timed, partial(bare_write, lab.scratch / "bare", store.path.read_bytes())),
            }
        )
        work = f"Command to disk, {SIZES[name]} ({store.path.stat().st_size / 1e6:.0f} MB)"
        lab.report.row(work, took["ours"], "stock TinyDB", took["stock"], quicker=10)
        lab.report.row(work, took["ours"], "bare write", took["bare"], at_most=2)


def _saving(seat):
    """The whole of a command: the lock, the check, the replay and the write."""
    first, notes = seat.state.party[0], count()
    return lambda: seat.run(EditCharacter(first.id, Details(first.name, first.player, note=f"Note {next(notes)}"), {}))


def _stock_insert(path, store):
    entries = [entry for page in store.read() for entry in msgspec.json.decode(page)]
    path.write_bytes(msgspec.json.encode({"_default": dict(enumerate(entries, 1))}))
    return partial(TinyDB(path).insert, entries[-1])


def bare_write(path, data):
    temporary = path.with_suffix(".tmp")
    with temporary.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)
