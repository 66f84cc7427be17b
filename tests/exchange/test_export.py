import csv
import io
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.exchange.rosters import CLEAN, bring_in, sheets, taken_out
from tests.helpers import add, begin, run, sample
from xptui.common.refusal import Refused
from xptui.common.text import clean
from xptui.core.calendar import AdvanceDays, EndRun
from xptui.core.journal.undo import Undo
from xptui.core.party import Details, EditCharacter
from xptui.core.registry import SYSTEMS
from xptui.core.sheet_form import Cell
from xptui.exchange.ledger_export import ledger_csv, ledger_json, ledger_md, records
from xptui.exchange.markdown import escaped
from xptui.exchange.party_table import trait_header
from xptui.exchange.recap import recap
from xptui.exchange.roles import Roles
from xptui.exchange.sheets_md import sheets_md
from xptui.systems.percentile.commands.awards import AwardRolls
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.state import Percentile

AWKWARD = ["Name", "Player", "1.", "&amp;", "http://x", *"=+-@'\",;#()（）[]<>*_`|~\\!& é桜a1"]
words = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=6).map("".join).map(clean).filter(bool)


def table(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.mark.parametrize("key", tuple(SYSTEMS))
def test_the_party_imports_back_to_the_same_sheets(gm, key):
    seat = sample()
    bring_in(gm, taken_out(seat, key), key)
    assert sheets(gm, key) == sheets(seat, key)
    assert not bring_in(seat, taken_out(seat, key), key).record


@pytest.mark.parametrize("key", tuple(SYSTEMS))
def test_an_empty_party_is_a_template_that_can_be_filled_in(gm, key):
    (header,) = table(template := taken_out(gm, key))
    example = SYSTEMS(key).form.example
    bring_in(gm, f"{template}Ann{',' * (len(header) - 1)}{example.value}\n", key)
    assert example.name in [cell.name for cell in SYSTEMS(key).form.traits(gm.state, gm.state.named("Ann").id)]


def test_skills_keep_their_order(gm):
    bring_in(gm, "Name,Axe,Bow,Club\nAnn,1,,1\nBen,1,1,1\n")
    assert [each.split()[0] for each in table(taken_out(gm))[0][-3:]] == ["Axe", "Bow", "Club"]


@given(name=words, player=words, skill=words)
@example(name="=HYPERLINK(1)", player="@Ann", skill="-2+3")
@example(name="'=1", player="-", skill="+")
def test_any_words_stay_text_in_a_spreadsheet_and_come_back_the_same(name, player, skill):
    seat, other = begin("percentile"), begin("percentile")
    seat.run(
        EditCharacter(
            None, Details(name, player, note=skill), {"percentile": (Cell(skill, "1"),)}, {player: "a" + name}
        )
    )
    cells = [
        cell
        for text in (taken_out(seat), "".join(ledger_csv(records(seat.ledger))))
        for row in table(text)
        for cell in row
    ]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@")) and not cell[1:].replace(".", "").isdigit()]
    bring_in(other, taken_out(seat))
    assert sheets(other) == sheets(seat)


@given(name=words, detail=st.sampled_from(["", "physical 6", "1/2"]))
@example(name="Lore (old)", detail="")
@example(name="Player", detail="")
@example(name="Gold", detail="")
@example(name="Lore (mental)", detail="")
def test_any_trait_has_a_header_that_reads_back(name, detail):
    roles, cell = Roles(SYSTEMS("percentile").form, begin().state), Cell(name, "", detail)
    assert roles.of(trait_header(cell, [roles]), ["1"])[:2] == ("skill", cell)


def rendered(markdown):
    """The plain runs of text. Anything that Markdown took for a link, emphasis or a tag is in pieces."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    return [child.content for token in tokens for child in token.children or () if child.type == "text"]


@given(words)
@example("1. x")
@example("---")
@example("- x")
@example("[a](b) <b> *c* `d` ~~e~~ a|b &amp; #")
def test_any_words_stay_text_in_markdown(text):
    for frame in ("{}", "## {}", "- {}", "| a |\n|---|\n| {} |"):
        assert rendered(frame.format(escaped(text)))[-1] == text


def test_sheets_hold_every_value_and_no_note(gm):
    bring_in(gm, CLEAN)
    add(gm, "Bob [the *Bold*]", note="Secretly a spy", percentile={"A|B": 1})
    text = "".join(sheets_md("Ashes", gm.state, tuple(SYSTEMS), gm.state.party))
    shown = rendered(text)
    assert shown[shown.index("Long Bow") :][:3] == ["Long Bow", "3.7", "physical 6"]
    assert {"Bob [the *Bold*]", "A|B", "Played by Ann."} <= set(shown)
    assert "spy" not in text


def test_the_ledger_has_every_event_with_its_undo_and_override(gm):
    ann = add(gm, "Ann")
    run(gm, EndRun(1, (ann,), awards=(AwardRolls(30, 99, {ann: 10}),)), "=A big saga")
    gm.run(Undo())
    rows = list(csv.DictReader(io.StringIO("".join(ledger_csv(records(gm.ledger))))))
    award = next(row for row in rows if row["Event"] == "earned 139 rolls")
    assert [award[key] for key in ("Entry", "Character", "Undone", "Override")] == ["3", "Ann", "yes", "'=A big saga"]
    entries = json.loads("".join(ledger_json(records(gm.ledger))))
    assert [each["undone"] for each in entries] == [False, False, True, False]
    assert sum(len(each["events"]) for each in entries) == len(rows)
    assert "Ann earned 139 rolls" in rendered("".join(ledger_md(records(gm.ledger))))


def test_a_recap_tells_who_was_there_what_they_earned_and_what_came_after():
    seat = begin("percentile", name="Ashes")
    ann, _ = add(seat, "Ann"), add(seat, "Ben")
    seat.run(EndRun(1, (ann,), awards=(AwardRolls(30, 0, {ann: 8}),)))
    seat.run(EndRun(2, (ann,), awards=(AwardRolls(30, 0, {ann: 10}),)))
    seat.run(AdvanceDays(7))
    seat.run(AdvanceDays(1))
    seat.run(Undo())
    assert "".join(recap(seat.campaign)) == (
        "**Ashes: run 2**\n5 hours with Ann.\n\n**Ann**\n- earned 40 rolls\n\n**Since the run**\n7 game days passed.\n"
    )
    assert "earned 38 rolls" in "".join(recap(seat.campaign, 1))
    with pytest.raises(Refused, match="There is no run 4"):
        list(recap(seat.campaign, 4))


def test_a_recap_says_once_what_several_share():
    seat = begin("percentile", name="Ashes")
    ids = [add(seat, name) for name in ("Ann", "Ben", "Cy", "Di")]
    seat.run(EndRun(1, tuple(ids), awards=(AwardRolls(30, 0, dict.fromkeys(ids, 8)),)))
    assert "".join(recap(seat.campaign)).endswith(
        " and Di.\n\n**Everyone**\n- joined the campaign\n- earned 38 rolls\n"
    )
    seat.run(EndRun(2, tuple(ids), awards=(AwardRolls(30, 0, dict.fromkeys(ids, 8) | {ids[0]: 10}),)))
    assert "".join(recap(seat.campaign)).endswith(
        "\n**Ben, Cy and Di**\n- earned 38 rolls\n\n**Ann**\n- earned 40 rolls\n"
    )


def test_a_recap_sums_training_up_and_leaves_out_its_planning():
    seat = begin("percentile")
    ann = add(seat, "Ann", percentile={"INT": 15, "DRV": 15, "PEX": 90, "MEX": 90, "Chess (mental)": 1})
    seat.run(PlanWeek((Booking("Chess", (ann,), (0, 1, 2, 3, 4), 240),)))
    for _ in range(14):
        seat.run(AdvanceDays(1))
    (chess,) = Percentile.of(seat.state).sheet(ann).skills.values()
    assert "".join(recap(seat.campaign)).endswith(
        "**Ann**\n- joined the campaign\n- trained Chess (40 h, 8 rolls)\n"
        f"- rolled 8 dice: Chess 1.0 → {chess.rank / 10}\n"
    )


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("percentile", ("earned", "rolled", "trained")),
        ("spacemaster", ("XP", "general training")),
        ("anime", ("earned", "spent", "bought")),
        ("orkfudge", ("EP", "raised")),
    ],
)
def test_each_system_has_its_recap_and_its_sheets(key, words):
    seat = sample(key)
    told = "".join(line for run in range(1, seat.state.run) for line in recap(seat.campaign, run))
    assert [word for word in words if word not in told] == []
    shown = rendered("".join(sheets_md("demo", seat.state, [key], seat.state.party)))
    for character in seat.state.party:
        cells = SYSTEMS(key).form.cells(seat.state, character.id)
        assert {character.name, *(cell.value for cell in cells if cell.value)} <= set(shown)


def test_a_recap_holds_nothing_that_only_the_gm_knows(gm):
    ann = add(gm, "Ann", note="SECRET note")
    spy = add(gm, "SECRET spy", npc=True, hidden=True, percentile={"SECRET art": 9})
    run(gm, EndRun(1, (ann, spy), awards=(AwardRolls(30, 99, {ann: 10, spy: 12}),)), "SECRET reason")
    told = "".join(recap(gm.campaign))
    assert "5 hours with Ann." in told
    assert not [each for each in ("SECRET", "someone", "141") if each in told]
