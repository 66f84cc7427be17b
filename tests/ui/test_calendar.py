import re

from tests.helpers import sample
from xptui.core.set_calendar import SetCalendar


async def test_a_new_campaign_takes_the_run_the_day_and_the_weekday(play, folder):
    table = await play(None, library=folder)
    await table.press("n", *"Ashes", "tab", "tab", *"23", "tab", *"412", "tab", "w", "enter")
    assert "run 23 · day 412 (Wed)" in table.text


async def test_the_months_are_named_and_an_advance_goes_to_a_date(play, gm):
    table = await play(gm)
    await table.press("D", *["tab"] * 4, *"Thaw 30, Harvest 31", "ctrl+s")
    assert "✗ Date" in table.text
    await table.press(*"3 harvest 1023", "ctrl+s")
    assert "run 1 · 3 Harvest 1023 (Mon)" in table.text
    await table.press(">", *"32 har", "enter")
    assert "✗ Harvest has 31 days" in table.text
    await table.press("ctrl+u", *"2 thaw")
    assert "2 Thaw 1024 (Wed), in 30 days" in table.text
    await table.press("enter", ">", "3", "enter")
    assert "5 Thaw 1024 (Sat)" in table.text


async def test_no_screen_shows_a_day_number_or_monday_once_the_world_has_its_own(play):
    gm = sample()
    week = "Ale, Bread, Cheese, Dates, Eel, Fig, Goose"
    gm.run(SetCalendar(weekdays=week, months="Thaw 30, Harvest 31", date="3 Harvest 1023"))
    table = await play(gm, size=(160, 50))
    for key in "otcb":
        await table.press(key)
        for _ in range(5):
            assert not re.search(r"\bday \d|\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b", table.text), table.text
            await table.press("down")
