import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exchange.rosters import CLEAN, bring_in, sheets, taken_out, workbook
from tests.helpers import begin, sample
from xptui.common.refusal import Refused
from xptui.core.journal.undo import Undo
from xptui.core.registry import SYSTEMS
from xptui.exchange.import_preview import changes_of, tally
from xptui.exchange.party_import import PartyFile


def party_of(data, key="percentile"):
    bring_in(seat := begin(), data, key)
    return sheets(seat, key)


def resaved(change=lambda rows: rows, **dialect):
    def save(text):
        out = io.StringIO()
        csv.writer(out, **dialect).writerows(change(list(csv.reader(io.StringIO(text)))))
        return out.getvalue()

    return save


def headers(change):
    return resaved(lambda rows: [list(map(change, rows[0])), *rows[1:]])


def _comma(cell):
    return cell.replace(".", ",") if cell.replace(".", "").isdigit() else cell


FORMS = {
    "semicolons": resaved(delimiter=";"),
    "tabs": resaved(delimiter="\t"),
    "decimal commas": resaved(lambda rows: [list(map(_comma, row)) for row in rows], delimiter=";"),
    "quoted decimal commas": resaved(lambda rows: [list(map(_comma, row)) for row in rows]),
    "every cell quoted": resaved(quoting=csv.QUOTE_ALL),
    "old Mac line ends": resaved(lineterminator="\r"),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Excel's Unicode text": lambda text: resaved(delimiter="\t")(text).encode("utf-16"),
    "big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "spaced headers": headers(lambda each: f"  {each.replace(' ', '  ')} "),
    "columns reversed": resaved(lambda rows: [row[::-1] for row in rows], delimiter=";"),
    "empty rows": resaved(lambda rows: [each for row in rows for each in ([], row, [" "] * len(row))]),
    "empty columns": resaved(lambda rows: [["", *row, ""] for row in rows]),
    "a title": resaved(lambda rows: [["Our party, spring"], ["Name", "Ashes"], [], *rows], delimiter=";"),
    "a sep line": lambda text: "sep=;\n" + resaved(delimiter=";")(text),
    "a skipped column": resaved(lambda rows: [[*rows[0], "# Race"], *([*row, "Elf"] for row in rows[1:])]),
    "turned": resaved(lambda rows: zip(*rows, strict=True)),
    "a workbook": lambda text: workbook(Notes="Friday", Spells="Name,Cost\nLight,1", Party=text),
    "a turned workbook": lambda text: workbook(Party=zip(*csv.reader(io.StringIO(text)), strict=True)),
    "a row of totals": lambda text: text + "Total,,25,3\n",
    "short rows": lambda text: "\n".join(line.rstrip(",") for line in text.splitlines()),
}


@pytest.mark.parametrize("key", tuple(SYSTEMS))
@pytest.mark.parametrize("form", FORMS)
def test_every_ordinary_form_of_a_file_gives_the_same_party(form, key):
    seat = sample()
    assert party_of(FORMS[form](taken_out(seat, key)), key) == sheets(seat, key)


def test_the_values_are_the_files():
    ines, bram = party_of(CLEAN).items()
    assert (ines[0][:2], bram[0][:2]) == (("Inès O’Dare", "Ann"), ("Bram", "Ben"))
    wanted = {("INT", ""): "14", ("XPM", ""): "-2", ("Long Bow", "physical 6"): "3.7", ("Herb Lore", "mental"): "0.4"}
    assert wanted.items() <= ines[1].items()
    assert ("Long Bow", "physical 6") not in bram[1]


@pytest.mark.parametrize(
    "change",
    [
        headers(str.upper),
        headers(str.lower),
        lambda text: text.replace("Name", "Character name"),
        lambda text: text.replace("(", "（").replace(")", "）").replace("3.7", "３．７"),
        lambda text: text.replace(",,,", ",-,n/a,"),
        lambda text: text.replace(",", ", "),
        lambda text: text.replace(",14,", ",14.0,"),
        lambda text: text.replace(",14,", ",1.40E+01,").replace("0.4", "4E-01"),
        lambda text: text.replace("Bram", "\x1b[31mBram\x1b[0m\0"),
        lambda text: f"```csv\n{text}```\n",
    ],
)
def test_what_people_type_gives_the_same_party(change):
    assert party_of(change(CLEAN)) == party_of(CLEAN)


@pytest.mark.parametrize("name", ["策份氛郊策份氛郊", "桜", "Бадо", "Åsa Ødegård", "👩‍💻"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_script_is_misread(name, encoding):
    assert next(iter(party_of(CLEAN.replace("Inès O’Dare", name).encode(encoding))))[0] == name


def test_capitals_come_back_after_a_hyphen_but_not_an_apostrophe():
    assert party_of("NAME,ZERO-G PILOT'S LORE\nAnn,1") == party_of("Name,Zero-G Pilot's Lore\nAnn,1")


def test_full_width_letters_spell_a_ladder_word():
    assert party_of("Name,Courage\nAnn,Ｇｏｏｄ", "orkfudge") == party_of("Name,Courage\nAnn,Good", "orkfudge")


def test_commas_in_a_header_do_not_hide_its_semicolons():
    (cells,) = party_of("Name;Swords, axes, maces;Lore, old\nBram;1,5;2,5\n").values()
    assert cells["Swords, axes, maces", "physical 6"] == "1.5"


def test_a_list_of_names_is_a_party():
    assert [each[0] for each in party_of("Name\nAnn\nBen\n")] == ["Ann", "Ben"]


def test_every_bad_cell_is_named_at_once_and_nothing_is_imported(gm):
    with pytest.raises(Refused) as refused:
        bring_in(gm, "Our party\n\n" + CLEAN.replace("14", "high").replace("12.5", "#REF!") + ",Cy\nbram\n")
    places = [line.partition(":")[0] for line in str(refused.value).splitlines()]
    assert places == [
        "Nothing was imported. Fix these 4 problems and try again",
        "Row 4, column C (INT)",
        "Row 5, column G (Herb Lore (mental))",
        "Row 6, column A (Name)",
        "Row 7, column A (Name)",
    ]
    assert len(gm.ledger) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "is empty"),
        ("INT,DRV\n1,2\n", "a Name column"),
        ("Name,INT\n", "no characters"),
        (b"PK\3\4Name,", "workbook is damaged"),
        (b"Name\n\x81\x8d\xff", "not text"),
        ('Name,INT\n"Ann,1\nBen,2\n', "Row 2 cannot be read.*quotation mark"),
        ("Name,Bow,Axe\nAnn,3,7,\nBen,2,1\n", "Row 2 has 4 cells, and the header 3"),
        ("Name,,Bow\nAnn,3,1\n", "column B: “3” has no header"),
        ("Name,INT,Intelligence\nAnn,3,4\n", "same is given in column B"),
        ("Name,Bow,bow (mental)\nAnn,3,4\n", "same is given in column B"),
        ("Name,Bow\nAnn,3\nBen,good\n", "Row 3, column B .Bow.: A rank is a number"),
        ("Name,Bow\nAnn,#REF!\n", "A rank is a number"),
        ("Name,Bow\nAnn,3".encode("utf-16-le"), "Give its encoding"),
        ("Name,NPC\nAnn,perhaps\n", "Use yes or no"),
        ("Name,Hidden\nAnn,yes\nBen,yes\n", "Row 2, Ann: Only an NPC.*\nRow 3, Ben"),
        ("Name,PEX\nAnn,1.3E+02\n", "may have been rounded"),
        ("Name,Bow (mental)\nAnn,1e999999999\n", "A rank is a number"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(gm, data, cause):
    with pytest.raises(Refused, match=cause):
        bring_in(gm, data)
    assert not gm.state.characters


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "Name\n" + "x" * 10**7, "larger than 10 MB"),
        (lambda: "Name\n" + "\n" * 100_000 + "Ann", "more than 100,000 rows"),
        (lambda: "Name\n" + "".join(f"N{n}\n" for n in range(2001)), "holds 2,000 characters"),
        (lambda: "Name" + ",a" * 2000 + "\nAnn", "more than 2,000 columns"),
        (lambda: "Name" + ",a" * 1999 + "\nAnn" * 600, "more than 1,000,000 cells"),
        (lambda: "Name" + ",a" * 400 + ("\nAnn" + ",1" * 400) * 500, "takes 200,000 values; this has 200,500"),
        (lambda: "Name" + "".join(f",s{n}" for n in range(501)) + "\nAnn" + ",1" * 501, "501 skills in row 2"),
        (lambda: "Name,Note\nAnn," + "x" * 2001, "at most 2,000 characters"),
        (lambda: "Name,Note\nAnn," + "x" * 200_000, "overlong cell"),
        (lambda: "Name\n" + "x" * 61, "at most 60 characters"),
        (lambda: "Name" + ",INT" * 99 + ("\nAnn" + ",x" * 99) * 99, "the reading stopped there"),
    ],
)
def test_a_file_past_a_limit_is_refused(gm, make, cause):
    with pytest.raises(Refused, match=cause):
        bring_in(gm, make())


@given(st.lists(st.sampled_from(["Name", "INT", "Bow", "NPC", "(", ")", *",;\t\"\n\r\0\x0b é1.#'"]), max_size=30))
def test_any_text_is_imported_or_refused(pieces):
    seat = begin("percentile")
    try:
        bring_in(seat, "Name" + "".join(pieces))
    except Refused:
        assert len(seat.ledger) == 1


@pytest.mark.parametrize("key", tuple(SYSTEMS))
def test_importing_twice_changes_nothing_and_one_undo_takes_it_back(gm, key):
    before, text = gm.state, taken_out(sample(), key)
    assert bring_in(gm, text, key).record
    assert not bring_in(gm, text, key).record
    gm.run(Undo())
    assert gm.state == before


def test_the_preview_tells_new_from_updated(gm):
    bring_in(gm, CLEAN)
    reading = PartyFile((CLEAN.replace("Bram,Ben,11,5,,,12.5", "BRAM,Bo,12,5") + "Cy\n").encode(), gm.state).read(
        "percentile"
    )
    changes = changes_of(gm.preview(reading.command).lines, gm.state)
    assert list(map(str, changes)) == [
        "~ Bram: is played by Bo, INT 11 → 12, Herb Lore (mental) 12.5 removed",
        "+ Cy: a blank sheet",
    ]
    assert tally(changes, reading.command) == "3 characters: 1 new, 1 updated and 1 unchanged"


@pytest.mark.parametrize("key", tuple(SYSTEMS))
def test_a_file_shows_which_system_it_is_for(gm, key):
    assert PartyFile(taken_out(sample(), key).encode(), gm.state).likeliest() == [key]


def test_several_columns_of_notes_are_joined(gm):
    bring_in(gm, "Name,Notes,INT,Remarks\nAnn,Owes money,3,checked\nBen,,4,new\nCy,shy,5,\n")
    assert [each.note for each in gm.state.party] == ["Owes money; checked", "new", "shy"]
