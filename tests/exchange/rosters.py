"""Parties to bring in and take out."""

import csv
import io
import zipfile

from xlsxwriter import Workbook

from tests.helpers import sample
from xptui.core.registry import SYSTEMS
from xptui.exchange.csv_file import csv_lines
from xptui.exchange.import_plan import plan, remembered_roles
from xptui.exchange.party_import import Choices, PartyFile
from xptui.exchange.party_table import party_csv

CLEAN = """\
Name,Player,INT,XPM,Teaching (mental),Long Bow (physical 6),Herb Lore (mental)
Inès O’Dare,Ann,14,-2,3,3.7,0.4
Bram,Ben,11,5,,,12.5
"""
SIDEWAYS = """\
Marsh campaign, spring
Name,Ada,Bo,Dame Wick
Player,Ann,Ben,
NPC,,,yes
INT,13,9,
Teaching (Mental),,,3.0

Physical skills
Rowing,2.2,5.1,
Swimming,,,
MENTAL
Lore (Birds),1.4,,8.0
Lore (Reeds),,0.6,
Race,Elf,Human,
"""


def opened(seat, data, **choices):
    data = data.encode() if isinstance(data, str) else data
    return PartyFile(data, seat.state, Choices(**choices, remembered=remembered_roles(seat)))


def bring_in(seat, data, key="percentile", overwrite=False, **choices):
    planned = plan(seat, opened(seat, data, system=key, **choices), key, overwrite)
    outcome = seat.run(planned.command)
    planned.remember(seat, outcome.after)
    return outcome


def workbook(**sheets):
    """An .xlsx file. A sheet is its rows, or CSV whose numbers become numbers."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "strings_to_numbers": True, "default_date_format": "d/m"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(csv.reader(io.StringIO(rows)) if isinstance(rows, str) else rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def altered(data, old, new):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def far_corner(**others):
    data = workbook(Solver=[["a"], [], [], [], [], [], ["", "", "", "", "", "", "", "", "", "", "", "z"]], **others)
    return altered(altered(data, b'<row r="7"', b'<row r="1048576"'), b'r="L7"', b'r="XFD1048576"')


def taken_out(seat, key="percentile"):
    return "".join(party_csv(seat.state, key))


def of_size(characters, key="percentile"):
    """A roster of any length: the sample's five again and again, each time with other names and players."""
    header, *rows = csv.reader(taken_out(sample(key), key).splitlines())
    made = ([f"{rows[n % 5][0]} {n}", f"Player {n}", *rows[n % 5][2:]] for n in range(characters))
    return "".join(csv_lines([header, *made]))


def sheets(seat, key="percentile"):
    """The party without its ids, and with its traits in no order."""
    return {
        (each.name, each.player, each.npc, each.hidden, each.retired, each.note, *sorted(each.facts.items())): {
            (cell.name, cell.detail): cell.value for cell in SYSTEMS(key).form.cells(seat.state, each.id)
        }
        for each in seat.state.characters.values()
    }
