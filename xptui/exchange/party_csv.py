"""A party from a spreadsheet: one row for each character."""

import csv
import io

from charset_normalizer import from_bytes

from xptui.campaign.party import Details, EditCharacter, ImportParty
from xptui.campaign.sheet_form import Cell, split_brackets
from xptui.campaign.systems import system
from xptui.rules.refusal import Refused, require
from xptui.rules.text import clean, fold


def read_party(data: bytes, key: str) -> ImportParty:
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    require(decoded, "The file is not text.")
    rows = [[clean(cell) for cell in row] for row in csv.reader(io.StringIO(str(decoded), newline=""))]
    require(rows and "name" in map(fold, rows[0]), "The first row needs a Name column.")
    form = system(key).form
    edits, problems = [], []
    for number, row in enumerate(rows[1:], 2):
        details, cells = {}, []
        for header, value in zip(rows[0], row, strict=False):
            if fold(header) in ("name", "player"):
                details[fold(header)] = value
                continue
            name, detail = split_brackets(header)
            cells.append(Cell(name, value, detail))
            try:
                if value:
                    form.tidy(cells[-1])
            except Refused as refusal:
                problems.append(f"Row {number}, {header}: {refusal}")
        edits.append(EditCharacter(None, Details(details.get("name"), details.get("player")), {key: tuple(cells)}))
    require(not problems, "\n".join(problems))
    return ImportParty(tuple(edits))
