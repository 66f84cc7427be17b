import datetime
import io

import pytest
from python_calamine import load_workbook

from tests.exchange.rosters import CLEAN, altered, bring_in, far_corner, opened, sheets, workbook, zipped
from tests.helpers import add, begin, sample
from xptui.common.refusal import Refused
from xptui.core.registry import SYSTEMS
from xptui.exchange.party_xlsx import party_xlsx

_SPACES = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))


def ods(rows, manifest=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    body = f'<office:spreadsheet><table:table table:name="Party">{table}</table:table></office:spreadsheet>'
    body = f"<office:body>{body}</office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": f"<office:document-content {_SPACES}>{body}</office:document-content>",
        }
    )


def test_an_ods_file_gives_the_same_party(gm):
    bring_in(gm, ods(line.split(",") for line in CLEAN.splitlines()))
    bring_in(other := begin(), CLEAN)
    assert sheets(gm) == sheets(other)


def test_a_party_too_wide_for_a_workbook_is_refused_and_not_cut_short(gm, monkeypatch):
    monkeypatch.setattr("xptui.exchange.party_xlsx._MOST_COLUMNS", 5)
    with pytest.raises(Refused, match="holds 5 columns"):
        party_xlsx(gm.state, ["percentile"])


def test_a_sheet_is_chosen_by_its_name(gm):
    data = workbook(Now=CLEAN, Then="Name,INT\nCy,3")
    assert "Read the sheet “Now”, and not “Then”." in opened(gm, data).read("percentile").remarks
    bring_in(gm, data, sheet="then")
    assert [each.name for each in gm.state.party] == ["Cy"]
    with pytest.raises(Refused, match=r"no sheet “Soon”. It has “Now” and “Then”"):
        bring_in(gm, data, sheet="Soon")


def test_cells_are_read_as_they_are_shown(gm):
    bring_in(gm, workbook(Party=[["Name", "NPC", "Bow", "Age"], [7, True, 0.1 + 0.2, 30.0]]))
    ((details, cells),) = sheets(gm).items()
    assert (details[0], details[2], details[-1], cells["Bow", "physical 6"]) == ("7", True, ("Age", "30"), "0.3")


def test_a_value_that_became_a_date_is_named(gm):
    with pytest.raises(Refused, match=r"Row 2, column B \(HP\): The spreadsheet made this a date"):
        bring_in(gm, workbook(Party=[["Name", "HP"], ["Ada", datetime.date(2026, 12, 24)]]), "anime")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(Party=CLEAN)[:2000], "damaged"),
        (lambda: zipped({"word/document.xml": "<w/>"}), "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + b"\xff" * 2000, "damaged"),
        (lambda: altered(workbook(Party=CLEAN), b"</sheetData>", b"<"), "damaged"),
        (lambda: ods([["Name"]], "<manifest:encryption-data></manifest:encryption-data>"), "password"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: zipped({"xl/workbook.xml": " " * 51_000_000}), "Unpacked, the workbook is larger than 50 MB"),
        (lambda: workbook(Party=[["Name"] * 2001]), "more than 2,000 columns"),
        (lambda: workbook(Party=[["Name"], *[["x" * 32_000]] * 400]), "text is larger than 10 MB"),
        (far_corner, "very far from the others"),
        (lambda: workbook(Empty=""), "Sheet “Empty”: There is nothing in it"),
    ],
)
def test_a_workbook_that_cannot_be_read_says_why(gm, make, cause):
    with pytest.raises(Refused, match=cause):
        bring_in(gm, make())
    assert not gm.state.characters


def test_a_sheet_that_cannot_be_read_does_not_hide_the_party_after_it(gm):
    bring_in(gm, far_corner(Party=CLEAN))
    assert len(gm.state.party) == 2


@pytest.mark.parametrize("key", tuple(SYSTEMS))
def test_the_exported_workbook_imports_back_to_the_same_sheets(gm, key):
    seat = sample()
    data = party_xlsx(seat.state, seat.state.systems)
    assert opened(gm, data, sheet=SYSTEMS(key).title).likeliest() == [key]
    bring_in(gm, data, key)
    assert sheets(gm, key) == sheets(seat, key)


def test_text_stays_text_in_a_workbook_and_numbers_stay_numbers(gm):
    add(gm, "=x", player="'@Ann", note="007", anime={"HP": "12/24", "Exp": 45}, percentile={"XPM": -2, "Bow": 4})
    data = party_xlsx(gm.state, ["anime", "percentile"])
    anime, percentile = (load_workbook(io.BytesIO(data)).get_sheet_by_index(n, load_merged_cells=False) for n in (0, 1))
    assert {"=x", "12/24", "007", 45.0} <= set(anime.to_python()[1])
    assert {-2.0, 4.0} <= set(percentile.to_python()[1])
    bring_in(other := begin(), data, "anime")
    assert sheets(other, "anime") == sheets(gm, "anime")
