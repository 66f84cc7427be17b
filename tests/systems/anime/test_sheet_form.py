import pytest

from tests.helpers import add, cells
from tests.systems.anime.table import hero, sheet, trait
from xptui.common.refusal import Refused
from xptui.core.party import EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.exchange.party_import import PartyFile
from xptui.systems.anime.commands.awards import AwardExp
from xptui.systems.anime.commands.buying import Buy, Order
from xptui.systems.anime.state import Anime

ROSTER = """\
Name,Player,Exp,HP,MP,Strength,Agility,Stamina,Logic,Knowledge,Charisma,Luck,Build,Kendo,Cooking,Mecha Piloting
Mira Voss,Player 1,120,30,10,60/65,72,55,48,51,66,40,45,58,12,
Tobin Reed,Player 2,35,42,0,78,50,70,35,30,44,62,74,,47,33
Zoë Ashgrove,Player 3,510,22,45,32,58,41,80,77,53,49,30,15,,61/70
"""


def written(gm, character):
    return {cell.header: cell.value for cell in SYSTEMS("anime").form.cells(gm.state, character) if cell.value}


def test_a_roster_is_imported_once(gm):
    gm.run(PartyFile(ROSTER.encode(), gm.state).read("anime").command)
    header, *rows = (line.split(",") for line in ROSTER.splitlines())
    for row in rows:
        expected = {name: value for name, value in zip(header[2:], row[2:], strict=True) if value}
        assert written(gm, gm.state.named(row[0]).id) == expected
    assert gm.run(PartyFile(ROSTER.encode(), gm.state).read("anime").command).record is None


@pytest.mark.parametrize(
    ("given", "tidy"),
    [
        (("hit points", "-31 / 30"), ("HP", "-31/30")),
        (("MP", "15/10"), ("MP", "15/10")),
        (("STR", "60/60"), ("Strength", "60")),
        (("Luck", "63/65 (5 bought at 20)"), ("Luck", "63/65 (2 bought at 20)")),
        (("Luck", "1/9 (2 at 20 + 3 at 25)"), ("Luck", "1/9 (2 bought at 20 + 3 bought at 25)")),
        (("Goal", "1,500 for Fight for All (L3)"), ("Goal", "1500 for Fight for All (L3)")),
        (("Sewing (skill)", "0"), ("Sewing", "0")),
        (("Language (Japanese)", "40"), ("Language (Japanese)", "40")),
        (("Lore (spell) (skill)", "4"), ("Lore (spell) (skill)", "4")),
        (("Flight (Power)", "level 2"), ("Flight (super power)", "L2")),
        (("Flight (power)", "0 (quest for 2 at 500)"), ("Flight (super power)", "none (quest for L2 at 500)")),
        (("Curse (bad-thing)", "2 (quest to remove)"), ("Curse (Bad Thing)", "L2 (quest to remove at 0)")),
        (("Kick (SF)", "4/6"), ("Kick (SF move)", "4/6")),
        (("Spark (spells)", "X"), ("Spark (spell)", "yes")),
        (("Push (force)", "0/1 (1 bought at 100)"), ("Push (force power)", "0/1 (1 bought at 100)")),
        (("Fame (custom: at once)", "3"), ("Fame (custom: at once)", "3")),
    ],
)
def test_a_cell_is_tidied_to_one_that_reads_back_the_same(gm, given, tidy):
    for name, cell in (("First", given), ("Second", tidy)):
        assert written(gm, add(gm, name, anime=dict([cell]))) == dict([("Exp", "0"), tidy])


@pytest.mark.parametrize(
    ("header", "value", "problem"),
    [
        ("Exp", "-1", "whole number from 0"),
        ("Strength", "65/60", "above its max"),
        ("Strength", "strong", "whole number"),
        ("Strength", "1/2/3", "whole number"),
        ("Strength", "1/2 (soon)", "not understood"),
        ("HP", "-4", "whole number from 0"),
        ("Flight (power)", "4", "L1, L2 or L3"),
        ("Flight (power)", "L2 (quest for L1)", "not understood"),
        ("Curse (bad)", "none (quest to remove)", "not understood"),
        ("Spark (spell)", "5", "Use “yes”"),
        ("Goal", "Flight", "500 for Flight"),
    ],
)
def test_a_bad_cell_says_what_would_do(gm, header, value, problem):
    with pytest.raises(Refused, match=problem):
        add(gm, "Mira", anime={header: value})


def test_no_means_that_they_do_not_have_it(gm):
    mira = hero(gm)
    gm.run(EditCharacter(mira, sheets={"anime": cells({"Spark (spell)": "no", "Flight (power)": 0})}))
    assert (trait(gm, mira, "Spark"), trait(gm, mira, "Flight")) == (None, None)


def test_a_spreadsheet_that_knows_nothing_of_a_purchase_keeps_its_refund(gm):
    mira = hero(gm)
    gm.run(Buy(mira, (Order("attribute", 5, "strength"),)))
    gm.run(EditCharacter(mira, sheets={"anime": cells({"Strength": "60/65"})}))
    assert sheet(gm, mira).strength.paid == 100


def test_a_corrected_balance_leaves_the_opening_one_alone(gm):
    mira = add(gm, "Corrected", anime={"exp": 100})
    gm.run(AwardExp((mira,), 500, reason="A slip"))
    gm.run(EditCharacter(mira, sheets={"anime": cells({"exp": 150})}))
    sheet = Anime.of(gm.state).sheet(mira)
    assert (sheet.opening, sheet.earned, sheet.corrected, sheet.exp) == (100, 500, -450, 150)


def test_an_award_to_many_is_summed_up_once(gm):
    party = tuple(add(gm, name) for name in ("Ada", "Bo", "Cy"))
    assert gm.run(AwardExp(party, 7, reason="Wit")).record.summary == "3 characters earned 7 exp: Wit"
    assert gm.run(AwardExp(party[:2], 7, reason="Wit")).record.summary == "Ada and Bo earned 7 exp: Wit"
