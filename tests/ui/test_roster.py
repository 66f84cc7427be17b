import pytest

from tests.helpers import add, begin, sample
from tests.ui.driving import typed
from xptui.core.party import Details, EditCharacter
from xptui.core.seat import Seat
from xptui.systems.percentile.state import Percentile


@pytest.fixture
def gm():
    gm = begin("percentile")
    add(gm, "Mira", player="Ann", percentile={"XPM": 5, "Sword": 2.8, "Herb Lore (mental)": 0.4})
    return gm


def skills(table, name="Mira"):
    sheet = Percentile.of(table.state).sheet(table.state.named(name).id)
    return {skill.name: skill for skill in sheet.skills.values()}


async def test_delete_on_a_skill_does_not_retire_its_owner(play):
    table = await play(sample("percentile"))
    entries = table.entries
    await table.press("enter", "delete")
    assert table.entries == entries
    await table.press("escape", "delete")
    assert table.entries == entries + 1


@pytest.mark.parametrize(("value", "after"), [("6.5", (65, 2)), ("6.6", (66, 0)), ("6.5 (1 failure)", (65, 1))])
async def test_a_corrected_rank_keeps_its_failures_unless_they_are_changed(play, gm, value, after):
    add(gm, "Zed", percentile={"Karate": "6.6 (2 failures)"})
    table = await play(gm)
    await table.press("end", "e", "pagedown", *"Karate", "enter", *value, "ctrl+s")
    karate = skills(table, "Zed")["Karate"]
    assert (karate.rank, karate.failures) == after


async def test_part_of_a_skills_name_is_pointed_out_and_can_be_completed(play, gm):
    table = await play(gm)
    await table.press("e", "pagedown", *"swo", "enter")
    assert "This adds “swo”. To change Sword" in table.text
    await table.press("shift+tab", *"sw")
    await table.press("right", "enter", "3", "ctrl+s")
    assert {name: each.rank for name, each in skills(table).items()} == {"Sword": 30, "Herb Lore": 4}


async def test_a_stat_typed_among_the_skills_goes_to_its_field(play, gm):
    table = await play(gm)
    await table.press("N", *"Master", "pagedown", *"Teaching", "enter", "5", "enter", *"physical", "enter", "enter")
    sheet = Percentile.of(table.state).sheet(table.state.named("Master").id)
    assert (sheet.teaching_physical, sheet.skills) == (50, {})


async def test_an_empty_roster_says_what_to_press(play):
    table = await play(begin("percentile"))
    assert "Press n" in table.text


async def test_a_character_is_typed_in_without_a_pause(play, gm):
    table = await play(gm)
    await table.press(
        *["n", *typed("Tobin Reed"), "enter", *typed("Bo"), "enter", "enter", "enter", *typed("11"), "pagedown"],
        *[*typed("Karate"), "enter", *typed("7,5"), "enter", *typed("phys 6"), "enter"],
        *[*typed("herb lore"), "enter", *typed("5.5 (2 failures)"), "enter", "enter", "enter"],
    )
    karate, herbs = skills(table, "Tobin Reed").values()
    assert (karate.rank, karate.kind, karate.share) == (75, "physical", 6)
    assert (herbs.name, herbs.rank, herbs.kind, herbs.failures) == ("Herb Lore", 55, "mental", 2)
    assert table.state.named("Tobin Reed").player == "Bo"
    assert Percentile.of(table.state).sheet(table.state.named("Tobin Reed").id).intelligence == 11
    assert table.entries == 3


async def test_letters_for_a_rank_are_refused_and_kept(play, gm):
    table = await play(gm)
    await table.press("e", "pagedown", *typed("Riding"), "enter", *typed("lots"), "enter", "enter")
    assert "not “lots”" in table.text and "Riding" in table.text
    assert table.entries == 2


async def test_a_duplicate_name_is_refused_at_its_field(play, gm):
    table = await play(gm)
    await table.press("n", *typed("MIRA"), "ctrl+s")
    assert "✗ Name" in table.text and "already a character named Mira" in table.text
    assert table.entries == 2


async def test_cancelling_the_editor_writes_nothing(play, gm):
    table = await play(gm)
    await table.press("e", *typed("Myra"), "escape", "y")
    assert table.entries == 2 and "Party" in table.text


async def test_a_renamed_skill_keeps_its_id(play, gm):
    table = await play(gm)
    id = skills(table)["Sword"].id
    await table.press("e", "pagedown", "tab", "tab", "tab", "enter", *typed("Sabre"), "ctrl+s")
    assert skills(table)["Sabre"].id == id and "Sword" not in skills(table)


async def test_a_skill_is_found_and_marked_in_a_few_keys(play, gm):
    table = await play(gm)
    await table.press("/", "s", "w", "enter")
    assert [name for name, skill in skills(table).items() if skill.used] == ["Sword"]
    assert "✓ Mira used Sword" in table.text
    await table.press("u")
    assert not skills(table)["Sword"].used


async def test_retiring_can_be_taken_back(play, gm):
    table = await play(gm)
    await table.press("delete")
    assert table.state.party == [] and "Retired" in table.text
    await table.press("delete")
    assert len(table.state.party) == 1


async def test_a_change_by_someone_else_leaves_half_typed_text_alone(play, gm):
    table = await play(gm)
    await table.press("e", "down", "down", "down", *typed("half a no"))
    Seat(gm.campaign).run(EditCharacter(gm.state.named("Mira").id, Details(player="Zed")))
    await table.press(*typed("te"), "ctrl+s")
    assert (table.state.named("Mira").note, table.state.named("Mira").player) == ("half a note", "Zed")


@pytest.mark.parametrize("name", ["Bob [the Bold]", "Bob [/]", "Bob [b", "桜", "Zoë"])
async def test_a_name_is_shown_as_typed(play, name):
    gm = begin("percentile")
    add(gm, f"\x1b[31m{name}", percentile={name: 1})
    table = await play(gm)
    assert table.text.count(name) == 3
    await table.press("l")
    assert name in table.text


def test_the_roster(snap):
    assert snap(sample("percentile"))


def test_the_editor(snap):
    assert snap(sample("percentile"), "roster", "e")


async def test_the_first_screen_can_be_gone_back_to(play, gm):
    table = await play(gm)
    await table.press("l", "o")
    assert "Party" in table.text
