"""Spreadsheets as GMs keep them, which no one has made ready for xptui."""

import pytest

from tests.exchange.rosters import SIDEWAYS, bring_in, opened, sheets, taken_out
from tests.helpers import add, begin
from xptui.common.refusal import Refused
from xptui.core.registry import SYSTEMS

UPRIGHT = """\
Name,Player,NPC,INT,Teaching (mental),Rowing,Lore (Birds) (mental),Lore (Reeds) (mental),Race
Ada,Ann,,13,,2.2,1.4,,Elf
Bo,Ben,,9,,5.1,,0.6,Human
Dame Wick,,yes,,3,,8,,
"""


def party_of(data, key="percentile", **choices):
    bring_in(seat := begin(), data, key, **choices)
    return sheets(seat, key)


def values(seat, name, key):
    return {cell.header: cell.value for cell in SYSTEMS(key).form.cells(seat.state, seat.state.named(name).id)}


def remarks(data, key, **choices):
    return " ".join(opened(begin(), data, **choices).read(key).remarks)


@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: text.replace("Name,", ","),
        lambda text: text.replace("Name,", "Skill,"),
        lambda text: text.replace("Name,", "Name:,").replace("MENTAL", "Mental skills:"),
        lambda text: text.replace("Player,Ann,Ben,\n", "").replace("Name,", "Player,Ann,Ben,\nName,"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace("\n", "\n,").replace(",MENTAL", "MENTAL"),
        lambda text: text.replace("Wick", "Wick,Remarks").replace("13,9,", "13,9,,rolled"),
        lambda text: text.replace("\n", "\n,").replace(",MENTAL\n", "Mental").replace(",Lore (R", "Mental,Lore (R"),
        lambda text: "\n".join(",".join((line + ",,,").split(",")[3::-1]) for line in text.splitlines()),
        lambda text: text + "Total,3.6,5.7,8\n",
    ],
)
def test_characters_across_the_top_give_the_same_party(change):
    assert party_of(change(SIDEWAYS)) == party_of(UPRIGHT)


def test_headings_give_the_kinds_and_brackets_tell_skills_apart(gm):
    bring_in(gm, SIDEWAYS)
    assert {"Rowing (physical 6)": "5.1", "Lore (Reeds) (mental)": "0.6"}.items() <= values(
        gm, "Bo", "percentile"
    ).items()
    assert not bring_in(gm, SIDEWAYS).record


@pytest.mark.parametrize(
    ("key", "rows", "wanted"),
    [
        ("anime", "Spells\nLight,yes\nSkills\nKendo,40", {"Light (spell)": "yes", "Kendo": "40"}),
        ("orkfudge", "Cunning skills\nLore (Elves),+1", {"Lore (Elves) (Cunning)": "Good"}),
        ("spacemaster", 'XP,"21,500.00"\nLore (Ships),3', {"XP": "21500", "Lore (Ships)": "3"}),
        ("percentile", "MENTAL\nLearning,2\nCOMBAT\nAxe,1", {"Learning (mental)": "2.0", "Axe (physical 6)": "1.0"}),
    ],
)
def test_each_system_has_its_headings(gm, key, rows, wanted):
    bring_in(gm, f"Name,Ada\n{rows}\n", key)
    assert wanted.items() <= values(gm, "Ada", key).items()


def test_a_bad_cell_of_a_turned_sheet_is_named_where_it_is(gm):
    with pytest.raises(Refused, match=r"Row 9, column C \(Rowing\)"):
        bring_in(gm, SIDEWAYS.replace("5.1", "fine"))


def test_a_sheet_with_no_known_header_is_turned_when_told_or_when_its_names_are_known(gm):
    bare = "Name,Ada,Bo\nRowing,2,3\n"
    assert "Each row was taken for a character" in remarks(bare, "percentile")
    bring_in(gm, bare, turned=True)
    assert [each.name for each in gm.state.party] == ["Ada", "Bo"]
    assert not bring_in(gm, bare).record


def test_what_is_no_rank_and_what_is_well_known_are_facts(gm):
    text = "Name,Trade,Age,STR,INT,DRV,HP,Gold,Morale,Rowing\nAda,Cook,31,+2,14,9,22,-5,-1,3.7\n"
    assert opened(gm, text).likeliest() == ["percentile"]
    bring_in(gm, text)
    facts = {"Trade": "Cook", "Age": "31", "STR": "+2", "HP": "22", "Gold": "-5", "Morale": "-1"}
    assert gm.state.named("Ada").facts == facts
    assert taken_out(gm).endswith("3.7,Cook,31,+2,22,-5,-1\n")
    assert "Took “Trade” and “Morale” for facts" in remarks(text, "percentile")


def test_the_other_stats_of_a_game_are_facts(gm):
    bring_in(gm, "Name,Level,Co,St,Em,Gunnery (2/4)\nAda,3,90,70,45,6\n", "spacemaster")
    assert gm.state.named("Ada").facts == {"Level": "3", "St": "70", "Em": "45"}


def test_a_level_beside_its_xp_is_not_kept_to_go_stale(gm):
    text = "Name,Level,XP\nAda,3,30000\n"
    bring_in(gm, text, "spacemaster")
    assert gm.state.named("Ada").facts == {}
    assert "Skipped “Level” (it follows from XP)" in remarks(text, "spacemaster")


def test_a_skill_of_the_party_stays_a_skill(gm):
    add(gm, "Ada", percentile={"Gold": 2, "Axe": 1})
    bring_in(gm, "Name,Gold\nAda,3\n")
    assert values(gm, "Ada", "percentile")["Gold (physical 6)"] == "3.0"
    with pytest.raises(Refused, match="A rank is a number"):
        bring_in(gm, "Name,Axe\nAda,good\n")


@pytest.mark.parametrize(
    ("key", "header", "value", "wanted"),
    [
        ("orkfudge", "str", "+2", ("Strength", "Great")),
        ("orkfudge", "End.", "-1", ("Endurance", "Mediocre")),
        ("anime", "Lck", "40", ("Luck", "40")),
        ("anime", "KNO", "40", ("Knowledge", "40")),
        ("spacemaster", "Rea", "88", ("Reasoning", "88")),
        ("spacemaster", "XP", "63.500,00", ("XP", "63500")),
    ],
)
def test_a_stat_is_known_by_its_abbreviation(gm, key, header, value, wanted):
    bring_in(gm, f"name;{header}\nAda;{value}\n", key)
    assert wanted in values(gm, "Ada", key).items()
    assert not list(SYSTEMS(key).form.traits(gm.state, gm.state.named("Ada").id))


def test_the_names_are_found_under_another_header(gm):
    text = "Nr,Hero,Exp,HP\n1,Ada,5,3/9\n2,Bo,7,8\n"
    assert "Took “Hero” for the name" in remarks(text, "anime")
    bring_in(gm, text, "anime")
    assert [(each.name, each.facts) for each in gm.state.party] == [("Ada", {}), ("Bo", {})]


@pytest.mark.parametrize(
    "text", [",Name:,,Ada,,XP:,,900\n,Player:,,Ann,,DP:,,20\n", "Name,Ada,XP,9\nPlayer,Ann,DP,2\n"]
)
def test_a_form_for_one_character_is_refused(gm, text):
    with pytest.raises(Refused, match=r"one-character form.*template"):
        bring_in(gm, text, "spacemaster")


def test_an_encoding_is_assumed_aloud_or_given():
    data = "Name,Exp\nMałgosia,3\n".encode("cp1250")
    assert "not UTF-8, so Windows-1252" in remarks(data, "anime")
    assert next(iter(party_of(data, "anime", encoding="cp1250")))[0] == "Małgosia"
    for encoding, cause in (("utf-8", "not text in utf-8"), ("klingon", "no encoding"), ("zip", "no encoding")):
        with pytest.raises(Refused, match=cause):
            party_of(data, "anime", encoding=encoding)


def test_chosen_roles_are_used_and_remembered(gm):
    text = "Name,Alias,Wits,Renown,Junk,Age\nAnn,Ada,12,4,x,2\n"
    chosen = {"name": "player", "ALIAS": "name", "Wits": "int", "Renown": "Fact", "Junk": "skip", "Age": "skill"}
    bring_in(gm, text, columns=chosen)
    bring_in(gm, text.replace("Ann,Ada", "Ben,Bo"))
    assert [(c.name, c.player, c.facts) for c in gm.state.party] == [
        ("Ada", "Ann", {"Renown": "4"}),
        ("Bo", "Ben", {"Renown": "4"}),
    ]
    assert {"INT": "12", "Age (physical 6)": "2.0"}.items() <= values(gm, "Bo", "percentile").items()


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"Rce": "fact"}, "No header is “Rce”"), ({"Race": "x"}, "is not a role"), ({"Race": "skill"}, "A rank is")],
)
def test_a_choice_that_makes_no_sense_says_why(gm, columns, cause):
    with pytest.raises(Refused, match=cause):
        bring_in(gm, UPRIGHT, columns=columns)


@pytest.mark.parametrize(
    "text",
    [
        ",Stats,Physical skills,,Mental\nName,INT,Rowing,Riding,Lore\nAda,13,2.2,1,4\n",
        "Skill,Kind,Ada\nPlayer,,\nINT,,13\nRowing,physical,2.2\nRiding,,1\nLore,Mental,4\n",
        "Name,Ada,Party total\nINT,13,13\nRowing,2.2,2.2\nRiding,1,1\nLore (mental),4,4\n",
    ],
)
def test_kinds_in_a_row_or_a_column_of_their_own_and_a_column_of_totals(text):
    assert party_of(text) == party_of("Name,INT,Rowing,Riding,Lore (mental)\nAda,13,2.2,1,4\n")


def test_a_column_of_orks_is_not_taken_for_their_orkums():
    wanted = party_of("Name,Player,Courage,Prowess\nGrom,Ann,Good,Poor\n", "orkfudge")
    assert party_of("Ork,Player,Cour,Prow\nGrom,Ann,Good,Poor\n", "orkfudge") == wanted


def test_a_well_known_heading_is_a_fact_with_its_unit_too():
    bring_in(seat := begin(), "Name,Weight (kg),Max HP,Profession (Sailor)\nAda,70,12,3\n")
    assert seat.state.named("Ada").facts == {"Weight (kg)": "70", "Max HP": "12"}
