"""What is taken to the table: sheets to print, and the recap in parts."""

import re
from html import unescape

import pytest

from tests.helpers import add, sample
from xptui.common.refusal import Refused
from xptui.core.party import EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.exchange.recap import MAX_PART, recap, recap_parts
from xptui.exchange.sheets_html import sheets_html
from xptui.systems.anime.commands.awards import AwardExp


def printed(seat, characters=None):
    seat.campaign.name = "<Ashes>"
    return "".join(sheets_html(seat, seat.state.systems, characters or seat.state.party))


@pytest.mark.parametrize("key", tuple(SYSTEMS))
def test_each_character_has_a_page_with_a_box_beside_each_skill(key):
    seat = sample(key)
    pages = printed(seat).split("<article")[1:]
    for character, page in zip(seat.state.party, pages, strict=True):
        boxed = set(map(unescape, re.findall(r'<span class="box"></span>(.*?)</td>', page)))
        assert boxed >= {cell.name for cell in SYSTEMS(key).form.traits(seat.state, character.id)}
        assert f"<h1>{character.name}</h1>" in unescape(page)


def test_a_page_holds_facts_as_text_and_nothing_of_the_gms_or_from_elsewhere(gm):
    ada = add(gm, "<b>Ada", player="Ann", note="a spy", percentile={"<i>": 1}, orkfudge={"EP": 3})
    gm.run(EditCharacter(ada, facts={"<Race>": "<script>"}))
    add(gm, "Shade", player="Ann", npc=True, hidden=True, orkfudge={"Courage": "Good"})
    html = printed(gm)
    assert "<dt>&lt;Race&gt;</dt> <dd>&lt;script&gt;</dd>" in html
    assert not re.search(r"a spy|Shade|<b>Ada|<i>|<script|<Ashes|src=|href=|url\(", html)
    with pytest.raises(Refused, match="hidden from the players"):
        printed(gm, [gm.state.named("Shade")])


def awarded(gm, characters, awards, reason):
    for number in range(characters):
        id = add(gm, f"Hero {number}")
        for amount in range(awards):
            gm.run(AwardExp((id,), 100 * number + amount + 1, reason=reason))
    return recap_parts(gm.campaign)


def test_a_long_recap_is_cut_between_party_members(gm):
    parts = awarded(gm, 6, 4, "for a deed " * 15)
    assert len(parts) > 1 and all(len(part) <= MAX_PART for part in parts)
    for number, part in enumerate(parts, 1):
        assert part.startswith(f"**test: run 1** ({number} of {len(parts)})\n\n**")
        assert part.count("- earned") == 4 * part.count("**Hero")
    assert "".join(recap(gm.campaign)).count("- earned") == 24


def test_a_member_who_fills_more_than_a_part_is_cut_between_lines(gm):
    parts = awarded(gm, 1, 12, "🎲" * 100)
    assert len(parts) == 2 and all(len(part.encode("utf-16-le")) <= 2 * MAX_PART for part in parts)
    assert "".join(parts).count("🎲" * 100) == 12
