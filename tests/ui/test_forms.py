import pytest
from textual.color import Color

from tests.helpers import add, begin
from tests.ui.driving import typed


def party(system):
    gm = begin(system)
    for name in ("Ann", "Bob", "Cy"):
        add(gm, name, **{system: {"XP": 5} if system == "spacemaster" else {"Sword": 3}})
    return gm


@pytest.fixture
async def filled(play):
    """At the wizard's page of character rolls, with 9 in each field."""
    table = await play(party("percentile"), "awards")
    await table.press("enter", "enter", *["9", "enter"] * 3, "escape")
    return table


@pytest.mark.parametrize("first", ["14", "9"])
async def test_enter_in_a_field_just_typed_in_goes_to_the_next(filled, first):
    await filled.press(*typed(first), "enter", "4", "enter")
    assert filled.state.run == 1 and "› Cy" in filled.text
    assert list(filled.app.screen.fields.values.values()) == [first, "4", "9"]


@pytest.mark.parametrize("keys", [["enter"], ["4", "ctrl+s"]])
async def test_enter_on_an_untouched_page_goes_on_and_so_does_ctrl_s(filled, keys):
    await filled.press(*keys)
    assert "End of run 1: Review" in filled.text


async def test_xp_for_everyone_is_followed_by_the_first_extra(play):
    table = await play(party("spacemaster"), "awards")
    await table.press("enter", *typed("500"), "enter")
    assert "› Ann" in table.text


async def test_a_new_campaign_waits_for_the_fields_after_its_name(play, folder):
    table = await play(None, library=folder)
    await table.press("n", *typed("ashes"), "enter")
    assert not folder.saves()
    await table.press("ctrl+s")
    assert [each.name for each in folder.saves()] == ["ashes"]


async def test_a_rename_gives_both_names(play):
    table = await play(party("percentile"))
    await table.press("e", *typed("Anna"), "ctrl+s")
    assert "renamed from Ann to Anna" in table.text


async def test_a_refusal_is_said_once_though_the_preview_comes_after_it(play):
    table = await play(party("spacemaster"))
    await table.press("X", "tab", "tab", "9", "ctrl+s")
    table.app.screen.follow()
    await table.press()
    assert table.text.count("The run is") == 1


async def test_a_refusal_is_not_repeated_in_the_note_beside_its_field(play):
    table = await play(party("anime"), "awards", size=(160, 50))
    await table.press("enter", *typed("zzz"), "ctrl+s")
    assert table.text.count("“zzz”") == 1


async def test_a_label_beside_a_list_is_whole(play):
    table = await play(party("percentile"), "training")
    await table.press("n")
    assert "Other lessons ● stay" in table.text


async def test_a_banked_part_is_read_as_a_percentage(play):
    gm = begin("percentile")
    add(gm, "Ann", percentile={"Sword": "3.3 (2946/5687 banked)"})
    table = await play(gm)
    await table.press("e")
    assert "3.3 (52% banked)" in table.text
    await table.press("pagedown", *typed("Sword"), "enter", *typed("3.4"), "enter", "enter", "ctrl+s")
    assert "3.3 (52% banked) →" in table.text


@pytest.mark.parametrize("theme", ["lamplight", "parchment", "nord"])
async def test_a_selected_value_can_be_read(play, theme):
    table = await play(party("percentile"))
    table.app.theme = theme
    await table.press("e")
    with table.app._context():
        style = next(each.style for each in table.app.focused.render_line(0) if each.text == "Ann")
    ink, paper = (Color.from_rich_color(each).brightness for each in (style.color, style.bgcolor))
    assert abs(ink - paper) > 0.35
